"""Players joining and leaving a game under way."""

from dataclasses import replace

from voiceref.game import events as e
from voiceref.game import rounds
from voiceref.game.moves import Join, Leave, Move
from voiceref.game.records import Phase
from voiceref.game.setup import MOST_PLAYERS, is_name, same_name
from voiceref.game.state import Outcome, State, after, ignored, refused


def apply(state: State, move: Move) -> Outcome:
    """What a family falls back on: a change of seats is made, and any other move ignored."""
    match move:
        case Join(player):
            return _join(state, player)
        case Leave(player):
            return _leave(state, player)
    return ignored(state)


def _join(state: State, player: str) -> Outcome:
    if not is_name(player):
        return refused(state, e.Refusal.BAD_NAME)
    if any(same_name(player, other) for other in state.players):
        return refused(state, e.Refusal.ALREADY_PLAYING, player)
    if len(state.players) >= MOST_PLAYERS:
        return refused(state, e.Refusal.TABLE_IS_FULL)
    if len(state.players) >= state.setup.most_players:
        return refused(state, e.Refusal.TOO_FEW_CARDS)
    return replace(state, players=(*state.players, player)), (e.Joined(player),)


def _leave(state: State, player: str) -> Outcome:
    if len(state.players) <= state.variant.fewest_players:
        return refused(state, e.Refusal.TOO_FEW_PLAYERS)
    seat = state.players.index(player)
    players = state.players[:seat] + state.players[seat + 1 :]
    state = replace(state.without(player) if state.setup.is_revised else state, players=players)
    if state.speaker == player:
        in_the_round = (other for other in players[seat:] + players[:seat] if other not in state.latecomers)
        state = replace(state, speaker=next(in_the_round))
    if state.deal.sits_out == player:
        state = replace(state, deal=replace(state.deal, sits_out=None if state.app_speaks else state.speaker))
    if state.turn and state.turn.speaker == player:
        state = replace(state, turn=replace(state.turn, speaker=state.speaker))
    left = (e.Left(player), *([e.CastingVote()] if state.has_casting_vote else []))
    if state.phase is Phase.COUNTING:
        return after(left, rounds.move_on(state))
    return state, left
