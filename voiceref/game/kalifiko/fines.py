"""Keeping the hands that the app holds in step with the penalties and the seats."""

from dataclasses import replace

from voiceref.game import events as e
from voiceref.game.records import Penalty
from voiceref.game.state import Outcome, State

_DRAWS = (e.VoteLost, e.ChallengeFailed, e.SpeakerRepeated)


def settle(before: State, state: State, events: tuple[e.Event, ...]) -> Outcome:
    """Draw for each new penalty, give back what was drawn for one that is lifted, and follow the seats."""
    assert state.hands
    hands = state.hands.seated(state.players, state.variant.hand_size, refill=False)
    due = {_fine(penalty): penalty.cards for penalty in state.penalties if penalty.player}
    owed_before = set(map(_fine, before.penalties))
    fines = {fine: cards for fine, cards in hands.fines.items() if fine in due}
    for (_, _, player), cards in (item for item in hands.fines.items() if item[0] not in due):
        hands = hands.discard(player, cards) if player in state.players else hands
    for fine, count in due.items():
        if fine not in fines and fine not in owed_before and fine[2] in state.players:
            held, hands = len(hands.of(fine[2])), hands.draw(fine[2], count)
            fines[fine] = hands.of(fine[2])[held:]
    state = replace(state, hands=replace(hands, fines=fines))
    return _as_drawn(state, events) if state.setup.is_revised else (state, events)


def _as_drawn(state: State, events: tuple[e.Event, ...]) -> Outcome:
    """A penalty is no larger than what the pile could give, and the table is told so."""
    assert state.hands
    for penalty in state.penalties:
        drawn = state.hands.fines.get(_fine(penalty))
        if drawn is not None and len(drawn) < penalty.cards:
            paid = replace(penalty, cards=len(drawn))
            state = replace(state, penalties=tuple(paid if p is penalty else p for p in state.penalties))
            told = (replace(one, count=paid.cards) if isinstance(one, _DRAWS) else one for one in events)
            return state, (e.PileRanOut(), *told)
    return state, events


def _fine(penalty: Penalty) -> tuple[int, str, str]:
    return penalty.turn, penalty.reason, penalty.player or ""
