"""Vosk, with any of its models."""

import json
import math
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path

import numpy as np
import vosk

from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.audio.sound import Samples
from voiceref.audio.speech.segments import SPEECH_RATE
from voiceref.problem import Problem

ALTERNATIVES = 5
UNKNOWN = ("[unk]", "<unk>", "<UNK>")
TRUST = 0.8  # A small model prunes so hard that a lone wrong word looks certain.


class Vosk:
    """It is given no grammar, since one forces every cough into a match at full confidence."""

    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-1)
        try:
            self._recognizer = vosk.KaldiRecognizer(_model(folder), SPEECH_RATE)
        except Exception as error:  # Vosk raises the bare class.
            raise Problem("vosk_model_unusable", folder=folder) from error
        self._recognizer.SetMaxAlternatives(ALTERNATIVES)

    def transcribe(self, samples: Samples, expectation: Expectation) -> tuple[Hypothesis, ...]:
        # In one piece, so that Vosk has no chance to end the utterance at a pause of its own choosing.
        padded = np.pad(samples.clip(-1, 1), SPEECH_RATE // 5)
        self._recognizer.AcceptWaveform((padded * 32767).astype(np.int16).tobytes())
        alternatives = json.loads(self._recognizer.FinalResult()).get("alternatives", [])
        texts = (" ".join(w for w in found["text"].split() if w not in UNKNOWN) for found in alternatives)
        chances = _chances([found["confidence"] for found in alternatives])
        return tuple(Hypothesis(text, chance) for text, chance in zip(texts, chances, strict=True) if text)


def _model(folder: Path) -> vosk.Model:
    if str(folder).isascii():
        return vosk.Model(str(folder))
    with chdir(folder):  # On Windows, Vosk can't open a path with other letters in it.
        return vosk.Model(".")


def _chances(scores: Sequence[float]) -> list[float]:
    """What Vosk calls an alternative's confidence is the log-likelihood of its path."""
    weights = [math.exp(score - max(scores)) for score in scores]
    return [TRUST * weight / sum(weights) for weight in weights]
