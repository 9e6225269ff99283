"""Objecto without the race: the players try the cards one after another, with no ring and no name."""

from dataclasses import replace

from voiceref.game import events as e
from voiceref.game import moves as m
from voiceref.game import turns
from voiceref.game.objecto import answers, stumped
from voiceref.game.state import Outcome, State, ignored, refused


def apply(state: State, move: m.Move, player: str) -> Outcome | None:
    """What a move does on this player's turn; None if it does what it always does."""
    match move:
        case m.Ring():
            return refused(state, e.Refusal.NO_RACE)
        case m.Answer(proposal) if proposal.player in (None, player) and not state.doubt:
            return answers.judge(*turns.begin(state, replace(proposal, player=player)))
        case m.Answer() if state.doubt:
            return ignored(state)
        case m.Pass() if move.by in (None, player):
            return _pass_on(replace(state, deal=replace(state.deal, touched=True)), player)
        case m.Answer() | m.Pass():
            return state, (e.NotYourTurn(player),)
        case m.Garbled() if player not in state.deal.prompted and not state.doubt:
            deal = replace(state.deal, prompted=state.deal.prompted | {player})
            return replace(state, deal=deal), (e.SayItAgain(player),)
        case m.Timeout() if not state.doubt:
            return _pass_on(state, player)
    return None


def _pass_on(state: State, player: str) -> Outcome:
    state = replace(state, deal=replace(state.deal, passed=state.deal.passed | {player}))
    return (state, state.reading()) if state.up else stumped.move_on(state)


def announced(before: State, outcome: Outcome) -> Outcome:
    """The outcome, with the turn called if it has gone to someone else and nothing says so."""
    state, events = outcome
    is_called = any(isinstance(event, e.YourTurn | e.NextTurn) for event in events)
    if state.up in (None, before.up) or is_called or state.paused or state.vote or state.question:
        return outcome
    return state, events + state.reading()
