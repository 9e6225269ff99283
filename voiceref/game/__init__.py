"""The rules: pure functions from a state and a move to the next state and what happened."""

from voiceref.game import moves as moves
