"""What keeps a command from doing what nobody meant, whichever way it came."""

import math
import secrets

from voiceref.dialogue.commands import COMMANDS, About, Command
from voiceref.game import moves as m
from voiceref.game import rules, scoring
from voiceref.game.player_view import player_view
from voiceref.game.setup import same_name
from voiceref.game.state import State

CONFIRMING_S = 10.0  # After a round that ended by itself, in which its winner's name is no news.


def is_allowed(command: Command, state: State) -> bool:
    """Whether there is such a command, its player is seated, and a phone's seat may give it now."""
    kind = COMMANDS.get(command.name)
    if not kind or command.player not in ("", *state.players):
        return False
    if command.by is None:
        return True
    seat = player_view(state, command.by)
    return kind.action in seat.actions and (command.name != "play" or command.text in seat.hand)


class Guards:
    """The rules can't do this work, since a saved move must replay as it did."""

    def __init__(self) -> None:
        self._game = secrets.token_hex(4)  # Not the seed, from which every hand follows.
        self.rang_by_hand = False
        self._ended_by_itself = 0, -math.inf  # how many rounds were then over, and when

    def stamp(self, state: State) -> str:
        """What a view sends back with a command: the game, the round, the last answer and the moment."""
        return f"{self._game}/{state.round}/{state.turns}/{rules.moment(state)}"

    def is_stale(self, about: About, at: str, state: State) -> bool:
        return at.split("/")[:about] != self.stamp(state).split("/")[:about]

    def as_meant(self, move: m.Move, state: State, t: float) -> m.Move:
        match move:
            case m.Undo() if state.ring and self.rang_by_hand and not state.question:
                return m.CancelRing()
            case m.Join(name):
                return m.Join(next((p for p in scoring.everyone(state) if same_name(p, name)), name))
            case m.WinRound(player) | m.Suggest(m.WinRound(player)) if self._has_just_won(player, state, t):
                return m.Ask("count", player)
            case m.WinRound(player) if player in state.out:
                return m.Suggest(move)
        return move

    def follow(self, before: State, move: m.Move, state: State, t: float) -> None:
        was_named = isinstance(before.suggested if isinstance(move, m.Reply) else move, m.WinRound)
        if len(state.results) > len(before.results) and not state.variant.uses_bell:
            self._ended_by_itself = len(state.results), -math.inf if was_named else t

    def _has_just_won(self, player: str, state: State, t: float) -> bool:
        rounds, when = self._ended_by_itself
        is_fresh = rounds == len(state.results) and t - when <= CONFIRMING_S
        return is_fresh and state.results[-1].winner == player and not (state.out or state.is_round_over)
