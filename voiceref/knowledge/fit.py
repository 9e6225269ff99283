"""The familiar objects, labelled one by one for each qualifier: what the app deals and hints by.

A set of objects is an int with one bit an object, so that the dealer can try thousands of pairs
in a millisecond. docs/built-in-decks.md describes the files that are read here.
"""

from collections.abc import Collection, Mapping, Sequence
from configparser import ConfigParser
from dataclasses import dataclass, field
from functools import cache

from voiceref.languages import ENGLISH, Language

# For a pair to be worth playing, each card must rule out this many, and this share, of the other's objects.
MIN_RULED_OUT = 3
MIN_SHARE_RULED_OUT = 0.2
FEW_KEPT = 0.25  # A card that clearly fits a smaller share of them surely rules some out, labelled or not.


@dataclass(frozen=True)
class Fit:
    """The objects that clearly fit one qualifier and those that clearly don't; the rest are arguable."""

    yes: int = 0
    no: int = 0
    is_reversed: bool = False

    def reversed(self) -> "Fit":
        return Fit(self.no, self.yes, not self.is_reversed)

    def is_dull_with(self, other: "Fit") -> bool:
        """Whether one of the two goes without saying, as "uses electricity" does after "has a battery"."""
        return self._implies(other) or other._implies(self)

    def _implies(self, other: "Fit") -> bool:
        kept, ruled_out = (self.yes & other.yes).bit_count(), (self.yes & other.no).bit_count()
        # Not so when reversed: most objects lack most qualities, also where the table is silent.
        if not other.is_reversed and kept < FEW_KEPT * self.yes.bit_count():
            return False
        return ruled_out < max(MIN_RULED_OUT, MIN_SHARE_RULED_OUT * (kept + ruled_out))


@dataclass(frozen=True)
class FitTable:
    objects: tuple[str, ...]
    qualifiers: Mapping[str, Fit]
    keys: tuple[str, ...] = ()  # the objects as things.txt names them
    card_names: Mapping[str, str] = field(default_factory=dict)  # by the English ones; empty in English

    @property
    def everything(self) -> int:
        return (1 << len(self.objects)) - 1

    def of(self, qualifier: str) -> Fit:
        """Nothing is clear about a qualifier that the table lacks."""
        return self.qualifiers.get(qualifier, Fit())

    def names(self, objects: int) -> list[str]:
        return [name for bit, name in enumerate(self.objects) if objects >> bit & 1]


@cache
def fit_table(language: Language) -> FitTable:
    """One table for both decks of qualifiers: the language's own, or the English one under its names."""
    names = language.decks / "names.ini"
    folder = ENGLISH.decks if names.exists() else language.decks
    files = (folder / "objects.ini", folder / "fit.ini", names)
    return parse_fit_table(*(file.read_text(encoding="utf-8") for file in files if file.exists()))


def parse_fit_table(objects_text: str, fit_text: str, names_text: str = "") -> FitTable:
    """The table, in the words of `names_text` if there is one, which may drop objects and add cards.

    The files are the package's own, so a slip in them is a ValueError and not the host's Problem.
    """
    listed, own = sections(objects_text), sections(names_text)
    object_names, card_names = own.pop("objects", None), own.pop("cards", None)
    groups = {group: _terms(members) for group, members in listed["groups"].items()}
    shared = [name for members in groups.values() for name in members]
    objects = _named(shared, object_names)
    sets = dict.fromkeys(shared, 0) | {name: 1 << bit for bit, name in enumerate(objects)}
    if len(sets) < len(shared):
        raise ValueError(f"{max(shared, key=shared.count)!r} is in two groups")
    for group, members in groups.items():
        sets[group] = _union(members, sets)
    for family, text in listed.get("families", {}).items():
        sets[family] = _union(_terms(text), sets)
    fits = _fits(sections(fit_text), sets)
    qualifiers = {name: fits[card] for card, name in _named(fits, card_names).items()}
    return FitTable(tuple(objects.values()), qualifiers | _fits(own, sets), tuple(objects), card_names or {})


def _named(shared: Collection[str], names: Mapping[str, str] | None) -> dict[str, str]:
    """A language's name for each shared object or card that it keeps."""
    if names is None:
        return {name: name for name in shared}
    if unnamed := set(shared) - names.keys():
        raise ValueError(f"the names lack {', '.join(sorted(unnamed))}")
    return {name: names[name] for name in shared if names[name]}


def _fits(entries: Mapping[str, Mapping[str, str]], sets: Mapping[str, int]) -> dict[str, Fit]:
    fits: dict[str, Fit] = {}
    for heading, entry in entries.items():
        fits |= dict.fromkeys(heading.split(" | "), _fit(heading, entry, sets))
    return fits


def _fit(qualifier: str, entry: Mapping[str, str], sets: Mapping[str, int]) -> Fit:
    yes, no = _terms(entry["yes"]), _terms(entry["no"])
    fit = Fit(_side(yes, no, sets), _side(no, yes, sets))
    if both := fit.yes & fit.no:
        names = [name for name, bits in sets.items() if name.islower() and bits & both]
        raise ValueError(f"{qualifier!r} both fits and doesn't fit {', '.join(names)}")
    return fit


def _side(terms: Sequence[str], opposite: Sequence[str], sets: Mapping[str, int]) -> int:
    """An object listed by name on the opposite side is an exception to its group on this one."""
    singled_out = [term for term in opposite if term.islower() and term[0] != "-" and term not in terms]
    return _union(terms, sets) & ~_union(singled_out, sets)


def _union(terms: Sequence[str], sets: Mapping[str, int]) -> int:
    included = excepted = 0
    for term in terms:
        name = term.removeprefix("-")
        if name not in sets:
            raise ValueError(f"{name!r} is no object or group")
        if name == term:
            included |= sets[name]
        else:
            excepted |= sets[name]
    return included & ~excepted


def _terms(text: str) -> list[str]:
    return [term.strip() for term in text.split(",")]


class _CaseKeepingParser(ConfigParser):
    def optionxform(self, optionstr: str) -> str:
        return optionstr


def sections(text: str) -> dict[str, dict[str, str]]:
    parser = _CaseKeepingParser(interpolation=None)
    parser.read_string(text)
    return {section: dict(parser.items(section)) for section in parser.sections()}
