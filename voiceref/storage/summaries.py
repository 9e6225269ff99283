"""What a list of games shows of each, kept on disk so that listing replays nothing."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TypeAlias

import msgspec

from voiceref.game import scoring
from voiceref.game.result import Result, result_of
from voiceref.game.state import State
from voiceref.storage.game_files import games_folder
from voiceref.storage.home import write_whole

INDEX_NAME = ".voiceref-summaries.json"
VERSION = 4  # Raise it when a Summary changes, or the rules give a stored game another result.


@dataclass(frozen=True)
class Summary:
    started: datetime
    players: tuple[str, ...]  # in seating order, then those who left
    round: int
    rounds: int
    scores: tuple[tuple[int | None, int], ...]  # each seated player's cards, if counted, and rounds won
    result: Result
    cards: tuple[str, ...] = ()  # that were dealt

    @property
    def is_finished(self) -> bool:
        return self.result.outcome != "unfinished"


Index: TypeAlias = dict[str, tuple[tuple[int, int], Summary]]
"""By a journal's name: its size and time of change, and its summary as it was then."""


def summarise(started: datetime, state: State) -> Summary:
    won, counted = scoring.rounds_won(state), state.variant.counts_cards
    scores = tuple((state.cards_of(p) if counted else None, won[p]) for p in state.players)
    everyone = scoring.everyone(state)
    dealt = tuple(sorted(set(state.hands.dealt if state.hands else ()).union(*state.seen.values())))
    return Summary(started, everyone, state.round, state.setup.last_round, scores, result_of(state), dealt)


def load_index() -> Index:
    """Empty if it is missing, damaged or of another version."""
    with suppress(OSError, msgspec.DecodeError, ValueError, RecursionError):
        version, index = msgspec.json.decode(_index_path().read_bytes(), type=tuple[int, Index])
        if version == VERSION:
            return index
    return {}


def save_index(index: Index) -> None:
    """Leaves out deleted games. A disk that fails only makes the next list slower."""
    with suppress(OSError):
        kept = {path.name: index[path.name] for path in games_folder().iterdir() if path.name in index}
        write_whole(_index_path(), msgspec.json.encode((VERSION, kept)))


def _index_path() -> Path:
    return games_folder() / INDEX_NAME
