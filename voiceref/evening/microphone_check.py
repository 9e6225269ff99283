"""The microphone during set-up: its level, the bell's lesson, and a practice answer."""

import logging
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from voiceref.asr.heard import Expectation, Noticed, Ring, Speech
from voiceref.evening.inbox import Task
from voiceref.evening.settings import Settings
from voiceref.evening.snapshot import Lack, MicrophoneStatus
from voiceref.languages import find_language
from voiceref.parsing.parser import Parser
from voiceref.problem import Message, Problem

if TYPE_CHECKING:
    from voiceref.asr.recognizer import Recognizer
    from voiceref.audio.devices.microphone import Microphone

PRACTICE_S = 45
Step = Callable[["MicrophoneCheck", "Microphone", Task[None]], None]

log = logging.getLogger(__name__)


def plugged_in(wanted: str | None) -> tuple[tuple[str, ...], str | None]:
    """The microphones' names, and the wanted one, or None if that is gone. Raises Problem without any."""
    from voiceref.audio.devices import listing

    microphones = listing.list_microphones()
    listing.find_microphone(None, microphones)
    names = tuple(dict.fromkeys(microphone.name for microphone in microphones))
    try:
        return names, wanted and listing.find_microphone(wanted, microphones).name
    except Problem:
        log.warning("%s", Message("chosen_microphone_gone", name=wanted))
        return names, None


class MicrophoneCheck:
    """It takes the microphone from the last check, does its step, and then shows the level until stopped.

    Its own thread alone writes to it.
    """

    def __init__(self, settings: Settings, step: Step | None, last: "MicrophoneCheck | None") -> None:
        self.status: MicrophoneStatus = last.status if last else MicrophoneStatus()
        self.microphone: Microphone | None = None
        self._settings = settings
        self.task = Task("sound check", partial(self._run, step, last))

    def learn_bell(self, microphone: "Microphone", task: Task[None]) -> None:
        from voiceref.audio.bell.detector import save_bell
        from voiceref.audio.bell.lesson import learn_bell

        self._show(check="bell", rings=0)
        if bell := learn_bell(microphone, lambda rings: self._show(rings=rings), task.stop):
            save_bell(bell)
            self._show(bell_learnt=True)

    def practise(
        self,
        microphone: "Microphone",
        task: Task[None],
        recognizer: "Recognizer",
        on_ring: Callable[[], object],
    ) -> None:
        from voiceref.asr.ear import Ear
        from voiceref.audio.bell.detector import load_bell

        settings = self._settings
        ear = Ear(microphone, recognizer, bell=load_bell(), on_ring=on_ring)
        ear.expect(Expectation(settings.playable.players, language=find_language(settings.language)))
        self._show(check="practice", practice=None, understood=False, rang=False, lacks=None)
        with closing(ear):
            for noticed in ear:
                self.status = practised(self.status, noticed, settings)
                if task.stop.is_set() or self.status.understood or noticed.t > PRACTICE_S:
                    return

    def _run(self, step: Step | None, last: "MicrophoneCheck | None", task: Task[None]) -> None:
        from voiceref.audio.bell.detector import load_bell
        from voiceref.audio.devices.microphone import Microphone

        if last:
            last.task.finish()
            self.status = last.status
        try:
            self._show(bell_learnt=load_bell() is not None)
            names, device = plugged_in(self._settings.device)
            self._show(names=names)
            for each in filter(None, (step, MicrophoneCheck._show_level)):
                if not task.stop.is_set():
                    with closing(Microphone(device)) as microphone:
                        self._take(each, microphone, task)
        except Problem as problem:
            self._show(hears=False, problem=problem)

    def _take(self, step: Step, microphone: "Microphone", task: Task[None]) -> None:
        self.microphone = microphone
        self._show(hears=True, problem=None)
        try:
            step(self, microphone, task)
        except Problem as problem:
            log.warning("%s", problem)
        finally:
            self.microphone = None
            self._show(check=None)

    def _show(self, **changes: Any) -> None:
        self.status = replace(self.status, **changes)

    def _show_level(self, microphone: "Microphone", task: Task[None]) -> None:
        from voiceref.audio.sound import Fault, Recovered

        for block in microphone.blocks():
            if task.stop.is_set():
                return
            if isinstance(block, Fault | Recovered):
                self._show(problem=Message(f"page_fault_{block.kind}") if isinstance(block, Fault) else None)


def practised(status: MicrophoneStatus, noticed: Noticed, settings: Settings) -> MicrophoneStatus:
    """How the practice answer stands, after the ear has noticed this."""
    if isinstance(noticed, Ring) and not settings.no_bell:
        return replace(status, rang=True, practice=None, lacks=None)
    if isinstance(noticed, Speech):
        said = noticed.hypotheses[0].proposed(
            Parser(find_language(settings.language), settings.playable.players)
        )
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
