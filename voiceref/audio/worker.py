"""A process of its own for a library that may hang or crash: PortAudio, or a synthesiser.

A process can always be killed and started afresh, which also renews PortAudio's list of devices.
Workers import this module, so it stays quick to load.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, NoReturn

from voiceref.problem import Problem

MOST_WAITING = 3_000  # messages; a minute of microphone
BROKEN_PIPE = (EOFError, OSError, ValueError, pickle.UnpicklingError)


class Gone(Exception):
    """The worker has ended."""


class Worker:
    """The parent's end. Nothing here blocks for longer than it is told to."""

    def __init__(self, module: str, *first_message: object) -> None:
        # Apart from the terminal's process group, so that Ctrl-C reaches the parent alone.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._stopped = False
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._inbox: queue.Queue[Any] = queue.Queue(MOST_WAITING)
        for carry, pipe in ((self._write, self._process.stdin), (self._read, self._process.stdout)):
            threading.Thread(target=carry, args=[pipe], daemon=True).start()
        self.send(first_message)

    @property
    def alive(self) -> bool:
        return not self._stopped and self._process.poll() is None

    def send(self, message: object) -> None:
        self._outbox.put(pickle.dumps(message))

    def receive(self, timeout_s: float) -> Any:
        """The next message. Raises TimeoutError, Gone, or the worker's own Problem."""
        try:
            message = self._inbox.get(timeout=timeout_s)
        except queue.Empty:
            raise TimeoutError from None
        if isinstance(message, Gone):
            self._inbox.put(Gone())
        if isinstance(message, Exception):
            raise message
        return message

    def stop(self) -> None:
        self._stopped = True
        self._process.kill()
        self._outbox.put(b"")
        with suppress(queue.Empty):  # Frees the reader if the inbox is full.
            while True:
                self._inbox.get_nowait()
        self._inbox.put(Gone())

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(*BROKEN_PIPE), pipe:
            while data := self._outbox.get():
                pipe.write(data)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with suppress(*BROKEN_PIPE), pipe:
            while True:
                self._inbox.put(pickle.load(pipe))
        self._outbox.put(b"")
        self._process.wait()
        self._inbox.put(Gone())


class Parent:
    """The worker's end. The worker ends when its parent does, whatever it is stuck in."""

    def __init__(self) -> None:
        # Libraries print, so the pipes move off the standard streams.
        self._in, self._out = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        self.inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def send(self, message: object) -> None:
        pickle.dump(message, self._out)
        self._out.flush()

    def _read(self) -> None:
        with suppress(*BROKEN_PIPE):
            while True:
                self.inbox.put(pickle.load(self._in))
        os._exit(0)


def serve(work: Callable[..., None]) -> NoReturn:
    """Run `work(parent, *first_message)` as this process's whole life."""
    parent = Parent()
    try:
        work(parent, *parent.inbox.get())
    except Problem as problem:
        parent.send(problem)
    finally:
        os._exit(0)  # A library's own tidying up can hang too.
