"""All that set-up shows."""

from dataclasses import dataclass
from typing import Literal

from voiceref.cards.reading import Deck
from voiceref.evening.settings import Settings
from voiceref.host import ModelStatus
from voiceref.problem import Message
from voiceref.summaries import Summary

Check = Literal["microphone", "model", "bell", "practice", "sample", "rules"]


@dataclass(frozen=True)
class MicrophoneStatus:
    names: tuple[str, ...] = ()
    hears: bool = False
    problem: Message | None = None
    check: Literal["bell", "practice"] | None = None
    rings: int = 0
    bell_learnt: bool = False
    practice: str | None = None  # what was heard
    understood: bool = False  # it named an object


@dataclass(frozen=True)
class Choice:
    """A voice or a speech model."""

    name: str | None
    installed: bool
    natural: bool = False
    megabytes: int | None = None


@dataclass(frozen=True)
class VoiceStatus:
    choices: tuple[Choice, ...] = ()
    opening: bool = False
    problem: Message | None = None


@dataclass(frozen=True)
class Lobby:
    settings: Settings
    microphone: MicrophoneStatus
    model: ModelStatus
    models: tuple[Choice, ...]
    voice: VoiceStatus
    deck: tuple[str, Deck] | None = None  # the host's own, with its file's name
    unfinished: Summary | None = None
    starting: bool = False
    unsaved: bool = False  # moves are waiting for the disk
