"""The way into the rules: what holds in every game, and then the family's own."""

from dataclasses import replace

from voiceref.game import deals, kalifiko, kto_z_kim, objecto, rounds, seats
from voiceref.game import moves as m
from voiceref.game.events import Event, Happened, Refusal
from voiceref.game.setup import Setup
from voiceref.game.state import Outcome, Phase, State, ignored, refused
from voiceref.game.variants import CHOICES, VARIANTS, Family

_FAMILIES = {
    Family.OBJECTO: (objecto.apply, objecto.deadline),
    Family.KALIFIKO: (kalifiko.apply, kalifiko.deadline),
    Family.KTO_Z_KIM: (kto_z_kim.apply, kto_z_kim.deadline),
}
_TABLE_TALK = m.Ring | m.Timeout | m.Draw | m.Answer | m.Guess | m.Murmur | m.Qualify | m.Claim | m.Reply


def start(setup: Setup) -> Outcome:
    state = State(setup, setup.players, VARIANTS[setup.game], Phase.CHOOSING_FIRST)
    if state.family is Family.KTO_Z_KIM:
        return state, prompt(state)
    return rounds.begin(state, state.variant, state.players[0])


def apply(state: State, move: m.Move) -> Outcome:
    """A move that changes nothing gives back the very same state."""
    if state.paused:
        return _resume(state) if isinstance(move, m.Resume) else ignored(state)
    if isinstance(move, m.Ask):
        told = Event(Happened.TOLD, text="score" if move.topic == "again" else move.topic)
        return state, (move.topic == "again" and prompt(state)) or (told,)
    if state.ending:
        return _confirm_end(replace(state, ending=False), move)
    if not _is_due(state, move):
        return ignored(state)
    if why := _refusal(state, move):
        return refused(state, why)
    match move:
        case m.Pause(cause):
            return replace(state, paused=cause, ring=None), (Event(Happened.PAUSED, text=cause),)
        case m.Resume():
            return state, prompt(state)
        case m.EndGame():
            return replace(state, ending=True), (Event(Happened.ASKED),)
        case m.Join(player):
            return seats.join(state, player)
        case m.Leave(player):
            return seats.leave(state, player)
        case m.Choose(name) if state.phase is Phase.CHOOSING_VARIANT and name in CHOICES:
            return rounds.begin(state, VARIANTS[name], state.speaker or state.players[0])
    return _FAMILIES[state.family][0](state, move)


def deadline(state: State) -> float | None:
    """How many seconds the table has before a Timeout, if a clock is running."""
    if state.ending:
        return state.setup.times.reply
    if state.paused or state.vote or state.is_round_over:
        return None
    return state.setup.times.reply if state.doubt else _FAMILIES[state.family][1](state)


def wants_draw(state: State) -> bool:
    return state.phase is Phase.DRAWING and not (state.paused or state.vote or state.ending)


def prompt(state: State) -> tuple[Event, ...]:
    """What tells the table what the game is waiting for."""
    if state.paused:
        return (Event(Happened.PAUSED, text=state.paused),)
    if state.question:
        return (Event(Happened.ASKED),)
    if state.vote:
        return (Event(Happened.VOTE_OPENED, text=state.at_stake),)
    return (Event(Happened.GAME_WON),) if state.phase is Phase.OVER else deals.reading(state)


def _resume(state: State) -> Outcome:
    state = replace(state, paused=None)
    return state, (Event(Happened.RESUMED), *prompt(state))


def _confirm_end(state: State, move: m.Move) -> Outcome:
    match move:
        case m.Reply(yes=True):
            return rounds.end_game(replace(state, vote=None, turn=None))
        case m.Reply() | m.Timeout():
            return state, (Event(Happened.PLAY_ON), *prompt(state))
    return apply(state, move)


def _is_due(state: State, move: m.Move) -> bool:
    match move:
        case m.Timeout():
            return deadline(state) is not None
        case m.Pause():
            return state.phase is not Phase.OVER
        case m.Claim(p) | m.WinRound(p) | m.SetCount(p) | m.GivePoint(p) | m.ThatWas(p) | m.Leave(p):
            if p not in state.players:
                return False
    return not (isinstance(move, _TABLE_TALK) and (state.vote or state.phase is Phase.OVER))


def _refusal(state: State, move: m.Move) -> Refusal | None:
    match move:
        case m.SetCount(_, count) if count < 0:
            return Refusal.BAD_COUNT
    if isinstance(move, m.CloseVote):
        return None if state.vote else Refusal.NO_VOTE
    if isinstance(move, m.Pause | m.Resume):
        return None
    if rounds.is_abandoned(state) or (
        state.phase is Phase.OVER and isinstance(move, m.EndGame | m.Join | m.Leave)
    ):
        return Refusal.GAME_IS_OVER
    if state.vote and not isinstance(move, m.Correct | m.ThatWas | m.Rule | m.ShowCard | m.EndGame):
        return Refusal.VOTE_IS_OPEN
    if isinstance(move, m.Join | m.Leave) and (state.doubt or state.ring):
        return Refusal.ANSWER_IS_OPEN
    return None
