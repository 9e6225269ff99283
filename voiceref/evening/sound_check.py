"""Trying the host's equipment during set-up: the level, the bell, a practice answer and the voice."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from voiceref.asr.heard import Expectation, Noticed, Ring, Speech
from voiceref.dialogue.lines import reports
from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.evening.host import Host
from voiceref.evening.lobby import Check, Choice, Lack, MicrophoneStatus, VoiceStatus
from voiceref.evening.settings import Settings
from voiceref.game import rules
from voiceref.languages import find_language
from voiceref.parsing.parser import Parser
from voiceref.problem import Message, Problem
from voiceref.table.feed import Report

if TYPE_CHECKING:
    from voiceref.audio.devices.microphone import Microphone
    from voiceref.tts.voice import Voice

PRACTICE_S = 45

Task = Callable[["Microphone", threading.Event], None]

log = logging.getLogger(__name__)


class SoundCheck:
    """One task at a time has the microphone. When a task ends by itself, the level is shown again.

    The sound libraries are imported on first use, since a typed game needs none.
    """

    def __init__(self, host: Host, report: Callable[[Report], None]) -> None:
        self.microphone, self.voice = MicrophoneStatus(), VoiceStatus()
        self.models: tuple[Choice, ...] = ()
        self.device: str | None = None
        self._host, self._report = host, report
        self._settings: Settings | None = None  # None outside set-up
        self._source: Microphone | None = None
        self._sample: object = None  # the latest wish to speak
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None
        self._lock = threading.Lock()

    @property
    def level(self) -> float | None:
        source = self._source
        return source.level if source else None

    def begin(self, settings: Settings) -> None:
        """Set-up begins: list the models and voices, and show the level."""
        self._settings, self.models = settings, _model_choices(settings)
        self._host.change(settings)
        self._say("", settings.language)
        self._listen()
        self._look_for_voices(settings.language)

    def follow(self, settings: Settings) -> None:
        """Take up changed settings, during set-up."""
        if was := self._settings:
            self._settings = settings
            self._host.change(settings)
            if was.language != settings.language:
                self._look_for_voices(settings.language)
                self.models = _model_choices(settings)
            if (was.deaf, was.device, was.model) != (settings.deaf, settings.device, settings.model):
                self._listen()

    def check(self, what: Check | None) -> None:
        """Begin a step of the sound check, or with None stop it."""
        if what == "model":
            self._host.load_model()
        if not (settings := self._settings):
            return
        sample = find_language(settings.language).screen_labels["sample"]
        self._say({"sample": sample, "rules": rules_of(settings)}.get(what or "", ""), settings.language)
        if what == "bell" and settings.listens:
            self._begin(self._learn_bell)
        elif what == "practice" and settings.listens and self._host.model.ready:
            self._begin(partial(self._practise, settings))
        elif what == "microphone" or self.microphone.check:
            self._listen()

    def end(self) -> None:
        """Set-up ends. Returns once the microphone is free."""
        self._settings = self._sample = None
        self._free_microphone()

    def find_microphone(self, wanted: str | None) -> bool:
        """Whether there is a microphone. `device` is then the wanted one, or if that is gone the usual."""
        from voiceref.audio.devices import listing as devices

        try:
            microphones = devices.list_microphones()
            self._show(names=tuple(dict.fromkeys(microphone.name for microphone in microphones)))
            devices.find_microphone(None, microphones)
        except Problem as problem:
            self._show(hears=False, problem=problem)
            return False
        try:
            self.device = wanted and devices.find_microphone(wanted, microphones).name
        except Problem:
            self.device = None
            log.warning("%s", Message("chosen_microphone_gone", name=wanted))
        return True

    def silent_voice(self, language: str) -> "Voice | None":
        """The host's voice, cut short, or None if it has none. Opening it may mean a download."""
        self.voice = replace(self.voice, opening=True, problem=None)
        try:
            if voice := self._host.voice_in(language):
                voice.cut()
        except Problem as problem:
            log.warning("%s", problem)
            voice = None
        missing = None if voice or self._host.equipment.mute else Message("captions_only")
        self.voice = replace(self.voice, opening=False, problem=missing)
        return voice

    def close(self) -> None:
        self._stop.set()
        if source := self._source:
            source.close()

    def _say(self, text: str, language: str) -> None:
        """Speak in place of whatever is being said."""

        def say() -> None:
            if self._sample is sample and (voice := self.silent_voice(language)) and self._sample is sample:
                voice.say(text)

        self._sample = sample = object()
        threading.Thread(target=say, name="sample", daemon=True).start()

    def _look_for_voices(self, language: str) -> None:
        threading.Thread(target=self._find_voices, args=(language,), name="voices", daemon=True).start()

    def _find_voices(self, language: str) -> None:
        from voiceref.tts.catalogue import list_voices

        voices = list_voices(language)
        choices = tuple(Choice(voice.name, voice.installed, voice.natural) for voice in voices)
        self.voice = replace(self.voice, choices=choices)

    def _listen(self) -> None:
        """Look for microphones afresh. The model is fetched only for a table that has one."""
        if self._host.equipment.listens:
            self._begin(lambda *_: self._host.load_model())
        else:
            self._free_microphone()
            self._host.stop_loading()

    def _free_microphone(self) -> None:
        with self._lock:
            self._stop.set()
            thread = self._thread
        if thread:
            thread.join()
        self._show(hears=False)

    def _begin(self, task: Task) -> None:
        with self._lock:
            self._stop.set()
            self._stop = threading.Event()
            job = partial(self._run, task, self._stop, self._thread)
            self._thread = threading.Thread(target=job, name="sound check", daemon=True)
            self._thread.start()

    def _run(self, task: Task, stop: threading.Event, last: threading.Thread | None) -> None:
        from voiceref.audio.bell.detector import load_bell

        if last:
            last.join()
        try:
            self._show(bell_learnt=load_bell() is not None)
            if stop.is_set() or not self.find_microphone(self._host.equipment.device):
                return
            for step in (task, self._show_level):
                if not stop.is_set():
                    self._with_microphone(step, stop)
        except Problem as problem:
            self._show(hears=False, problem=problem)

    def _with_microphone(self, step: Task, stop: threading.Event) -> None:
        with closing(self._host.open_microphone(self.device)) as self._source:
            self._show(hears=True, problem=None)
            try:
                step(self._source, stop)
            except Problem as problem:
                log.warning("%s", problem)
            finally:
                self._source = None
                self._show(check=None)

    def _show(self, **changes: Any) -> None:
        self.microphone = replace(self.microphone, **changes)

    def _show_level(self, microphone: "Microphone", stop: threading.Event) -> None:
        from voiceref.audio.sound import Fault, Recovered

        for block in microphone.blocks():
            if stop.is_set():
                return
            if isinstance(block, Fault | Recovered):
                self._show(problem=Message(f"page_fault_{block.kind}") if isinstance(block, Fault) else None)

    def _learn_bell(self, microphone: "Microphone", stop: threading.Event) -> None:
        from voiceref.audio.bell.detector import save_bell
        from voiceref.audio.bell.lesson import learn_bell

        self._show(check="bell", rings=0)
        if bell := learn_bell(microphone, lambda rings: self._show(rings=rings), stop):
            save_bell(bell)
            self._show(bell_learnt=True)

    def _practise(self, settings: Settings, microphone: "Microphone", stop: threading.Event) -> None:
        from voiceref.asr.ear import Ear
        from voiceref.audio.bell.detector import load_bell

        players, language = settings.seated, find_language(settings.language)
        flash = partial(self._report, {"t": 0, "event": "flash"})
        ear = Ear(microphone, self._host.recognizer, bell=load_bell(), on_ring=flash)
        ear.expect(Expectation(players, language=language))
        self._show(check="practice", practice=None, understood=False, rang=False, lacks=None)
        with closing(ear):
            for noticed in ear:
                self.microphone = practised(self.microphone, noticed, settings)
                if stop.is_set() or self.microphone.understood or noticed.t > PRACTICE_S:
                    return


