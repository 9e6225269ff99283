"""The families of game, and their variants. A family is a package here; see family.py."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path


class Family(StrEnum):
    """Each is the name of a package, and the key of its wording."""

    OBJECTO = auto()
    KALIFIKO = auto()
    KTO_Z_KIM = auto()


@dataclass(frozen=True)
class Variant:
    name: str
    family: Family
    deck: str = "qualifiers"
    cards_read: int = 1
    first_reversed: bool = False  # the object must not match the first qualifier
    governed: bool = False  # the last winning qualifier decides which objects may be named
    repeat_costs: int = 2  # cards
    vote_costs: int = 0  # cards, for whichever side loses
    swapped_for: int = 0  # cards drawn in the place of a hard one
    for_children: bool = False
    fewest_players: int = 2
    rounds: int = 3
    uses_bell: bool = True
    has_turns: bool = False  # if the table would rather not race
    app_speaks: bool = False  # unless the host chooses otherwise
    counts_cards: bool = True  # else the players hold hands, which the app doesn't know
    keeps_cards: bool = False  # from round to round; the most cards wins the game
    asks_who_starts: bool = False
    hand_size: int = 0
    hand_deck: str | None = None  # None: `deck`, for which a host's own stands in


def _variants_of(family: Family) -> Iterator[Variant]:
    found = tomllib.loads((Path(__file__).parent / family / "variants.toml").read_text(encoding="utf-8"))
    shared = found.pop("all", {})
    return (Variant(name, family, **shared | own) for name, own in found.items())


VARIANTS = {variant.name: variant for family in Family for variant in _variants_of(family)}
# A round's winner chooses among the games that are played with the bell.
CHOICES = tuple(name for name, variant in VARIANTS.items() if variant.uses_bell)
