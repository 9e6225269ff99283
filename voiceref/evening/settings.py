"""All that a host chooses, by flag or on the page; and which of it is remembered for the next evening."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from voiceref.game.setup import (
    LONGEST_WAIT_S,
    MOST_CARDS,
    MOST_PLAYERS,
    MOST_ROUNDS,
    Setup,
    TimeName,
    Times,
    new_seed,
    same_name,
)
from voiceref.game.variants import VARIANTS, Variant
from voiceref.languages import find_language
from voiceref.problem import Problem
from voiceref.storage import migrations
from voiceref.storage.home import Stored

# Typing an answer takes longer than saying it.
BY_HAND = Times(answer=30, child_answer=30, turn=30, reply=15, no_ring=15)
# The page can't change these, so it can't make the app read or write a file.
FLAGS_ONLY = ("typed", "recording", "record", "engine", "seed", "phone_port")
# Never stored: nothing listens on the network unless tonight's host says so.
TONIGHT_ONLY = ("phones", "phone_address", "hands")

_TO_ANSWER = ("answer", "child_answer", "turn")  # the times that `answer_s` sets

# The bounds apply to what is read from a file or the page.
Label = Annotated[str, Meta(min_length=1, max_length=500, pattern=r"\A[^\x00-\x1f]*\Z")]
Seconds = Annotated[int, Meta(ge=1, le=LONGEST_WAIT_S)]


@dataclass(frozen=True)
class Settings:
    players: Annotated[tuple[str, ...], Meta(max_length=MOST_PLAYERS)] = ()
    game: str = "objecto"
    speaker: Literal["app", "table"] | None = None
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] | None = None
    cards_to_win: Annotated[int, Meta(ge=1, le=MOST_CARDS)] = 4
    answer_s: Seconds | None = None
    argument_s: Seconds | None = None  # the page's timer in Kto z Kim?
    tournament: bool = False
    winner_sits_out: bool = False
    no_bell: bool = False
    turns: bool = False
    extra_time: Annotated[tuple[str, ...], Meta(max_length=MOST_PLAYERS)] = ()
    hands: bool = False
    seed: int | None = None
    times: Mapping[TimeName, float] = field(default_factory=dict)
    language: str = Setup.language

    typed: bool = False
    recording: Path | None = None
    device: Label | None = None
    deaf: bool = False  # keys and buttons alone
    record: Path | None = None  # a new file for the microphone's sound
    engine: str = "auto"
    model: Label | None = None
    remember_voices: bool = False  # the players', as they are learnt in play
    mute: bool = False
    voices: Mapping[str, Label | None] = field(default_factory=dict)  # the referee's, by language
    rate: Annotated[float, Meta(ge=0.5, le=2)] = 1.0

    theme: Literal["light", "dark"] | None = None  # None: as the system has it
    phones: bool = False
    phone_address: Label | None = None  # None: the likeliest
    phone_port: int | None = None  # None: the usual one; 0: any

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

    @property
    def voice(self) -> str | None:
        return self.voices.get(self.language)

    @property
    def variant(self) -> Variant:
        return VARIANTS.get(self.game, VARIANTS["objecto"])

    @property
    def playable(self) -> "Settings":
        """As the page starts a game: with spare names for empty seats, and without options that it hides."""
        names = find_language(self.language).screen_labels["spare_names"]
        spare = (n for n in names if not any(same_name(n, p) for p in self.players))
        players = (*self.players, *spare)[: max(len(self.players), self.variant.fewest_players)]
        return replace(
            self,
            players=players,
            turns=self.turns and self.variant.uses_bell,
            extra_time=tuple(p for p in players if any(same_name(p, name) for name in self.extra_time)),
            tournament=self.tournament and self.variant.uses_bell,
            winner_sits_out=self.winner_sits_out and self.variant.app_speaks,
        )

    def setup(self) -> Setup:
        """The game that these settings start. Raises Problem if there can be none."""
        times = {str(name): seconds for name, seconds in self.times.items()}
        answer = dict.fromkeys(_TO_ANSWER if self.answer_s else (), self.answer_s or 0)
        return Setup(
            self.players,
            self.game,
            self.speaker,
            self.rounds,
            self.cards_to_win,
            self.tournament,
            self.winner_sits_out,
            new_seed() if self.seed is None else self.seed,
            replace(BY_HAND if self.deaf else Times(), **times | answer),
            self.language,
            bell=not self.no_bell,
            hands=self.hands and self.phones,
            turns=self.turns,
            extra_time=tuple(dict.fromkeys(map(self._seated, self.extra_time))),
            by_hand=self.deaf,
        )

    def _seated(self, name: str) -> str:
        """The name as it is on the list of players. Raises Problem."""
        for player in self.players:
            if same_name(player, name):
                return player
        raise Problem("extra_time_for_nobody", name=name, choices=", ".join(self.players))

    def after_first_game(self) -> "Settings":
        """Without the typed lines or the recording, which that game has used up."""
        return replace(self, typed=False, recording=None, deaf=not self.listens)

    def choices(self) -> dict[str, Any]:
        """The fields that the page may change. All but `TONIGHT_ONLY` are stored."""
        return {name: value for name, value in vars(self).items() if name not in FLAGS_ONLY}

    def changed(self, changes: Mapping[str, object]) -> "Settings":
        """With the changes, of which "voice" is for the chosen language. Raises Problem."""
        fields = self.choices()
        fields |= {name: value for name, value in changes.items() if name in fields}
        if "voice" in changes:
            fields["voices"] = {**self.voices, str(fields["language"]): changes["voice"]}
        try:
            settings = msgspec.convert(fields, Settings)
        except ValueError as error:
            raise Problem("unclear_settings", cause=error) from error
        settings.playable.setup()
        flags = {name: vars(self)[name] for name in FLAGS_ONLY}
        flags["engine"] = "auto" if "model" in changes else self.engine
        return replace(settings, **flags)


def _from_file(version: int, fields: dict[str, Any]) -> Settings:
    try:
        return Settings().changed(migrations.settings(version, fields))
    except Problem as damage:
        raise ValueError(damage) from damage


STORED = Stored[Any]("settings.json", 3, dict[str, Any], _from_file)


def load_settings() -> Settings:
    """The page's last choices. Raises Problem if the file can't be read."""
    return STORED.load() or Settings()


def save_settings(settings: Settings) -> None:
    STORED.save({name: value for name, value in settings.choices().items() if name not in TONIGHT_ONLY})
