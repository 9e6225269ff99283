"""Which object an utterance proposes."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

import regex

from voiceref.languages import Language, Words
from voiceref.languages.lexicon import Role
from voiceref.parsing.nouns import Frame, Nouns
from voiceref.parsing.reader import Reader
from voiceref.parsing.sentences import Sentences
from voiceref.parsing.speech import MAX_CHARACTERS, in_clauses, words_of
from voiceref.parsing.summons import mentions

LONGEST_COMPOUND = 5
MAX_WORDS = 40  # Far more than anyone says in one answer.
Form = Literal["bare", "offered", "sentence"]

_STAGE_DIRECTION = regex.compile(r"\[[^\]]*\]|\([^)]*\)|\*[^*]*\*|<[^>]*>|[♪♫][^♪♫]*[♪♫]")
_ADDRESS = regex.compile(r"(?i)\w\.(com|org|net|co|uk)\b")
_INITIALS = regex.compile(r"\b(\w)\.(?=\w\b)")


@dataclass(frozen=True)
class Mention:
    name: str
    frame: Frame
    may_be_shout: bool
    is_thing: bool
    form: Form
    glossed: bool = False
    others: tuple[str, ...] = ()  # the objects named after it

    @property
    def strength(self) -> tuple[bool, bool, bool]:
        return self.frame is Frame.ARTICLE, self.is_thing, not self.may_be_shout


def _without_stutter(words: Words) -> Words:
    """ "Tree tree tree" is a tree, and "k knife" a knife."""
    if len(words) > 1 and len(words[0]) == 1 and words[1].startswith(words[0]):
        words = words[1:]
    half = len(words) // 2
    return words[:half] if words[:half] == words[half:] else tuple(word for word, _ in groupby(words))


class Objects(Reader):
    """Finds the objects in what was said, in one language."""

    def __init__(self, language: Language) -> None:
        super().__init__(language)
        self._nouns = Nouns(language)
        self._sentences = Sentences(language)

    def clauses(self, text: str, names: Container[str] = ()) -> list[Words]:
        """The words between pauses. Empty for a command, or for what a recogniser made of noise.

        The words of the players' `names` are never such an invention.
        """
        if len(text) > MAX_CHARACTERS or _ADDRESS.search(text):
            return []
        text = self.language.writing.signs(text)
        words = words_of(_INITIALS.sub(r"\1", _STAGE_DIRECTION.sub(",", text)), self.language)
        spelt = tuple(word.spelt for word in words)
        is_request = any(not self._compound_opening(spelt[i:]) for i, _ in mentions(words, self.language))
        is_invented = self.talk.invented.occurs_in([word for word in spelt if word not in names])
        if len(words) > MAX_WORDS or is_invented or is_request:
            return []
        return [tuple(word.spelt for word in clause) for clause in in_clauses(words)]

    def mention_among(self, said: Iterable[Words], *, framed: bool) -> Mention | None:
        """The first object named, or the one that corrects it, and how it was put.

        Unless something else has `framed` it as an answer, a lone "Rubbish!" is a shout.
        """
        best: Mention | None = None
        corrected = withdrawn = talked = False
        for part in (part for clause in self._mended(said) for part in self._parts(clause)):
            if part in self.around.second_thoughts:
                corrected = True
                withdrawn |= part in self.around.withdrawals
            elif best and not withdrawn and self._is_a_meaning(part):
                best, corrected = replace(best, glossed=True), False
            elif mention := self._mention(part):
                corrected |= mention.form == "offered" and bool(self.around.conclusions.opening(part))
                if best is None or corrected or mention.strength > best.strength:
                    best = mention
                elif mention.name.endswith(f" {best.name}"):
                    best = replace(best, glossed=True)  # "A bat, a cricket bat"
                elif mention.name != best.name and mention.is_thing and mention.form == "bare":
                    best = replace(best, others=(*best.others, mention.name))
                corrected = withdrawn = False
            elif best and withdrawn and " ".join(part).endswith(f" {best.name}"):
                continue  # "A fork, no, not a fork"
            elif self._bare(part)[0]:
                withdrawn = False  # "A knife. No, I was first!" takes nothing back.
                talked |= bool((self.around.fillers | self.talk.no_objects).without_opening(part))
            if best and self._explains(part, best):
                best = replace(best, glossed=True)
        if not best or withdrawn or (best.may_be_shout and not framed):
            return None
        return replace(best, form="offered") if talked and best.form == "bare" else best

    def _is_a_meaning(self, part: Words) -> bool:
        """As "the animal" is, after "a bat"."""
        return self.around.fillers.without_opening(part) in self.glosses.meanings

    def _explains(self, part: Words, mention: Mention) -> bool:
        """As in "the other kind of bat", or in "the one that flies" after "a bat"."""
        if self.glosses.anywhere.occurs_in(part):
            return True
        rest = self.around.fillers.without_opening(part)
        return mention.name not in " ".join(part) and bool(self.glosses.openings.opening(rest))

    def _mended(self, said: Iterable[Words]) -> list[Words]:
        """Without hesitations, and joined up where a pause fell inside a name: "a big, red, um, ball"."""
        mended: list[Words] = []
        hesitations, hesitated = (self.around.hesitations | self.around.gropings), False
        for clause in said:
            words = hesitations.removed_from(clause)
            hesitated |= bool(hesitations.opening(clause))
            if words and mended and self._runs_on(mended[-1], words, hesitated=hesitated):
                mended[-1] += words
            elif words:
                mended.append(words)
            hesitated = bool(hesitations.closing(clause))
        return mended

    def _runs_on(self, before: Words, after: Words, *, hesitated: bool) -> bool:
        if self.around.second_thoughts.opening(after):
            return False
        if before[-1:] in self.grammar.links:  # "A bag of", but not "the thing that you dig with"
            return not self._bare(before[:-1])[0] or self._mention(before[:-1]) is not None
        if before[-1:] in self.grammar.articles:
            return True
        if after[:1] in self.grammar.articles or before in self.talk.no_objects:
            return False
        describes = self.dodges.descriptions.closing(before)
        if describes and not self.language.is_known_thing(before[-1]):
            return self._nouns.is_name(after, Frame.BARE)
        first = self._bare(before)[0]
        if not hesitated and all(self.language.is_known_thing(" ".join(half)) for half in (first, after)):
            return False  # "Dog! House!" are two answers.
        return bool(first) and self.language.is_known_thing(" ".join(first + after))

    def _parts(self, clause: Words) -> Iterator[Words]:
        """A clause cut where a recogniser may have dropped a comma. Each correction is a part of its own.

        It ends at a denial, whose "no" corrects nothing: "I have no pen".
        """
        start = i = 0
        while i < len(clause):
            rest = clause[i:]
            if length := self._compound_opening(rest):
                i += length
            elif self.around.denials.opening(rest):
                yield clause[start:i]
                return
            elif length := self.around.second_thoughts.opening(rest):
                yield from (clause[start:i], rest[:length])
                start = i = i + length
            elif self._begins_anew(clause[start:i], rest):
                yield clause[start:i]
                start, i = i, i + 1
            else:
                i += 1
        yield clause[start:]

    def _compound_opening(self, words: Words) -> int:
        lengths = range(min(len(words), LONGEST_COMPOUND), 1, -1)
        return next((n for n in lengths if self.language.is_known_thing(" ".join(words[:n]))), 0)

    def _begins_anew(self, before: Words, rest: Words) -> bool:
        """As in "a knife because it cuts", or "Priya a knife", but not "buy a knife"."""
        if not before:
            return False
        if self.around.conclusions.opening(rest) and self._bare(before)[0] and not self._mention(before):
            return self._mention(rest) is not None
        if self.around.asides.opening(rest) or rest in self.glosses.meanings:
            return not self.grammar.links.closing(before) and self._mention(before) is not None
        if rest[:1] in self.grammar.conjunctions and rest[1:2] in self.grammar.articles:
            return self._mention(before) is not None  # "A cup and a spoon" are two.
        if rest[:1] not in self.grammar.indefinite_articles or self.grammar.links.closing(before):
            return False
        words, frame = self._bare(before)
        if frame is Frame.ARTICLE:
            return self._nouns.is_name(words, frame)
        entry = self.language.look_up(words[0]) if words else None
        is_verb = entry is not None and entry.roles.startswith(Role.VERB)
        return len(words) == 1 and not is_verb and words not in self.grammar.sentence_words

    def _bare(self, words: Words) -> tuple[Words, Frame]:
        """Without all that leads up to a name."""
        frame, words = Frame.BARE, words[self._musing(words) :]
        while words and not self._compound_opening(words):
            if frame is Frame.ARTICLE and self.language.is_listed(words[0]):
                break  # "A well cover" and "a mine cart" begin with no filler.
            leading = self.around.lead_ins | self.around.fillers | self.grammar.determiners
            if length := leading.opening(words):
                if words[:length] not in self.around.fillers and frame is Frame.BARE:
                    frame = Frame.DOUBTFUL
            elif length := self.grammar.articles.opening(words):
                if words in self.talk.no_objects:
                    return (), frame
                is_spoken_of = (
                    words[length:] in self.dodges.owners
                )  # "Dad!" calls him, and "my dad" does not.
                is_promised = is_spoken_of or words[:1] in self.grammar.indefinite_articles
                frame = Frame.ARTICLE if is_promised else Frame.BARE
            elif not (length := int(self.language.is_cry(words[0]))):
                break
            words = words[length:]
        return words, frame

    def _musing(self, words: Words) -> int:
        """The length of an opening such as "could it be", if an article follows."""
        rest = (self.around.musings | self.around.musing_words | self.around.fillers).without_opening(words)
        opening = words[: len(words) - len(rest)]
        is_musing = rest[:1] in self.grammar.articles and self.around.musings.occurs_in(opening)
        return len(opening) if is_musing else 0

    def _unframed(self, part: Words) -> Words:
        start = self.around.frame_openings.opening(part)
        end = self.around.frame_closings.closing(part)
        return part[start:-end] if start and end else part

    def _mention(self, said: Words) -> Mention | None:
        if thing := self._sentences.thing_offered(said):
            return Mention(" ".join(thing), Frame.BARE, may_be_shout=False, is_thing=True, form="sentence")
        part = self._unframed(said)
        tails = self.around.tails
        while not self.language.is_known_thing(" ".join(part[-2:])) and (length := tails.closing(part)):
            part = part[:-length]
        if any(part[i:] in self.talk.no_objects for i in range(len(part) - 1) if not self._bare(part[:i])[0]):
            return None
        words, frame = self._bare(part)
        opening = part[: len(part) - len(words)]
        if not self.language.is_known_thing(" ".join(words)):
            words = _without_stutter(words)
        if not self._nouns.is_name(words, frame):
            return None
        idle = self.around.fillers | self.grammar.articles | self.talk.no_objects
        lead_in = idle.without_opening(opening)
        form: Form = "offered" if lead_in or said[:1] != part[:1] else "bare"
        name = " ".join(words)
        return Mention(name, frame, self._may_be_shout(part), self.language.is_thing(name), form)

    def _may_be_shout(self, part: Words) -> bool:
        rest = (self.around.fillers | self.talk.no_objects | self.talk.emphasis).without_opening(part)
        return not self.talk.shouted_things.without_opening(rest) and bool(rest)
