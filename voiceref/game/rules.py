"""The way into the rules: what holds in every game, and then the family's own."""

from dataclasses import replace
from typing import get_args
from zlib import crc32

from voiceref.game import events as e
from voiceref.game import moves as m
from voiceref.game import options, rounds
from voiceref.game.evidence import weighed
from voiceref.game.family import rules_for
from voiceref.game.records import Phase, Question
from voiceref.game.setup import Setup
from voiceref.game.state import Outcome, SeatMeaning, State, ignored, refused
from voiceref.game.variants import CHOICES, VARIANTS

MOST_REMINDERS = 2
_YES_OR_NO = (Question.REPEAT, Question.END, Question.CONFIRM)
_RESUMING = m.CloseVote | m.Ballot | m.Withdraw | m.Opine | m.SetCount | m.Choose | options.Option
_TABLE_TALK = (
    m.Ring, m.Timeout, m.Draw, m.Answer, m.Guess, m.Murmur, m.Garbled, m.Qualify, m.Claim, m.Reply, m.Unrung,
    m.ReadOut,
)  # fmt: skip


def start(setup: Setup) -> Outcome:
    """The first state of a game, and what opens it."""
    variant = VARIANTS[setup.game]
    state = rules_for(variant, setup)(setup, setup.players, variant, Phase.CHOOSING_FIRST)
    if state.variant.asks_who_starts:
        return state, prompt(state)
    state, events = rounds.begin(state, state.variant, state.players[0])
    return state, (e.CastingVote(), *events) if state.has_casting_vote else events


def apply(state: State, move: m.Move) -> Outcome:
    """The next state and what happened. A move that changes nothing gives back the very same state."""
    if state.paused:
        return _while_paused(state, move)
    if isinstance(move, m.Ask) and move.player in (None, *state.players):
        told = e.Told(m.Ask("score") if move.topic == "again" else move)
        return state, (move.topic == "again" and _reminder(state)) or (told,)
    if isinstance(move, m.Opine) and not (state.vote and move.is_at_stake):
        return state, (e.Opined(move),)
    if state.ending:
        return _confirm_end(replace(state, ending=False), move)
    if state.suggested:
        return _confirm(replace(state, suggested=None), state.suggested, move)
    if isinstance(move, m.Timeout) and state.is_waiting:
        return _remind(state)
    after, events = _make(state, move) if _is_due(state, move) else ignored(state)
    if after is not state:
        return replace(after, reminders=0) if after.reminders else after, events
    is_void = isinstance(move, m.Ring) and state.variant.uses_bell and not (events or state.ring)
    return _void_ring(state) if is_void else (state, events)


def _make(state: State, move: m.Move) -> Outcome:
    if isinstance(move, m.Suggest):
        return _suggest(state, move.guess)
    if isinstance(move, m.SetCount) and move.count < 0:
        return refused(state, e.Refusal.BAD_COUNT)
    if why := _refusal(state, type(move)):
        return refused(state, why)
    if isinstance(move, options.Option):
        return options.apply(state, move)
    match move:
        case m.Pause(cause):
            return replace(state, paused=cause, ring=None), (e.Paused(cause),)
        case m.Resume():
            return state, prompt(state)
        case m.CancelRing():
            return (replace(state, ring=None), ()) if state.ring else ignored(state)
        case m.Ballot(stands) if state.vote and move.by:
            return _cast(replace(state, ballots={**state.ballots, move.by: stands}))
        case m.Opine():
            return _opine(state, move)
        case m.CloseVote() if state.ballots:
            return _make(replace(state, ballots={}), move)
        case m.CloseVote() | m.Correct() | m.Rule() | m.ShowCard() if state.opinion:
            return _make(replace(state, opinion=None), move)
        case m.Withdraw():
            dropped = replace(state, vote=None, ballots={}, opinion=None)
            return dropped, (e.ChallengeWithdrawn(), *prompt(dropped))
        case m.EndGame():
            return replace(state, ending=True), (e.Asked(),)
        case m.Choose(name) if state.phase is Phase.CHOOSING_VARIANT and name in CHOICES:
            family = rules_for(VARIANTS[name], state.setup)
            return rounds.begin(state, VARIANTS[name], state.speaker or state.players[0], family)
        case m.Answer(proposal) | m.Correct(proposal) if state.repeat_costs:
            move = replace(move, proposal=weighed(proposal, state.named))
        case m.Ring() if move.early:
            move = replace(move, early=weighed(move.early, state.named))
    return state.apply(move)


