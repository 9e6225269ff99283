"""A bell is known by its partials: the few tones that every strike sets ringing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voiceref.audio.bell.strikes import Strike, Values
from voiceref.audio.sound import RATE

FEWEST_PARTIALS, MOST_PARTIALS = 2, 6
WEAKEST_DB = -26  # against the strongest partial
TUNING = 0.006  # how far a partial strays from strike to strike
SAME_PARTIAL = 0.04  # Tones this close are one partial, split or smeared.
ABOVE_VOICES_HZ = 2_500

FRESH_DB, STRUCK_DB, SHARP_RISE_DB = 6, 15, 30  # above the moment before
AUDIBLE_DB, DISTINCT_DB, CLEAR_DB, PIERCING_DB = 15, 20, 25, 31  # above the neighbouring frequencies
COVER = 0.55  # of a learnt bell's partials, by weight
PURITY, UNLEARNT_PURITY, LARGE_PURITY = 0.6, 0.8, 0.88  # the partials' share of the tones around them

HIGH_HZ = 4_500  # Glasses, plates and music ring lower than a desk bell.
NEIGHBOUR_RATIO, NEIGHBOUR_GAP_HZ = (1.3, 1.95), 1_800  # between a dome's partials; a voice's lie closer
LOWEST_DOME_HZ, DOME_GAP_HZ = 1_400, 900
HELD_DB, BEATING_DB = 8, 11  # A lasting tone fades by less, though one that beats dips further.
IN_TUNE = 0.003
LEAST_SHARE, LEAST_HIGH_SHARE = 0.3, 0.02  # of all the new sound, shouts included
OVERTONE_GAP_HZ = 600

Tones = NDArray[np.intp]


@dataclass(frozen=True)
class Bell:
    partials_hz: tuple[float, ...]  # strongest first
    levels_db: tuple[float, ...]  # against the strongest

    def __post_init__(self) -> None:
        if not FEWEST_PARTIALS <= len(self.partials_hz) == len(self.levels_db) <= MOST_PARTIALS:
            raise ValueError(f"a bell has {FEWEST_PARTIALS} to {MOST_PARTIALS} partials, each with a level")
        if not all(100 < hz < RATE / 2 for hz in self.partials_hz):
            raise ValueError("a partial is out of hearing")
        if not all(-100 < db <= 0 for db in self.levels_db):
            raise ValueError("a partial's level is out of range")

    def made(self, strike: Strike) -> bool:
        """Whether the strike was this bell's: most of its sound is there, and little else."""
        near = _near(strike.hz, np.array(self.partials_hz)) & _fresh(strike)[:, None]
        present = near.any(axis=0)
        if present.sum() < FEWEST_PARTIALS:
            return False
        tones = np.sort(near.argmax(axis=0)[present])
        weights = 10 ** (np.array(self.levels_db) / 40)
        second, clearest = np.sort(strike.prominence_db[tones])[-2:]
        return bool(
            weights[present].sum() > COVER * weights.sum()
            and clearest > CLEAR_DB
            and second > DISTINCT_DB
            and _purity(strike, tones) > PURITY
        )


def sounds_like_a_desk_bell(strike: Strike) -> bool:
    """A few held tones that began at a blow, some of them high, spaced as a struck dome's are."""
    partials = _partials(strike)
    return _is_small_dome(strike, partials) or _is_large_dome(strike, partials)


def _is_small_dome(strike: Strike, partials: Tones) -> bool:
    """Its high tones are most of its sound."""
    high = partials[strike.hz[partials] > ABOVE_VOICES_HZ][:3]
    if len(high) < 2:
        return False
    lead, loudest = strike.hz[high[0]], high[:2]
    hz = strike.hz[partials[strike.prominence_db[partials] > CLEAR_DB]]
    ratio = np.maximum(hz / lead, lead / hz)
    neighbours = (ratio.clip(*NEIGHBOUR_RATIO) == ratio) & (np.abs(hz - lead) > NEIGHBOUR_GAP_HZ)
    return bool(
        neighbours.any()
        and strike.prominence_db[loudest].max() > PIERCING_DB
        and strike.hz[loudest].max() > HIGH_HZ
        and strike.rise_db[high].max() > SHARP_RISE_DB
        and strike.fade_db[loudest].min() < HELD_DB
        and strike.share[high].sum() > LEAST_SHARE
        and _purity(strike, high) > UNLEARNT_PURITY
        and not _is_harmonic(strike.hz[high])
    )


