"""Changing the set-up of a game under way: turns, extra time, the times and who reads."""

from dataclasses import replace

from voiceref.game import deals
from voiceref.game import events as e
from voiceref.game import moves as m
from voiceref.game.records import Phase
from voiceref.game.setup import LONGEST_WAIT_S
from voiceref.game.state import Outcome, State, after, refused

Option = m.TakeTurns | m.ExtraTime | m.SetTime | m.SetSpeaker


def apply(state: State, move: Option) -> Outcome:
    """Asking for what already holds is confirmed, and changes nothing."""
    match move:
        case m.TakeTurns(on):
            changed, events = _take_turns(state, on)
        case m.ExtraTime(player, on):
            changed, events = _extra_time(state, player, on)
        case m.SetTime(name, seconds) if 1 <= seconds <= LONGEST_WAIT_S:
            times = replace(state.setup.times, **{name: seconds})
            changed = replace(state, setup=replace(state.setup, times=times))
            events = (e.TimeSet(name, seconds),)
        case m.SetTime():
            return refused(state, e.Refusal.BAD_TIME)
        case m.SetSpeaker():
            changed, events = _set_speaker(state, move)
    return state if changed == state else changed, events + ((e.Asked(),) if state.question else ())


def _take_turns(state: State, on: bool) -> Outcome:
    if not state.variant.uses_bell:
        return refused(state, e.Refusal.NOT_IN_THIS_GAME)
    told = e.TurnsOn() if on else e.TurnsOff()
    if on == state.setup.turns:
        return state, (told,)
    state = replace(state, setup=replace(state.setup, turns=on))
    if state.phase not in (Phase.OPEN, Phase.DRAWING) or not state.variant.has_turns:
        return state, (told,)
    state = deals.line_up(deals.return_first_try(state))
    return state, (told, *state.reading())


def _extra_time(state: State, player: str, on: bool) -> Outcome:
    told = e.ExtraTimeOn(player) if on else e.ExtraTimeOff(player)
    if on == (player in state.setup.extra_time):
        return state, (told,)
    others = tuple(other for other in state.setup.extra_time if other != player)
    return replace(state, setup=replace(state.setup, extra_time=(*others, player) if on else others)), (told,)


def _set_speaker(state: State, move: m.SetSpeaker) -> Outcome:
    """The new speaker begins at once, unless the deal on the table has been won or is being argued over."""
    changed = replace(state, setup=replace(state.setup, speaker=move.speaker))
    if changed.app_speaks != (move.speaker == "app"):
        return refused(state, e.Refusal.NOT_IN_THIS_GAME)
    told = (e.AppReads() if changed.app_speaks else e.TableReads(),)
    is_awaited = state.phase in (Phase.OPEN, Phase.NAMING, Phase.DRAWING) and not state.out
    if is_awaited and changed.app_speaks != state.app_speaks:
        return after(told, changed.apply(m.Skip()))
    return changed, told
