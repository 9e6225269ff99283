"""What an answer wins or costs."""

from dataclasses import replace

from voiceref.game import events as e
from voiceref.game import rounds, turns
from voiceref.game.proposal import Novelty, Proposal
from voiceref.game.records import Phase, Question, Ringing, Turn
from voiceref.game.state import Outcome, State, after, ignored


def judge(state: State, turn: Turn) -> Outcome:
    """Refuse the answer, ask about it, or give or take its cards."""
    state, said = replace(state, turn=turn), turn.proposal
    if said.player is None:
        return replace(state, doubt=Question.WHOSE), (e.Asked(),)
    if said.player == turn.deal.sits_out:
        return state, (e.SpeakerAnswered(said.player),)
    if said.player in turn.deal.proposed:
        return state, (e.SecondProposal(said.player),)
    if said.novelty is Novelty.DOUBTFUL:
        return replace(state, doubt=Question.REPEAT), (e.Asked(),)
    if said.novelty is Novelty.REPEAT:
        return _repeat(state, turn, said.player)
    state = turns.list_object(state, turn)
    if turn.rejected:
        lost = e.Rejected(said.player, state.cards_of(said.player))
        return after((lost,), _use_up_proposal(state, turn, said.player))
    return _win_card(state, turn, said.player)


def _win_card(state: State, turn: Turn, player: str) -> Outcome:
    state = replace(_add_cards(state, player, 1), turn=replace(turn, cards=1), speaker=player)
    if turn.deal.number == state.deal.number:
        state = replace(state, phase=Phase.WON, ring=None)
    elif not state.app_speaks or state.setup.winner_sits_out:
        state = replace(state, deal=replace(state.deal, sits_out=player))
    thing, count = turn.proposal.object, state.cards_of(player)
    return state, (e.CardWon(player, count, thing) if thing else e.CardGiven(player, count),)


def _repeat(state: State, turn: Turn, player: str) -> Outcome:
    """A repeat costs two cards, stopping at zero. Where it is free, the player tries again."""
    if not state.repeat_costs or turn.deal.order:
        retry = turn.deal.number == state.deal.number and state.phase is Phase.OPEN and not state.deal.order
        ring = Ringing(None, player, retry=True) if retry else state.ring
        return replace(state, ring=ring), (
            e.TryAnother(player, turn.proposal.object, turn.proposal.likeness),
        )
    lost = min(state.variant.repeat_costs, state.cards_of(player))
    state = replace(
        _add_cards(turns.penalise_repeat(state, turn), player, -lost), turn=replace(turn, cards=-lost)
    )
    return after((e.Repeat(player, lost, turn.proposal),), _use_up_proposal(state, turn, player))


def _use_up_proposal(state: State, turn: Turn, player: str) -> Outcome:
    """One proposal per player per pair."""
    if turn.deal.number != state.deal.number:
        return ignored(state)
    deal = replace(state.deal, proposed=state.deal.proposed | {player})
    anyone_left = any(other != deal.sits_out and other not in deal.proposed for other in state.players)
    return replace(state, deal=deal), () if anyone_left or deal.order else (e.NobodyLeft(),)


def _add_cards(state: State, player: str, count: int) -> State:
    return replace(state, cards={**state.cards, player: max(0, state.cards_of(player) + count)})


def judge_again(state: State, turn: Turn, proposal: Proposal) -> Outcome:
    """Take back all that the answer did, the round that it won included, and judge it afresh."""
    was_over = state.is_round_over
    state, player = turns.erase(rounds.reopen(state), turn), turn.proposal.player
    if player:
        state = _add_cards(state, player, -turn.cards)
    if turn.deal.number == state.deal.number:
        deal = replace(state.deal, proposed=turn.deal.proposed)
        ring = None if state.ring and state.ring.retry else state.ring
        state = replace(state, deal=deal, phase=turn.phase, speaker=turn.speaker, ring=ring)
    elif turn.cards > 0:
        state = replace(state, deal=replace(state.deal, sits_out=None))
    state, events = judge(state, replace(turn, proposal=proposal, cards=0))
    reopened = was_over and not (round_winner(state) or state.doubt)
    return notice_winner(state), events + (e.RoundReopened(),) * reopened


def let_pass(state: State, turn: Turn) -> Outcome:
    """A doubt that nobody confirms is a new object."""
    return judge_again(state, turn, replace(turn.proposal, novelty=Novelty.NEW))


def notice_winner(state: State) -> State:
    return replace(state, phase=Phase.WON, ring=None) if round_winner(state) else state


def round_winner(state: State) -> str | None:
    leader = max(state.players, key=state.cards_of)
    return leader if state.cards_of(leader) >= state.setup.cards_to_win else None


def rule(state: State, turn: Turn, repeat: bool, lasting: bool = True) -> Outcome:
    state, proposal = turns.rule(state, turn.proposal, repeat, lasting)
    return judge_again(state, turn, proposal)
