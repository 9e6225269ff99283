"""The speech model, the referee's voice and the microphone, which an evening lends to each of its games.

The sound libraries are imported on first use, since a typed game needs none.
"""

import logging
import sys
from collections.abc import Callable
from concurrent.futures import Future
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from voiceref.evening.inbox import Task
from voiceref.evening.settings import Settings
from voiceref.evening.snapshot import ModelStatus
from voiceref.languages import find_language
from voiceref.problem import Cancelled, Message, Problem, import_failure
from voiceref.table import typed
from voiceref.table.hearing import Hearing

if TYPE_CHECKING:
    from voiceref.asr.recognizer import Recognizer
    from voiceref.asr.voices import Voices
    from voiceref.audio.devices.tape import Tape
    from voiceref.audio.sound import Source
    from voiceref.tts.voice import Voice

log = logging.getLogger(__name__)


class Equipment:
    def __init__(self, record: Path | None = None) -> None:
        """The file to `record` to is made at once, and takes every game until `close`. Raises Problem."""
        self._tape = _open_tape(record) if record else None
        self.model: Task[Recognizer] | None = None
        self.extras: Task[None] | None = None  # the optional models, which never hold up a card
        self.voice: Task[Voice | None] | None = None
        self._model_for: object = None
        self._extras_for: object = None
        self._voice_for: object = None

    @property
    def is_recording(self) -> bool:
        return self._tape is not None and self._tape.running

    @property
    def model_status(self) -> ModelStatus:
        if not self.model:
            return ModelStatus()
        progress = self.model.progress or (self.extras.progress if self.extras else None)
        problem = self.model.failure
        return ModelStatus(
            bool(self.model.result), progress, problem if isinstance(problem, Problem) else None
        )

    def load_model(self, settings: Settings, *, retry: bool = False) -> "Task[Recognizer]":
        """Get the speech model ready, unless that is done, under way or, without `retry`, has failed."""
        wanted = settings.engine, settings.model, settings.language
        if not self.model or wanted != self._model_for or (retry and self.model.failure):
            self.drop_model()
            self.model, self._model_for = Task("model", partial(_open_model, settings)), wanted
        return self.model

    def load_extras(self, settings: Settings) -> None:
        """Once for each speech model. Each joins the game when it is ready."""
        recognizer = self.model.result if self.model and settings.listens else None
        if settings.is_live and self._extras_for != (wanted := (recognizer, settings.language)):
            self._extras_for = wanted
            self.extras = Task("extras", partial(_add_extras, settings, recognizer))

    def drop_model(self) -> None:
        """A download that this stops later goes on from where it was."""
        if self.model:
            self.model.stop.set()
        if self.extras:
            self.extras.stop.set()
        self.model = self.extras = None

    def load_voice(self, settings: Settings, *, strict: bool = False) -> "Task[Voice | None]":
        """It gives None if muted or if there is none; if `strict`, a chosen one that fails is a Problem."""
        wanted = settings.mute, settings.voice, settings.rate, settings.language
        has_failed = settings.voice and self.voice and self.voice.future.done() and not self.voice.result
        if not self.voice or wanted != self._voice_for or has_failed:
            self._drop_voice()
            self.voice, self._voice_for = Task("speech", lambda _: _open_voice(settings, strict)), wanted
        return self.voice

    def open_source(self, settings: Settings) -> "Source":
        """Blocks. Raises Problem."""
        from voiceref.audio.devices.microphone import Microphone
        from voiceref.audio.devices.tape import Taped
        from voiceref.audio.recording import Recording

        if settings.recording:
            return Recording(settings.recording)
        voice = self.voice.result if self.voice else None
        microphone = Microphone(settings.device, voice.speaker if voice else None)
        return Taped(microphone, self._tape) if self._tape else microphone

    def open_ear(self, source: "Source", recognizer: "Recognizer", on_ring: Callable[[], object]) -> Hearing:
        from voiceref.asr.ear import Ear
        from voiceref.audio.bell.detector import load_bell

        on_live_ring = on_ring if source.live else None
        return Ear(source, recognizer, bell=load_bell(), voices=self.players_voices, on_ring=on_live_ring)

    @cached_property
    def players_voices(self) -> "Voices":
        """Those that were saved, and those learnt this evening."""
        from voiceref.asr.voices import Voices

        return Voices.load()

    def close(self) -> None:
        self.drop_model()
        self._drop_voice()
        if self._tape:
            self._tape.close()

    def _drop_voice(self) -> None:
        def close(opened: "Future[Voice | None]") -> None:
            if not opened.exception() and (voice := opened.result()):
                voice.close()

        if self.voice:
            self.voice.future.add_done_callback(close)
        self.voice = None


def without_sound(settings: Settings) -> Hearing:
    """What stands in for the ear in a typed game, or one with keys and buttons alone."""
    if not settings.typed:
        return typed.WallClock()
    lines = typed.lines_of(sys.stdin.buffer, find_language(settings.language))
    return typed.WallClock(lines) if settings.is_live else typed.PipedLines(lines)


def _open_model(settings: Settings, task: "Task[Recognizer]") -> "Recognizer":
    chosen = settings.engine, settings.model, task.report, find_language(settings.language)
    try:
        from voiceref.asr.engines import choosing

        recognizer = choosing.open_first(*chosen)
        if not settings.is_live:  # A recording is heard the same way from start to end.
            choosing.add_second(recognizer, *chosen, fetch=False)
    except Problem:
        raise
    except Exception as error:  # Else the page would wait for ever.
        raise import_failure(error) or Problem("model_crashed", cause=repr(error)) from error
    return recognizer


def _add_extras(settings: Settings, recognizer: "Recognizer | None", task: Task[None]) -> None:
    """Only a table with a microphone fetches any. Until one is there, or if it fails, play goes on."""
    from voiceref import embedding
    from voiceref.asr.engines.choosing import add_second, megabytes_to_fetch
    from voiceref.dialogue.requests.meaning import examples, wordings

    language = find_language(settings.language)

    def meanings() -> None:
        wordings(language)  # For rules questions, until the model is there.
        if recognizer:
            embedding.fetch_embedder(task.report)
        examples(language)

    def second_ear() -> None:
        if recognizer:
            add_second(recognizer, settings.engine, settings.model, task.report, language, fetch=True)

    # What is installed must not wait for the other's download.
    is_due = recognizer and megabytes_to_fetch(settings.model, language)
    for add in (meanings, second_ear) if is_due else (second_ear, meanings):
        try:
            add()
        except Cancelled:
            return
        except Problem as problem:
            log.warning("%s", Message("embedder_skipped", cause=problem))
        task.progress = None


def _open_voice(settings: Settings, strict: bool) -> "Voice | None":
    if settings.mute:
        return None
    from voiceref.tts.voice import open_voice

    try:
        return open_voice(settings.voice, settings.rate, settings.language)
    except Problem as problem:
        if strict and (settings.voice or problem.key == "rate_out_of_range"):
            raise
        log.warning("%s", Problem("goes_on_in_text", problem=problem))
        return None


def _open_tape(path: Path) -> "Tape":
    from voiceref.audio.devices.tape import Tape

    return Tape(path)
