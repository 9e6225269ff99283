"""How games ended: the finale, the list of past games, and that list as a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from voiceref.game import scoring
from voiceref.game.state import State
from voiceref.languages import Language
from voiceref.summaries import Summary, summarise

# Where a spreadsheet would see a formula begin. Many split a CSV at semicolons, whatever the quotes say.
_FORMULA = re.compile(r"""(?:\A|(?<=;))(?=[\s"]*[-=+@＝＋－＠])""")


def standings(state: State) -> list[dict[str, Any]]:
    merit, won, points = scoring.merit(state), scoring.rounds_won(state), scoring.points(state)
    return [
        {
            "name": player,
            "place": 1 + sum(other > merit[player] for other in merit.values()),
            "rounds_won": won[player],
            "cards": state.cards_of(player) if state.variant.keeps_cards or not state.results else None,
            "points": points[player] if state.setup.tournament else None,
        }
        for player in scoring.standings(state)
    ]


def finale(state: State) -> dict[str, Any]:
    repeats = scoring.most_repeats(state)
    return {
        "winners": scoring.winners(state),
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
        "winners": _winners(past),
    }


def history(games: Sequence[Summary]) -> dict[str, Any]:
    """Anna and ANNA are one player, spelt as she was last."""
    players: dict[str, dict[str, Any]] = {}
    for past in filter(_winners, games):
        for name in past.players:
            tally = players.setdefault(name.casefold(), {"name": name, "wins": 0, "games": 0})
            tally["games"] += 1
            tally["wins"] += name in past.winners
    ranked = sorted(players.values(), key=lambda tally: (-tally["wins"], tally["games"]))
    return {"players": ranked, "games": [summary(past) for past in games]}


def _winners(past: Summary) -> tuple[str, ...]:
    """A game that was ended before anyone scored is no win for all."""
    return past.winners if past.anyone_scored else ()


def as_csv(games: Iterable[tuple[datetime, State]], language: Language) -> bytes:
    """One row for each player of each game. The byte order mark is what makes Excel read UTF-8."""
    sheet = io.StringIO()
    rows = [row for started, state in games for row in _rows(started, state, language)]
    csv.writer(sheet).writerows([language.toml("screen")["csv_columns"], *rows])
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
