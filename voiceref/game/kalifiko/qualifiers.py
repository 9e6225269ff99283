"""The qualifier that is played on an object, and the vote on it."""

from dataclasses import replace

from voiceref.game import events as e
from voiceref.game import turns
from voiceref.game.kalifiko.state import Played, Qualifier, RoundState
from voiceref.game.records import Penalty, Phase
from voiceref.game.state import Outcome


def accept(state: RoundState) -> RoundState:
    """The next object accepts the last qualifier, whose player speaks, and closes challenges."""
    won = state.qualifier if state.qualifier and not state.qualifier.rejected else None
    return replace(
        state, accepted=state.governing, qualifier=None, speaker=won.player if won else state.speaker
    )


def next_object(state: RoundState) -> Played:
    """Wait for the next object. The old one stays on the table until then."""
    phase = Phase.DRAWING if state.app_speaks else Phase.NAMING
    state = replace(state, ring=None, doubt=None, guess=None, phase=phase)
    return state, state.reading()


def qualify(state: RoundState, text: str, player: str | None) -> Played:
    state = turns.end_ring(accept(state), answered=True)
    qualifier = Qualifier(state.turns + 1, text, player)
    state = replace(state, qualifier=qualifier, turns=qualifier.number, phase=Phase.WON, doubt=None)
    return state, (e.QualifierHeard(player, text),)


def close_vote(state: RoundState, qualifier: Qualifier, challenger: str | None, stands: bool) -> Outcome:
    cost = state.variant.vote_costs
    if stands:
        penalty = Penalty(challenger, cost, "failed_challenge", qualifier.number)
    else:
        penalty = Penalty(qualifier.player, cost, "lost_vote", qualifier.number)
        state = replace(state, phase=Phase.OPEN)
    qualifier = replace(qualifier, voted_on=True, rejected=not stands)
    state = replace(state, vote=None, qualifier=qualifier, penalties=(*state.penalties, penalty))
    state = replace(state, attention=state.attention.after_play())
    again = state.reading() if not stands and state.deal.object else ()
    verdict = e.ChallengeFailed if stands else e.VoteLost
    return state, (verdict(penalty.player, cost), *again)


def show_card(state: RoundState, text: str) -> Outcome:
    if text != state.governing:
        state = replace(state, attention=state.attention.after_play())
    if state.qualifier and not state.qualifier.rejected:
        state = replace(state, qualifier=replace(state.qualifier, text=text))
    else:
        state = replace(state, accepted=text)
    if state.app_speaks and state.phase is Phase.NAMING and not state.vote:
        state, _ = next_object(state)
    return state, (e.CardShown(text),)


def credit(state: RoundState, qualifier: Qualifier, player: str) -> Outcome:
    penalties = tuple(
        replace(penalty, player=player)
        if (penalty.turn, penalty.reason) == (qualifier.number, "lost_vote")
        else penalty
        for penalty in state.penalties
    )
    state = replace(state, qualifier=replace(qualifier, player=player), penalties=penalties)
    return state, (e.PlayerCorrected(player),)
