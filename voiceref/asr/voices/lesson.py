"""Learning a player's voice before the game, at the microphone or from a recording."""

from itertools import islice

import numpy as np

from voiceref.asr.voices import LEARNT, Voices
from voiceref.asr.voices.voiceprint import features
from voiceref.audio.bell.lesson import sound_from
from voiceref.audio.sound import RATE, Source, resample, silence
from voiceref.audio.speech.segments import SPEECH_RATE
from voiceref.audio.speech.voicing import Voicing
from voiceref.problem import Problem

LISTENING_S = 10
MOST_BLOCKS = 1_200  # two minutes of a recording
PIECE = 2 * SPEECH_RATE


def learn_voice(voices: Voices, name: str, source: Source) -> None:
    """Teach `voices` the speech that the source gives, and nothing else that it gives."""
    sound = np.concatenate([silence(0), *islice(sound_from(source, LISTENING_S), MOST_BLOCKS)])
    sound = resample(sound, RATE, SPEECH_RATE)
    voicing = Voicing()
    pieces = np.array_split(sound, max(1, len(sound) // PIECE))
    speech = np.concatenate([silence(0), *(p for p in pieces if len(p) and voicing.is_speech(p))])
    if len(features(speech)) < LEARNT:
        raise Problem("too_little_speech", name=name)
    voices.teach(name, speech)
