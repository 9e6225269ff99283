"""The thing that a sentence offers: "kettles have spouts", "I like trains"."""

from voiceref.languages import Language, Words
from voiceref.words.nouns import Frame, is_name
from voiceref.words.things import is_known_thing, is_thing


def thing_offered(words: Words, language: Language) -> Words:
    """The thing that a general statement is about; empty for talk about the here and now."""
    words = (language.around.fillers | language.sentences.openings).without_opening(words)
    if length := language.sentences.likings.opening(words):
        rest = words[length:]
        return _in_general(rest[: len(rest) - language.sentences.endings.closing(rest)], language)
    if language.sentences.here_and_now.occurs_in(words):
        return ()
    if length := language.sentences.uses.opening(words):
        articles = language.grammar.indefinite_articles
        start = next((i for i in range(length + 1, len(words)) if words[i] in articles), len(words))
        return _in_general(words[start:], language)
    for i in range(1, len(words)):
        if _is_predicate(words[:i], words[i:], language) and (thing := _in_general(words[:i], language)):
            return thing
    return ()


def _is_predicate(subject: Words, rest: Words, language: Language) -> bool:
    if is_known_thing(f"{subject[-1]} {rest[0]}", language):
        return False  # "A tin can with holes"
    if length := language.sentences.verbs.opening(rest):
        is_article = language.grammar.generic_articles.opening(rest[length:]) > 0
        return len(rest) > length and (is_article or rest[length] not in language.grammar.genitives)
    if rest[0] in language.sentences.finite_actions:
        return True
    if language.dictionary_form(rest[0]) not in language.sentences.actions:
        return False
    # "A dog barks" and "dogs bark" agree as sentences do; "dog bark" is a name.
    is_one = subject[0] in language.grammar.indefinite_articles
    return language.is_plural(rest[0]) == is_one and (is_one or language.is_plural(subject[-1]))


def _in_general(words: Words, language: Language) -> Words:
    """The name in "a dog", "dogs", "milk" or "the sun", but not in "the dog" or "my dog"."""
    frame = Frame.BARE
    if words[:1] in language.grammar.indefinite_articles:
        words, frame = words[1:], Frame.ARTICLE
    elif length := language.grammar.generic_articles.opening(words):
        words = words[length:]
    elif words[:1] in language.grammar.articles and words[1:] in language.grammar.unique:
        words = words[1:]
    is_talk = words in (language.talk.no_objects | language.talk.shouted_things | language.sentences.company)
    return (
        words
        if not is_talk and is_name(words, frame, language) and is_thing(" ".join(words), language)
        else ()
    )
