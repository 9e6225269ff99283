"""Which move does what in Kto z Kim?."""

from dataclasses import replace
from random import Random

from voiceref.game import deals, rounds, seats
from voiceref.game import events as e
from voiceref.game import moves as m
from voiceref.game.kto_z_kim.state import CorrectDiscard, Discard, RoundState
from voiceref.game.state import Outcome, Phase, after, ignored, refused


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
                return deals.next_deal(replace(self, discarded=()))
            case m.GivePoint():
                return refused(self, e.Refusal.ONLY_WINS_ARE_COUNTED)
            case m.Challenge() | m.Correct() | m.Rule() | m.ShowCard():
                return refused(self, e.Refusal.NOT_IN_THIS_GAME)
        seated, events = seats.apply(self, move)
        assert isinstance(seated, RoundState)
        if seated is not self and isinstance(move, m.Join) and self.discarded:
            # They have no character in.
            return replace(seated, discarded=(*self.discarded, move.player)), events
        return after(events, (seated is not self and _last_one_wins(seated)) or ignored(seated))

    def legal_moves(self) -> set[type[m.Move]]:
        return {m.SetCount} if self.phase is Phase.OVER else {m.SetCount, m.WinRound, m.ThatWas, m.Skip}

    def deadline(self) -> float | None:
        return self.setup.times.reply if self.phase is Phase.CHOOSING_FIRST else None


def _discard(state: RoundState, player: str) -> Outcome:
    """The owner of a discarded character chooses the next."""
    if player in state.discarded:
        return refused(state, e.Refusal.ALREADY_DISCARDED, player)
    state = replace(state, discarded=(*state.discarded, player), speaker=player)
    return _last_one_wins(state) or (state, state.reading())


def _last_one_wins(state: RoundState) -> Outcome | None:
    left = [player for player in state.players if player not in state.discarded]
    return _win(state, left[0]) if len(left) == 1 and state.phase is Phase.OPEN else None


def _win(state: RoundState, player: str) -> Outcome:
    state = replace(rounds.record(state, player), cards={**state.cards, player: state.cards_of(player) + 1})
    won = e.ChallengeWon(player, state.cards_of(player))
    if state.round >= state.setup.last_round:
        return after((won,), rounds.end_game(state))
    return after((won, e.Refill()), rounds.begin(state, state.variant, player))
