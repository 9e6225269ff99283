"""A guess at a request in any words: which one it is nearest to, of those whose slots it can fill."""

from collections.abc import Collection, Sequence

from voiceref.dialogue.commands import COMMANDS
from voiceref.dialogue.requests.clauses import REACH, is_polite, with_marks
from voiceref.dialogue.requests.mentions import NO_REQUEST, Kind, Mention, mentions_in, request_words
from voiceref.dialogue.requests.wordings import Match, as_name
from voiceref.dialogue.utterance import ParsedUtterance
from voiceref.game.records import Question
from voiceref.game.state import State
from voiceref.parsing.speech import Word, as_written, in_clauses

LIKELY = 0.16
LIKELY_UNSUMMONED = 0.4  # Most of what is said while a question waits is not said to the referee.
SUMMONED_FOR_NOTHING = 0.6  # Whoever calls the referee mostly wants something.
NEGATED_WITHIN = 2  # words
_ABOUT_THINGS = ("correct", "had", "who_said", "challenge", "different", "repeat")


def guess(
    said: ParsedUtterance,
    words: Sequence[Word],
    state: State,
    among: Collection[str],
    allowed: Collection[str],
    *,
    summoned: bool,
) -> Match | None:
    """The likeliest of these requests whose slots the words can fill; None if none is likely.

    If that is not `allowed`, another must be very likely to take its place.
    """
    from voiceref.dialogue.requests.meaning import (
        examples,  # It needs NumPy, which a typed game may never load.
    )

    if not words or not allowed:
        return None
    slots = Slots(said, words, state)
    if "choose" in allowed and (variant := slots.fill("choose")):
        return Match("choose", variant, 1)  # A variant is no word of ordinary talk.
    known = examples(said.language)
    if known is None or slots.is_gibberish:
        return None
    needs = said.language.requests.examples
    possible = [request for request in among if request in needs and slots.fill(request) is not None]
    scores = known.scores(slots.masked("player", "name"))
    if slots.of("thing"):  # To the model, a sentence is mostly about its thing.
        general = known.scores(slots.masked("player", "name", "thing"))
        scores |= {request: max(scores[request], general[request]) for request in _ABOUT_THINGS}
    best = max(possible, key=scores.__getitem__, default=NO_REQUEST)
    if best not in allowed:
        best, summoned = max({*possible} & {*allowed}, key=scores.__getitem__, default=NO_REQUEST), False
    found = Match(best, slots.fill(best) or {}, scores[best])
    is_expected = summoned or (found.slots and (state.is_waiting or state.question is Question.FIRST))
    least = LIKELY if is_expected and best != "repeat" else LIKELY_UNSUMMONED  # A repeat costs cards.
    is_likely = scores[best] >= max(least, scores[NO_REQUEST] * (SUMMONED_FOR_NOTHING if summoned else 1))
    return found if is_likely and best != NO_REQUEST else None


def tally(said: ParsedUtterance, words: Sequence[Word]) -> Match | None:
    """A vote's two numbers, each with its side, in any words: "two of us say no and one says yes"."""
    cues, hands = said.language.requests.cues, {}
    counts = [mention for mention in mentions_in(words, said) if mention.kind == "count"]
    for count, end in zip(counts, [*(each.start for each in counts[1:]), len(words)], strict=False):
        after = {word.spelt for clause in in_clauses(words[count.end : end])[:1] for word in clause}
        if after & (cues.hands_against | cues.hands_for):
            hands["against" if after & cues.hands_against else "count"] = count.value
    return Match("vote", hands, 1) if len(hands) == 2 else None


