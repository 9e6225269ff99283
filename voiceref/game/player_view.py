"""What one seat may see and do. Nothing of another's hand or secret play is in it."""

from dataclasses import dataclass

from voiceref.game import moves as m
from voiceref.game import rules
from voiceref.game.hands import Hands
from voiceref.game.records import Phase
from voiceref.game.state import State


@dataclass(frozen=True)
class PlayerView:
    hand: tuple[str, ...]
    held: tuple[tuple[str, int], ...]  # how many cards each player holds
    played: tuple[str, ...]  # who has played face down
    own_play: str | None
    table: tuple[tuple[str, str | None], ...]  # each shown character, with its owner once it is discarded
    ballot: bool | None
    voted: tuple[str, ...]
    actions: frozenset[str]


def player_view(state: State, player: str | None) -> PlayerView:
    """With no player, what the whole table may see."""
    hands = state.hands if state.hands and state.has_hands else Hands(0, ())
    return PlayerView(
        hands.of(player),
        tuple((other, len(cards)) for other, cards in hands.held.items()),
        tuple(other for other in state.players if other in hands.played),
        hands.played.get(player or ""),
        tuple((card, owner if owner in state.out else None) for card, owner in hands.shown),
        state.ballots.get(player or ""),
        tuple(other for other in state.players if other in state.ballots),
        frozenset(_actions(state, player) if player in state.players else ()),
    )


def _actions(state: State, player: str) -> set[str]:
    if state.is_paused or state.ending or state.suggested:
        return set()
    if state.vote:
        return {"vote"}
    legal = rules.legal_moves(state)
    may_ring = player not in (state.deal.sits_out, *state.deal.proposed) and state.role(player) != "speaker"
    is_up = state.up == player and m.Pass in legal
    allowed = {
        "ring": m.Ring in legal and may_ring and not state.ring and state.phase is Phase.OPEN,
        "answer": (state.ring and state.ring.player == player) or is_up,
        "pass": is_up,
        "challenge": m.Challenge in legal,
        "choose": state.phase is Phase.CHOOSING_VARIANT and player == state.speaker,
    }
    with_cards = state.hand_actions(player) if state.has_hands and state.hands and not state.paused else set()
    return with_cards | {action for action, is_allowed in allowed.items() if is_allowed}
