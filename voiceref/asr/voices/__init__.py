"""Who spoke. When it is not sure it says nobody, and the referee asks."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voiceref.asr.voices.voiceprint import FEATURES, Values, Voiceprint, features, has_vowels
from voiceref.audio.sound import Samples
from voiceref.storage.home import Stored

MOST_VOICES = 200  # Those not heard for longest go first.

# Amounts of speech, in hundredths of a second.
SHORTEST, USUAL = 20, 70  # of an answer
LEARNT, WELL_LEARNT = 120, 400
TABLE_WEIGHT = 250  # A player's own spread is trusted as much as the table's after this much.

LEAD = 1.5  # over the next player, in log-likelihood a moment
NEAR, NEAR_AMONG_STRANGERS = 30, 6  # squared deviations from the player's mean
TAILS = 10  # Student's degrees of freedom, so that a clink in mid-word decides nothing

STORED = Stored("voices.json", 1, dict[str, Voiceprint])


class _Fit(NamedTuple):
    likelihood: float
    distance: float
    player: str


class Voices:
    def __init__(self, prints: dict[str, Voiceprint] | None = None) -> None:
        self._prints = prints or {}
        self._changed: set[str] = set()

    @classmethod
    def load(cls) -> "Voices":
        return cls(STORED.load())

    @property
    def names(self) -> list[str]:
        return sorted(self._prints, key=_key)

    def seconds(self, name: str) -> float:
        """How much of that player's speech their print rests on."""
        known = self._print(name)
        return known.moments / 100 if known else 0

    def is_learnt(self, name: str) -> bool:
        return self.seconds(name) >= LEARNT / 100

    def who(self, samples_16k: Samples, players: Sequence[str]) -> str | None:
        """The player whose voice this surely is.

        Being the likeliest is enough only when every voice at the table is learnt. Until then the
        speaker may be a stranger, so the voice must also be very near to the player's own.
        """
        prints = {name: known for name in players if (known := self._print(name)) and known.moments >= LEARNT}
        if not prints or len(heard := features(samples_16k)) < SHORTEST or not has_vowels(heard):
            return None
        best, *others = sorted(_fits(heard, prints), reverse=True)
        near = NEAR if len(prints) == len(players) > 1 else NEAR_AMONG_STRANGERS
        least_known = min(known.moments for known in prints.values())
        evidence = np.sqrt(min(1, least_known / WELL_LEARNT) * min(1, len(heard) / USUAL))
        leads = all((best.likelihood - other.likelihood) * evidence > LEAD for other in others)
        return best.player if leads and best.distance < near else None

    def teach(self, name: str, samples_16k: Samples) -> None:
        if new := Voiceprint.of(samples_16k):
            known = self._print(name)
            self.forget(name)
            self._prints[name] = known.joined(new) if known else new

    def forget(self, name: str | None = None) -> None:
        """One voice, or with None all of them. Only `save` makes it last."""
        keys = set(map(_key, self._prints if name is None else [name]))
        self._prints = {known: kept for known, kept in self._prints.items() if _key(known) not in keys}
        self._changed |= keys

    def save(self) -> None:
        """Only what changed here is written, so a voice deleted during a game stays deleted."""
        kept = [item for item in (STORED.load() or {}).items() if _key(item[0]) not in self._changed]
        kept += [item for item in self._prints.items() if _key(item[0]) in self._changed]
        if kept:
            STORED.save(dict(kept[-MOST_VOICES:]))
        else:
            STORED.delete()
        self._changed.clear()

    def _print(self, name: str) -> Voiceprint | None:
        return next((known for stored, known in self._prints.items() if _key(stored) == _key(name)), None)


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _fits(heard: Values, prints: dict[str, Voiceprint]) -> list[_Fit]:
    """How well each player's print explains the speech. A young print borrows the table's spread."""
    table = np.mean([known.covariance for known in prints.values()], axis=0)
    table = 0.75 * table + 0.25 * np.diag(np.diag(table) + 1e-4)
    fits = []
    for player, known in prints.items():
        own = known.moments / (known.moments + TABLE_WEIGHT)
        root = np.linalg.cholesky(own * np.array(known.covariance) + (1 - own) * table)
        deviations = (heard - np.array(known.mean)) @ np.linalg.inv(root).T
        surprise = (FEATURES + TAILS) / 2 * np.log1p((deviations**2).sum(axis=1) / TAILS).mean()
        likelihood = -surprise - np.log(np.diag(root)).sum()
        fits.append(_Fit(likelihood, (deviations.mean(axis=0) ** 2).sum(), player))
    return fits
