"""Putting the next pair or challenge on the table."""

from dataclasses import replace

from voiceref.game import events as e
from voiceref.game.moves import Draw
from voiceref.game.records import Deal, Phase
from voiceref.game.state import Outcome, S, State


def next_deal(state: State, winner: str | None = None) -> Outcome:
    """Clear the table. Whoever reads, or as `winner` of the last deal would in print, may not answer."""
    sits_out = state.speaker if not state.app_speaks else winner if state.setup.winner_sits_out else None
    deal, phase = (
        Deal(state.deal.number + 1, sits_out=sits_out),
        Phase.DRAWING if state.app_speaks else Phase.OPEN,
    )
    state = line_up(replace(state, ring=None, doubt=None, deal=deal, phase=phase))
    return state, state.reading()


def line_up(state: S) -> S:
    """Settle the order in which the players try the deal. One who sits it out stays owed a first try."""
    if not state.takes_turns:
        return replace(state, deal=replace(state.deal, order=())) if state.deal.order else state
    owed = [player for player in state.first_tries if player in state.players]
    if set(owed) <= {state.deal.sits_out}:
        owed += state.players
    first = next(player for player in owed if player != state.deal.sits_out)
    owed.remove(first)
    seat = state.players.index(first)
    order = state.players[seat:] + state.players[:seat]
    deal = replace(state.deal, order=order, passed=frozenset(), unrung=None)
    return replace(state, deal=deal, first_tries=tuple(owed))


def return_first_try(state: S) -> S:
    """For a deal that is put aside: its first player is still owed their try, unless they have had it."""
    first = state.deal.order[:1]
    return replace(state, first_tries=first + state.first_tries) if state.up in first else state


def take_from_deck(state: S, draw: Draw) -> S:
    seen = frozenset() if draw.reshuffled else state.seen.get(draw.deck, frozenset())
    return replace(state, seen={**state.seen, draw.deck: seen.union(draw.cards)})


def read(state: State, draw: Draw, *announced: e.Event) -> Outcome:
    """Open the deal with the drawn cards, which are read after what is `announced`."""
    deal = replace(state.deal, cards=draw.cards, picture=draw.picture)
    state = replace(take_from_deck(state, draw), deal=deal, phase=Phase.OPEN)
    shuffle = (e.Reshuffled(),) if draw.reshuffled else ()
    return state, (*shuffle, *announced, *state.reading())
