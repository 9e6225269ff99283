"""Words shouted over the referee's voice: our echo filter beside Speex's and WebRTC's.

    .venv/bin/python -m pip install pyaec pywebrtc-audio
    .venv/bin/python benchmarks/echo.py CLIPS [--words 20]

CLIPS is laid out as for scripts/fit_hearing.py. It needs espeak-ng. The speaker and the room are simulated.
Each filter is put behind the app's own delay finder and gate; WebRTC's, which has both, is also tried alone.
"""

import argparse
import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np
import soxr
from pyaec import Aec
from pywebrtc_audio import AudioProcessor

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "scripts"))

from fit_hearing import is_thing
from hearing_scenes import HISS_DB, SPEECH_DB, at_level, read_clips, synthesised, trimmed

from voiceref.asr.engines.choosing import open_recognizer
from voiceref.asr.heard import Expectation
from voiceref.asr.transcriber import Transcriber
from voiceref.audio.echo import canceller
from voiceref.audio.echo.gate import FRAME, Gate
from voiceref.audio.sound import RATE, frames, resample
from voiceref.audio.speech.segments import SPEECH_RATE, Segmenter
from voiceref.languages import ENGLISH

LINES = ("Kept in a garden shed, and hard to carry up a ladder.", "Found at the seaside, and smells bad.")
TURN_S, UNANSWERED = 5, 2  # The first lines are read to a silent table.
ECHO_DB = SPEECH_DB + 4
SPEEX_SCALE = 10_000  # Any more overflows its sums.
# Seconds of delay, how hard the speaker is driven, and how much faster its clock runs.
SPEAKERS = {"a laptop's": (0.06, 1, 0), "distorting": (0.06, 5, 0), "late and drifting": (0.4, 1, 30e-6)}


class Speex:
    """`whole` is the frame with its echo, through the same high-pass filter as the rest."""

    whole, unsure = None, 0

    def __init__(self):
        self._idle, self._speex = (
            Aec(FRAME, length, SPEECH_RATE, enable_preprocess=False) for length in (FRAME, 13 * FRAME)
        )

    def subtract(self, heard, voice):
        near, far = ((each.clip(-1, 1) * SPEEX_SCALE).astype(np.int16).tolist() for each in (heard, voice))
        both = self._idle.cancel_echo(near, [0] * FRAME), self._speex.cancel_echo(near, far)
        type(self).whole, rest = np.array(both, np.float32) / SPEEX_SCALE
        return rest

    def unsettle(self):
        """It notices a change by itself."""


class WebRtc(Speex):
    def __init__(self):
        self._idle, self._webrtc = (AudioProcessor(SPEECH_RATE, echo_cancellation=True) for _ in range(2))

    def subtract(self, heard, voice):
        heard, voice = heard.copy(), voice.copy()
        type(self).whole = self._idle.process(heard, np.zeros_like(voice))
        return self._webrtc.process(heard, voice)


def ours(heard, played):
    return list(canceller.Canceller().feed(*(resample(each, SPEECH_RATE, RATE) for each in (heard, played))))


def gated(other):
    class ItsGate(Gate):
        def is_deaf(self, whole, rest, *more):
            return super().is_deaf(whole if whole is rest else other.whole, rest, *more)

    def cancel(heard, played):
        with patch.multiple(canceller, EchoPath=other, Gate=ItsGate):
            return ours(heard, played)

    return cancel


def webrtc_alone(heard, played):
    rest = AudioProcessor(SPEECH_RATE, echo_cancellation=True).process(heard, played)
    return [(frame, False) for frame in frames(rest, FRAME, FRAME)]


def scene(words, room, speaker, rng):
    """What the microphone hears, what was played, and when each word begins."""
    delay_s, drive, drift = speaker
    played, near = np.zeros((2, (UNANSWERED + len(words) + 1) * TURN_S * SPEECH_RATE), np.float32)
    for turn in range(UNANSWERED + len(words)):
        line = at_level(synthesised(LINES[turn % 2], "en", np.random.default_rng(0)), -20)
        played[(turn * TURN_S + 1) * SPEECH_RATE :][: len(line)] = line
    starts = (UNANSWERED + np.arange(len(words))) * TURN_S + 1 + delay_s + rng.uniform(0.3, 1.3, len(words))
    for t, clip in zip(starts, words, strict=True):
        word = at_level(trimmed(clip.sound()), SPEECH_DB + rng.uniform(-3, 3))
        near[round(t * SPEECH_RATE) :][: len(word)] = word
    echo = np.tanh(played * drive)
    echo *= 10 ** ((ECHO_DB + 20) / 20) * played.std() / echo.std()
    echo = soxr.resample(echo, SPEECH_RATE * (1 + drift), SPEECH_RATE)
    echo = np.pad(echo, (round(delay_s * SPEECH_RATE), 0))[: len(near)]
    tail = room[np.abs(room).argmax() :]
    tail = np.r_[1, np.zeros(39), tail[40:] / np.linalg.norm(tail[40:]) / 2]
    size = 1 << (len(near) + len(tail)).bit_length()
    heard = np.fft.irfft(np.fft.rfft(near + echo, size) * np.fft.rfft(tail, size))[: len(near)]
    return (heard + at_level(rng.standard_normal(len(near)), HISS_DB)).astype(np.float32), played, starts


def outcome(cancelled, words, starts, transcriber):
    """How many words were heard right, and how often words were heard where nobody spoke."""
    segmenter, expectation, right, own = Segmenter(), Expectation(), set(), 0
    for utterance in (each for frame in cancelled for each in segmenter.feed(*frame) if each.settled):
        if not (heard := transcriber.transcribe(utterance.samples, expectation)):
            continue
        turns = np.flatnonzero((starts < utterance.end) & (utterance.t < starts + 1))
        thing = heard[0].proposed(expectation.parser).object
        right |= {turn for turn in turns if is_thing(thing, words[turn].label, ENGLISH)}
        own += not len(turns)
    return len(right), own


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("clips", type=Path)
    parser.add_argument("--words", type=int, default=20, help="over each speaker")
    arguments = parser.parse_args()
    clips, rng = read_clips(arguments.clips), np.random.default_rng(0)
    rooms, things = ([clip for clip in clips if clip.kind == kind] for kind in ("room", "object"))
    transcriber = Transcriber(open_recognizer("auto", None, lambda *_: None, ENGLISH))
    filters = {"ours": ours, "Speex": gated(Speex), "WebRTC": gated(WebRtc), "WebRTC alone": webrtc_alone}
    for title, speaker in SPEAKERS.items():
        words = rng.choice(things, arguments.words, replace=False)
        heard, played, starts = scene(words, rng.choice(rooms).sound(), speaker, rng)
        for name, cancel in filters.items():
            right, own = outcome(cancel(heard, played), words, starts, transcriber)
            print(f"{title} speaker, {name}: {right} of {len(words)} right; heard itself {own}", flush=True)


if __name__ == "__main__":
    main()
