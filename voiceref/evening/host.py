"""The one owner of the microphone, the voice and the speech model, which it lends to each game's table."""

import logging
import math
import sys
import threading
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from voiceref.dialogue.referee import referee_for
from voiceref.game.setup import Setup
from voiceref.languages import Language, find_language
from voiceref.problem import Message, Problem, import_failure
from voiceref.storage.journal import Journal
from voiceref.table import typed
from voiceref.table.table import Hearing, Table

if TYPE_CHECKING:
    from voiceref.asr.recognizer import Recognizer
    from voiceref.audio.devices.microphone import Microphone
    from voiceref.audio.devices.tape import Tape
    from voiceref.audio.sound import Source
    from voiceref.storage.install import Progress
    from voiceref.tts.voice import Voice

log = logging.getLogger(__name__)

# The bounds apply to what is read from a file or the page.
Label = Annotated[str, Meta(min_length=1, max_length=500, pattern=r"\A[^\x00-\x1f]*\Z")]


@dataclass(frozen=True)
class Equipment:
    typed: bool = False
    recording: Path | None = None
    device: Label | None = None
    engine: str = "auto"
    model: Label | None = None
    mute: bool = False
    voice: Label | None = None
    rate: Annotated[float, Meta(ge=0.5, le=2)] = 1.0
    deaf: bool = False  # keys and buttons alone
    record: Path | None = None  # a new file for the microphone's sound
    language: str = Setup.language

    def __post_init__(self) -> None:
        if sum((self.typed, self.recording is not None, self.device is not None)) > 1:
            raise Problem("one_input_at_a_time")
        if self.record and (self.typed or self.recording):
            raise Problem("record_needs_microphone")

    @property
    def listens(self) -> bool:
        return not (self.typed or self.deaf)

    @property
    def is_live(self) -> bool:
        """Whether the table's clock is the real one."""
        return sys.stdin.isatty() if self.typed else self.recording is None


@dataclass(frozen=True)
class ModelStatus:
    ready: bool = False
    doing: object = None  # text or a Message
    part: float | None = None  # of a download, 0..1
    problem: Problem | None = None


