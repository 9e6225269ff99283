"""What the page may send, and what each message does. `DoDrawLots` arrives as {"do": "draw_lots"}."""

import random
import re
from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from voiceref.dialogue.commands import Slots, move_for
from voiceref.evening.evening import Evening
from voiceref.evening.lobby import Check
from voiceref.game.setup import MOST_CARDS, MOST_PLAYERS
from voiceref.problem import Problem
from voiceref.table import Table

MAX_MESSAGE_BYTES = 16_000
MAX_UPLOAD_BYTES = 2_000_000
LONGEST_TEXT = 500

Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]


def _tag(name: str) -> str:
    return re.sub(r"\B(?=[A-Z])", "_", name.removeprefix("Do")).lower()


class _Do(msgspec.Struct, tag_field="do", tag=_tag, forbid_unknown_fields=True):
    def __post_init__(self) -> None:
        # Pasted text may hold tabs, line ends or terminal escapes.
        for field in {"text", "names"}.intersection(self.__struct_fields__):
            setattr(self, field, re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", getattr(self, field)).strip())


class DoChoose(_Do):
    changes: dict[str, Any]


class DoAdd(_Do):
    names: Text  # with commas between them


class DoRemove(_Do):
    player: Text


class DoSoundCheck(_Do):
    what: Check | None


class DoSeat(_Do):
    player: Text


class DoType(_Do):
    text: Text


class DoAnswer(_Do):
    text: Text
    player: Text


class DoCorrect(_Do):
    text: Text


class DoCommand(_Do):
    name: Text
    player: Text = ""
    text: Text = ""
    count: Annotated[int, Meta(ge=0, le=MOST_CARDS)] = 0


def _draw_lots(evening: Evening) -> None:
    players = evening.settings.players
    first = random.randrange(len(players) or 1)  # The order round the table stays.
    evening.choose(players=players[first:] + players[:first])


# The messages that have no fields.
_ACTIONS: dict[str, Callable[[Evening], object]] = {
    "draw_lots": _draw_lots,
    "built_in_deck": lambda evening: setattr(evening, "deck", None),
    "start": Evening.start,
    "resume": Evening.resume,
    "rematch": Evening.rematch,
    "stop_waiting": Evening.stop_waiting,
    "leave": Evening.leave,
    "ring": lambda evening: table.ring() if (table := evening.table) else None,
}
_BARE = {msgspec.defstruct(tag, [], bases=(_Do,)): action for tag, action in _ACTIONS.items()}
KINDS = _Do.__subclasses__()
_decoder = msgspec.json.Decoder(reduce(or_, KINDS))


def carry_out(data: str | bytes, evening: Evening) -> None:
    """Do what a message asks, or nothing if it comes too late, as from a second tab. Raises Problem."""
    try:
        message = _decoder.decode(data)
    except (ValueError, RecursionError) as error:
        raise Problem("unclear_page_message", cause=str(error)[:100]) from error
    match message:
        case DoChoose(changes):
            evening.choose(**changes)
        case DoSoundCheck(what):
            evening.sound_check.check(what)
        case DoAdd(names):
            players = (*evening.settings.players, *filter(None, map(str.strip, names.split(","))))
            if len(players) > MOST_PLAYERS:
                raise Problem("table_is_full", most=MOST_PLAYERS)
            evening.choose(players=players)
        case DoRemove(player):
            evening.choose(players=[other for other in evening.settings.players if other != player])
        case _ if action := _BARE.get(type(message)):
            action(evening)
        case _ if table := evening.table:
            _play(message, table)


def _play(message: _Do, table: Table) -> None:
    match message:
        case DoType(text) if text:
            table.type(text)
        case DoCorrect(text):
            table.correct(text)
        case DoSeat(player) if player in table.state.players:
            table.press_seat(player)
        case DoAnswer(text, player) if player in table.state.players:
            table.hold_ring_open()
            table.answer(text, player)
        case DoCommand(name, player, text, count):
            if move := move_for(name, Slots(player, text, count), table.state):
                table.play(move)
