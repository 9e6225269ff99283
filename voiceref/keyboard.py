"""Single keys in the terminal, each standing for something that could be said."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from voiceref.dialogue.commands import COMMANDS, SEAT_KEYS, Slots, move_for, offered
from voiceref.game.moves import Claim, GivePoint, Move, WinRound
from voiceref.game.state import Question, State
from voiceref.table import Table

POLL_S = 0.05


@contextmanager
def keys_for(table: Table) -> Iterator[None]:
    if not sys.stdin.isatty():
        yield
        return
    done = Event()

    def listen() -> None:
        while not done.is_set():
            press(table, read_key())

    with _single_keys() as read_key:
        thread = Thread(target=listen, name="keys", daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()


def press(table: Table, key: str) -> None:
    seats = dict(zip(SEAT_KEYS, table.state.players, strict=False))
    if key in seats:
        table.play(_for_player(table.state, seats[key]))
    for name in offered(table.state):
        command = COMMANDS[name]
        if len(key) == 1 and key.lower() in command.keys and not command.needs:
            if name == "ring":
                table.ring()
            elif move := move_for(name, Slots(), table.state):
                table.play(move)
            return


def _for_player(state: State, player: str) -> Move:
    if state.question in (Question.WHOSE, Question.FIRST):
        return Claim(player)
    return GivePoint(player) if state.variant.app_speaks else WinRound(player)


if sys.platform == "win32":
    import msvcrt
    import time

    @contextmanager
    def _single_keys() -> Iterator[Callable[[], str]]:
        def read_key() -> str:
            time.sleep(POLL_S)
            key = msvcrt.getwch() if msvcrt.kbhit() else ""
            if key not in ("\0", "\xe0"):
                return key
            # An arrow comes in two parts, and the first is also the letter à. The second waits where
            # `kbhit` doesn't look, but where nothing more can be put back.
            with suppress(OSError):
                msvcrt.ungetwch("\0")
            return key + msvcrt.getwch().strip("\0")

        yield read_key

else:
    import os
    import select
    import termios
    import tty

    @contextmanager
    def _single_keys() -> Iterator[Callable[[], str]]:
        def read_key() -> str:
            # All that is waiting, so that an arrow's escape sequence is not taken for letters.
            key = os.read(terminal, 64) if select.select([terminal], [], [], POLL_S)[0] else b""
            return key.decode(errors="replace")

        terminal = sys.stdin.fileno()
        settings = termios.tcgetattr(terminal)
        tty.setcbreak(terminal)
        try:
            yield read_key
        finally:
            termios.tcsetattr(terminal, termios.TCSADRAIN, settings)
