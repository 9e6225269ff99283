"""The game in a terminal: a running log, or a board with keys that can be read across the table."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from rich.console import Console
from rich.live import Live

from voiceref.table.table import Table
from voiceref.terminal.board import Board
from voiceref.terminal.keyboard import reading_keys
from voiceref.terminal.log import plain, print_report


@contextmanager
def in_terminal(table: Table, board: bool, note: Callable[[], str] = str) -> Iterator[None]:
    """Show the table: on the board if that is wanted and the output is a terminal, else as a log.

    The board keeps the `note` in sight.
    """
    console = Console(markup=False, highlight=False, emoji=False)
    if not (board and console.is_terminal):
        table.watch(partial(print_report, console, table.language))
        yield
        return
    view = Board(table, console, note)
    with (
        Live(console=console, get_renderable=view.render, refresh_per_second=5, screen=True),
        reading_keys(view.keys.press),
    ):
        yield
    console.print(plain(view.said))
