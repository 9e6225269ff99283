"""A short recorded game of Objecto, and the cards that it was played with."""

import logging
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from voiceref.asr.ear import Ear
from voiceref.asr.heard import Noticed, Ring, Speech
from voiceref.asr.recognizer import Recognizer
from voiceref.audio.recording import Recording
from voiceref.audio.sound import RATE
from voiceref.dialogue.referee import Referee
from voiceref.dialogue.speaker import AppSpeaker
from voiceref.evening.evening import Evening
from voiceref.evening.play import Play
from voiceref.game import rules
from voiceref.game.moves import Draw
from voiceref.game.setup import Setup
from voiceref.game.state import State
from voiceref.game.undo import Game
from voiceref.judging.judge import Judge
from voiceref.languages import ENGLISH
from voiceref.problem import Message
from voiceref.storage.journal import Journal
from voiceref.table.table import Table
from voiceref.tts.voice import Voice

RECORDING = Path(__file__).with_name("game.ogg")
SETUP = Setup(("Anna", "Peter", "Sophie"), rounds=1, cards_to_win=3)
RING_S = 0.5
MARGIN_S = 0.15

log = logging.getLogger(__name__)


class _StackedDeck(AppSpeaker):
    """The recorded answers were given to these pairs, in this order."""

    def cards(self, state: State) -> Draw:
        pairs = RECORDING.with_name("cards.txt").read_text(encoding="utf-8").splitlines()
        return Draw(tuple(pairs[(state.deal.number - 1) % len(pairs)].split("\t")))


class _Overheard(Ear):
    """Plays each ring and utterance aloud before the table gets it, so that the demo can be followed."""

    def __init__(self, recognizer: Recognizer, voice: Voice | None) -> None:
        super().__init__(Recording(RECORDING), recognizer)
        self._voice = voice

    def __iter__(self) -> Iterator[Noticed]:
        blocks = Recording(RECORDING).blocks()
        sound = np.concatenate([block for block in blocks if isinstance(block, np.ndarray)])
        for noticed in super().__iter__():
            if self._voice and isinstance(noticed, Ring | Speech):
                end = noticed.end + MARGIN_S if isinstance(noticed, Speech) else noticed.t + RING_S
                while self._voice.busy:
                    time.sleep(0.02)
                self._voice.play(sound[round(max(0, noticed.t - MARGIN_S) * RATE) : round(end * RATE)])
            yield noticed

    def close(self) -> None:
        """The recording's bell must not replace the host's own."""


def open_demo(evening: Evening) -> Table:
    """Make the recorded game the evening's first. It keeps the language that it was recorded in."""
    if (chosen := evening.settings).language != SETUP.language:
        log.warning("%s", Message("demo_in_english", code=chosen.language))
    settings = replace(chosen, language=SETUP.language, voices={SETUP.language: chosen.voice})
    voice = evening.inbox.wait_for(evening.equipment.load_voice(settings, strict=True))
    recognizer = evening.inbox.wait_for(evening.equipment.load_model(settings))
    table = Table(
        Journal(None, Game(rules.start(SETUP)[0]), ()), Referee(_StackedDeck(Judge(ENGLISH))), voice
    )
    evening.seat(Play(table, evening.inbox), _Overheard(recognizer, voice), settings)
    return table