def practised(status: MicrophoneStatus, noticed: Noticed, settings: Settings) -> MicrophoneStatus:
    """How the practice answer stands, after the ear has noticed this."""
    if isinstance(noticed, Ring) and not settings.no_bell:
        return replace(status, rang=True, practice=None, lacks=None)
    if isinstance(noticed, Speech):
        said = noticed.hypotheses[0].proposed(Parser(find_language(settings.language), settings.seated))
        parts: dict[Lack, object] = {
            "ring": status.rang or settings.no_bell,
            "name": said.player,
            "object": said.object,
        }
        lacks = next((part for part, heard in parts.items() if not heard), None)
        return replace(status, practice=noticed.text, understood=not lacks, rang=False, lacks=lacks)
    if noticed.t > PRACTICE_S and not status.practice:
        return replace(status, lacks="words" if status.rang else "everything")
    return status


def rules_of(settings: Settings) -> str:
    """The chosen game's rules, as they are taught."""
    say, app_speaks = Phrasing(find_language(settings.language)), rules.start(settings.setup())[0].app_speaks
    taught = reports.rules(say, settings.game, settings.cards_to_win, app_speaks)
    return (
        f"{taught} {say.line('rules_no_bell')}" if settings.no_bell and settings.variant.uses_bell else taught
    )


def _model_choices(settings: Settings) -> tuple[Choice, ...]:
    """The usual one first."""
    from voiceref.asr.engines.choosing import megabytes_to_fetch
    from voiceref.asr.engines.store import OFFERS

    sizes = {name: megabytes_to_fetch(name, find_language(settings.language)) for name in (None, *OFFERS)}
    return tuple(
        Choice(name, False, megabytes=mb) if mb else Choice(name, True) for name, mb in sizes.items()
    )
