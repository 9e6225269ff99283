"""The game in a terminal: a running log, or a board with keys that can be read across the table."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from rich.console import Console
from rich.live import Live

from voiceref.evening.evening import Evening
from voiceref.languages import Language
from voiceref.table.feed import Report
from voiceref.terminal.board import Board
from voiceref.terminal.keyboard import reading_keys
from voiceref.terminal.keys import Keys
from voiceref.terminal.log import print_report


@contextmanager
def in_terminal(evening: Evening, language: Language, board: bool) -> Iterator[None]:
    """Show the game: on the board if that is wanted and the output is a terminal, else as a log."""
    console = Console(markup=False, highlight=False, emoji=False)
    if not (board and console.is_terminal):
        evening.watch(partial(print_report, console, language))
        yield
        return
    keys, reports = Keys(evening.end), deque[Report](maxlen=1)
    view = Board(keys, console, language)

    def press(key: str) -> None:
        if table := evening.table:
            keys.press(key, table)

    def note(report: Report) -> None:
        if report["event"] == "say":
            reports.append(report)
        elif report["event"] == "state" and evening.table:
            keys.follow(evening.table.stamp)

    evening.watch(note)
    with (
        Live(
            console=console,
            get_renderable=lambda: view.render(evening.snapshot),
            refresh_per_second=5,
            screen=True,
        ),
        reading_keys(lambda key: evening.inbox.post(partial(press, key))),
    ):
        yield
    for report in reports:  # The board has gone, and its last line with it.
        print_report(console, language, report)
