"""All that the views are shown of an evening. Nothing in it ever changes, so any thread may read it."""

from dataclasses import dataclass, field
from typing import Literal

from voiceref.cards.shelf import Shelved
from voiceref.evening.captions import Words
from voiceref.evening.inbox import Progress
from voiceref.evening.phones import PhonesStatus
from voiceref.evening.settings import Settings
from voiceref.game.state import State
from voiceref.languages import Language
from voiceref.problem import Message
from voiceref.storage.summaries import Summary

Check = Literal["microphone", "model", "bell", "practice", "sample", "rules"]
Lack = Literal["ring", "name", "object", "words", "everything"]


@dataclass(frozen=True)
class MicrophoneStatus:
    names: tuple[str, ...] = ()
    hears: bool = False
    problem: Message | None = None
    check: Literal["bell", "practice"] | None = None
    rings: int = 0
    bell_learnt: bool = False
    practice: str | None = None  # what was heard
    understood: bool = False  # with its ring, name and object
    rang: bool = False  # for the practice answer that is awaited
    lacks: Lack | None = None


@dataclass(frozen=True)
class ModelStatus:
    ready: bool = False
    progress: Progress | None = None  # of this model, and then of the optional ones
    problem: Message | None = None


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
    deck: Shelved | None = None
    unfinished: tuple[tuple[str, Summary], ...] = ()  # by the names of their files, last played first
    starting: bool = False
    unsaved: bool = False  # moves are waiting for the disk
    phones: PhonesStatus | None = None
    deck_notes: tuple[Message, ...] = ()
    shelf: tuple[str, ...] = ()


@dataclass(frozen=True)
class Snapshot:
    language: Language  # the game's own while one is shown, else the chosen one
    lobby: Lobby
    state: State | None = None  # of the game that is shown
    stamp: str | None = None
    words: Words = field(default_factory=Words)
    flashes: int = 0
    level: float | None = None  # the microphone's, 0..1, or None without one
    seconds_left: float | None = None
    recording: bool = False
