"""A referee with no stored rulings."""

from voiceref.dialogue.referee import Referee
from voiceref.dialogue.speaker import AppSpeaker
from voiceref.judging.judge import Judge
from voiceref.languages import ENGLISH


def english_referee():
    return Referee(AppSpeaker(Judge(ENGLISH)))
