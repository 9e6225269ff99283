"""The things of things.txt, each with one bit, and what the file states of them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt

from voiceref.knowledge.fit import Fit

# A single figure stands for anything within this factor of it. In the order of the file's columns.
SPREADS = {"length": 1.35, "weight": 2.2, "price": 2.5, "speed": 1.4}
SLIGHT = 4  # A thin or limp thing may take up so much less room than its length, and a squat one less height.


@dataclass(frozen=True)
class Range:
    things: int
    low: float
    high: float


@dataclass
class Trait:
    """The things that have a trait, those that are denied it, and those of which it is arguable."""

    yes: int = 0
    no: int = 0
    maybe: int = 0

    @property
    def stated(self) -> int:
        return self.yes | self.no | self.maybe


@dataclass
class Things:
    bits: dict[str, int] = field(default_factory=dict)
    groups: list[int] = field(default_factory=list)
    traits: defaultdict[str, Trait] = field(default_factory=lambda: defaultdict(Trait))
    scales: defaultdict[str, list[Range]] = field(default_factory=lambda: defaultdict(list))

    @property
    def everything(self) -> int:
        return (1 << len(self.bits)) - 1

    def above(self, scale: str, amount: float) -> Fit:
        """What is clearly above this amount, and what is clearly below it."""
        yes = no = 0
        for each in self.scales[scale]:
            if each.low > amount:
                yes |= each.things
            elif each.high < amount:
                no |= each.things
        return Fit(yes, no)

    def below(self, scale: str, amount: float) -> Fit:
        """A thing is short enough by its length, but too long only if it can't be bent or folded to fit."""
        above = self.above(scale, amount)
        return Fit(above.no, self.above("size", amount).yes if scale == "length" else above.yes)

    def typical(self, scale: str, thing: int) -> float | None:
        scale = "length" if scale in ("size", "height") else scale
        return next((sqrt(each.low * each.high) for each in self.scales[scale] if each.things & thing), None)

    def add_bulk_and_height(self) -> None:
        """Two more scales, which follow from length once the traits are complete."""
        slight = self.traits["long"].yes | self.traits["limp"].yes
        upright, squat = self.traits["upright"].yes, self.traits["squat"].yes
        for each in self.scales["length"]:
            bulk = each.low / SLIGHT if each.things & slight else each.low
            height = each.low if each.things & upright else each.low / SLIGHT if each.things & squat else 0
            self.scales["size"].append(Range(each.things, bulk, each.high))
            self.scales["height"].append(Range(each.things, height, each.high))


def parse_things(text: str, first: Sequence[str]) -> Things:
    """The names in `first` get the lowest bits, in order. A slip in the file is a ValueError."""
    things = Things({name: 1 << bit for bit, name in enumerate(first)})
    shared: Mapping[str, str] = {}
    seen = 0
    for line in text.splitlines():
        if not line or line.startswith("#"):
            continue
        names, _, rest = line.strip("[]").partition(": ")
        if line.startswith("["):
            shared = dict(map(marked, rest.split()))
            things.groups.append(0)
            continue
        row = sum(things.bits.setdefault(name, 1 << len(things.bits)) for name in names.split(", "))
        if row & seen:
            raise ValueError(f"one of {names} is listed twice")
        seen |= row
        things.groups[-1] |= row
        _state(things, row, rest.split(), shared)
    return things


def marked(term: str) -> tuple[str, str]:
    """A trait's name, and the field of `Trait` that its mark stands for."""
    if term.endswith("?"):
        return term[:-1], "maybe"
    return (term[1:], "no") if term.startswith("-") else (term, "yes")


def _state(things: Things, row: int, terms: list[str], shared: Mapping[str, str]) -> None:
    figures = 4 if terms[3:] and terms[3].startswith("@") else 3
    for (scale, spread), figure in zip(SPREADS.items(), terms[:figures], strict=False):
        if figure != "-":
            low, _, high = figure.removeprefix("@").partition("-")
            ends = (float(low), float(high)) if high else (float(low) / spread, float(low) * spread)
            things.scales[scale].append(Range(row, *ends))
    for name, mark in {**shared, **dict(map(marked, terms[figures:]))}.items():
        vars(things.traits[name])[mark] |= row
