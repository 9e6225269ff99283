"""Who leads, who has won, and what is worth a mention at the end."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from voiceref.game.records import Named, Phase, RoundResult
from voiceref.game.state import State

TieBreak = Literal["last_points", "latest_round"]


def everyone(state: State) -> tuple[str, ...]:
    """The players, then any who played and have left."""
    seats = (player for result in state.results for player in result.seats)
    return tuple(dict.fromkeys((*state.players, *state.setup.players, *seats, *state.cards)))


def rounds_won(state: State, players: Sequence[str] = ()) -> dict[str, int]:
    """For these players, or else those who are seated."""
    wins = Counter(result.winner for result in state.results)
    return {player: wins[player] for player in players or state.players}


def points(state: State, players: Sequence[str] = ()) -> dict[str, int]:
    """Tournament totals, where the lowest wins."""
    results = state.results if state.setup.tournament else ()
    return {
        player: sum(_points(state, result, player) for result in results)
        for player in players or state.players
    }


def _points(state: State, result: RoundResult, player: str) -> int:
    if state.phase is Phase.COUNTING and result is state.results[-1]:
        return result.points.get(player, 0)
    return result.points.get(player, max(result.points.values()))  # A missed round scores its worst.


def goes_by_cards(state: State) -> bool:
    """Whether cards decide the game, as they do when nobody who is still playing has won a round."""
    has_round_winner = state.setup.tournament or any(rounds_won(state).values())
    return state.variant.keeps_cards or not (state.results and has_round_winner)


def tie_break(state: State) -> TieBreak | None:
    """What puts the leader ahead, if another is level."""
    merits = sorted(merit(state).values(), reverse=True)
    if merits[0] == merits[1] or merits[0][0] != merits[1][0]:
        return None
    return "last_points" if state.setup.tournament else "latest_round"


def merit(state: State) -> dict[str, tuple[int, ...]]:
    """Higher is better; later numbers break ties."""
    if goes_by_cards(state):
        return {player: (state.cards_of(player),) for player in state.players}
    if state.setup.tournament:
        last = state.results[-1]
        return {player: (-total, -_points(state, last, player)) for player, total in points(state).items()}
    latest = {result.winner: number for number, result in enumerate(state.results)}
    return {player: (wins, latest.get(player, -1)) for player, wins in rounds_won(state).items()}


def standings(state: State) -> list[str]:
    return sorted(state.players, key=merit(state).__getitem__, reverse=True)


def winners(state: State) -> list[str]:
    if state.phase is not Phase.OVER:
        return []
    merits = merit(state)
    return [player for player in state.players if merits[player] == max(merits.values())]


def quickest(state: State) -> Named | None:
    timed = [entry for entry in state.named if entry.seconds is not None]
    return min(timed, key=lambda entry: entry.seconds or 0, default=None)


def most_repeats(state: State) -> tuple[str, int] | None:
    """Nobody, if it is a tie."""
    repeats = Counter(p.player for p in state.penalties if p.reason == "repeat" and p.player)
    (player, count), (_, next_count) = [*repeats.most_common(2), ("", 0), ("", 0)][:2]
    return (player, count) if count > next_count else None
