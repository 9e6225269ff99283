"""What an answer leaves on record in either family of bell games, and how that is taken back."""

from dataclasses import replace

from voiceref.game import events as e
from voiceref.game.evidence import was_only_overheard
from voiceref.game.proposal import Novelty, Proposal
from voiceref.game.records import Named, Penalty, Ruling, Turn
from voiceref.game.state import Outcome, S, State, ignored


def begin(state: S, proposal: Proposal) -> tuple[S, Turn]:
    seconds = state.ring.after if state.ring else None
    state = replace(end_ring(state, answered=True), turns=state.turns + 1, doubt=None)
    return state, Turn(state.turns, proposal, state.deal, state.phase, state.speaker, seconds)


def end_ring(state: S, answered: bool) -> S:
    """Any ring resets the idle counts, and closes the answer before it."""
    deal = replace(state.deal, idle=False, touched=True, unanswered=not answered, unrung=None)
    turn = replace(state.turn, rung_over=True) if state.turn else None
    return replace(state, ring=None, deal=deal, untouched=0, turn=turn)


def list_object(state: S, turn: Turn) -> S:
    said = turn.proposal
    if said.object is None or was_only_overheard(said.object, state.named):
        return state
    seconds = None if turn.rejected else turn.seconds
    entry = Named(
        said.object,
        state.round,
        turn.number,
        said.player,
        seconds,
        said.confidence,
        said.alternatives,
        said.said,
        said.evidence,
        said.wording,
    )
    return replace(state, named=(*state.named, entry))


def penalise_repeat(state: S, turn: Turn) -> S:
    penalty = Penalty(turn.proposal.player, state.variant.repeat_costs, "repeat", turn.number)
    return replace(state, penalties=(*state.penalties, penalty))


def erase(state: S, turn: Turn) -> S:
    return replace(
        state,
        named=tuple(entry for entry in state.named if entry.turn != turn.number),
        penalties=tuple(penalty for penalty in state.penalties if penalty.turn != turn.number),
        doubt=None,
    )


def rule(state: S, proposal: Proposal, repeat: bool, lasting: bool = True) -> tuple[S, Proposal]:
    """The table's word on whether a proposal is a repeat."""
    likeness = proposal.likeness
    if proposal.object and likeness and likeness.rememberable:
        ruling = Ruling(likeness.earlier, proposal.object, repeat, lasting)
        state = replace(state, rulings=(*state.rulings, ruling))
    return state, replace(proposal, novelty=Novelty.REPEAT if repeat else Novelty.NEW)


def withdrawn(before: State, state: State) -> tuple[e.Event, ...]:
    """The penalties that a correction lifted."""
    lifted = set(before.penalties) - set(state.penalties)
    return tuple(e.PenaltyWithdrawn(penalty.player) for penalty in lifted)


def ask_again(state: State) -> Outcome:
    """Ask once for words that could not be made out. The ring stays open."""
    if not state.ring or state.ring.garbled or state.ring.early or state.doubt:
        return ignored(state)
    asked = e.SayItAgain(state.ring.player)
    return replace(state, ring=replace(state.ring, garbled=True)), (asked,)
