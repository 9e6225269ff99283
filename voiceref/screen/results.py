"""How games ended: the finale, the list of past games, and that list as a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from voiceref.game import scoring
from voiceref.game.state import State
from voiceref.languages import Language
from voiceref.storage.summaries import Summary, has_score, summarise

# Where a spreadsheet would see a formula begin. Many split a CSV at semicolons, whatever the quotes say.
_FORMULA = re.compile(r"""(?:\A|(?<=;))(?=[\s"]*[-=+@＝＋－＠])""")


def standings(state: State) -> list[dict[str, Any]]:
    """A line for everyone who played, the best first. Those who have left come last, with no place."""
    everyone, merit = scoring.everyone(state), _merit(state)
    won, points = scoring.rounds_won(state, everyone), scoring.points(state, everyone)
    shows_cards = state.variant.counts_cards and (scoring.goes_by_cards(state) or _is_one_round(state))
    seated = sorted(state.players, key=merit.__getitem__, reverse=True)
    # To be level with others on nothing is no place to show.
    sharing = Counter(merit.values())
    scorers = {p for p in seated if state.setup.tournament or won[p] or (shows_cards and state.cards_of(p))}
    return [
        {
            "name": player,
            "place": 1 + sum(other > merit[player] for other in merit.values()) if player in merit else None,
            "placed": player in merit and (player in scorers or sharing[merit[player]] == 1),
            "left": player not in merit,
            "rounds_won": won[player],
            "cards": state.cards_of(player) if shows_cards else None,
            "points": points[player] if state.setup.tournament else None,
        }
        for player in dict.fromkeys((*seated, *everyone))
    ]


def _is_one_round(state: State) -> bool:
    return state.round == 1 and not state.setup.tournament


def _merit(state: State) -> dict[str, tuple[int, ...]]:
    """In a game of one round, the cards put the losers in order."""
    merit = scoring.merit(state)
    return {p: (*merit[p], state.cards_of(p)) for p in merit} if _is_one_round(state) else merit


def finale(state: State) -> dict[str, Any]:
    repeats, winners = scoring.most_repeats(state), scoring.winners(state)
    no_winner = "draw" if has_score(state) else "no_result"
    tie_break = "last_points" if state.setup.tournament else "latest_round"
    return {
        "winners": winners,
        "outcome": "won" if len(winners) < len(state.players) else no_winner,
        "tie_break": tie_break if scoring.tie_break(state) else None,
        "standings": standings(state),
        "quickest": scoring.quickest(state),
        "most_objects": _most_objects(state),
        "most_repeats": repeats and {"player": repeats[0], "count": repeats[1]},
    }


def _most_objects(state: State) -> dict[str, Any] | None:
    match Counter(entry.player for entry in state.named if entry.player).most_common(2):
        case [(player, count), *others] if all(other < count for _, other in others):
            return {"player": player, "count": count}
    return None


def summary(past: Summary) -> dict[str, Any]:
    return {
        "began": past.started.isoformat(),
        "game": past.game,
        "round": past.round,
        "rounds": past.rounds,
        "players": past.players,
        "scores": past.scores,
        "winners": _winners(past),
    }


def history(games: Sequence[Summary]) -> dict[str, Any]:
    """Anna and ANNA are one player, spelt as she was last."""
    players: dict[str, dict[str, Any]] = {}
    for past in filter(_winners, games):
        for name in past.players:
            key = unicodedata.normalize("NFKC", name).casefold()
            tally = players.setdefault(key, {"name": name, "wins": 0, "games": 0})
            tally["games"] += 1
            tally["wins"] += name in past.winners
    ranked = sorted(players.values(), key=lambda tally: (-tally["wins"], tally["games"]))
    return {"players": ranked, "games": [summary(past) for past in games]}


def _winners(past: Summary) -> tuple[str, ...]:
    """A game that was ended before anyone scored is no win for all, and nor is a draw."""
    return past.winners if past.anyone_scored and len(past.winners) < len(past.players) else ()


def as_csv(games: Iterable[tuple[datetime, State]], language: Language) -> bytes:
    """One row for each player of each game. The byte order mark is what makes Excel read UTF-8."""
    sheet = io.StringIO()
    rows = [row for started, state in games for row in _rows(started, state, language)]
    csv.writer(sheet).writerows([language.screen_labels["csv_columns"], *rows])
    return sheet.getvalue().encode("utf-8-sig")


def _rows(started: datetime, state: State, language: Language) -> list[list[object]]:
    winners = _winners(summarise(started, state))
    repeats = Counter(penalty.player for penalty in state.penalties if penalty.reason == "repeat")
    return [
        [
            f"{started:%Y-%m-%d %H:%M:%S}",
            language.spoken.titles[state.setup.game],
            _as_text(line["name"]),
            *((line["place"], int(line["name"] in winners)) if winners else (None, None)),
            line["rounds_won"],
            line["points"],
            repeats[line["name"]],
            _as_text(", ".join(entry.object for entry in state.named if entry.player == line["name"])),
        ]
        for line in standings(state)
    ]


def _as_text(cell: str) -> str:
    return _FORMULA.sub("'", cell)
