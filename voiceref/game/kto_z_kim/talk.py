"""The arguments are the game, so in Kto z Kim? only commands mean anything."""

from voiceref.game import moves as m
from voiceref.game.family import Decks, Said
from voiceref.game.kto_z_kim.state import Discard
from voiceref.game.proposal import Proposal
from voiceref.game.state import State


def understand(state: State, said: Said, player: str | None = None) -> None:
    return None


written = early_answer = understand
is_out = Discard


def rings(state: State, said: Said) -> bool:
    return False


def was_first(state: State, player: str, own: Said | None) -> m.Move:
    return m.Claim(player)


def corrected(state: State, said: Said, player: str | None) -> m.Move:
    return m.Correct(Proposal(None))  # which the rules refuse, with a word


def draw(state: State, decks: Decks) -> m.Draw:
    return decks.cards(state)


def example(state: State, decks: Decks) -> None:
    return None
