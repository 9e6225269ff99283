"""When someone has finished: after a whole answer, or after a wait for the rest of one.

It is pure: time and words come in as events. A name and its object are each heard once, and joined as text.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from voiceref.asr.heard import Expectation, Hypothesis, Ring, Speech, Tick, Trouble, Unclear
from voiceref.audio.speech.segments import Utterance
from voiceref.judging.judge import CLEAR
from voiceref.parsing.summons import mentions_referee

THINKING_S = 1.5  # "Anna, ... a knife"
AFTERTHOUGHT_S = 0.5  # "A knife ... Anna"
LONGEST_NAME_S = 1.0
FEW_WORDS = 5  # A longer sentence that trails off is chatter.
NAME_CHANCE = 0.2  # Beside an object, a lone name that is this likely was said.


class Awaiting(Enum):
    """What may yet complete the speech that is held."""

    NOTHING = auto()
    REST = auto()  # of a sentence: "Referee, …", "my object is …"
    OBJECT = auto()  # after a name
    NAME = auto()  # after an object
    SHOUT = auto()  # after doubtful words that may be a neighbour's


@dataclass(frozen=True)
class Heard:
    utterance: Utterance
    speech: Speech
    ring: float | None  # the latest one before it


class Endpointer:
    def __init__(self) -> None:
        self.awaiting = Awaiting.NOTHING
        self._held: Heard | None = None
        self._held_until = 0.0
        self._taken_until = -np.inf  # The sound up to here has been dealt with.
        self._ring: float | None = None

    def to_hear(self, utterance: Utterance, expectation: Expectation) -> Utterance | None:
        """The sound whose words `hear` needs. Only an answer or a reply is heard before it has settled."""
        is_urgent = self._answers(utterance, expectation) or expectation.wants == "reply"
        if utterance.end <= self._taken_until or not (utterance.settled or is_urgent):
            return None
        rest = utterance.after(self._taken_until)
        return self._held.utterance.then(rest) if self._held and self.awaiting is Awaiting.REST else rest

    def hear(
        self, utterance: Utterance, said: Speech | Unclear | None, expectation: Expectation
    ) -> list[Heard | Unclear]:
        """Take the words of what `to_hear` gave, or None for a noise. Returns whatever is now finished."""
        if isinstance(said, Speech):
            done = [*self._take(Heard(utterance, said, self._ring), expectation)]
            is_blurred = said.hypotheses[0].confidence <= 1 / 2 and said.end - said.t > LONGEST_NAME_S
            if is_blurred and utterance.settled and self.awaiting is Awaiting.OBJECT:  # It was in there too.
                return [*done, *self.release(), Unclear(said.t, said.end)]
            return [*done]
        is_lost_answer = utterance.settled and utterance.prominent and self._answers(utterance, expectation)
        if said and is_lost_answer and self.awaiting in (Awaiting.NOTHING, Awaiting.OBJECT):
            return [*self.release(), said]
        return []

    def follow(self, cue: Ring | Tick | Trouble) -> list[Heard | Ring | Tick | Trouble]:
        """Time stands still for the table while speech is held."""
        if isinstance(cue, Tick) and cue.t < self._held_until:
            return []
        self._ring = cue.t if isinstance(cue, Ring) else self._ring
        return [*self.release(), cue]

    def release(self) -> list[Heard]:
        held, self._held, self._held_until, self.awaiting = self._held, None, 0.0, Awaiting.NOTHING
        return [held] if held else []

    def _take(self, heard: Heard, expectation: Expectation) -> Iterator[Heard]:
        whole = self._held and _as_one_answer(self._held, heard, expectation)
        latest = whole or heard
        if not (heard.utterance.settled or _is_plainly_over(latest, expectation)):
            return
        is_drowned = self.awaiting is Awaiting.SHOUT and heard.utterance.prominent
        is_replaced = whole or is_drowned or self.awaiting is Awaiting.REST
        earlier = self.release()
        yield from () if is_replaced else earlier
        self._held, self._taken_until = latest, heard.utterance.end
        self.awaiting, wait_s = self._next(latest, expectation)
        self._held_until = latest.speech.end + wait_s
        if self.awaiting is Awaiting.NOTHING:
            yield from self.release()

    def _next(self, heard: Heard, expectation: Expectation) -> tuple[Awaiting, float]:
        """What may follow, and after how long a pause."""
        language, speech = expectation.language, heard.speech
        best, words = speech.hypotheses[0], language.spelling(speech.text).split()
        said, is_short = best.proposed(expectation.parser), len(words) <= FEW_WORDS
        if is_short and words[-1] in language.ear.dangling:
            return Awaiting.REST, THINKING_S
        if mentions_referee(words[0], language):  # "Referee, three for, ... two against"
            return (Awaiting.REST, AFTERTHOUGHT_S) if len(words) <= 2 * FEW_WORDS else (Awaiting.NOTHING, 0)
        if expectation.wants == "answer" and not (said.player and said.object):
            is_clear = best.confidence >= CLEAR
            if _lone_name(speech, expectation):
                return Awaiting.OBJECT, THINKING_S
            if not (is_clear or heard.utterance.prominent) and self._answers(heard.utterance, expectation):
                return Awaiting.SHOUT, 2 * AFTERTHOUGHT_S
            if expectation.players and said.object and not (is_clear and speech.voice):
                return Awaiting.NAME, AFTERTHOUGHT_S
        is_answer = said.object and expectation.wants != "command"
        if len(words) == 1 and best.confidence < 1 / 2 and not is_answer:  # perhaps a first word, misheard
            return Awaiting.REST, AFTERTHOUGHT_S
        return Awaiting.NOTHING, 0

    def _answers(self, utterance: Utterance, expectation: Expectation) -> bool:
        """Whether it may be the answer to a ring."""
        is_rung_for = self._ring is not None and utterance.t - self._ring < expectation.answer_s
        return expectation.buzzed or is_rung_for


def _is_plainly_over(heard: Heard, expectation: Expectation) -> bool:
    """A likely name needs only a short pause after it, and a sure name and object a slightly longer one."""
    best = heard.speech.hypotheses[0]
    said = best.proposed(expectation.parser)
    if expectation.wants != "answer" or not said.player:
        return False
    if said.object:
        return best.confidence >= CLEAR and heard.utterance.pause == "long"
    return best.confidence > 1 / 2


def _lone_name(speech: Speech, expectation: Expectation) -> str | None:
    """The player whose name may be all that was said. None if it may as well be another's."""
    said = ((each.proposed(expectation.parser), each.confidence) for each in speech.hypotheses)
    names = [(it.player, chance) for it, chance in said if it.player and not it.object]
    (name, chance), (_, rival), *_ = *names, (None, 0.0), (None, 0.0)
    return name if chance - 2 * rival >= NAME_CHANCE else None


def _as_one_answer(first: Heard, second: Heard, expectation: Expectation) -> Heard | None:
    """A name and an object that were said apart, in either order."""
    if expectation.wants != "answer" or second.utterance.t <= first.utterance.t:
        return None
    for name, thing, form in ((first, second, "{name}, {text}"), (second, first, "{text}, {name}")):
        player = _lone_name(name.speech, expectation)
        said = thing.speech.hypotheses[0].proposed(expectation.parser)
        if player and said.object and not said.player:
            hypotheses = tuple(_named(thing.speech.hypotheses, player, form, expectation))
            speech = replace(thing.speech, t=first.speech.t, end=second.speech.end, hypotheses=hypotheses)
            return Heard(first.utterance.then(second.utterance), speech, first.ring)
    return None


def _named(
    hypotheses: Sequence[Hypothesis], player: str, form: str, expectation: Expectation
) -> Iterator[Hypothesis]:
    for each in hypotheses:
        said = each.proposed(expectation.parser)
        if said.object and not said.player:
            text = form.format(name=player, text=each.text.rstrip("."))
            yield Hypothesis(text, each.confidence, replace(said, player=player))
