"""How a game ended, or stands: worked out here, and only shown elsewhere."""

from dataclasses import dataclass
from typing import Literal

from voiceref.game import scoring
from voiceref.game.records import Phase
from voiceref.game.state import State

Ending = Literal["won", "draw", "no_result", "unfinished"]


@dataclass(frozen=True)
class Standing:
    name: str
    place: int | None  # shared by equals; None for one who left, and in a game with no result
    left: bool
    rounds_won: int
    cards: int | None  # where they decide places
    points: int | None  # in a tournament


@dataclass(frozen=True)
class Result:
    game: str  # the first round's variant
    outcome: Ending
    winners: tuple[str, ...]  # none unless it was won: a draw between all is no win
    standings: tuple[Standing, ...]  # everyone who played: the best first, and those who left last
    tie_break: scoring.TieBreak | None


def result_of(state: State) -> Result:
    everyone, outcome, merit = scoring.everyone(state), _outcome(state), scoring.merit(state)
    won, points = scoring.rounds_won(state, everyone), scoring.points(state, everyone)
    is_one_round = state.round == 1 and not state.setup.tournament
    if is_one_round:  # The cards put the losers in order.
        merit = {player: (*merit[player], state.cards_of(player)) for player in merit}
    shows_cards = state.variant.counts_cards and (scoring.goes_by_cards(state) or is_one_round)
    places = {player: 1 + sum(other > own for other in merit.values()) for player, own in merit.items()}
    standings = tuple(
        Standing(
            player,
            places.get(player) if outcome in ("won", "draw") else None,
            player not in places,
            won[player],
            state.cards_of(player) if shows_cards else None,
            points[player] if state.setup.tournament else None,
        )
        for player in sorted(everyone, key=lambda player: places.get(player, len(everyone)))
    )
    winners = tuple(scoring.winners(state)) if outcome == "won" else ()
    return Result(state.setup.game, outcome, winners, standings, scoring.tie_break(state))


def _outcome(state: State) -> Ending:
    if state.phase is not Phase.OVER:
        return "unfinished"
    if len(scoring.winners(state)) < len(state.players):
        return "won"
    return "draw" if state.results or any(state.cards.values()) else "no_result"
