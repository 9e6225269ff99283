"""A pair that nobody wins."""

from dataclasses import replace

from voiceref.game import deals
from voiceref.game import events as e
from voiceref.game.state import Outcome, State, after

UNTOUCHED_PAIRS = 2  # in a row, before the app pauses


def move_on(state: State) -> Outcome:
    """Give an example and draw again, or pause if the table seems to have gone."""
    deal = state.deal
    state = replace(state, untouched=0 if deal.touched else state.untouched + 1)
    if state.untouched >= UNTOUCHED_PAIRS and (state.app_speaks or deal.order):
        again = replace(deal, idle=False, passed=frozenset())
        return replace(state, paused="idle", untouched=0, deal=again), (e.Paused("idle"),)
    if state.app_speaks:
        return after((e.Stumped(deal.number, deal.cards),), deals.next_deal(state))
    if deal.order:  # The reading moves on, or the reader might never get a turn.
        reader = next((player for player in deal.order if player in state.players), state.speaker)
        return after((e.Stumped(deal.number, deal.cards),), deals.next_deal(replace(state, speaker=reader)))
    return deals.next_deal(state)[0], (e.DrawAgain(state.speaker),)
