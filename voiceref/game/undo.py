"""A game with its past, so that any answer or command can be taken back."""

from dataclasses import dataclass, field, replace

from voiceref.game import moves as m
from voiceref.game import rules
from voiceref.game.events import AboutCard, AboutObject, Event, Happened, Refusal
from voiceref.game.hands import PlayCard, Shuffle
from voiceref.game.state import State, refused

_AUTOMATIC = m.Timeout | m.Draw | m.Pause | m.Resume | m.Murmur | m.Garbled | m.Suggest | Shuffle
_PART_OF_AN_ANSWER = m.Ring | m.Answer | m.Claim | m.Reply


@dataclass(frozen=True)
class Game:
    state: State
    earlier: "Game | None" = field(default=None, compare=False, repr=False)  # before the last step
    step: Event | None = None  # what undoing that step tells the table

    def play(self, move: m.Move) -> tuple["Game", tuple[Event, ...]]:
        """A move that changes nothing gives back the very same game."""
        if (guess := self.state.suggested) and isinstance(move, m.Reply) and move.yes:
            return replace(self, state=replace(self.state, suggested=None)).play(guess)
        if isinstance(move, m.Undo):
            return self._undo()
        state, events = rules.apply(self.state, move)
        if state is self.state:
            return self, events
        if _is_step(self.state, move, state):
            return Game(
                state, replace(self, state=replace(self.state.at_rest(), paused=None)), _undone(move, state)
            ), events
        return replace(self, state=state), events

    def _undo(self) -> tuple["Game", tuple[Event, ...]]:
        if self.state.paused:
            return self, rules.prompt(self.state)
        if self.state.ending:
            return self.play(m.Reply(yes=False))
        if self.earlier is None or self.step is None:
            return self, refused(self.state, Refusal.NOTHING_TO_UNDO)[1]
        return self.earlier, (self.step, *rules.prompt(self.earlier.state))


def _is_step(before: State, move: m.Move, state: State) -> bool:
    if isinstance(move, m.Timeout) and before.ring and before.ring.early:
        return before.turns != state.turns
    if isinstance(move, _AUTOMATIC):
        return False
    if before.at_rest().doubt and not before.ending and isinstance(move, _PART_OF_AN_ANSWER):
        return before.turns != state.turns
    return before.at_rest() != state.at_rest()


def _undone(move: m.Move, state: State) -> Event:
    match move:
        case m.Answer() | m.Correct() | m.Ring() | m.Reply() | m.Timeout() if state.turn:
            return AboutObject(Happened.UNDONE, state.turn.proposal.object)
        case m.Qualify(text) | PlayCard(text) if state.shown.qualifier:
            return AboutCard(Happened.UNDONE, text)
    return Event(Happened.UNDONE)
