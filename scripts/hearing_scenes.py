"""Mix labelled clips into turns at a noisy table, and cut them into utterances as the ear would."""

import csv
import io
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import soundfile

from voiceref.audio.sound import Samples, frames, resample
from voiceref.audio.speech.segments import SPEECH_RATE, Segmenter, Utterance
from voiceref.audio.speech.tones import without_tones

SPEECH_DB, HISS_DB = -26, -66
RING_S, TURN_S = 2.5, 12
BLOCK = SPEECH_RATE // 10


@dataclass(frozen=True)
class Clip:
    kind: str  # object, name, voice (any talk), bell, room (an impulse response) or noise
    label: str
    source: str  # Clips of one source may share a speaker.
    path: Path

    def sound(self) -> Samples:
        samples, rate = soundfile.read(self.path, dtype="float32")
        return resample(samples, rate, SPEECH_RATE)


def read_clips(folder: Path) -> list[Clip]:
    with (folder / "manifest.tsv").open(encoding="utf-8") as manifest:
        rows = list(csv.DictReader(manifest, delimiter="\t"))
    return [Clip(row["kind"], row["label"], row["source"], folder / row["file"]) for row in rows]


def synthesised(text: str, code: str, rng: np.random.Generator) -> Samples:
    voice = f"{code}+{rng.choice(['m1', 'm3', 'm7', 'f2', 'f4'])}"
    command = ["espeak-ng", "-v", voice, "-s", str(rng.integers(130, 175)), "--stdout", text]
    samples, rate = soundfile.read(io.BytesIO(subprocess.check_output(command)), dtype="float32")
    return resample(samples, rate, SPEECH_RATE)


class Tables:
    """Each turn is in another room, with another bell and crowd."""

    def __init__(self, clips: Sequence[Clip], rng: np.random.Generator) -> None:
        self._rng = rng
        self._rooms = [clip.sound() for clip in clips if clip.kind == "room"]
        self._bells = [clip.sound() for clip in clips if clip.kind == "bell"]
        self._crowds = [clip.sound() for clip in clips if clip.label == "babble"]
        self._noises = [clip for clip in clips if clip.kind == "noise" and clip.label != "babble"]

    def turn(self, parts: Sequence[Samples], crowd_db: float) -> Iterator[tuple[Utterance, list[int]]]:
        """A ring, then the parts one after another. Each utterance comes with the parts that it holds."""
        rng, length = self._rng, TURN_S * SPEECH_RATE
        near, spans, t = np.zeros(length), [], RING_S + rng.uniform(0.2, 0.9)
        bell = self._any(self._bells)
        bell = bell[np.argmax(np.abs(bell) > np.abs(bell).max() / 4) :]
        _add(near, RING_S, bell / np.abs(bell).max() * _gain(rng.uniform(-22, -6)))
        for part in parts:
            another_voice = resample(trimmed(part), SPEECH_RATE * rng.uniform(0.92, 1.08), SPEECH_RATE)
            end = _add(near, t, at_level(another_voice, SPEECH_DB + rng.uniform(-3, 3)))
            spans.append((t, end))
            t = end + rng.uniform(0.05, 0.25)
        crowd = np.resize(np.roll(self._any(self._crowds), rng.integers(length)), length)
        noise = at_level(crowd, SPEECH_DB + crowd_db) + at_level(rng.standard_normal(length), HISS_DB)
        heard = (self._in_a_room(near) + noise)[: round((t + (0.8 if parts else 4)) * SPEECH_RATE)]
        for utterance in _cut(heard.astype(np.float32)):
            shares = [(min(end, utterance.end) - max(t, utterance.t)) / (end - t) for t, end in spans]
            yield utterance, [i for i, share in enumerate(shares) if share > 0.25]

    def noise(self) -> Samples:
        """A cough, a laugh or some clatter."""
        return self._noises[self._rng.integers(len(self._noises))].sound()[: 2 * SPEECH_RATE]

    def _any(self, sounds: Sequence[Samples]) -> Samples:
        return sounds[self._rng.integers(len(sounds))]

    def _in_a_room(self, sound: Samples) -> Samples:
        room = self._any(self._rooms)
        echo = room[np.abs(room).argmax() + SPEECH_RATE // 400 :]
        echo = np.pad(echo / np.linalg.norm(echo), (SPEECH_RATE // 400, 0)) * _gain(
            self._rng.uniform(-12, -3)
        )
        size = 1 << (len(sound) + len(echo)).bit_length()
        return sound + np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(echo, size))[: len(sound)]


def _cut(sound: Samples) -> Iterator[Utterance]:
    """The utterances after the ring, without the bell."""
    segmenter, found = Segmenter(), []
    for i, block in enumerate(frames(sound, BLOCK, BLOCK)):
        found += segmenter.feed(block)
        if i == round(RING_S * SPEECH_RATE / BLOCK):
            segmenter.ring(RING_S, TURN_S)
            found = []
    for each in filter(None, [*found, segmenter.finish()]):
        if each.settled:
            yield replace(each, samples=without_tones(each.samples))


def trimmed(sound: Samples) -> Samples:
    power = np.convolve(sound**2, np.ones(SPEECH_RATE // 50), "same")
    loud = np.flatnonzero(power > power.max() * _gain(-35) ** 2)
    return sound[loud[0] : loud[-1]]


def _add(mix: Samples, t: float, sound: Samples) -> float:
    span = mix[round(t * SPEECH_RATE) :][: len(sound)]
    span += sound[: len(span)]
    return t + len(sound) / SPEECH_RATE


def at_level(sound: Samples, db: float) -> Samples:
    return sound * _gain(db) / sound.std()


def _gain(db: float) -> float:
    return float(10 ** (db / 20))
