"""Trying the equipment during set-up: the microphone, the speech model and the voice."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from voiceref.dialogue.lines import reports
from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.evening.equipment import Equipment
from voiceref.evening.inbox import Task
from voiceref.evening.microphone_check import MicrophoneCheck, Step
from voiceref.evening.settings import Settings
from voiceref.evening.snapshot import Check, Choice, MicrophoneStatus, VoiceStatus
from voiceref.game import rules
from voiceref.languages import find_language
from voiceref.problem import Message

_CAPTIONS_ONLY = Message("captions_only")


class SoundCheck:
    def __init__(self, equipment: Equipment, on_ring: Callable[[], object]) -> None:
        """`on_ring` is called, from another thread, at a practice answer's ring."""
        self.models: tuple[Choice, ...] = ()
        self._equipment, self._on_ring = equipment, on_ring
        self._settings: Settings | None = None  # None outside set-up
        self._check: MicrophoneCheck | None = None
        self._voices: Task[tuple[Choice, ...]] | None = None
        self._to_say: str | None = None  # once the voice is open

    @property
    def microphone(self) -> MicrophoneStatus:
        status = self._check.status if self._check else MicrophoneStatus()
        return (
            status
            if self._settings and self._settings.listens
            else replace(status, hears=False, problem=None)
        )

    @property
    def level(self) -> float | None:
        microphone = self._check and self._check.microphone
        return microphone.level if microphone else None

    @property
    def voice(self) -> VoiceStatus:
        choices, voice = (self._voices and self._voices.result) or (), self._equipment.voice
        is_opening = bool(voice and not voice.future.done())
        is_missing = voice and not (is_opening or voice.result) and self._settings and not self._settings.mute
        return VoiceStatus(choices, is_opening, _CAPTIONS_ONLY if is_missing else None)

    @property
    def is_over(self) -> bool:
        """Whether the microphone is free."""
        return not self._check or self._check.task.future.done()

    def begin(self, settings: Settings) -> None:
        """Set-up begins: list the models and voices, and show the level."""
        self._settings = settings
        self._list_choices(settings)
        self._say("", settings)
        self._listen(settings)

    def follow(self, settings: Settings) -> None:
        """Take up changed settings, during set-up."""
        if was := self._settings:
            self._settings = settings
            if was.language != settings.language:
                self._list_choices(settings)
                self._say("", settings)
            if (was.deaf, was.device) != (settings.deaf, settings.device):
                self._listen(settings)

    def check(self, what: Check | None) -> None:
        """Begin a step of the sound check, or with None stop it."""
        if not (settings := self._settings):
            return
        sample = find_language(settings.language).screen_labels["sample"]
        self._say({"sample": sample, "rules": rules_of(settings)}.get(what or "", ""), settings)
        recognizer = self._equipment.model and self._equipment.model.result
        if what == "bell":
            self._listen(settings, MicrophoneCheck.learn_bell)
        elif what == "practice" and recognizer:
            self._listen(
                settings, partial(MicrophoneCheck.practise, recognizer=recognizer, on_ring=self._on_ring)
            )
        elif what == "microphone" or self.microphone.check:
            self._listen(settings)

    def advance(self) -> None:
        """Do what has become possible. The models are fetched only for a table that has a microphone."""
        equipment, settings = self._equipment, self._settings
        if settings and self.microphone.hears and equipment.load_model(settings).result:
            equipment.load_extras(settings)
        if self._to_say is not None and equipment.voice and equipment.voice.future.done():
            if voice := equipment.voice.result:
                voice.cut()
                voice.say(self._to_say)
            self._to_say = None

    def end(self) -> None:
        """Set-up ends, and the microphone is let go."""
        self._settings = self._to_say = None
        if voice := self._equipment.voice and self._equipment.voice.result:
            voice.cut()
        self._let_go()

    def _let_go(self) -> None:
        if self._check:
            self._check.task.stop.set()

    def _say(self, text: str, settings: Settings) -> None:
        """Speak in place of whatever is being said."""
        self._equipment.load_voice(settings)
        self._to_say = text

    def _listen(self, settings: Settings, step: Step | None = None) -> None:
        if settings.listens:
            self._check = MicrophoneCheck(settings, step, self._check)
        else:
            self._let_go()
            self._equipment.drop_model()

    def _list_choices(self, settings: Settings) -> None:
        self.models = _model_choices(settings)
        self._voices = Task("voices", lambda _: _voice_choices(settings))


def rules_of(settings: Settings) -> str:
    """The chosen game's rules, as they are taught."""
    say = Phrasing(find_language(settings.language))
    return reports.rules(say, rules.start(settings.playable.setup())[0])


def _model_choices(settings: Settings) -> tuple[Choice, ...]:
    """The usual one first."""
    from voiceref.asr.engines.choosing import megabytes_to_fetch
    from voiceref.asr.engines.store import OFFERS

    sizes = {name: megabytes_to_fetch(name, find_language(settings.language)) for name in (None, *OFFERS)}
    return tuple(
        Choice(name, False, megabytes=mb) if mb else Choice(name, True) for name, mb in sizes.items()
    )


def _voice_choices(settings: Settings) -> tuple[Choice, ...]:
    from voiceref.tts.catalogue import list_voices

    return tuple(
        Choice(voice.name, voice.installed, voice.natural) for voice in list_voices(settings.language)
    )
