"""What this table has decided about pairs of words, kept for later games."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from voiceref.judging.meaning import meaning
from voiceref.languages import ENGLISH, Language
from voiceref.storage.home import Stored


@dataclass(frozen=True)
class Ruling:
    earlier: str
    later: str
    same: bool


def _stored(language: Language) -> Stored[list[Ruling]]:
    return Stored("rulings.json" if language is ENGLISH else f"rulings-{language.code}.json", 1, list[Ruling])


def _pair(a: str, b: str, language: Language) -> frozenset[str]:
    return frozenset((meaning(a, language).said.key, meaning(b, language).said.key))


class Rulings:
    """A ruling holds in either order, and for plurals. Only those from `load` are ever saved."""

    def __init__(self, language: Language, rulings: Iterable[Ruling] = ()) -> None:
        self.language = language
        self._rulings = {_pair(ruling.earlier, ruling.later, language): ruling for ruling in rulings}
        self._for_now: dict[frozenset[str], bool] = {}
        self._is_stored = False

    @classmethod
    def load(cls, language: Language) -> "Rulings":
        rulings = cls(language, _stored(language).load() or ())
        rulings._is_stored = True
        return rulings

    def __iter__(self) -> Iterator[Ruling]:
        return iter(self._rulings.values())

    def get(self, a: str, b: str) -> bool | None:
        """Whether they were ruled the same; None if the table never said."""
        pair = _pair(a, b, self.language)
        ruling = self._rulings.get(pair)
        return self._for_now.get(pair, ruling.same if ruling else None)

    def hold_for_now(self, rulings: Iterable[tuple[str, str, bool]]) -> None:
        """Go by these before any other, until the next call. They are never saved."""
        pairs = ((_pair(a, b, self.language), same) for a, b, same in rulings)
        self._for_now = {pair: same for pair, same in pairs if len(pair) == 2}

    def partners(self, name: str) -> set[str]:
        """The keys of the words that there is a ruling on, beside this one."""
        key = meaning(name, self.language).said.key
        return {other for pair in (*self._rulings, *self._for_now) if key in pair for other in pair} - {key}

    def remember(self, a: str, b: str, same: bool) -> None:
        """If saving raises a Problem, the ruling still holds for this game."""
        if len(pair := _pair(a, b, self.language)) == 2:
            earlier, later = (meaning(name, self.language).said.name for name in (a, b))
            self._change(pair, Ruling(earlier, later, same))

    def forget(self, a: str, b: str) -> bool:
        """Whether there was such a ruling."""
        if is_known := _pair(a, b, self.language) in self._rulings:
            self._change(_pair(a, b, self.language), None)
        return is_known

    def forget_all(self) -> int:
        """How many there were."""
        count, self._rulings = len(self._rulings), {}
        if self._is_stored:
            _stored(self.language).save([])
        return count

    def _change(self, pair: frozenset[str], ruling: Ruling | None) -> None:
        self._put(pair, ruling)
        if self._is_stored:
            # Read afresh, since another game or `voiceref rulings` may have changed the file.
            stored = Rulings.load(self.language)
            stored._put(pair, ruling)
            _stored(self.language).save(list(stored))

    def _put(self, pair: frozenset[str], ruling: Ruling | None) -> None:
        self._rulings.pop(pair, None)
        if ruling:
            self._rulings[pair] = ruling
