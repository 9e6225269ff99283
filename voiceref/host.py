"""An evening's equipment: the ear and the voice, opened once and lent to each game's table."""

import logging
import math
import sys
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from voiceref import typed
from voiceref.dialogue.referee import referee_for
from voiceref.journal import Journal
from voiceref.problem import Problem
from voiceref.table import Hearing, Table

if TYPE_CHECKING:
    from voiceref.asr.recognizer import Recognizer
    from voiceref.audio.sound import Source
    from voiceref.download import Progress
    from voiceref.tts.voice import Voice

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Equipment:
    typed: bool = False
    recording: Path | None = None
    device: str | None = None
    engine: str = "auto"
    model: str | None = None
    mute: bool = False
    voice: str | None = None
    rate: float = 1.0
    deaf: bool = False  # keys and buttons alone

    def __post_init__(self) -> None:
        if sum((self.typed, self.recording is not None, self.device is not None)) > 1:
            raise Problem("There is one input at a time. Give only one of --typed, --recording and --device.")

    @property
    def listens(self) -> bool:
        return not (self.typed or self.deaf)

    @property
    def is_live(self) -> bool:
        """Whether the table's clock is the real one."""
        return sys.stdin.isatty() if self.typed else self.recording is None


class Host:
    def __init__(self, equipment: Equipment, progress: "Progress | None" = None) -> None:
        """Nothing is opened until it is needed. Without `progress`, a download shows on standard error."""
        self.equipment, self._progress = equipment, progress

    @cached_property
    def recognizer(self) -> "Recognizer":
        from voiceref.asr.engines import open_recognizer

        return open_recognizer(self.equipment.engine, self.equipment.model, self._progress)

    @cached_property
    def voice(self) -> "Voice | None":
        """With no voice the game goes on in text, unless the host asked for a certain one."""
        if self.equipment.mute:
            return None
        from voiceref.tts.voice import open_voice

        try:
            return open_voice(self.equipment.voice, self.equipment.rate)
        except Problem as problem:
            if self.equipment.voice or self.equipment.rate != 1:
                raise
            log.warning("%s The game goes on in text.", problem)
            return None

    def change(self, equipment: Equipment) -> None:
        """Between games. What is unchanged stays open."""
        was, self.equipment = self.equipment, equipment
        if (was.mute, was.voice, was.rate) != (equipment.mute, equipment.voice, equipment.rate):
            self._close_voice()
        if (was.engine, was.model) != (equipment.engine, equipment.model):
            vars(self).pop("recognizer", None)

    def open_table(self, journal: Journal) -> Table:
        return Table(journal, referee_for(journal.game.state.setup, journal.deck), self.voice)

    def open_ear(self, table: Table) -> Hearing:
        """Raises Problem if the input or the model can't be had."""
        if self.equipment.deaf:
            return typed.WallClock()
        if self.equipment.typed:
            lines = typed.lines_of(sys.stdin.buffer)
            return typed.WallClock(lines) if self.equipment.is_live else typed.PipedLines(lines)
        from voiceref.asr.ear import Ear
        from voiceref.asr.voices import Voices
        from voiceref.audio.bell import load_bell

        with ExitStack() as on_failure:
            source = on_failure.enter_context(closing(self._open_source()))
            voice = self.voice if source.live else None
            ear = Ear(
                source,
                self.recognizer,
                bell=load_bell(),
                voices=Voices.load(),
                on_ring=table.interrupt if source.live else None,
                app_audible=lambda: voice is not None and voice.audible,
            )
            on_failure.pop_all()
        return ear

    def run(self, table: Table, ear: Hearing | None = None, linger_s: float = math.inf) -> None:
        """Blocks as `Table.run` does, then saves what the ear learnt and lets the journal go."""
        with closing(table.journal):
            ear = ear or self.open_ear(table)
            try:
                table.run(ear, live=self.equipment.is_live, linger_s=linger_s)
            finally:
                table.stop()
                try:
                    ear.close()
                except Problem as problem:
                    log.warning("%s", problem)

    def close(self) -> None:
        self._close_voice()

    def _close_voice(self) -> None:
        if voice := vars(self).pop("voice", None):
            voice.close()

    def _open_source(self) -> "Source":
        if self.equipment.recording:
            from voiceref.audio.recording import Recording

            return Recording(self.equipment.recording)
        from voiceref.audio.microphone import Microphone

        return Microphone(self.equipment.device)
