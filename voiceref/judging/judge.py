"""Holds a new object against all that were named, minding how well each was heard."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from voiceref.judging.meaning import meaning
from voiceref.judging.rulings import Rulings
from voiceref.judging.verdicts import UNRELATED, Judgement, Reason, Verdict, compare, judge
from voiceref.languages import Language

CLEAR = 0.9  # A word heard with less confidence never costs anyone a card unasked.
RIVAL = 0.1  # A less likely reading is not worth the table's time.

# Of several doubts, the table is asked about the likeliest repeat.
DOUBTS = (
    Reason.SHAKY,
    Reason.HOMOPHONE,
    Reason.SPELLING,
    Reason.NEARLY_HEARD,
    Reason.OTHER_MEANING,
    Reason.CLOSE_MEANING,
    Reason.KIND,
)


@dataclass(frozen=True)
class Heard:
    name: str
    confidence: float = 1.0
    alternatives: tuple[str, ...] = ()  # what the recogniser nearly heard instead
    wording: str = ""  # as it was said, with its article, endings and capitals

    @classmethod
    def from_readings(cls, readings: Iterable[tuple[str | None, float]]) -> "Heard | None":
        """From the object and confidence of each hypothesis, best first. None if the best names nothing."""
        (name, confidence), *others = [*readings] or [(None, 0.0)]
        rivals = (other for other, chance in others if other and other != name and chance >= RIVAL)
        return cls(name, confidence, tuple(dict.fromkeys(rivals))) if name else None

    @property
    def is_clear(self) -> bool:
        return self.confidence >= CLEAR


@dataclass(frozen=True)
class Repeat:
    index: int  # in the list of named objects
    verdict: Verdict
    reason: Reason
    rememberable: bool


def _weakness(repeat: Repeat) -> tuple[int, bool]:
    rank = -1 if repeat.verdict is Verdict.SAME else DOUBTS.index(repeat.reason)
    return rank, repeat.reason is not Reason.IDENTICAL


class Judge:
    """Judges repeats in one language. A ruling of the table beats the words."""

    def __init__(self, language: Language, rulings: Rulings | None = None) -> None:
        self.language, self.rulings = language, rulings or Rulings(language)

    def find_repeat(self, later: Heard, named: Sequence[Heard]) -> Repeat | None:
        """A certain repeat if there is one, else the likeliest doubt, else None."""
        return min(self._repeats(later, named), key=_weakness, default=None)

    def rememberable(self, earlier: Heard, later: Heard) -> bool:
        """Whether a ruling would be about two different words, and not about what was heard this once."""
        a, b = meaning(earlier.name, self.language).said, meaning(later.name, self.language).said
        if a.key == b.key or (a.stem != b.stem and a.sounds & b.sounds):
            return False
        return earlier.is_clear and later.is_clear and not self._nearly_heard(earlier, later)

    def warm_up(self, named: Iterable[str] = ()) -> None:
        """Do now the reading and looking up that would otherwise delay the next verdict."""
        sample = meaning(self.language.writing.sample, self.language)
        for name in (sample.core.name.split()[-1], *named):
            compare(sample, meaning(name, self.language))

    def _repeats(self, later: Heard, named: Sequence[Heard]) -> Iterator[Repeat]:
        new, ruled = meaning(later.wording or later.name, self.language), self.rulings.partners(later.name)
        rival_tags = frozenset().union(*(meaning(rival, self.language).tags for rival in later.alternatives))
        for index, earlier in enumerate(named):
            old = meaning(earlier.wording or earlier.name, self.language)
            is_near = not rival_tags.isdisjoint(old.tags)
            for rival in earlier.alternatives:
                is_near |= not new.tags.isdisjoint(meaning(rival, self.language).tags)
            if old.said.key in ruled:
                is_same = self.rulings.get(earlier.name, later.name)
                judgement = Judgement(Verdict.SAME, Reason.RULING) if is_same else UNRELATED
            else:
                judgement = compare(old, new)
            if judgement.verdict is Verdict.SAME:
                if not (earlier.is_clear and later.is_clear):
                    judgement = Judgement(Verdict.UNSURE, Reason.SHAKY)
            elif is_near and self._nearly_heard(earlier, later):
                judgement = Judgement(Verdict.UNSURE, Reason.NEARLY_HEARD)
            if judgement is not UNRELATED:
                yield Repeat(index, judgement.verdict, judgement.reason, self.rememberable(earlier, later))

    def _nearly_heard(self, a: Heard, b: Heard) -> bool:
        pairs = [(rival, b.name) for rival in a.alternatives] + [(rival, a.name) for rival in b.alternatives]
        return any(judge(*pair, self.language).verdict is Verdict.SAME for pair in pairs)
