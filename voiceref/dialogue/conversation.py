"""Which move an utterance is, if any. Most talk is none."""

import math
from collections.abc import Sequence

from voiceref.dialogue import requests
from voiceref.dialogue.referee import Referee
from voiceref.dialogue.utterance import Utterance
from voiceref.game import moves as m
from voiceref.game.family import talk_of
from voiceref.game.state import State
from voiceref.words.hypothesis import Hypothesis
from voiceref.words.speech import MAX_CHARACTERS

BREATH_S = 2.5  # "Referee ... undo"


class Conversation:
    """It remembers only whether the last words were a lone summons, or a frame that lacks its object."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._summoned_until = self._framed_until = -math.inf

    def understand(
        self,
        readings: Sequence[Hypothesis],
        state: State,
        voice: str | None = None,
        t: float = 0,
        end: float = 0,
    ) -> m.Move | None:
        """The move that speech from `t` to `end` makes."""
        summoned, framed = t <= self._summoned_until, t <= self._framed_until
        self.forget()
        if len(readings[0].text) > MAX_CHARACTERS:
            return None
        voice = voice if voice in state.players else None
        said = Utterance(tuple(readings), state.players, self._referee, voice, framed)
        if said.matcher().is_any(said.language.heard.object_frames):
            self._framed_until = end + BREATH_S
        rest = requests.after_summons(said.words, said.language)
        if rest == ():  # Whatever a rival reading adds to a lone summons is made up.
            self._summoned_until = end + BREATH_S
            return None
        if rest:
            is_about_it = rest[0].spelt in said.language.heard.talked_about
            return requests.request(said, state) or (None if is_about_it else m.Ask("pardon"))
        return (summoned and requests.request(said, state, summoned=True)) or self._talk(said, state)

    def forget(self) -> None:
        self._summoned_until = self._framed_until = -math.inf

    def written(self, text: str, player: str | None, state: State) -> m.Move:
        """The move for text from a box meant for answers."""
        return talk_of(state).written(state, self._typed(text, state, named=True), player) or m.Ask("pardon")

    def corrected(self, text: str, state: State) -> m.Move:
        """The move for text from a box meant for corrections."""
        return talk_of(state).corrected(state, self._typed(text, state), None) or m.Ask("pardon")

    def _typed(self, text: str, state: State, named: bool = False) -> Utterance:
        return Utterance((), state.players, self._referee).part(text[:MAX_CHARACTERS].strip(), 1, named=named)

    def _talk(self, said: Utterance, state: State) -> m.Move | None:
        if state.paused or (state.vote and not state.ending):
            return None
        move = requests.reply(said, said.words, said.readings[0].confidence, state)
        return move if move or state.ending else talk_of(state).understand(state, said)
