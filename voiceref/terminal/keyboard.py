"""Reading single keys from the terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

POLL_S = 0.05


@contextmanager
def reading_keys(press: Callable[[str], object]) -> Iterator[None]:
    """Call `press` from a thread with each key, if the input is a terminal."""
    if not sys.stdin.isatty():
        yield
        return
    done = Event()

    def listen() -> None:
        while not done.is_set():
            if key := read_key():
                press(key)

    with _single_keys() as read_key:
        thread = Thread(target=listen, name="keys", daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()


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
