"""Which move does what in Objecto, and its clocks."""

from dataclasses import replace

from voiceref.game import deals, rounds, seats, turns
from voiceref.game import events as e
from voiceref.game import moves as m
from voiceref.game.objecto import answers, in_turn, overruling, stumped
from voiceref.game.objecto.state import RoundState
from voiceref.game.proposal import Evidence, Proposal
from voiceref.game.records import Phase, Question, Ringing
from voiceref.game.state import Outcome, State, ignored, refused

QUIET_S = 2  # after a ring, which makes an object said just before it the answer; and the other way round


class Objecto(RoundState):
    def first_deal(self) -> Outcome:
        return deals.next_deal(self, self.speaker if self.results else None)

    def apply(self, move: m.Move) -> Outcome:
        outcome = in_turn.apply(self, move, self.up) if self.up else None
        return in_turn.announced(self, outcome or self._apply(move))

    def _apply(self, move: m.Move) -> Outcome:
        turn = self.turn
        match move:
            case m.Draw() if self.phase is Phase.DRAWING:
                sitting = [e.SitsOut(self.deal.sits_out)] if self.deal.sits_out else []
                return deals.read(self, move, *sitting)
            case m.ReadOut(cards) if self.awaits_reading:
                return replace(self, deal=replace(self.deal, cards=cards)), ()
            case m.Ring() if self.deal.order:
                return ignored(self)
            case m.Unrung(player) if _may_be_told_to_ring(self, player):
                return replace(self, deal=replace(self.deal, unrung=player)), ()
            case m.Claim(player) | m.Answer(Proposal(player=str(player))) if _is_out_of_time(self, player):
                return _time_out(self)
            case m.Ring() if move.by and (self.ring or self.phase is Phase.OPEN):
                return _buzz(self, move, move.by)
            case m.Ring() if self.ring and self.ring.buzzed:
                return ignored(self)
            case m.Ring(seconds, early) if self.phase is Phase.OPEN and self.doubt is not Question.REPEAT:
                return replace(self, ring=Ringing(seconds, early=early), doubt=None), ()
            case m.Murmur() if self.ring and self.ring.early:
                return replace(self, ring=replace(self.ring, early=None)), ()
            case m.Garbled():
                return turns.ask_again(self)
            case m.Claim(player) if turn and self.doubt is Question.WHOSE:
                return answers.judge_again(self, turn, replace(turn.proposal, player=player))
            case m.Claim(player) if self.ring and not self.ring.buzzed:
                return replace(self, ring=replace(self.ring, player=player)), ()
            case m.Answer(proposal) if turn and self.doubt is Question.WHOSE:
                return answers.judge_again(self, turn, proposal) if proposal.player else ignored(self)
            case m.Answer(proposal) if (
                self.ring
                and (self.ring.retry or self.ring.buzzed)
                and proposal.player not in (None, self.ring.player)
            ):
                return ignored(self)  # The others must ring.
            case m.Answer(proposal, late) if self.ring or (late and awaits_late_answer(self)):
                whose = proposal.player or _ringer(self.ring, proposal)
                return answers.judge(*turns.begin(self, replace(proposal, player=whose)))
            case m.Reply(yes) if turn and self.doubt is Question.REPEAT:
                return answers.rule(self, turn, yes, lasting=not move.overheard)
            case m.Timeout():
                return _time_out(self)
        return _command(self, move)

    def legal_moves(self) -> set[type[m.Move]]:
        turn, doubts_repeat = self.fresh_turn, self.doubt is Question.REPEAT
        legal = {
            m.Ring: self.phase is Phase.OPEN and not (doubts_repeat or self.deal.order),
            m.Pass: self.up,
            m.Reply: doubts_repeat,
            m.Challenge: turn and (doubts_repeat or turn.cards > 0),
            m.Rule: turn,
            **dict.fromkeys((m.Correct, m.ThatWas), self.turn),
            **dict.fromkeys((m.GivePoint, m.Skip), not self.is_round_over),
        }
        return {m.SetCount, *filter(legal.get, legal)}

    def deadline(self) -> float | None:
        times = self.setup.times
        if self.ring and self.ring.early:
            return QUIET_S
        to_answer: float = getattr(times, self.answer_time)
        if self.ring:
            # A bell doesn't say who rang it, so extra time then comes as overtime.
            return self.time_for(self.ring.player, to_answer) if self.ring.player else to_answer
        if self.up:
            is_unread = not (self.deal.cards or self.deal.passed or self.deal.proposed)
            return self.time_for(self.up, to_answer) + (times.idle if is_unread else 0)
        if self.phase is Phase.WON or (self.phase is Phase.OPEN and self.deal.order):
            return times.next_card
        if self.phase is Phase.OPEN and self.deal.unrung:
            return QUIET_S
        if self.phase is Phase.OPEN and (self.app_speaks or self.untouched < stumped.UNTOUCHED_PAIRS):
            return times.idle
        return None


