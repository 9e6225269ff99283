"""One thread owns an evening. The others write to its inbox, and it gives slow work to tasks."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any, Generic, TypeVar

from voiceref.problem import Cancelled, Message

T = TypeVar("T")
POLL_S = 0.02


class Inbox:
    def __init__(self, after_each: Callable[[], None]) -> None:
        """`after_each` is called after every job, before its sender hears of it, and while none comes."""
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._after_each = after_each

    def post(self, job: Callable[[], T]) -> Future[T]:
        """Have the owner do this, in its turn. Any thread may post. A job never waits."""
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()
        self._jobs.put((job, future))
        return future

    def serve_until(self, condition: Callable[[], object]) -> None:
        """How the owner waits for anything."""
        while not condition():
            try:
                job, future = self._jobs.get(timeout=POLL_S)
            except Empty:
                self._after_each()
                continue
            try:
                result = job()
            except Exception as error:  # It is raised again in the sender's thread.
                future.set_exception(error)
            else:
                self._after_each()
                future.set_result(result)

    def wait_for(self, task: "Task[T]") -> T:
        """The task's result. Raises what it raised."""
        self.serve_until(task.future.done)
        return task.future.result()


@dataclass(frozen=True)
class Progress:
    doing: Message
    part: float | None = None  # of a download, 0..1


class Task(Generic[T]):
    """Slow work, in a thread that never keeps the app from exiting. Only that thread writes to it."""

    def __init__(self, name: str, work: "Callable[[Task[T]], T]") -> None:
        self.future: Future[T] = Future()
        self.stop = threading.Event()  # The work looks at it, or calls `report`.
        self.progress: Progress | None = None
        threading.Thread(target=self._run, args=(work,), name=name, daemon=True).start()

    @property
    def result(self) -> T | None:
        """None until it has succeeded."""
        return self.future.result() if self.future.done() and not self.failure else None

    @property
    def failure(self) -> BaseException | None:
        return self.future.exception() if self.future.done() else None

    def report(self, doing: Message, done: int, total: int) -> None:
        """Note how far the work is. Raises Cancelled once it has been stopped."""
        if self.stop.is_set():
            raise Cancelled("model_no_longer_wanted")
        self.progress = Progress(doing, round(done / total, 2) if total else None)

    def finish(self, timeout_s: float | None = None) -> None:
        """Stop it, and block until it has ended."""
        self.stop.set()
        wait([self.future], timeout_s)

    def _run(self, work: "Callable[[Task[T]], T]") -> None:
        try:
            result = work(self)
        except Exception as error:
            self.future.set_exception(error)
        else:
            self.future.set_result(result)
        self.progress = None
