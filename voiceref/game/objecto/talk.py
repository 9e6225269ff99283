"""What the table's words mean in Objecto, and what the app offers as speaker."""

from dataclasses import replace

from voiceref.game import moves as m
from voiceref.game import turns
from voiceref.game.family import Decks, Said
from voiceref.game.objecto.rules import awaits_late_answer
from voiceref.game.proposal import Novelty
from voiceref.game.state import Question, State

FAMILIAR = 5  # An example is one of this many best-known answers.


def understand(state: State, said: Said) -> m.Move | None:
    if not (state.ring or state.question is Question.WHOSE):
        return None
    proposal = said.proposal(state.named)
    if proposal is None:
        return m.Claim(said.player) if said.player else None
    if proposal.novelty is not Novelty.NEW:
        return None if said.is_worded_as("citing") else m.Answer(proposal)
    # A voice is enough to win a card, but never to lose one.
    if not said.player and state.ring and not state.ring.player:
        proposal = replace(proposal, player=said.voice)
    return m.Answer(proposal)


def written(state: State, said: Said, player: str | None) -> m.Move | None:
    proposal = said.proposal(state.named)
    return m.Answer(replace(proposal, player=player or proposal.player), late=True) if proposal else None


def corrected(state: State, said: Said, player: str | None) -> m.Move | None:
    """A correction of the last answer or, after a ring whose answer was missed, that answer."""
    move, last = turns.correction(state, state.turn, said, player), state.turn
    if (state.ring and not state.ring.retry) or awaits_late_answer(state):
        was_misheard = last is not None and said.likeness(last.proposal.object) >= turns.MISHEARD
        if not (move and was_misheard and move.proposal.novelty is Novelty.NEW):
            return written(state, said, player)
    return move


def draw(state: State, decks: Decks) -> m.Draw:
    return decks.cards(state)


def example(state: State, decks: Decks) -> str | None:
    return decks.any_object(state, state.deal.cards, FAMILIAR) if state.deal.cards else None
