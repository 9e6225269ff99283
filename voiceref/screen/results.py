"""How games ended: the finale, the list of past games, and that list as a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any

from voiceref.game import scoring
from voiceref.game.result import result_of
from voiceref.game.state import State
from voiceref.languages import Language
from voiceref.storage.summaries import Summary

# Where a spreadsheet would see a formula begin. Many split at their own separator, whatever the quotes say.
_FORMULA = re.compile(r"""(?:\A|(?<=[;,]))(?=[\s"]*[-=+@＝＋－＠])""")


def finale(state: State) -> dict[str, Any]:
    repeats = scoring.most_repeats(state)
    return {
        **asdict(result_of(state)),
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
        "round": past.round,
        "rounds": past.rounds,
        "players": past.players,
        "scores": past.scores,
        **asdict(past.result),
    }


def history(games: Sequence[Summary]) -> dict[str, Any]:
    """Anna and ANNA are one player, spelt as she was last."""
    players: dict[str, dict[str, Any]] = {}
    for past in (past for past in games if past.result.winners):
        for name in past.players:
            key = unicodedata.normalize("NFKC", name).casefold()
            tally = players.setdefault(key, {"name": name, "wins": 0, "games": 0})
            tally["games"] += 1
            tally["wins"] += name in past.result.winners
    ranked = sorted(players.values(), key=lambda tally: (-tally["wins"], tally["games"]))
    return {"players": ranked, "games": [summary(past) for past in games]}


def as_csv(games: Iterable[tuple[datetime, State]], language: Language) -> bytes:
    """For Excel, which needs a byte order mark for UTF-8, and semicolons where a comma marks decimals."""
    sheet = io.StringIO()
    rows = [row for started, state in games for row in _rows(started, state, language)]
    writer = csv.writer(sheet, delimiter=";" if language.spoken.decimal_mark == "," else ",")
    writer.writerows([language.screen_labels["csv_columns"], *rows])
    return sheet.getvalue().encode("utf-8-sig")


def _rows(started: datetime, state: State, language: Language) -> Iterator[list[object]]:
    """One for each player, and one with no name for what the app could credit to nobody."""
    result = result_of(state)
    game = f"{started:%Y-%m-%d %H:%M:%S}", language.spoken.titles[result.game]

    def repeats_and_objects(player: str | None) -> tuple[int, str]:
        repeats = sum(each.reason == "repeat" and each.player == player for each in state.penalties)
        return repeats, _as_text(", ".join(each.spelling for each in state.named if each.player == player))

    for line in result.standings:
        won = int(line.name in result.winners) if result.outcome in ("won", "draw") else None
        scores = line.place, won, line.rounds_won, line.points
        yield [*game, _as_text(line.name), *scores, *repeats_and_objects(line.name)]
    if any(unclaimed := repeats_and_objects(None)):
        yield [*game, None, None, None, 0, None, *unclaimed]


def _as_text(cell: str) -> str:
    return _FORMULA.sub("'", cell)
