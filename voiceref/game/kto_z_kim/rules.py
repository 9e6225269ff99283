"""Which move does what in Kto z Kim?."""

from dataclasses import replace
from random import Random

from voiceref.game import deals, rounds, seats
from voiceref.game import moves as m
from voiceref.game.events import Event, Happened, Refusal
from voiceref.game.kto_z_kim.state import CorrectDiscard, Discard, RoundState
from voiceref.game.state import Outcome, Phase, after, ignored, refused

first_deal = deals.next_deal


def apply(state: RoundState, move: m.Move) -> Outcome:
    match move:
        case m.SetCount(player, count):
            state = replace(state, cards={**state.cards, player: count})
            verdict = (Event(Happened.GAME_WON),) if state.phase is Phase.OVER else ()
            return state, (Event(Happened.COUNT_SET, player, count=count), *verdict)
        case m.WinRound() | m.ThatWas() | Discard() | m.Skip() | m.Claim() if state.phase is Phase.OVER:
            return refused(state, Refusal.GAME_IS_OVER)
        case m.Claim(player) | m.ThatWas(player) if state.phase is Phase.CHOOSING_FIRST:
            return rounds.begin(state, state.variant, player)
        case m.Timeout() | m.Skip() if state.phase is Phase.CHOOSING_FIRST:
            return rounds.begin(state, state.variant, Random(state.setup.seed).choice(state.players))
        case m.Claim(player) if not state.discarded:
            state = replace(state, speaker=player)
            return state, state.reading()
        case m.Draw() if state.phase is Phase.DRAWING:
            return deals.read(state, move)
        case Discard(player) | m.ThatWas(player) if state.phase is not Phase.CHOOSING_FIRST:
            return _discard(state, player)
        case CorrectDiscard(player) if state.discarded and player not in state.discarded[:-1]:
            return _discard(replace(state, discarded=state.discarded[:-1]), player)
        case CorrectDiscard(player):
            return refused(
                state, Refusal.ALREADY_DISCARDED if state.discarded else Refusal.NOTHING_TO_CORRECT, player
            )
        case m.WinRound(player):
            return _win(state, player)
        case m.Skip():
            return deals.next_deal(replace(state, discarded=()))
        case m.GivePoint():
            return refused(state, Refusal.ONLY_WINS_ARE_COUNTED)
        case m.Challenge() | m.Correct() | m.Rule() | m.ShowCard():
            return refused(state, Refusal.NOT_IN_THIS_GAME)
    seated, events = seats.apply(state, move)
    assert isinstance(seated, RoundState)
    if seated is not state and isinstance(move, m.Join) and state.discarded:
        return replace(
            seated, discarded=(*state.discarded, move.player)
        ), events  # They have no character in.
    return after(events, (seated is not state and last_one_wins(seated)) or ignored(seated))


def legal_moves(state: RoundState) -> set[type[m.Move]]:
    return {m.SetCount} if state.phase is Phase.OVER else {m.SetCount, m.WinRound, m.ThatWas, m.Skip}


def deadline(state: RoundState) -> float | None:
    return state.setup.times.reply if state.phase is Phase.CHOOSING_FIRST else None


def _discard(state: RoundState, player: str) -> Outcome:
    """The owner of a discarded character chooses the next."""
    if player in state.discarded:
        return refused(state, Refusal.ALREADY_DISCARDED, player)
    state = replace(state, discarded=(*state.discarded, player), speaker=player)
    return last_one_wins(state) or (state, state.reading())


def last_one_wins(state: RoundState) -> Outcome | None:
    left = [player for player in state.players if player not in state.discarded]
    return _win(state, left[0]) if len(left) == 1 and state.phase is Phase.OPEN else None


def _win(state: RoundState, player: str) -> Outcome:
    state = replace(rounds.record(state, player), cards={**state.cards, player: state.cards_of(player) + 1})
    won = Event(Happened.CHALLENGE_WON, player, count=state.cards_of(player))
    if state.round >= state.setup.last_round:
        return after((won,), rounds.end_game(state))
    return after((won, Event(Happened.REFILL)), rounds.begin(state, state.variant, player))
