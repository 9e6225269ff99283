"""What the table's words mean in Objecto, and what the app offers as speaker."""

from dataclasses import replace

from voiceref.game import moves as m
from voiceref.game import turns
from voiceref.game.family import Decks, Said
from voiceref.game.objecto.rules import awaits_late_answer
from voiceref.game.proposal import Novelty, Proposal
from voiceref.game.state import Phase, Question, State

FAMILIAR = 5  # An example is one of this many best-known answers.


def understand(state: State, said: Said) -> m.Move | None:
    if not (state.ring or state.question is Question.WHOSE):
        return None
    proposal, rang = said.proposal(state.named), state.ring and state.ring.player
    if (
        state.ring
        and (state.ring.buzzed or not state.setup.bell)
        and rang
        and said.player not in (None, rang)
    ):
        return None  # The first name was the ring.
    if proposal is None and said.is_garbled:
        return m.Garbled()
    if proposal is None:
        return m.Claim(said.player) if said.player else m.Murmur()
    if proposal.novelty is not Novelty.NEW and said.is_worded_as("citing"):
        return m.Murmur()
    return m.Answer(proposal if rang or not state.ring else _credited(proposal, said))


def _credited(proposal: Proposal, said: Said) -> Proposal:
    """A voice is enough to win a card, but never to lose one."""
    return (
        replace(proposal, player=said.voice)
        if proposal.novelty is Novelty.NEW and not said.player
        else proposal
    )


def rings(state: State, said: Said) -> bool:
    proposal = said.proposal(state.named)
    return said.form in ("bare", "offered") and (proposal is not None or said.player is not None)


def early_answer(state: State, said: Said) -> Proposal | None:
    # Where a player reads the cards, the last words before a ring are mostly theirs.
    if (
        state.phase is not Phase.OPEN
        or said.form not in ("bare", "offered")
        or not (state.app_speaks or said.player)
    ):
        return None
    proposal = said.proposal(state.named)
    return _credited(proposal, said) if proposal and (said.player or said.names_a_thing) else None


def was_first(state: State, player: str, own: Said | None) -> m.Move:
    if state.ring and not (state.ring.retry or state.ring.buzzed):
        return m.Claim(player)
    move = own and turns.correction(state, state.turn, own, None)
    return m.Correct(replace(move.proposal, player=player)) if move else m.ThatWas(player)


is_out = m.Leave


def written(state: State, said: Said, player: str | None) -> m.Move | None:
    proposal = said.proposal(state.named) if said.text or not player else Proposal(None)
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
