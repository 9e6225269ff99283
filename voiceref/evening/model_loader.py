"""Getting the speech model ready while the host is still setting up."""

import threading
from dataclasses import replace
from functools import partial

from voiceref.asr.engines import choose_model, open_recognizer
from voiceref.asr.recognizer import Recognizer
from voiceref.asr.store import OFFERS, Offer
from voiceref.evening.failures import import_failure
from voiceref.problem import Problem
from voiceref.screen.ports import Choice, Model


class ModelLoader:
    def __init__(self) -> None:
        self.status = Model()
        self.recognizer: Recognizer | None = None
        self._name: str | None = None
        self._job: object | None = None  # A thread whose job has been replaced gives up.
        self._lock = threading.Lock()

    def adopt(self, name: str | None, recognizer: Recognizer) -> None:
        self._name, self._job, self.recognizer, self.status = name, object(), recognizer, Model(ready=True)

    def want(self, name: str | None) -> None:
        """Load this model, unless that is done or under way."""
        with self._lock:
            if self._job and name == self._name:
                return
            self._name, self._job, self.recognizer, self.status = name, object(), None, Model()
            threading.Thread(target=self._load, args=(name, self._job), name="model", daemon=True).start()

    def give_up(self) -> None:
        """A download stops, and later goes on from where it was."""
        with self._lock:
            if not self.recognizer:
                self._job, self.status = None, Model()

    def _load(self, name: str | None, job: object) -> None:
        try:
            recognizer = open_recognizer(model=name, progress=partial(self._report, job))
        except Exception as error:  # Nobody else would see it, and the page would wait for ever.
            with self._lock:
                if job is self._job:
                    self._job, self.status = None, Model(problem=_explain(error))
            return
        with self._lock:
            if job is self._job:
                self.recognizer, self.status = recognizer, Model(ready=True)

    def _report(self, job: object, doing: str, done: int, total: int) -> None:
        with self._lock:
            if job is not self._job:
                raise Problem("That model is no longer wanted.")
            self.status = replace(self.status, doing=doing, part=round(done / total, 2) if total else None)


def _explain(error: Exception) -> str:
    if isinstance(error, Problem):
        return str(error)
    return import_failure(error) or (
        f"The speech model won't load ({error!r}). Close other programs and try again, or choose another."
    )


def model_choices() -> tuple[Choice, ...]:
    """The usual one first."""
    found = {name: choose_model(model=name) for name in (None, *OFFERS)}
    return tuple(
        Choice(name, False, megabytes=model.download_mb) if isinstance(model, Offer) else Choice(name, True)
        for name, model in found.items()
    )
