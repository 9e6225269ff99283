"""Which move does what in Kalifiko, and its clocks."""

from dataclasses import replace

from voiceref.game import events as e
from voiceref.game import moves as m
from voiceref.game import rounds, seats, turns
from voiceref.game.kalifiko import objects, qualifiers
from voiceref.game.kalifiko.state import CARDS_IN_THE_BOX, CorrectWinner, RoundState
from voiceref.game.records import Phase, Ringing
from voiceref.game.state import Outcome, after, ignored, refused

UNTOUCHED_OBJECTS = 6  # in a row, before the app as speaker pauses


class Kalifiko(RoundState):
    def first_deal(self) -> Outcome:
        turned = (e.TurnACard(),) if self.variant.governed and not self.app_speaks else ()
        return after(turned, qualifiers.next_object(self))

    def apply(self, move: m.Move) -> Outcome:
        if self.is_round_over:
            return _between_rounds(self, move)
        match move:
            case m.Draw() if self.phase is Phase.DRAWING:
                return objects.app_names(self, move)
            case m.Answer(proposal) | m.Guess(proposal) if objects.is_said_over(self, proposal):
                return ignored(self)
            case m.Garbled():
                return turns.ask_again(self)
            case m.Murmur(thing):
                return objects.murmur(self, thing)
            case m.Answer(proposal) if objects.takes_objects(self):
                return objects.name_object(self, proposal)
            case m.Guess(proposal) if objects.takes_objects(self) and not self.ring:
                return objects.hear_guess(self, proposal)
            case m.Ring() if self.ring and (move.by or self.ring.buzzed):
                return ignored(self)
            case m.Ring() if objects.takes_objects(self) or self.phase is Phase.OPEN:
                return objects.ring(self, move.by)
            case m.Claim(player) if self.ring:
                return replace(self, ring=Ringing(player=player)), ()
            case m.Qualify(text, player) if self.ring:
                return objects.hear_card(self, text, player or self.ring.player, is_card=move.is_card)
            case m.Reply(yes) if self.doubt:
                return objects.reply(self, yes, lasting=not move.overheard)
            case m.Timeout():
                return _time_out(self)
        return _command(self, move)

    def legal_moves(self) -> set[type[m.Move]]:
        if self.is_round_over:
            return {m.ThatWas, m.SetCount} if self.setup.tournament else {m.ThatWas}
        guessed = objects.corrects_guess(self)
        legal = {
            m.Ring: objects.takes_objects(self) or self.phase is Phase.OPEN,
            m.Reply: self.doubt,
            m.Challenge: _missed_a_qualifier(self) or (self.qualifier and not self.qualifier.voted_on),
            m.Correct: self.turn or guessed,
            m.ThatWas: self.turn or guessed or self.qualifier,
            m.Rule: self.fresh_turn or guessed or self.doubt,
        }
        return {m.WinRound, m.ShowCard, m.Skip, *filter(legal.get, legal)}

    def deadline(self) -> float | None:
        times = self.setup.times
        if self.ring:
            return self.time_for(self.ring.player, times.answer)
        if self.guess:
            return times.guess
        if self.app_speaks:
            types_challenges = self.setup.by_hand and not self.has_hands
            to_challenge = times.reply if types_challenges else times.next_card
            return {Phase.OPEN: times.no_ring, Phase.WON: to_challenge}.get(self.phase)
        return times.guess if objects.is_just_named(self) else None


def _command(state: RoundState, move: m.Move) -> Outcome:
    qualifier = state.qualifier
    match move:
        case m.Challenge() if _missed_a_qualifier(state):
            return _command(objects.hear_card(state, "", None)[0], move)
        case m.Challenge() if qualifier and not qualifier.voted_on:
            state = replace(state, vote=move, ring=None, guess=None, doubt=None)
            return state, (e.VoteOpened(card=qualifier.text),)
        case m.Challenge():
            return refused(state, e.Refusal.NOTHING_TO_CHALLENGE)
        case m.CloseVote() if qualifier and state.vote:
            return qualifiers.close_vote(state, qualifier, state.vote.player, move.stands)
        case m.WinRound(player):
            return rounds.end(replace(qualifiers.accept(state), turn=None), player)
        case m.ShowCard(text):
            return qualifiers.show_card(state, text)
        case m.ThatWas(player) if qualifier:
            return qualifiers.credit(state, qualifier, player)
        case m.Correct() | m.ThatWas() | m.Rule():
            return objects.correct(state, move)
        case m.Skip():
            stuck = state.app_speaks and state.phase is Phase.NAMING
            return qualifiers.next_object(replace(state, qualifier=None, accepted=None) if stuck else state)
        case m.SetCount() | m.GivePoint():
            return refused(state, e.Refusal.ONLY_WINS_ARE_COUNTED)
    seated, events = seats.apply(state, move)
    has_new_speaker = seated.shown.speaker != state.shown.speaker
    return seated, events + (seated.reading() if has_new_speaker else ())


def _between_rounds(state: RoundState, move: m.Move) -> Outcome:
    match move:
        case m.SetCount(count=count) if state.setup.tournament and _is_no_hand(state, count):
            return state, (e.Refused(None, e.Refusal.UNLIKELY_HAND), *([e.Asked()] if state.question else ()))
        case m.SetCount(player, count) if state.setup.tournament:
            told = (e.CountSet(player, count),)
            return after(told, rounds.move_on(rounds.count_points(state, player, count)))
        case m.SetCount():
            return refused(state, e.Refusal.ONLY_WINS_ARE_COUNTED)
        case m.ThatWas(player):
            return _between_rounds(state, CorrectWinner(player))
        case CorrectWinner(player) if player != state.results[-1].winner:
            return after((e.Corrected(),), rounds.end(rounds.reopen(state), player))
        case (
            CorrectWinner() | m.Challenge() | m.WinRound() | m.Correct() | m.Rule() | m.Skip() | m.ShowCard()
        ):
            return refused(state, e.Refusal.ROUND_IS_OVER)
    return seats.apply(state, move)


def _is_no_hand(state: RoundState, count: int) -> bool:
    return state.setup.is_revised and not 1 <= count <= CARDS_IN_THE_BOX


def _missed_a_qualifier(state: RoundState) -> bool:
    """Whether the table may have heard one that the app did not."""
    return bool(state.ring or state.deal.unanswered) and state.phase is not Phase.WON


def _time_out(state: RoundState) -> Outcome:
    if state.doubt or state.guess:
        return replace(state, doubt=None, guess=None), ()
    if state.ring:
        return turns.end_ring(state, answered=False), ()
    if not state.app_speaks:
        return replace(state, deal=replace(state.deal, idle=True)), ()
    state = replace(state, untouched=0 if state.deal.touched else state.untouched + 1)
    if state.untouched >= UNTOUCHED_OBJECTS:
        return replace(state, paused="idle", untouched=0), (e.Paused("idle"),)
    return qualifiers.next_object(state)