class Host:
    def __init__(self, equipment: Equipment, progress: "Progress | None" = None) -> None:
        """Nothing is opened until it is needed. Without `progress`, a download shows on standard error.

        The file to `record` to is made at once, and takes every game until `close`. Raises Problem.
        """
        self._tape = _open_tape(equipment.record) if equipment.record else None
        self.equipment, self._progress = equipment, progress
        self._loading: object = None  # A thread whose job has been replaced gives up.
        self._loading_status = ModelStatus()
        self._voice: Voice | None = None
        self._voice_options: object = None  # that `_voice` was opened with
        self._voice_language = "en"
        self._model_lock, self._voice_lock = threading.RLock(), threading.Lock()

    @cached_property
    def recognizer(self) -> "Recognizer":
        """Blocks while it is fetched and loaded, unless `model.ready`. Raises Problem."""
        return _open_recognizer(self.equipment, self._progress)

    @property
    def model(self) -> ModelStatus:
        return ModelStatus(ready=True) if "recognizer" in vars(self) else self._loading_status

    def load_model(self) -> None:
        """Get `recognizer` ready in the background, unless that is done or under way."""
        with self._model_lock:
            if not (self._loading or self.model.ready):
                self._loading, self._loading_status = object(), ModelStatus()
                job = partial(self._load, self._loading, self.equipment)
                threading.Thread(target=job, name="model", daemon=True).start()

    def stop_loading(self) -> None:
        """Stop a download, which later goes on from where it was."""
        with self._model_lock:
            self._loading, self._loading_status = None, ModelStatus()

    @property
    def voice(self) -> "Voice | None":
        """`voice_in` the language that was last asked for."""
        return self.voice_in(self._voice_language)

    def voice_in(self, language: str) -> "Voice | None":
        """None if muted or if there is none. Raises Problem if a certain one was asked for and fails."""
        with self._voice_lock:
            wanted, self._voice_language = self.equipment, language
            if self._voice_options != (options := (wanted.mute, wanted.voice, wanted.rate, language)):
                self._close_voice()
                self._voice = None if wanted.mute else _open_voice(wanted, language)
                self._voice_options = options
            return self._voice

    def change(self, equipment: Equipment) -> None:
        """Use other equipment, between games. What is unchanged stays open."""
        with self._model_lock:
            was, self.equipment = self.equipment, equipment
            if any(vars(was)[name] != vars(equipment)[name] for name in ("engine", "model", "language")):
                self.stop_loading()
                vars(self).pop("recognizer", None)

    def open_microphone(self, device: str | None) -> "Microphone":
        """Lend a microphone to the sound check, which closes it. Raises Problem."""
        from voiceref.audio.devices.microphone import Microphone

        return Microphone(device)

    def open_table(self, journal: Journal) -> Table:
        setup = journal.game.state.setup
        return Table(journal, referee_for(setup, journal.deck), self.voice_in(setup.language))

    def open_ear(self, table: Table) -> Hearing:
        """Raises Problem if the input or the model can't be had."""
        if self.equipment.deaf:
            return typed.WallClock()
        if self.equipment.typed:
            lines = typed.lines_of(sys.stdin.buffer, table.language)
            return typed.WallClock(lines) if self.equipment.is_live else typed.PipedLines(lines)
        from voiceref.asr.ear import Ear
        from voiceref.asr.voices import Voices
        from voiceref.audio.bell.detector import load_bell

        self.change(replace(self.equipment, language=table.language.code))  # A resumed game keeps its own.
        with ExitStack() as on_failure:
            source = on_failure.enter_context(closing(self._open_source(table)))
            ear = Ear(
                source,
                self.recognizer,
                bell=load_bell(),
                voices=Voices.load(),
                on_ring=table.interrupt if source.live else None,
            )
            on_failure.pop_all()
        return ear

    def run(self, table: Table, ear: Hearing | None = None, linger_s: float = math.inf) -> None:
        """Blocks as `Table.run` does, then saves what the ear learnt and lets the journal go."""
        with closing(table.journal):
            ear = ear or self.open_ear(table)
            if self.equipment.is_live:
                job = partial(_prepare_meanings, table.language, fetch=self.equipment.listens)
                threading.Thread(target=job, name="meaning", daemon=True).start()
            try:
                table.run(ear, live=self.equipment.is_live, linger_s=linger_s)
            finally:
                table.stop()
                try:
                    ear.close()
                except Problem as problem:
                    log.warning("%s", problem)

    def close(self) -> None:
        self.stop_loading()
        self._close_voice()
        if self._tape:
            self._tape.close()

    def _open_source(self, table: Table) -> "Source":
        from voiceref.audio.devices.microphone import Microphone
        from voiceref.audio.devices.tape import Taped
        from voiceref.audio.recording import Recording

        if self.equipment.recording:
            recording = Recording(self.equipment.recording)
            table.replays_voice = lambda: recording.app_speaks
            return recording
        voice, tape = self.voice, self._tape
        microphone = Microphone(self.equipment.device, voice.speaker if voice else None)
        if tape is None:
            return microphone
        table.is_recorded = lambda: tape.running
        return Taped(microphone, tape)

    def _close_voice(self) -> None:
        voice, self._voice, self._voice_options = self._voice, None, None
        if voice:
            voice.close()

    def _load(self, job: object, equipment: Equipment) -> None:
        def progress(doing: object, done: int, total: int) -> None:
            with self._model_lock:
                if job is not self._loading:
                    raise Problem("model_no_longer_wanted")
                self._loading_status = ModelStatus(
                    doing=Message("just", text=doing), part=round(done / total, 2) if total else None
                )

        try:
            recognizer = _open_recognizer(equipment, progress)
        except Exception as error:  # Nobody else would see it, and the page would wait for ever.
            problem = error if isinstance(error, Problem) else import_failure(error)
            with self._model_lock:
                if job is self._loading:
                    self._loading = None
                    self._loading_status = ModelStatus(
                        problem=problem or Problem("model_crashed", cause=repr(error))
                    )
            return
        with self._model_lock:
            if job is self._loading:
                self.recognizer = recognizer


def _open_recognizer(equipment: Equipment, progress: "Progress | None") -> "Recognizer":
    from voiceref.asr.engines.choosing import open_recognizer

    return open_recognizer(equipment.engine, equipment.model, progress, find_language(equipment.language))


def _prepare_meanings(language: Language, *, fetch: bool) -> None:
    """Get ready for requests in free words. Until then, or if this fails, the known wordings serve."""
    from voiceref import embedding
    from voiceref.dialogue.requests.meaning import examples

    try:
        if fetch and not embedding.is_installed():
            log.warning("%s", Message("fetching_meanings", mb=embedding.DOWNLOAD_MB))
            embedding.fetch_embedder()
    except Problem as problem:
        log.warning("%s", problem)
    examples(language)


def _open_voice(equipment: Equipment, language: str) -> "Voice | None":
    from voiceref.tts.voice import open_voice

    try:
        return open_voice(equipment.voice, equipment.rate, language)
    except Problem as problem:
        if equipment.voice or equipment.rate != 1:
            raise
        log.warning("%s", Problem("goes_on_in_text", problem=problem))
        return None


def _open_tape(path: Path) -> "Tape":
    from voiceref.audio.devices.tape import Tape

    return Tape(path)


def open_source(recording: Path | None, device: str | None) -> "Source":
    """The recording, or without one the microphone. Raises Problem."""
    if recording:
        from voiceref.audio.recording import Recording

        return Recording(recording)
    from voiceref.audio.devices.microphone import Microphone

    return Microphone(device)
