"""What the host chose at set-up, remembered for the next evening."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from voiceref.game.setup import LONGEST_WAIT_S, MOST_CARDS, MOST_PLAYERS, MOST_ROUNDS, Setup, Times, same_name
from voiceref.game.variants import VARIANTS, Variant
from voiceref.home import Stored
from voiceref.problem import Problem
from voiceref.screen.labels import labels

Label = Annotated[str, Meta(min_length=1, max_length=500, pattern=r"\A[^\x00-\x1f]*\Z")]

# Typing an answer takes longer than saying it.
BY_HAND = Times(answer=30, child_answer=30, reply=15, guess=15, no_ring=15)


@dataclass(frozen=True)
class Settings:
    players: Annotated[tuple[str, ...], Meta(max_length=MOST_PLAYERS)] = ()
    game: str = "objecto"
    speaker: Literal["app", "table"] | None = None
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] | None = None
    cards_to_win: Annotated[int, Meta(ge=1, le=MOST_CARDS)] = 4
    answer_s: Annotated[int, Meta(ge=1, le=LONGEST_WAIT_S)] | None = None
    tournament: bool = False
    winner_sits_out: bool = False
    listen: bool = True
    microphone: Label | None = None
    model: Label | None = None
    speak: bool = True
    voice: Label | None = None
    rate: Annotated[float, Meta(ge=0.5, le=2)] = 1.0
    theme: Literal["light", "dark"] | None = None  # None: as the system has it

    def __post_init__(self) -> None:
        try:
            self.setup()
        except Problem as problem:
            raise ValueError(str(problem)) from problem  # which Stored takes for damage

    @property
    def variant(self) -> Variant:
        return VARIANTS.get(self.game, VARIANTS["objecto"])

    @property
    def seated(self) -> tuple[str, ...]:
        """The players, with spare names for any that the game still lacks."""
        spare = (n for n in labels()["spare_names"] if not any(same_name(n, p) for p in self.players))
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
        )

    def changed(self, changes: Mapping[str, object]) -> "Settings":
        """Raises Problem. Another family of games starts from its own usual speaker and rounds."""
        try:
            new = msgspec.convert({**asdict(self), **changes}, Settings)
        except ValueError as error:
            raise Problem(str(error)) from error
        if new.variant.family is self.variant.family:
            return new
        return msgspec.convert({**asdict(self), "speaker": None, "rounds": None, **changes}, Settings)


STORED = Stored("settings.json", 1, Settings)
