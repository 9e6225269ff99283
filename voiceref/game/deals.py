"""Putting the next pair, object or challenge on the table."""

from dataclasses import replace

from voiceref.game.events import Event, Happened
from voiceref.game.moves import Draw
from voiceref.game.state import Deal, Outcome, Phase, State
from voiceref.game.variants import Family


def next_deal(state: State, winner: str | None = None) -> Outcome:
    """`winner` took the deal before. Whoever reads, or in print would read, may not answer."""
    state = replace(state, ring=None, doubt=None, guess=None)
    if state.family is Family.KALIFIKO:  # The old object stays until a new one is named.
        state = replace(state, phase=Phase.DRAWING if state.app_speaks else Phase.NAMING)
    else:
        sits_out = state.speaker if not state.app_speaks else winner if state.setup.winner_sits_out else None
        deal = Deal(state.deal.number + 1, sits_out=sits_out)
        state = replace(state, deal=deal, phase=Phase.DRAWING if state.app_speaks else Phase.OPEN)
    return state, reading(state)


def take_from_deck(state: State, draw: Draw) -> State:
    seen = frozenset() if draw.reshuffled else state.seen.get(draw.deck, frozenset())
    return replace(state, seen={**state.seen, draw.deck: seen.union(draw.cards)})


def read(state: State, draw: Draw) -> Outcome:
    deal = replace(state.deal, cards=draw.cards, picture=draw.picture)
    state = replace(take_from_deck(state, draw), deal=deal, phase=Phase.OPEN)
    shuffle = (Event(Happened.RESHUFFLED),) if draw.reshuffled else ()
    sitting = state.family is Family.OBJECTO and deal.sits_out
    return state, shuffle + ((Event(Happened.SITS_OUT, deal.sits_out),) if sitting else ()) + reading(state)


def reading(state: State) -> tuple[Event, ...]:
    """What tells the table of the deal as it stands."""
    match state.family, state.phase:
        case Family.OBJECTO, Phase.OPEN if state.app_speaks:
            return (Event(Happened.CARDS_READ),)
        case Family.OBJECTO, Phase.OPEN:
            return (Event(Happened.SPEAKER_READS, state.deal.sits_out or state.speaker),)
        case Family.KALIFIKO, Phase.OPEN if state.deal.object:
            return (Event(Happened.OBJECT_READ, text=state.deal.object),)
        case Family.KALIFIKO, Phase.OPEN | Phase.NAMING:
            return (Event(Happened.NAME_AN_OBJECT, state.speaker),)
        case Family.KALIFIKO, Phase.WON if not state.app_speaks:
            return (Event(Happened.NAME_AN_OBJECT, state.qualifier.player if state.qualifier else None),)
        case Family.KTO_Z_KIM, Phase.OPEN if state.discarded:
            return (Event(Happened.CHOICE_PASSED, state.speaker),)
        case Family.KTO_Z_KIM, Phase.OPEN:
            what = Happened.CHALLENGE_READ if state.app_speaks else Happened.READ_THE_CHALLENGE
            return (Event(what, state.speaker),)
    return ()
