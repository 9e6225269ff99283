"""A guess at a request in any words: who and what it mentions, and which request it is nearest to."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache

from voiceref.dialogue.commands import COMMANDS
from voiceref.dialogue.requests.wordings import Match, as_name
from voiceref.dialogue.utterance import ParsedUtterance
from voiceref.game.state import State
from voiceref.languages import Language
from voiceref.parsing.speech import Word, as_written, in_clauses, is_a_question

NO_REQUEST = "nothing"
LIKELY = 0.16
LIKELY_UNSUMMONED = 0.4  # Most of what is said while a question waits is not said to the referee.
SUMMONED_FOR_NOTHING = 0.6  # Whoever calls the referee mostly wants something.
NEGATED_WITHIN = 2  # words
LONGEST_OBJECT = 3


def guess(
    said: ParsedUtterance, words: Sequence[Word], state: State, among: Collection[str], *, summoned: bool
) -> Match | None:
    """The likeliest of these requests whose slots the words can fill; None if none is likely."""
    from voiceref.dialogue.requests.meaning import (
        examples,  # It needs NumPy, which a typed game may never load.
    )

    known = examples(said.language)
    if known is None or not words:
        return None
    mentions = _Mentions(said, words, state)
    if mentions.is_gibberish:
        return None
    needs = said.language.requests.examples
    possible = [request for request in among if request in needs and mentions.fill(request) is not None]
    scores = known.scores(mentions.masked())
    if mentions.things:  # To the model, a sentence is mostly about its thing.
        general = known.scores(mentions.masked(things=True))
        scores |= {request: max(scores[request], general[request]) for request in _ABOUT_THINGS}
    best = max(possible, key=scores.__getitem__, default=NO_REQUEST)
    slots = mentions.fill(best) or {}
    if not summoned and "choose" in possible and not is_a_question(words):
        return Match("choose", mentions.fill("choose") or {}, 1)  # A variant is no word of ordinary talk.
    least = LIKELY if summoned or slots else LIKELY_UNSUMMONED
    is_likely = scores[best] >= max(least, scores[NO_REQUEST] * (SUMMONED_FOR_NOTHING if summoned else 1))
    return Match(best, slots, scores[best]) if is_likely and best != NO_REQUEST else None


_ABOUT_THINGS = ("correct", "had", "who_said", "challenge", "different", "repeat")


class _Mentions:
    """The players, strangers, numbers, variants and things in some words."""

    def __init__(self, said: ParsedUtterance, words: Sequence[Word], state: State) -> None:
        self._said, self._words, self._state, self._language = said, words, state, said.language
        self._cues = self._language.requests.cues
        self._players = dict(self._find_players())
        self._strangers = [i for i in range(len(words)) if i not in self._players and self._is_stranger(i)]
        self.things = list(self._things())

    @property
    def is_gibberish(self) -> bool:
        """Whether most of the words are unknown, and no names. The model would still find a meaning."""
        language, names = self._language, {*self._players, *self._strangers}
        words = [word.spelt for i, word in enumerate(self._words) if i not in names and word.spelt.isalpha()]
        known = (w in _request_words(language) or language.look_up(language.singular(w)) for w in words)
        return 2 * sum(map(bool, known)) < len(words)

    def masked(self, things: bool = False) -> str:
        """The text, with every player and every stranger (and each thing) called as in the examples."""
        fillers, first = self._language.requests.fillers, self._words[0]
        text = first.source[: self._words[-1].end] + "?" * is_a_question(self._words)
        swaps = [(i, 1, "player") for i in self._players] + [(i, 1, "name") for i in self._strangers]
        swaps += [(i, len(span), "object") for i, span in self.things if things]
        for i, length, slot in sorted(swaps, reverse=True):
            start, name = self._words[i].start, as_name(self._words[i : i + length], self._language)
            text = text[:start] + text[start:].replace(name, fillers[slot][0], 1)
        return text[first.start :]

    def fill(self, request: str) -> dict[str, str] | None:
        """The slots of this request; None if the words lack one that it needs."""
        needs = COMMANDS[request].needs if request in COMMANDS else ()
        slots = {str(slot): getattr(self, f"_{slot}")(request) for slot in needs}
        if request == "challenge" and self._players and self._has_cue(self._cues.challenger):
            slots["player"] = self._player(request)
        return slots if all(slots.values()) else None

    def _player(self, request: str) -> str | None:
        meant = [player for i, player in self._players.items() if not self._is_negated(i)]
        if request in ("that_was", "was_first") and (turn := self._state.turn):
            meant.sort(key=lambda player: player == turn.proposal.player)
        is_own = not self._players and self._has_cue(self._cues.myself)
        return self._said.voice if is_own else next(iter(meant), None)

    def _name(self, request: str) -> str | None:
        names = [self._words[i] for i in self._strangers]
        return as_name(names[:1], self._language) if names else None

    def _count(self, request: str) -> str | None:
        numbers = {*map(self._language.numbers.spelt, range(100)), *self._cues.number}
        found = []
        for i, word in enumerate(self._words):
            if word.spelt.isdigit() or word.spelt in numbers:
                spans = (
                    self._said.matcher(self._words[i : i + n]).best({"": ("{count}",)}) for n in (3, 2, 1)
                )
                found += [(self._is_negated(i), match.slots["count"]) for match in spans if match][:1]
        # "That one" is no number, if there is another.
        return min(found, key=lambda pair: (pair[0], pair[1] == "1"))[1] if found else None

    def _variant(self, request: str) -> str | None:
        spans = (span for length in range(5, 0, -1) for _, span in self._spans(length))
        found = (self._said.matcher(span).best(self._language.heard.variants) for span in spans)
        return max(filter(None, found), key=lambda match: match.score, default=Match("", {}, 0)).meaning

    def _text(self, request: str) -> str | None:
        if request == "show_card":
            cued = [i for i, word in enumerate(self._words[:-1]) if word.spelt in self._cues.card]
            return as_written(self._words[cued[-1] + 1 :]) if cued else None
        things = [(self._is_negated(i), -len(span), as_written(span)) for i, span in self.things]
        last = self._state.turn and self._state.turn.proposal.object
        if request == "correct":
            things = [thing for thing in things if self._said.parser.object_in(thing[2]) != last]
        return min(things, key=lambda thing: thing[:2])[2] if things else None

    def _things(self) -> Iterator[tuple[int, Sequence[Word]]]:
        ordinary, taken = _request_words(self._language), {*self._players, *self._strangers}
        for length in range(LONGEST_OBJECT, 0, -1):
            for i, span in self._spans(length):
                name = " ".join(word.spelt for word in span)
                is_one = self._language.is_known_thing(name) if length > 1 else self._language.is_thing(name)
                if is_one and i not in taken and not ordinary.issuperset(name.split()):
                    taken.update(range(i, i + length))
                    yield i, span

    def _spans(self, length: int) -> Iterator[tuple[int, Sequence[Word]]]:
        return ((i, self._words[i : i + length]) for i in range(len(self._words) - length + 1))

    def _find_players(self) -> Iterator[tuple[int, str]]:
        ordinary, end = _request_words(self._language), 0
        names = {self._language.spelling(player) for player in self._said.players}
        for i, word in enumerate(self._words):
            for span in (self._words[i : i + 2], [word]) if i >= end else ():
                name = " ".join(each.spelt for each in span)
                may_be = name in names or (len(span) == 1 and name not in ordinary)
                if may_be and (player := self._said.parser.which_player(name)):
                    yield i, player
                    end = i + len(span)
                    break

    def _is_stranger(self, i: int) -> bool:
        word = self._words[i]
        if word.spelt in _request_words(self._language) or (i and self._words[i - 1].start == word.start):
            return False
        is_capital = word.source[word.start].isupper()
        is_new = not word.opens_clause or not self._language.look_up(word.spelt)
        return word.spelt in self._language.listed("names") or (is_capital and is_new)

    def _is_negated(self, i: int) -> bool:
        clause = next(clause for clause in in_clauses(self._words) if self._words[i] in clause)
        before = clause[: clause.index(self._words[i])][-NEGATED_WITHIN:]
        return any(word.spelt in self._cues.negation for word in before)

    def _has_cue(self, cues: Collection[str]) -> bool:
        return any(word.spelt in cues for word in self._words)


@cache
def _request_words(language: Language) -> frozenset[str]:
    """The words that requests are made of, which are therefore no one's name and no object."""
    examples = language.requests.examples
    text = " ".join(
        lines for request, lines in examples.items() if request not in (NO_REQUEST, "pause", "end")
    )
    words = re.findall(r"[\w'’]+", re.sub(r"\{\w+\}", "", text))
    return frozenset(part for word in words for part in language.word_parts(word))
