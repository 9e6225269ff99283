"""The table has the last word: votes, corrections and cards given by hand."""

from dataclasses import replace

from voiceref.game import events as e
from voiceref.game import moves as m
from voiceref.game import rounds, turns
from voiceref.game.objecto import answers
from voiceref.game.proposal import Novelty, Proposal
from voiceref.game.records import Phase, Question, Turn
from voiceref.game.state import Outcome, State, after, refused


def challenge(state: State, move: m.Challenge) -> Outcome:
    """A challenge is taken until the next ring, or for a round's last card until the next round."""
    turn = state.fresh_turn
    if turn and state.doubt is Question.REPEAT:
        judged, events = answers.let_pass(state, turn)
        return after(events, challenge(judged, move))
    if turn and turn.proposal.novelty is Novelty.REPEAT:
        return refused(state, e.Refusal.REPEAT_IS_NO_VOTE)
    if not turn or turn.cards <= 0:
        return refused(state, e.Refusal.NOTHING_TO_CHALLENGE)
    return replace(state, vote=move), (e.VoteOpened(turn.proposal.object),)


def close_vote(state: State, turn: Turn, stands: bool) -> Outcome:
    """A rejected card goes back, and a failed challenge costs nothing. Neither is a penalty."""
    if stands:
        events: tuple[e.Event, ...] = (e.Stands(),)
    else:
        state, events = answers.judge_again(state, replace(turn, rejected=True), turn.proposal)
    return state, events + ((e.Asked(),) if state.question else state.reading())


def correct(state: State, move: m.Correct | m.ThatWas | m.Rule) -> Outcome:
    turn = state.fresh_turn if isinstance(move, m.Rule) else state.turn
    if not turn:
        return refused(state, e.Refusal.NOTHING_TO_CORRECT)
    was = turn.proposal.player
    match move:
        case m.Correct(proposal):
            judged, events = answers.judge_again(
                state, turn, replace(proposal, player=proposal.player or was)
            )
        case m.ThatWas(player):
            judged, events = answers.judge_again(state, turn, replace(turn.proposal, player=player))
            if was and was != player and turn.cards:
                events += (e.CountSet(was, judged.cards_of(was)),)
        case m.Rule(repeat):
            judged, events = answers.rule(state, turn, repeat)
    if isinstance(move, m.Correct) and turn.rejected and judged.cards == state.cards:
        events = tuple(event for event in events if not isinstance(event, e.Rejected))
        return judged, (e.ObjectCorrected(move.proposal.object), *events)
    still_at_stake = judged.turn is not None and judged.turn.cards > 0
    judged = replace(judged, vote=state.vote if still_at_stake else None)
    return judged, (e.Corrected(), *turns.withdrawn(state, judged), *events)


def give_point(state: State, player: str) -> Outcome:
    """The table's word outranks every restriction. An object that nobody had claimed is listed."""
    said = state.in_doubt
    if not said or said.player or said.novelty is Novelty.REPEAT:
        said = Proposal(None)
    state, turn = turns.begin(state, replace(said, player=player, novelty=Novelty.NEW))
    free = replace(turn.deal, sits_out=None, proposed=turn.deal.proposed - {player})
    return answers.judge(state, replace(turn, deal=free))


def set_cards(state: State, player: str, count: int) -> Outcome:
    told = (e.CountSet(player, count),)
    turn, given = state.turn, count - state.cards_of(player)
    if turn and turn.proposal.player == player and turn.cards < 0 < given:
        # Cards that were given back by hand must not come back again if the repeat is overturned.
        state = replace(state, turn=replace(turn, cards=min(0, turn.cards + given)))
    state = replace(state, cards={**state.cards, player: count})
    if state.is_round_over and answers.round_winner(state) == state.results[-1].winner:
        return after(told, rounds.move_on(rounds.count_points(state, player, -count)))
    if state.is_round_over:
        return replace(rounds.reopen(state), phase=Phase.WON), (*told, e.RoundReopened())
    return answers.notice_winner(state), told