def _is_large_dome(strike: Strike, partials: Tones) -> bool:
    """It rings as low as a glass, but its few tones lie far apart, and a high one lasts, however weak."""
    partials = partials[strike.hz[partials] > LOWEST_DOME_HZ]
    struck = (strike.rise_db[partials] > STRUCK_DB) & (strike.prominence_db[partials] > DISTINCT_DB)
    struck[:1] = True  # The loudest may still be ringing from the last strike.
    tones = partials[struck][:4]
    if len(tones) < FEWEST_PARTIALS:
        return False
    high = tones[(strike.hz[tones] > HIGH_HZ) & (strike.prominence_db[tones] > CLEAR_DB)]
    return bool(
        ((strike.rise_db[high] > SHARP_RISE_DB) & (strike.fade_db[high] < HELD_DB)).any()
        and strike.prominence_db[tones].max() > PIERCING_DB
        and strike.fade_db[tones[0]] < BEATING_DB
        and np.diff(np.sort(strike.hz[tones[:3]])).min() > DOME_GAP_HZ
        and strike.share[tones].sum() > LEAST_SHARE
        and _purity(strike, tones) > LARGE_PURITY
        and not _is_harmonic(strike.hz[tones[:3]])
    )


def rings_out(strike: Strike) -> bool:
    """Whether it could be a bell of any kind: a few clear tones began, and not all in a voice's range."""
    partials = _partials(strike)
    clear = partials[strike.prominence_db[partials] > CLEAR_DB][:MOST_PARTIALS]
    return sounds_like_a_desk_bell(strike) or bool(
        len(clear) >= FEWEST_PARTIALS
        and strike.share[clear[strike.hz[clear] > ABOVE_VOICES_HZ]].sum() > LEAST_HIGH_SHARE
        and strike.share[clear].sum() > LEAST_SHARE
        and _purity(strike, clear) > PURITY
        and not _is_crowded(strike.hz[partials[:6]])
    )


def alike(strikes: Sequence[Strike], model: Strike) -> list[Strike]:
    """Those of the strikes that came from whatever made `model`."""
    bell = common_bell([model])
    return [strike for strike in strikes if bell and bell.made(strike)]


def common_bell(strikes: Sequence[Strike]) -> Bell | None:
    """The partials that most of the strikes share, if there are enough for a bell."""
    hz, db, prominence = np.concatenate([_described(strike) for strike in strikes], axis=1)
    shared = [
        (float(db[same].mean()), float(hz[same].mean()))
        for same in _near(hz, hz)
        if same.sum() > len(strikes) / 2 and prominence[same].mean() > DISTINCT_DB
    ]
    kept: dict[float, float] = {}
    for level, pitch in sorted(shared, reverse=True):
        weaker_db = level - max(shared)[0]
        if weaker_db > WEAKEST_DB and all(abs(pitch / other - 1) > SAME_PARTIAL for other in kept):
            kept[round(pitch, 1)] = round(weaker_db, 1)
    if len(kept) < FEWEST_PARTIALS:
        return None
    return Bell(tuple(kept)[:MOST_PARTIALS], tuple(kept.values())[:MOST_PARTIALS])


def _described(strike: Strike) -> Values:
    """Three rows: each partial's frequency, its level against the loudest, and its prominence."""
    tones = _partials(strike)
    levels = strike.level_db[tones]
    return np.stack([strike.hz[tones], levels - levels[:1], strike.prominence_db[tones]])


def _fresh(strike: Strike) -> NDArray[np.bool_]:
    """The tones that this strike began, and that stand clear of the noise."""
    return (strike.rise_db > FRESH_DB) & (strike.prominence_db > AUDIBLE_DB)


def _partials(strike: Strike) -> Tones:
    """The fresh tones, loudest first, without those that only flank a louder one."""
    tones = np.flatnonzero(_fresh(strike))
    flanking = np.tril(_near(strike.hz[tones], strike.hz[tones], SAME_PARTIAL), -1).any(axis=1)
    return tones[~flanking]


def _purity(strike: Strike, tones: Tones) -> float:
    """The tones' share of all the fresh ones, leaving out a shout below them."""
    rivals = _fresh(strike) & (strike.hz > min(ABOVE_VOICES_HZ, 0.8 * strike.hz[tones[0]]))
    rivals[tones] = True
    return float(strike.share[tones].sum() / (strike.share[rivals].sum() + 1e-9))


def _is_crowded(hz: Values) -> bool:
    """Whether several of the tones lie as close as a voice's overtones do."""
    return bool(np.count_nonzero(np.diff(np.sort(hz)) < OVERTONE_GAP_HZ) >= 2)


def _is_harmonic(hz: Values) -> bool:
    """Whether the tones are overtones of one note, as a voice's or a string's are and a dome's are not."""
    multiples = np.arange(1, 4 if len(hz) > 2 else 2)[:, None] * hz / hz.min()
    return bool((np.abs(np.rint(multiples) / multiples - 1) < IN_TUNE).all(axis=1).any())


def _near(these_hz: Values, those_hz: Values, within: float = TUNING) -> NDArray[np.bool_]:
    return np.abs(these_hz[:, None] / those_hz - 1) < within
