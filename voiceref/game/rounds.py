"""Beginning and ending rounds, and what is asked between them."""

from dataclasses import replace

from voiceref.game import events as e
from voiceref.game.records import Deal, Phase, RoundResult
from voiceref.game.state import Outcome, S, State, after
from voiceref.game.variants import Variant

_OUTLASTS_A_ROUND = (
    "setup", "players", "phase", "named", "penalties", "results", "rulings", "seen", "turns", "hands",
    "first_tries",
)  # fmt: skip


def begin(state: State, variant: Variant, speaker: str, family: type[State] | None = None) -> Outcome:
    """Start the next round, in a fresh state of the same family unless another is given."""
    state = (family or type(state))(
        **{name: getattr(state, name) for name in _OUTLASTS_A_ROUND},
        variant=variant,
        round=len(state.results) + 1,
        speaker=speaker,
        cards=state.cards if variant.keeps_cards else {},
        deal=Deal(state.deal.number),
    )
    return after((e.RoundBegan(state.round),), state.first_deal())


def record(state: S, winner: str, character: str | None = None) -> S:
    result = RoundResult(state.variant, winner, state.players, state.round_points(winner), character)
    return replace(state.at_rest(), results=(*state.results, result), speaker=winner, doubt=None)


def end(state: State, winner: str) -> Outcome:
    return after((e.RoundWon(winner, state.round),), move_on(record(state, winner)))


def move_on(state: State) -> Outcome:
    """Hand counts come first, then the end of the game or the winner's choice of variant."""
    if state.setup.tournament and state.uncounted:
        return replace(state, phase=Phase.COUNTING), (e.Asked(),)
    events: list[e.Event] = [e.PointsCounted()] if state.setup.tournament else []
    if state.round >= state.setup.last_round:
        return after(tuple(events), end_game(state))
    if not state.variant.counts_cards:
        events.append(e.NewHands())
    return replace(state, phase=Phase.CHOOSING_VARIANT), (*events, e.Asked())


def count_points(state: State, player: str, points: int) -> State:
    *earlier, last = state.results
    return replace(state, results=(*earlier, replace(last, points={**last.points, player: points})))


def reopen(state: S) -> S:
    """Take back the round's end, when the card that won it is in question."""
    return replace(state, results=state.results[:-1], phase=Phase.OPEN) if state.is_round_over else state


def end_game(state: State) -> Outcome:
    return replace(state.at_rest(), phase=Phase.OVER, doubt=None), (e.GameWon(),)


def is_abandoned(state: State) -> bool:
    """The table ended the game before its last round was won."""
    return state.phase is Phase.OVER and len(state.results) < state.setup.last_round