def _opine(state: State, move: m.Opine) -> Outcome:
    """With no opinion to decide by, a vote stays open; but between two it is dropped, and costs nobody."""
    if move.decides and move.fits is not None:
        state, events = _make(state, m.CloseVote(int(move.fits), int(not move.fits)))
    elif move.decides and state.has_casting_vote:
        state = replace(state, vote=None, ballots={}, opinion=None)
        events = (e.Stands(), *prompt(state))
    else:
        state, events = replace(state, opinion=move), (e.Reminded(),) if move.decides else ()
    return state, (e.Opined(move), *events)


def _cast(state: State) -> Outcome:
    """Close the vote, once every seat has voted."""
    if len(state.ballots) < len(state.players):
        return state, ()
    hands_for = sum(state.ballots.values())
    return _make(state, m.CloseVote(hands_for, len(state.ballots) - hands_for))


def legal_moves(state: State) -> set[type[m.Move]]:
    """The kinds of move worth offering. While a yes or no is asked for, any other would only say no."""
    if state.paused:
        return {m.Resume} | (legal_moves(replace(state, paused=None)) & {m.Join, m.Leave})
    if state.ending or state.suggested:
        return {m.Reply}
    kinds = state.legal_moves() | {m.CloseVote, m.Opine, m.EndGame, m.Join, m.Leave}
    kinds.update(get_args(options.Option))
    if len(state.players) <= state.variant.fewest_players:
        kinds.remove(m.Leave)
    if not state.variant.uses_bell:
        kinds.remove(m.TakeTurns)
    if state.ring:
        kinds.add(m.CancelRing)
    if state.phase is not Phase.OVER:
        kinds.add(m.Pause)
    if state.phase is Phase.CHOOSING_VARIANT:
        kinds.add(m.Choose)
    return {m.Ask, m.Undo} | {kind for kind in kinds if not _refusal(state, kind) and _is_heeded(state, kind)}


def seat_means(state: State) -> SeatMeaning | None:
    """What pointing at a player, by their key or their score, says now."""
    if state.paused or state.is_round_over or state.question in _YES_OR_NO:
        return None
    return "claims" if state.question else state.seat_means


def deadline(state: State) -> float | None:
    """How many seconds the table has before a Timeout, if a clock is running."""
    if state.ending or state.suggested:
        return state.setup.times.reply
    if state.is_waiting and not state.paused:
        return state.setup.times.idle if state.vote else state.time_for(_asked(state), state.setup.times.idle)
    if state.paused or state.is_round_over:
        return None
    return state.time_for(_asked(state), state.setup.times.reply) if state.doubt else state.deadline()


def _asked(state: State) -> str | None:
    """Whom the open question is put to, if that is known."""
    if doubted := state.in_doubt:
        return doubted.player
    return state.uncounted[0] if state.phase is Phase.COUNTING else state.speaker


def moment(state: State) -> str:
    """A mark of the turn and the question that are open. An action made for another one is stale."""
    asked = state.uncounted[:1] if state.phase is Phase.COUNTING else type(state.suggested).__name__
    stage = (
        state.round,
        state.deal.number,
        state.turns,
        state.phase,
        state.speaker,
        state.players,
        state.out,
        state.up,
    )
    return format(
        crc32(repr((stage, state.question, asked, bool(state.vote), state.is_paused)).encode()), "x"
    )


def wants_cards(state: State) -> bool:
    """Whether hands are to be dealt, and the app has yet to bring out their deck."""
    return state.has_hands and state.hands is None and not state.paused


def wants_draw(state: State) -> bool:
    return state.phase is Phase.DRAWING and not (
        state.paused or state.vote or state.ending or state.suggested
    )


def prompt(state: State) -> tuple[e.Event, ...]:
    """What tells the table what the game is waiting for."""
    if state.paused:
        return (e.Paused(state.paused),)
    if state.question:
        return (e.Asked(),)
    if state.vote:
        return (e.VoteOpened(state.at_stake),)
    return (e.GameWon(),) if state.phase is Phase.OVER else state.reading()


def _reminder(state: State) -> tuple[e.Event, ...]:
    return (e.Reminded(),) if state.is_waiting and state.question not in _YES_OR_NO else prompt(state)


