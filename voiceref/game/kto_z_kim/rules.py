"""Which move does what in Kto z Kim?."""

from dataclasses import replace
from random import Random

from voiceref.game import deals, rounds, seats
from voiceref.game import events as e
from voiceref.game import moves as m
from voiceref.game.kto_z_kim.state import CorrectDiscard, Discard, RoundState
from voiceref.game.records import Phase
from voiceref.game.state import Outcome, after, refused


class KtoZKim(RoundState):
    def first_deal(self) -> Outcome:
        return deals.next_deal(self)

    def apply(self, move: m.Move) -> Outcome:
        match move:
            case m.SetCount(player, count):
                counted = replace(self, cards={**self.cards, player: count})
                verdict = (e.GameWon(),) if self.phase is Phase.OVER else ()
                return counted, (e.CountSet(player, count), *verdict)
            case m.WinRound() | m.ThatWas() | Discard() | m.Skip() | m.Claim() if self.phase is Phase.OVER:
                return refused(self, e.Refusal.GAME_IS_OVER)
            case m.Claim(player) | m.ThatWas(player) if self.phase is Phase.CHOOSING_FIRST:
                return rounds.begin(self, self.variant, player)
            case m.Timeout() | m.Skip() if self.phase is Phase.CHOOSING_FIRST:
                return rounds.begin(self, self.variant, Random(self.setup.seed).choice(self.players))
            case m.Claim(p) | m.ThatWas(p) | m.WinRound(p) | Discard(p) | CorrectDiscard(p) if (
                p in self.waiting
            ):
                return refused(self, e.Refusal.WAITS_FOR_NEXT_ROUND, p)
            case m.Claim(player) if not self.discarded:
                passed = replace(self, speaker=player)
                return passed, passed.reading()
            case m.Draw() if self.phase is Phase.DRAWING:
                return deals.read(self, move)
            case Discard(player) | m.ThatWas(player) if self.phase is not Phase.CHOOSING_FIRST:
                return _discard(self, player)
            case CorrectDiscard(player) if self.discarded and player not in self.discarded[:-1]:
                return _discard(replace(self, discarded=self.discarded[:-1]), player)
            case CorrectDiscard(player):
                return refused(
                    self,
                    e.Refusal.ALREADY_DISCARDED if self.discarded else e.Refusal.NOTHING_TO_CORRECT,
                    player,
                )
            case m.WinRound(player):
                return _win(self, player)
            case m.Skip():
                return deals.next_deal(replace(self, discarded=(), waiting=()))
            case m.GivePoint():
                return refused(self, e.Refusal.ONLY_WINS_ARE_COUNTED)
            case m.Challenge() | m.Correct() | m.Rule() | m.ShowCard():
                return refused(self, e.Refusal.NOT_IN_THIS_GAME)
        return _reseat(self, move)

    def legal_moves(self) -> set[type[m.Move]]:
        return {m.SetCount} if self.phase is Phase.OVER else {m.SetCount, m.WinRound, m.ThatWas, m.Skip}

    def deadline(self) -> float | None:
        return self.setup.times.reply if self.phase is Phase.CHOOSING_FIRST else None


def _reseat(before: RoundState, move: m.Move) -> Outcome:
    state, events = seats.apply(before, move)
    assert isinstance(state, RoundState)
    if state is before:
        return state, events
    if isinstance(move, m.Join) and state.is_under_way:
        if not state.setup.is_revised:
            return replace(state, discarded=(*state.discarded, move.player)), events
        told = e.Refused(move.player, e.Refusal.WAITS_FOR_NEXT_ROUND)
        return replace(state, waiting=(*state.waiting, move.player)), (*events, told)
    new_chooser = state.reading() if state.speaker != before.speaker and state.discarded else ()
    return after(events, _last_one_wins(state) or (state, new_chooser))


def _discard(state: RoundState, player: str) -> Outcome:
    """The owner of a discarded character chooses the next."""
    if player in state.discarded:
        return refused(state, e.Refusal.ALREADY_DISCARDED, player)
    state = replace(state, discarded=(*state.discarded, player), speaker=player)
    return _last_one_wins(state) or (state, state.reading())


def _last_one_wins(state: RoundState) -> Outcome | None:
    left = [player for player in state.players if player not in state.discarded + state.waiting]
    return _win(state, left[0], is_news=True) if len(left) == 1 and state.phase is Phase.OPEN else None


def _win(state: RoundState, player: str, *, is_news: bool = False) -> Outcome:
    """The table is told who won unless it said so itself, and with which character if the app knows."""
    character = state.hands.played.get(player) if state.hands and state.hands.shown else None
    state = rounds.record(state, player, character)
    state = replace(state, cards={**state.cards, player: state.cards_of(player) + 1})
    news = (e.LastOneLeft(player, character),) if is_news or character else ()
    won = (*news, e.ChallengeWon(player, state.cards_of(player)))
    if state.round >= state.setup.last_round:
        return after(won, rounds.end_game(state))
    return after((*won, e.Refill()), rounds.begin(state, state.variant, player))