class Slots:
    """What some words would put in a request's slots."""

    def __init__(self, said: ParsedUtterance, words: Sequence[Word], state: State) -> None:
        self._said, self._words, self._state, self._language = said, words, state, said.language
        self._cues = self._language.requests.cues
        self._mentions = mentions_in(words, said)

    def of(self, *kinds: Kind) -> list[Mention]:
        return [mention for mention in self._mentions if mention.kind in kinds]

    @property
    def is_gibberish(self) -> bool:
        """Whether most of the words are unknown, and no names. The model would still find a meaning."""
        language, names = self._language, {mention.start for mention in self.of("player", "name")}
        words = [word.spelt for i, word in enumerate(self._words) if i not in names and word.spelt.isalpha()]
        known = (w in request_words(language) or language.look_up(language.singular(w)) for w in words)
        return 2 * sum(map(bool, known)) < len(words)

    def masked(self, *kinds: Kind) -> str:
        """The text, with each mention of these kinds called as in the examples."""
        fillers, first = self._language.requests.fillers, self._words[0]
        text = first.source[: self._words[-1].end] + "?" * ("?" in with_marks(self._words[-1:]))
        for mention in reversed(self.of(*kinds)):
            span = self._words[mention.start : mention.end]
            start, filler = span[0].start, fillers["object" if mention.kind == "thing" else mention.kind][0]
            text = text[:start] + text[start:].replace(as_name(span, self._language), filler, 1)
        return text[first.start :]

    def fill(self, request: str) -> dict[str, str] | None:
        """The slots of this request; None if the words lack one that it needs."""
        needs = COMMANDS[request].needs if request in COMMANDS else ()
        slots = {str(slot): getattr(self, f"_{slot}")(request) for slot in needs}
        if request == "challenge" and self._meant("player") and self._has_cue(self._cues.challenger):
            slots["player"] = self._player(request)
        return slots if all(slots.values()) else None

    def _player(self, request: str) -> str | None:
        meant = self._meant("player")
        if request in ("that_was", "was_first") and (turn := self._state.turn):
            meant.sort(key=lambda player: player == turn.proposal.player)
        is_own = not self.of("player") and self._has_cue(self._cues.myself)
        return self._said.voice if is_own else next(iter(meant), None)

    def _name(self, request: str) -> str | None:
        return next(iter(self._meant("name")), None)

    def _count(self, request: str) -> str | None:
        # "That one" is no number, if there is another.
        counts = self._meant("count")[:: -1 if request == "count" else 1]  # A hand may be counted aloud.
        return min(counts, key=lambda count: count == "1", default=None)

    def _variant(self, request: str) -> str | None:
        """Of several, the last: "we've done Objecto, so Kalifiko"."""
        return next(reversed(self._meant("variant")), None)

    def _text(self, request: str) -> str | None:
        if request == "show_card":
            cued = [i for i, word in enumerate(self._words[:-1]) if word.spelt in self._cues.card]
            return as_written(self._words[cued[-1] + 1 :]) if cued else None
        things, last = self.of("thing"), self._state.turn and self._state.turn.proposal.object
        if request == "correct":
            things = [thing for thing in things if self._said.parser.object_in(thing.value) != last]
        things.sort(key=lambda thing: (self._is_negated(thing), thing.start - thing.end))
        return things[0].value if things else None

    def _meant(self, kind: Kind) -> list[str]:
        return [mention.value for mention in self.of(kind) if not self._is_negated(mention)]

    def _is_negated(self, mention: Mention) -> bool:
        """A negation reaches no further than the first mention after it."""
        clause = in_clauses(self._words[: mention.start + 1])[-1][:-1]
        ends = [each.end for each in self._mentions if each.end <= mention.start]
        if is_polite(clause, self._language):  # "Why not Objecto?"
            return False
        reach = min(
            len(clause),
            REACH if mention.kind == "variant" else NEGATED_WITHIN,
            mention.start - max(ends, default=0),
        )
        before = self._words[mention.start - reach : mention.start]
        return any(word.spelt in self._cues.negation or word.spelt in self._cues.excluding for word in before)

    def _has_cue(self, cues: Collection[str]) -> bool:
        return any(word.spelt in cues for word in self._words)
