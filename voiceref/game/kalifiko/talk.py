"""What the table's words mean in Kalifiko, and what the app offers as speaker."""

from dataclasses import replace

from voiceref.game import moves as m
from voiceref.game import turns
from voiceref.game.family import Decks, Said
from voiceref.game.kalifiko.objects import corrects_guess, takes_objects
from voiceref.game.kalifiko.state import RoundState


def understand(state: RoundState, said: Said) -> m.Move | None:
    if state.ring and not said.framed:
        card, player = said.qualifier()
        return m.Qualify(card, player) if card else m.Claim(player) if player else None
    if not takes_objects(state):
        return None
    proposal = (said.framed or said).proposal(state.named)
    if proposal is None or (proposal.object == state.deal.object and said.is_worded_as("restating")):
        return m.Murmur()
    return m.Answer(proposal) if said.framed else m.Guess(proposal)


def written(state: RoundState, said: Said, player: str | None) -> m.Move | None:
    if state.ring:
        return m.Qualify(said.card or said.text, player) if said.text else None
    proposal = said.proposal(state.named)
    return m.Answer(replace(proposal, player=player or proposal.player), late=True) if proposal else None


def corrected(state: RoundState, said: Said, player: str | None) -> m.Move | None:
    """A correction of the qualifier or of the object, whichever it is nearer to."""
    if state.qualifier and (said.card or not state.turn or not said.names_a_thing):
        return m.ShowCard(said.card or said.text)
    if state.qualifier and state.turn:
        to_beat = max(turns.MISHEARD, said.likeness(state.turn.proposal.object))
        if said.likeness(state.qualifier.text, by_object=False) >= to_beat:
            return m.ShowCard(said.text)
    return turns.correction(state, None if corrects_guess(state) else state.turn, said, player)


def draw(state: RoundState, decks: Decks) -> m.Draw:
    """An object; in Plus and Minus, after turning over a card if none governs yet."""
    if not state.variant.governed or state.governing:
        return m.Draw(object=example(state, decks))
    turned = decks.cards(state)
    return replace(turned, object=decks.any_object(state, turned.cards) or decks.any_object(state, ()))


def example(state: RoundState, decks: Decks) -> str | None:
    return decks.any_object(state, state.shown.cards)
