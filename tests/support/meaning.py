"""The move that some speech makes, whether it is play or a command."""

from voiceref.dialogue.commands import Command, Situation, move_for
from voiceref.dialogue.conversation import Conversation


def move_meant(referee, readings, state, voice=None):
    meant = Conversation(referee).understand(readings, state, voice)
    return move_for(meant, Situation(state, referee)) if isinstance(meant, Command) else meant
