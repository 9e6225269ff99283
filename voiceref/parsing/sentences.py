"""The thing that a sentence offers: "kettles have spouts", "I like trains"."""

from voiceref.languages import Language, Words
from voiceref.parsing.nouns import Frame, Nouns
from voiceref.parsing.reader import Reader


class Sentences(Reader):
    """Reads general statements, in one language."""

    def __init__(self, language: Language) -> None:
        super().__init__(language)
        self._nouns = Nouns(language)

    def thing_offered(self, words: Words) -> Words:
        """The thing that a general statement is about; empty for talk about the here and now."""
        words = (self.around.fillers | self.language.sentences.openings).without_opening(words)
        if length := self.language.sentences.likings.opening(words):
            rest = words[length:]
            return self._in_general(rest[: len(rest) - self.language.sentences.endings.closing(rest)])
        if self.language.sentences.here_and_now.occurs_in(words):
            return ()
        if length := self.language.sentences.uses.opening(words):
            articles = self.grammar.indefinite_articles
            start = next((i for i in range(length + 1, len(words)) if words[i] in articles), len(words))
            return self._in_general(words[start:])
        for i in range(1, len(words)):
            if self._is_predicate(words[:i], words[i:]) and (thing := self._in_general(words[:i])):
                return thing
        return ()

    def _is_predicate(self, subject: Words, rest: Words) -> bool:
        if self.language.is_known_thing(f"{subject[-1]} {rest[0]}"):
            return False  # "A tin can with holes"
        if length := self.language.sentences.verbs.opening(rest):
            is_article = self.grammar.generic_articles.opening(rest[length:]) > 0
            return len(rest) > length and (is_article or rest[length] not in self.grammar.genitives)
        if rest[0] in self.language.sentences.finite_actions:
            return True
        if self.language.dictionary_form(rest[0]) not in self.language.sentences.actions:
            return False
        # "A dog barks" and "dogs bark" agree as sentences do; "dog bark" is a name.
        is_one = subject[0] in self.grammar.indefinite_articles
        return self.language.is_plural(rest[0]) == is_one and (is_one or self.language.is_plural(subject[-1]))

    def _in_general(self, words: Words) -> Words:
        """The name in "a dog", "dogs", "milk" or "the sun", but not in "the dog" or "my dog"."""
        frame = Frame.BARE
        if words[:1] in self.grammar.indefinite_articles:
            words, frame = words[1:], Frame.ARTICLE
        elif length := self.grammar.generic_articles.opening(words):
            words = words[length:]
        elif words[:1] in self.grammar.articles and words[1:] in self.grammar.unique:
            words = words[1:]
        is_talk = words in (self.talk.no_objects | self.talk.shouted_things | self.language.sentences.company)
        is_thing = self._nouns.is_name(words, frame) and self.language.is_thing(" ".join(words))
        return words if is_thing and not is_talk else ()
