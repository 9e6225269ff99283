"""The way into the rules: what holds in every game, and then the family's own."""

from dataclasses import replace

from voiceref.game import moves as m
from voiceref.game import rounds
from voiceref.game.events import AboutObject, Event, Happened, Paused, Refusal, Told
from voiceref.game.family import rules_of
from voiceref.game.setup import Setup
from voiceref.game.state import Outcome, Phase, Question, SeatMeaning, State, ignored, refused
from voiceref.game.variants import CHOICES, VARIANTS

_TABLE_TALK = m.Ring | m.Timeout | m.Draw | m.Answer | m.Guess | m.Murmur | m.Qualify | m.Claim | m.Reply


def start(setup: Setup) -> Outcome:
    """The first state of a game, and what opens it."""
    state = State(setup, setup.players, VARIANTS[setup.game], Phase.CHOOSING_FIRST)
    if state.variant.asks_who_starts:
        return state, prompt(state)
    return rounds.begin(state, state.variant, state.players[0])


def apply(state: State, move: m.Move) -> Outcome:
    """The next state and what happened. A move that changes nothing gives back the very same state."""
    if state.paused:
        return _resume(state) if isinstance(move, m.Resume) else ignored(state)
    if isinstance(move, m.Ask):
        told = Told("score" if move.topic == "again" else move.topic)
        return state, (move.topic == "again" and prompt(state)) or (told,)
    if state.ending:
        return _confirm_end(replace(state, ending=False), move)
    if not _is_due(state, move):
        return ignored(state)
    if isinstance(move, m.SetCount) and move.count < 0:
        return refused(state, Refusal.BAD_COUNT)
    if why := _refusal(state, type(move)):
        return refused(state, why)
    match move:
        case m.Pause(cause):
            return replace(state, paused=cause, ring=None), (Paused(cause),)
        case m.Resume():
            return state, prompt(state)
        case m.EndGame():
            return replace(state, ending=True), (Event(Happened.ASKED),)
        case m.Choose(name) if state.phase is Phase.CHOOSING_VARIANT and name in CHOICES:
            return rounds.begin(state, VARIANTS[name], state.speaker or state.players[0])
    return rules_of(state).apply(state, move)


def legal_moves(state: State) -> set[type[m.Move]]:
    """The kinds of move worth offering. While "End the game?" is asked, any other would only answer no."""
    if state.paused or state.ending:
        return {m.Resume if state.paused else m.Reply}
    kinds = rules_of(state).legal_moves(state) | {m.CloseVote, m.EndGame, m.Join, m.Leave}
    if len(state.players) <= state.variant.fewest_players:
        kinds.remove(m.Leave)
    if state.phase is not Phase.OVER:
        kinds.add(m.Pause)
    if state.phase is Phase.CHOOSING_VARIANT:
        kinds.add(m.Choose)
    return {m.Ask, m.Undo} | {kind for kind in kinds if not _refusal(state, kind) and _is_heeded(state, kind)}


def seat_means(state: State) -> SeatMeaning | None:
    """What pointing at a player, by their key or their score, says now."""
    if state.paused or state.ending or state.is_round_over or state.question is Question.REPEAT:
        return None
    return "claims" if state.question else state.seat_means


def deadline(state: State) -> float | None:
    """How many seconds the table has before a Timeout, if a clock is running."""
    if state.ending:
        return state.setup.times.reply
    if state.paused or state.vote or state.is_round_over:
        return None
    return state.setup.times.reply if state.doubt else rules_of(state).deadline(state)


def wants_draw(state: State) -> bool:
    return state.phase is Phase.DRAWING and not (state.paused or state.vote or state.ending)


def prompt(state: State) -> tuple[Event, ...]:
    """What tells the table what the game is waiting for."""
    if state.paused:
        return (Paused(state.paused),)
    if state.question:
        return (Event(Happened.ASKED),)
    if state.vote:
        return (AboutObject(Happened.VOTE_OPENED, state.at_stake),)
    return (Event(Happened.GAME_WON),) if state.phase is Phase.OVER else state.reading()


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
    is_stranger = getattr(move, "player", None) not in (None, *state.players)
    return _is_heeded(state, type(move)) and (
        isinstance(move, m.Join | m.Challenge | m.Qualify) or not is_stranger
    )


def _is_heeded(state: State, kind: type[m.Move]) -> bool:
    return not (issubclass(kind, _TABLE_TALK) and (state.vote or state.phase is Phase.OVER))


def _refusal(state: State, kind: type[m.Move]) -> Refusal | None:
    if kind is m.CloseVote:
        return None if state.vote else Refusal.NO_VOTE
    if kind in (m.Pause, m.Resume):
        return None
    if rounds.is_abandoned(state) or (state.phase is Phase.OVER and kind in (m.EndGame, m.Join, m.Leave)):
        return Refusal.GAME_IS_OVER
    if state.vote and kind not in (m.Correct, m.ThatWas, m.Rule, m.ShowCard, m.EndGame):
        return Refusal.VOTE_IS_OPEN
    if kind in (m.Join, m.Leave) and (state.doubt or state.ring):
        return Refusal.ANSWER_IS_OPEN
    return None
