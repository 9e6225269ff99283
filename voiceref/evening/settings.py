"""What the host chose at set-up, remembered for the next evening."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from voiceref.evening.host import Equipment, Label
from voiceref.game.setup import LONGEST_WAIT_S, MOST_CARDS, MOST_PLAYERS, MOST_ROUNDS, Setup, Times, same_name
from voiceref.game.variants import VARIANTS, Variant
from voiceref.languages import find_language
from voiceref.problem import Problem
from voiceref.storage.home import Stored

# Typing an answer takes longer than saying it.
BY_HAND = Times(answer=30, child_answer=30, reply=15, no_ring=15)
# Never stored: nothing listens on the network unless tonight's host says so.
TONIGHT_ONLY = ("phones", "phone_address", "hands")


@dataclass(frozen=True)
class _GameOptions:
    players: Annotated[tuple[str, ...], Meta(max_length=MOST_PLAYERS)] = ()
    game: str = "objecto"
    speaker: Literal["app", "table"] | None = None
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] | None = None
    cards_to_win: Annotated[int, Meta(ge=1, le=MOST_CARDS)] = 4
    answer_s: Annotated[int, Meta(ge=1, le=LONGEST_WAIT_S)] | None = None
    tournament: bool = False
    winner_sits_out: bool = False


@dataclass(frozen=True)
class Settings(Equipment, _GameOptions):
    """The equipment's options and the game's. Raises Problem for any that no game could be played with."""

    theme: Literal["light", "dark"] | None = None  # None: as the system has it
    no_bell: bool = False
    phones: bool = False
    phone_address: Label | None = None  # None: the likeliest
    hands: bool = False
    argument_s: Annotated[int, Meta(ge=1, le=LONGEST_WAIT_S)] | None = None  # the page's timer in Kto z Kim?

    def __post_init__(self) -> None:
        super().__post_init__()
        self.setup()

    @property
    def variant(self) -> Variant:
        return VARIANTS.get(self.game, VARIANTS["objecto"])

    @property
    def seated(self) -> tuple[str, ...]:
        """The players, with spare names for any that the game still lacks."""
        names = find_language(self.language).screen_labels["spare_names"]
        spare = (n for n in names if not any(same_name(n, p) for p in self.players))
        return (*self.players, *spare)[: max(len(self.players), self.variant.fewest_players)]

    def setup(self, seed: int = 0, listening: bool = True) -> Setup:
        times = Times() if listening else BY_HAND
        if self.answer_s:
            times = replace(times, answer=self.answer_s, child_answer=self.answer_s)
        return Setup(
            self.seated,
            self.game,
            self.speaker,
            self.rounds,
            self.cards_to_win,
            self.tournament and self.variant.uses_bell,
            self.winner_sits_out and self.variant.app_speaks,
            seed,
            times,
            self.language,
            bell=not self.no_bell,
            hands=self.hands and self.phones,
        )

    def remembered(self) -> dict[str, Any]:
        """The fields that the page may change. All but `TONIGHT_ONLY` are stored."""
        kept = {
            name: v
            for name, v in vars(self).items()
            if name not in ("typed", "recording", "record", "engine")
        }
        return kept | {"deaf": not self.listens}

    def for_page(self) -> dict[str, Any]:
        """Those fields, also under the names that `changed` translates."""
        return self.remembered() | {"listen": self.listens, "speak": not self.mute, "microphone": self.device}

    def changed(self, changes: Mapping[str, object]) -> "Settings":
        """These settings with the changes. Raises Problem."""
        old = self.remembered()
        new = {name: value for name, value in _translated(changes).items() if name in old}
        new["engine"] = "auto" if "model" in new else self.engine
        try:
            return msgspec.convert(old | new, Settings)
        except ValueError as error:
            raise Problem("unclear_settings", cause=error) from error


def _translated(fields: Mapping[str, object]) -> dict[str, object]:
    """The page and version 1 of the file have names of their own for three of the equipment's options."""
    found = {"device" if name == "microphone" else name: value for name, value in fields.items()}
    for name, opposite in (("listen", "deaf"), ("speak", "mute")):
        if name in found:
            found[opposite] = not found[name] if isinstance(found[name], bool) else found[name]
    return found


class _SettingsFile(Stored[Any]):
    def load(self) -> Settings | None:
        fields = super().load()
        try:
            return None if fields is None else Settings().changed(fields)
        except Problem as damage:
            self._set_aside(damage)
            return None

    def save(self, value: Settings) -> None:
        super().save({name: v for name, v in value.remembered().items() if name not in TONIGHT_ONLY})


STORED = _SettingsFile("settings.json", 2, dict[str, Any])
