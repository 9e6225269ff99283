"""Doing what a message from the page asks."""

import random

from voiceref.dialogue.commands import Slots, move_for
from voiceref.game.setup import MOST_PLAYERS
from voiceref.problem import Problem
from voiceref.screen import messages as page
from voiceref.screen.ports import Evening, Table


def obey(message: page.Message, evening: Evening) -> None:
    """A message that comes too late, as from a second tab, does nothing."""
    if isinstance(message, page.ForSetup):
        _set_up(message, evening)
    elif isinstance(message, page.ForEvening):
        _move_on(message, evening)
    elif table := evening.table:
        _play(message, table)


def _set_up(message: page.ForSetup, evening: Evening) -> None:
    settings = evening.lobby.settings
    players = list(settings.players)
    match message:
        case page.Choose(changes):
            return evening.choose(settings.changed(changes))
        case page.BuiltInDeck():
            return evening.use_built_in_deck()
        case page.SoundCheck(what):
            return evening.check(what)
        case page.Add(names):
            players += filter(None, map(str.strip, names.split(",")))
        case page.Remove(player):
            players = [other for other in players if other != player]
        case page.DrawLots():
            first = random.randrange(len(players) or 1)  # The order round the table stays.
            players = players[first:] + players[:first]
    if len(players) > MOST_PLAYERS:
        raise Problem(f"A table seats {MOST_PLAYERS} players. Let some play as a team.")
    return evening.choose(settings.changed({"players": players}))


def _move_on(message: page.ForEvening, evening: Evening) -> None:
    match message:
        case page.Start():
            evening.start()
        case page.Resume():
            evening.resume()
        case page.Rematch():
            evening.rematch()
        case page.StopWaiting():
            evening.stop_waiting()
        case page.Leave():
            evening.leave()


def _play(message: page.ForTable, table: Table) -> None:
    match message:
        case page.Ring():
            table.ring()
        case page.Type(text) if text:
            table.type(text)
        case page.Correct(text):
            table.correct(text)
        case page.Seat(player) if player in table.state.players:
            table.press_seat(player)
        case page.Answer(text, player) if player in table.state.players:
            table.hold_ring_open()
            table.answer(text, player)
        case page.Command(name, player, text, count) if move := move_for(
            name, Slots(player, text, count), table.state
        ):
            table.play(move)
