"""Which command or move an utterance is, if any. Most talk is none."""

import math
from collections.abc import Sequence
from dataclasses import replace

from voiceref.dialogue.commands import Command
from voiceref.dialogue.referee import Referee
from voiceref.dialogue.requests.reading import Requests
from voiceref.dialogue.requests.wordings import words_in
from voiceref.dialogue.talk import talk_of
from voiceref.dialogue.utterance import ParsedUtterance
from voiceref.game import moves as m
from voiceref.game import rules
from voiceref.game.proposal import Proposal
from voiceref.game.state import State
from voiceref.parsing.hypothesis import Hypothesis
from voiceref.parsing.speech import MAX_CHARACTERS, as_written
from voiceref.parsing.summons import Summons, summons_in

BREATH_S = 2.5  # "My object is ... a kettle"
EARLY_S = 1.5  # An object that ended this long before a ring may be its answer.
RIVAL_S = 4.0  # After an answer, in which another shout is a slower player's.
PLAIN_SUMMONS = 0.5  # A lone one that was heard worse may be a scrap of talk.
PARDON = m.Ask("pardon")

Meant = Command | m.Move | None


class Conversation:
    """It remembers what the rules need not: who has the referee's ear, and shouts that made no move."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._summoned_until = self._framed_until = self._answered = -math.inf
        self._last: tuple[ParsedUtterance, float] | None = None  # idle words, and when they ended
        self.rivals: dict[str | None, ParsedUtterance] = {}

    def understand(
        self,
        readings: Sequence[Hypothesis],
        state: State,
        voice: str | None = None,
        t: float = 0,
        end: float = 0,
        typed: bool = False,
    ) -> Meant:
        """The command, or the move of play, that speech from `t` to `end` makes."""
        said, self._last = self._utterance(readings, state, voice, framed=t <= self._framed_until), None
        said = replace(said, is_addressed=typed)
        if len(said.text) > MAX_CHARACTERS:
            return None
        is_frame = said.matcher().is_any(said.language.heard.object_frames)
        self._framed_until = end + BREATH_S if is_frame else -math.inf
        if summons := summons_in(said.words, said.language):
            move = self._addressed(said, summons, state)
            listens = move == PARDON or not summons.parts
            self._summoned_until = end + state.setup.times.reply if listens else -math.inf
            is_plain = (
                not (summons.parts or summons.may_be_gossip) and readings[0].confidence >= PLAIN_SUMMONS
            )
            return m.Ask("listening") if is_plain else move
        if t <= self._summoned_until and (move := self._second_try(said, state)):
            self._summoned_until = -math.inf
            return move
        move = self._talk(said, state)
        self._note_shouts(said, move, end)
        return move

    def is_ring(self, readings: Sequence[Hypothesis], state: State) -> bool:
        """Whether, in a game with no bell, these words are a player's ring."""
        if state.setup.bell or state.ring or state.question or m.Ring not in rules.legal_moves(state):
            return False
        said = self._utterance(readings, state)
        is_call = said.opens_with_name and not summons_in(said.words, said.language)
        return is_call and talk_of(state).rings(said)

    def rang(self, t: float, state: State) -> Proposal | None:
        """Note a ring; returns the object that was said just before it, if any."""
        last, self._last = self._last, None
        self._summoned_until = self._framed_until = -math.inf
        if m.Ring in rules.legal_moves(state):
            self.rivals, self._answered = {}, -math.inf
        return talk_of(state).early_answer(last[0]) if last and t - last[1] <= EARLY_S else None

    def hold(self, now: float, state: State) -> None:
        """The time for a second try starts when the app stops speaking."""
        if now <= self._summoned_until:
            self._summoned_until = now + state.setup.times.reply

    def _utterance(
        self, readings: Sequence[Hypothesis], state: State, voice: str | None = None, framed: bool = False
    ) -> ParsedUtterance:
        return ParsedUtterance(
            tuple(readings), state.players, self._referee, voice if voice in state.players else None, framed
        )

    def _addressed(self, said: ParsedUtterance, summons: Summons, state: State) -> Meant:
        """A known wording in any reading; else an answer; else a guess; else "Sorry?"."""
        requests = Requests(said, state)
        for reading in said.readings if summons.parts else ():  # A rival adds nothing true to a lone summons.
            own = summons_in(words_in(reading.text, said.language), said.language)
            for words in own.parts if own else ():
                if move := requests.worded(words, reading.confidence):
                    return move
        parts = [words for words in summons.parts if not said.is_shout(words)]
        if summons.may_be_gossip or not parts:
            return None
        words = max(parts, key=len)
        rest = replace(said, readings=(Hypothesis(as_written(words), said.readings[0].confidence),))
        answer = self._talk(replace(rest, is_addressed=True), state) if rest.is_just_a_thing else None
        return answer if isinstance(answer, m.Answer) else requests.guessed(words, summoned=True) or PARDON

    def _second_try(self, said: ParsedUtterance, state: State) -> Meant:
        requests = Requests(said, state)
        if move := requests.worded(said.words, said.readings[0].confidence):
            return move
        is_play = state.ring or said.is_shout(said.words) or said.is_just_a_thing
        return None if is_play else requests.guessed(said.words, summoned=True)

    def _talk(self, said: ParsedUtterance, state: State) -> Meant:
        if state.is_paused or not said.words:
            return None
        requests = Requests(said, state)
        if reply := requests.reply(said.words, said.readings[0].confidence):
            return replace(reply, overheard=not said.is_addressed)
        if state.is_waiting:
            return None if said.is_shout(said.words) else requests.guessed(said.words, summoned=False)
        move = None if state.ending else talk_of(state).understand(said)
        # Only play itself sweeps a question aside.
        return move if not state.suggested or isinstance(move, m.Answer | m.Qualify) else None

    def _note_shouts(self, said: ParsedUtterance, move: Meant, end: float) -> None:
        if isinstance(move, m.Answer):
            self._answered = end
            for player, name in said.others:
                self.rivals.setdefault(player, said.part(name, said.readings[0].confidence))
        elif said.thing and said.form != "sentence":
            self._last = said, end
            if end - self._answered <= RIVAL_S and (said.player or said.form == "bare"):
                self.rivals.setdefault(said.player or said.voice, said)