def _may_answer(state: State, player: str) -> bool:
    return player in state.players and player != state.deal.sits_out and player not in state.deal.proposed


def _may_be_told_to_ring(state: State, player: str) -> bool:
    deal = state.deal
    is_open = state.phase is Phase.OPEN and not (state.ring or state.doubt or deal.order)
    return is_open and _may_answer(state, player) and not (deal.unrung or deal.prompted)


def _is_out_of_time(state: State, player: str) -> bool:
    return bool(state.ring and state.ring.overtime) and player not in state.setup.extra_time


def _goes_to_overtime(state: State, ring: Ringing) -> bool:
    """Whether the ring may have been that of a player with extra time."""
    return not (ring.player or ring.overtime) and any(_may_answer(state, p) for p in state.setup.extra_time)


def _ringer(ring: Ringing | None, proposal: Proposal) -> str | None:
    """A name that was called out after the ring does not claim whatever talk follows it."""
    if ring and (ring.buzzed or ring.retry or proposal.evidence is not Evidence.OVERHEARD):
        return ring.player
    return None


def _buzz(state: State, move: m.Ring, player: str) -> Outcome:
    """A ring that says whose it is. One who may not answer leaves the pair open to the others."""
    if state.ring or state.doubt is Question.REPEAT:
        return ignored(state)
    if player == state.deal.sits_out or player in state.deal.proposed:
        why = e.SpeakerAnswered if player == state.deal.sits_out else e.SecondProposal
        return state, (why(player),)
    return replace(state, ring=Ringing(move.after, player, buzzed=True), doubt=None), ()


def _command(state: State, move: m.Move) -> Outcome:
    match move:
        case m.Challenge():
            return overruling.challenge(state, move)
        case m.CloseVote() if state.turn:
            return overruling.close_vote(replace(state, vote=None), state.turn, move.stands)
        case m.Correct() | m.ThatWas() | m.Rule():
            return overruling.correct(state, move)
        case m.SetCount(player, count):
            return overruling.set_cards(state, player, count)
        case m.GivePoint() | m.Skip() if state.is_round_over:
            return refused(state, e.Refusal.ROUND_IS_OVER)
        case m.GivePoint(player):
            return overruling.give_point(state, player)
        case m.Skip():
            is_won = state.phase is Phase.WON
            return _move_on(state) if is_won else deals.next_deal(deals.return_first_try(state))
        case m.WinRound() | m.ShowCard():
            return refused(state, e.Refusal.NOT_IN_THIS_GAME)
    return seats.apply(state, move)


def awaits_late_answer(state: State) -> bool:
    return state.phase is Phase.OPEN and not state.doubt and state.deal.unanswered


def _move_on(state: State) -> Outcome:
    winner = answers.round_winner(state)
    return rounds.end(state, winner) if winner else deals.next_deal(state, state.speaker)


def _time_out(state: State) -> Outcome:
    turn = state.turn
    if turn and state.doubt is Question.WHOSE:
        return replace(state, doubt=None), (e.Unclaimed(),)
    if turn and state.doubt is Question.REPEAT:
        return answers.let_pass(state, turn)
    if state.ring and state.ring.early:
        return state.apply(m.Answer(state.ring.early))
    if state.ring and state.ring.retry:
        return replace(state, ring=None), state.reading() if state.app_speaks else ()
    if state.ring and _goes_to_overtime(state, state.ring):
        return replace(state, ring=replace(state.ring, overtime=True)), ()
    if state.ring:
        return turns.end_ring(state, answered=False), (e.RingUnanswered(),)
    return _move_on(state) if state.phase is Phase.WON else _idle(state)


def _idle(state: State) -> Outcome:
    deal = state.deal
    if deal.unrung:
        prompted = replace(deal, unrung=None, prompted=deal.prompted | {deal.unrung}, touched=True)
        return replace(state, deal=prompted), (e.RingFirst(deal.unrung),)
    if deal.idle or deal.order:
        return stumped.move_on(state)
    return replace(state, deal=replace(deal, idle=True)), state.reading() if state.app_speaks else ()
