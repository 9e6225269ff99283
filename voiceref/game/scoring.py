"""Who leads, who has won, and what is worth a mention at the end."""

from collections import Counter

from voiceref.game.state import Named, Phase, Result, State


def rounds_won(state: State) -> dict[str, int]:
    wins = Counter(result.winner for result in state.results)
    return {player: wins[player] for player in state.players}


def points(state: State) -> dict[str, int]:
    """Tournament totals, where the lowest wins."""
    results = state.results if state.setup.tournament else ()
    return {player: sum(_points(state, result, player) for result in results) for player in state.players}


def _points(state: State, result: Result, player: str) -> int:
    if state.phase is Phase.COUNTING and result is state.results[-1]:
        return result.points.get(player, 0)
    return result.points.get(player, max(result.points.values()))  # A missed round scores its worst.


def merit(state: State) -> dict[str, tuple[int, ...]]:
    """Higher is better; later numbers break ties."""
    if state.variant.keeps_cards or not state.results:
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
    repeats = Counter(p.player for p in state.penalties if p.reason == "repeat" and p.player)
    return repeats.most_common(1)[0] if repeats else None