def _remind(state: State) -> Outcome:
    if state.reminders >= MOST_REMINDERS:
        return replace(state, paused="unanswered", reminders=0), (e.Paused("unanswered"),)
    return replace(state, reminders=state.reminders + 1), _reminder(state)


def _void_ring(state: State) -> Outcome:
    if state.is_waiting or state.question:
        return state, _reminder(state)
    if state.phase is Phase.OVER:
        return refused(state, e.Refusal.GAME_IS_OVER)
    if state.takes_turns:
        return refused(state, e.Refusal.NO_RACE)
    return state.too_late() if state.phase is Phase.WON else refused(state, e.Refusal.TOO_EARLY)


def _while_paused(state: State, move: m.Move) -> Outcome:
    resumed = replace(state, paused=None)
    if isinstance(move, m.Ask) and move.rule:  # A table often stops to settle one.
        return state, (e.Told(move),)
    if isinstance(move, m.Resume):
        return resumed, (e.Resumed(), *prompt(resumed))
    if isinstance(move, m.Join | m.Leave):
        seated, events = apply(resumed, move)
        paused = None if seated.phase is Phase.OVER else state.paused
        told = tuple(event for event in events if not isinstance(event, e.Asked))  # Resuming asks.
        return state if seated is resumed else replace(seated, paused=paused), told
    reply = move.guess if isinstance(move, m.Suggest) else move
    if state.paused == "unanswered" and isinstance(reply, _RESUMING):
        return apply(resumed, move)
    if state.paused == "unanswered" and isinstance(move, m.Ring):
        return state, _reminder(resumed)
    is_to_the_app = isinstance(move, m.Ring) or not isinstance(move, _TABLE_TALK)
    return state, prompt(state) if is_to_the_app else ()


def _suggest(state: State, guess: m.Move) -> Outcome:
    """Ask before making a guess, unless it would only be refused."""
    after, events = apply(state, guess)
    if after is state and not isinstance(guess, m.Undo):
        return state, events or (e.Told(m.Ask("pardon")),)
    return replace(state, suggested=guess), (e.Asked(),)


def _confirm(state: State, guess: m.Move, move: m.Move) -> Outcome:
    match move:
        case m.Reply(yes=True):
            return apply(state, guess)
        case m.Reply() | m.Timeout():
            return state, (e.PlayOn(), *(prompt(state) if state.question else ()))
    return apply(state, move)


def _confirm_end(state: State, move: m.Move) -> Outcome:
    match move:
        case m.Reply(yes=True):
            return rounds.end_game(replace(state, vote=None, turn=None))
        case m.Reply() | m.Timeout():
            return state, (e.PlayOn(), *prompt(state))
    return apply(state, move)


def _is_due(state: State, move: m.Move) -> bool:
    match move:
        case m.Timeout():
            return deadline(state) is not None
        case m.Pause():
            return state.phase is not Phase.OVER
    if move.by not in (None, *state.players):
        return False
    is_stranger = getattr(move, "player", None) not in (None, *state.players)
    return _is_heeded(state, type(move)) and (
        isinstance(move, m.Join | m.Challenge | m.Qualify) or not is_stranger
    )


def _is_heeded(state: State, kind: type[m.Move]) -> bool:
    return not (issubclass(kind, _TABLE_TALK) and (state.vote or state.phase is Phase.OVER))


def _refusal(state: State, kind: type[m.Move]) -> e.Refusal | None:
    if kind in (m.CloseVote, m.Ballot, m.Withdraw, m.Opine):
        return None if state.vote else e.Refusal.NO_VOTE
    if kind in (m.Pause, m.Resume):
        return None
    if rounds.is_abandoned(state) or (state.phase is Phase.OVER and kind in (m.EndGame, m.Join, m.Leave)):
        return e.Refusal.GAME_IS_OVER
    if state.vote and kind not in (m.Correct, m.ThatWas, m.Rule, m.ShowCard, m.EndGame):
        return e.Refusal.VOTE_IS_OPEN
    if issubclass(kind, options.Option) and state.phase is Phase.OVER:
        return e.Refusal.GAME_IS_OVER
    if kind is m.Pass and (not state.up or state.doubt):
        return e.Refusal.NO_TURN
    if kind in (m.Join, m.Leave, m.TakeTurns, m.SetSpeaker) and (state.doubt or state.ring):
        return e.Refusal.ANSWER_IS_OPEN
    return None
