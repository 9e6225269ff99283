"""What one utterance would do, without doing it."""

from voiceref.dialogue.commands import Situation, move_for
from voiceref.dialogue.conversation import Conversation


def move_meant(referee, readings, state, voice=None):
    """The move of play, or that of its only request."""
    meant = Conversation(referee).understand(readings, state, voice)
    if not isinstance(meant, list):
        return meant
    (command,) = meant
    return move_for(command, Situation(state, referee))
