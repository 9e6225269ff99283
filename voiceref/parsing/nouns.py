"""Whether a few words are the name of an object, or only talk."""

from enum import IntEnum
from itertools import takewhile

from voiceref.languages import Words
from voiceref.languages.lexicon import Role
from voiceref.parsing.reader import Reader

MAX_WORDS = 7
MAX_LETTERS = 40
CHATTY_ZIPF = 4.2  # A commoner word that is not chiefly a thing, said alone, is a scrap of talk.
NOT_NOUNS = (Role.ADJECTIVE, Role.ADVERB, Role.VERB)


class Frame(IntEnum):
    """How strongly the words before a name promise one."""

    DOUBTFUL = 0  # "your ...", "that's ...": only a known thing will do
    BARE = 1
    ARTICLE = 2


class Nouns(Reader):
    """Tells names from talk, in one language."""

    def is_name(self, words: Words, frame: Frame) -> bool:
        name = " ".join(words)
        if not words or len(words) > MAX_WORDS or max(map(len, words)) > MAX_LETTERS:
            return False
        if frame < Frame.ARTICLE and words in self.talk.no_objects:
            return False
        if len(words) > 1 and self.language.is_known_thing(name):
            return True
        if self._is_character(words) or (frame is Frame.ARTICLE and not self.language.is_kind_of_head(name)):
            return True
        words = self.without_closing_owner(words)
        if self.language.head(name) in self.around.placeholders:
            return False
        if frame is Frame.ARTICLE or words[0] not in self.talk.orders:
            words = self._without_particle(words, frame)
        if self._is_sentence(words) and not (frame is Frame.ARTICLE and self.language.is_listed(name)):
            return False
        noun = self.language.head(" ".join(words))
        if frame < Frame.ARTICLE and not all(self._can_describe(word) for word in words[: words.index(noun)]):
            return False
        links = self.grammar.links
        following = takewhile(lambda word: word not in links, words[words.index(noun) + 1 :])
        if self.language.describes_after and not all(self._can_follow(word) for word in following):
            return False
        return self._is_noun_of(words, noun, frame)

    def _is_noun_of(self, words: Words, noun: str, frame: Frame) -> bool:
        if self.language.is_listed(noun) or self.language.is_listed(self.language.singular(noun)):
            return True
        if frame < Frame.ARTICLE and noun in self.talk.no_objects:
            return False
        if self.language.is_known_thing(noun):
            return frame is Frame.ARTICLE or self._is_chiefly_a_thing(noun)
        if frame is Frame.DOUBTFUL or words[0] in self.grammar.praise:
            return False
        is_helping = noun in self.dodges.helpings and self.language.is_thing(" ".join(words[1:]))
        return is_helping or self._can_name(noun, frame) or self._is_compound(words)

    def _is_character(self, words: Words) -> bool:
        """As in "Oscar the Octopus"."""
        is_styled = words[0] in self.language.listed("names") and words[1:2] in self.grammar.epithet_articles
        return is_styled and self.language.is_listed(" ".join(words[2:]))

    def _without_particle(self, words: Words, frame: Frame) -> Words:
        """ "A run-down house" is no sentence, nor is "zip-up top"."""
        if len(words) < 3 or words[1] not in self.grammar.particles:
            return words
        entry = self.language.look_up(words[0])
        is_verb = entry is not None and Role.VERB in entry.roles
        if words[1] in self.grammar.links and self.language.is_listed(words[0]):
            return words
        is_phrasal = frame is Frame.ARTICLE or (is_verb and self.language.is_listed(" ".join(words[2:])))
        return (words[0], *words[2:]) if is_phrasal else words

    def _is_sentence(self, words: Words) -> bool:
        links = self.grammar.links
        pointers = self.grammar.articles | self.grammar.determiners
        if words[:1] in links or words[-1:] in links or words[-1:] in pointers:
            return True
        noun = self.language.head(" ".join(words))
        for i, word in enumerate(words):
            # "A ship in a bottle" is a name, and "pass the salt" is not.
            if word in pointers and word not in links and not links.closing(words[:i]):
                return True
            is_reflexive = word in self.grammar.reflexives and words.index(noun) > i > 0  # "Kręcący się bąk"
            in_place = i < len(words) - 1 and (word in self.dodges.states or is_reflexive)
            if (word in self.grammar.sentence_words and not in_place) or self.language.is_cry(word):
                endings = (" ".join(words[j:]) for j in range(min(i + 1, len(words) - 1)))
                return not any(map(self.language.is_known_thing, endings))
        return False

    def _can_describe(self, word: str) -> bool:
        """Whether a word may stand before a noun, as a verb's own forms do not: "eat cake"."""
        entry = self.language.look_up(word)
        if word in self.grammar.reflexives:
            return True
        if not entry or not entry.roles or self.language.is_listed(word) or word in self.dodges.states:
            return True
        if entry.roles.startswith(Role.VERB):
            if self.language.writing.participle.search(word) or Role.ADJECTIVE in entry.roles:
                return True
            return self._is_also_a_noun(word)
        return entry.roles != Role.ADVERB

    def _can_follow(self, word: str) -> bool:
        """Whether a word may stand after a noun in its name, as a verb may not: "le chat dort"."""
        entry = self.language.look_up(word)
        if not entry or self.language.is_listed(word) or word in self.dodges.states:
            return True
        is_participle = self.language.writing.participle.search(word)
        return bool(is_participle) or Role.ADJECTIVE in entry.roles or not entry.roles.startswith(NOT_NOUNS)

    def _is_also_a_noun(self, verb: str) -> bool:
        """Whether a verb is one that names things, as in "chew toy", and not one that people call out."""
        entry = self.language.look_up(verb)
        if entry is None or not entry.is_noun or entry.zipf >= CHATTY_ZIPF or self.language.is_plural(verb):
            return False
        return verb not in self.talk.orders | self.talk.no_objects

    def _is_chiefly_a_thing(self, noun: str) -> bool:
        """Unlike "better", who is someone that bets."""
        entry = self.language.look_up(noun)
        return not entry or entry.zipf < CHATTY_ZIPF or not entry.roles.startswith(NOT_NOUNS)

    def _is_compound(self, words: Words) -> bool:
        """As "chess set" is, though "set" alone is talk."""
        name = " ".join(words)
        is_pair = len(words) == 2 and self.language.singular(name) == name
        return is_pair and self.language.is_listed(words[0]) and self.language.is_known_noun(words[1])

    def _can_name(self, noun: str, frame: Frame) -> bool:
        """For a word that is no known thing: a new word or a brand, but not "hurry" or "Priya"."""
        entry = self.language.look_up(noun)
        if len(noun) < 2 or noun.isdigit() or noun in self.language.listed("names"):
            return False
        if frame is Frame.ARTICLE:
            return not entry or not entry.roles or entry.is_noun
        if entry and entry.roles == Role.NOUN and entry.written.istitle() and entry.written.isalpha():
            return True  # A place: "Rome"
        if len(noun) < 3 or (entry and entry.zipf >= CHATTY_ZIPF):
            return False
        if entry and entry.senses and entry.roles.startswith(Role.VERB):
            return self._is_also_a_noun(noun)
        return not entry or not entry.roles.startswith(NOT_NOUNS)

    def without_closing_owner(self, words: Words) -> Words:
        """ "Vélo" for "vélo de ma tante", in a language that puts the owner last."""
        if not words or not self.language.describes_after or self.language.is_known_noun(" ".join(words)):
            return words
        leading = self.grammar.genitives | self.grammar.articles | self.grammar.determiners
        for start in range(words.index(self.language.head(" ".join(words))) + 1, len(words)):
            owner = leading.without_opening(words[start:])
            entry = self.language.look_up(" ".join(owner))
            is_person = entry is not None and entry.roles == Role.PERSON
            is_name = is_person or " ".join(owner) in self.language.listed("names")
            if is_name or owner in self.dodges.owners:
                return words if self.grammar.links.closing(words[:start]) else words[:start]
        return words
