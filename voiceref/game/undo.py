"""A game with its past, so that any answer or command can be taken back."""

from dataclasses import dataclass, field, replace

from voiceref.game import events as e
from voiceref.game import moves as m
from voiceref.game import rules
from voiceref.game.hands import PlayCard, Shuffle
from voiceref.game.records import Phase
from voiceref.game.state import State, refused

_AUTOMATIC = (
    m.Timeout
    | m.Draw
    | m.ReadOut
    | m.Pause
    | m.Resume
    | m.Murmur
    | m.Garbled
    | m.Unrung
    | m.Suggest
    | Shuffle
)
_PART_OF_AN_ANSWER = m.Ring | m.Answer | m.Claim | m.Reply


@dataclass(frozen=True)
class Game:
    state: State
    earlier: "Game | None" = field(default=None, compare=False, repr=False)  # before the last step
    text: str | None = None  # the answer or card of that step

    def play(self, move: m.Move) -> tuple["Game", tuple[e.Event, ...]]:
        """A move that changes nothing gives back the very same game."""
        if (guess := self.state.suggested) and isinstance(move, m.Reply) and move.yes:
            return replace(self, state=replace(self.state, suggested=None)).play(guess)
        if isinstance(move, m.Undo):
            return self._undo()
        state, events = rules.apply(self.state, move)
        if state is self.state:
            return self, events
        if _is_step(self.state, move, state):
            earlier = replace(self, state=replace(self.state.at_rest(), paused=None))
            return Game(state, earlier, _text_of(move, state)), events
        return replace(self, state=state), events

    def _undo(self) -> tuple["Game", tuple[e.Event, ...]]:
        if self.state.paused:
            return self, rules.prompt(self.state)
        if self.state.ending:
            return self.play(m.Reply(yes=False))
        if self.earlier is None:
            return self, refused(self.state, e.Refusal.NOTHING_TO_UNDO)[1]
        undone = _undone(self.text, self.state, self.earlier.state)
        return self.earlier, (undone, *rules.prompt(self.earlier.state))


def _is_step(before: State, move: m.Move, state: State) -> bool:
    if isinstance(move, m.Timeout) and before.ring and before.ring.early:
        return before.turns != state.turns
    if isinstance(move, _AUTOMATIC):
        return False
    if before.at_rest().doubt and not before.ending and isinstance(move, _PART_OF_AN_ANSWER):
        return before.turns != state.turns
    return before.at_rest() != state.at_rest()


def _text_of(move: m.Move, state: State) -> str | None:
    match move:
        case m.Answer() | m.Correct() | m.Ring() | m.Reply() | m.Timeout() if state.turn:
            return state.turn.proposal.object
        case m.Qualify(text) | PlayCard(text) if state.shown.qualifier:
            return text
    return None


def _undone(text: str | None, was: State, now: State) -> e.Undone:
    counts = (e.CountSet(p, now.cards_of(p)) for p in now.players if was.cards_of(p) != now.cards_of(p))
    lifted = () if now.variant.counts_cards else was.penalties[len(now.penalties) :]
    changes = (*counts, *(e.PenaltyWithdrawn(penalty.player) for penalty in lifted))
    return e.Undone(*_step(was, now), text and was.as_said(text), changes)


def _step(was: State, now: State) -> tuple[e.Step, str | None]:
    for player in set(was.players) ^ set(now.players):
        return "leave" if player in now.players else "join", player
    if was.setup != now.setup:
        return "option", None
    if bool(was.vote) != bool(now.vote):
        return "close_vote" if now.vote else "challenge", None
    if len(was.results) > len(now.results):
        return "win_round", was.results[-1].winner
    return "end" if was.phase is Phase.OVER and now.phase is not Phase.OVER else "other", None
