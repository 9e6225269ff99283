"""What the page may send, and what each message does. `DoDrawLots` arrives as {"do": "draw_lots"}."""

import random
import re
from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from voiceref.dialogue.commands import Command
from voiceref.evening import seating
from voiceref.evening.evening import Evening
from voiceref.evening.snapshot import Check
from voiceref.game.setup import MOST_CARDS, MOST_PLAYERS, names_in
from voiceref.problem import Problem

MAX_MESSAGE_BYTES = 16_000
MAX_UPLOAD_BYTES = 2_000_000
LONGEST_TEXT = 500

Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]


def _tag(name: str) -> str:
    return re.sub(r"\B(?=[A-Z])", "_", name.removeprefix("Do")).lower()


class _Do(msgspec.Struct, tag_field="do", tag=_tag, forbid_unknown_fields=True, kw_only=True):
    at: Text | None = None  # the stamp of the game that the host was looking at


class DoChoose(_Do):
    changes: dict[str, Any]


class DoAdd(_Do):
    names: Text  # with commas between them


class DoRemove(_Do):
    player: Text


class DoChange(_Do):
    player: Text
    text: Text  # the new name
    seat: Annotated[int, Meta(ge=0, lt=MOST_PLAYERS)]


class DoStart(_Do):
    names: Text = ""  # to be seated first


class DoResume(_Do):
    game: Text | None = None


class DoDiscard(_Do):
    game: Text


class DoStrike(_Do):
    card: Annotated[int, Meta(ge=0)]
    struck: bool = True


class DoFreeSeat(_Do):
    player: Text


class DoSoundCheck(_Do):
    what: Check | None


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
    "built_in_deck": lambda evening: setattr(evening.set_up, "deck", None),
    "rematch": Evening.rematch,
    "stop_waiting": Evening.stop_waiting,
    "leave": Evening.leave,
}
_BARE = {msgspec.defstruct(tag, [], bases=(_Do,)): action for tag, action in _ACTIONS.items()}
KINDS = _Do.__subclasses__()
_decoder = msgspec.json.Decoder(reduce(or_, KINDS))


def carry_out(data: str | bytes, evening: Evening) -> None:
    """Do what a message asks, in the evening's own thread. Raises Problem."""
    try:
        message = _decoder.decode(data)
    except (ValueError, RecursionError) as error:
        raise Problem("unclear_page_message", cause=str(error)[:100]) from error
    match message:
        case DoChoose(changes):
            evening.choose(**changes)
        case DoSoundCheck("model"):
            evening.retry_model()
        case DoSoundCheck(what):
            evening.sound_check.check(what)
        case DoAdd(names):
            _seat(evening, names)
        case DoRemove(player):
            evening.choose(players=[other for other in evening.settings.players if other != player])
        case DoChange(player, text, seat) if player in evening.settings.players:
            others = [other for other in evening.settings.players if other != player]
            evening.choose(players=[*others[:seat], *(names_in(text) or [text]), *others[seat:]])
        case DoStart(names):
            _seat(evening, names)
            evening.start()
        case DoResume(game):
            evening.resume(game)
        case DoDiscard(game):
            evening.set_up.discard(game)
        case DoStrike(card, struck) if deck := evening.set_up.deck:
            evening.set_up.deck = deck.with_card(card, struck=struck)
        case DoFreeSeat(player) if phones := evening.phones:
            phones.free(player)
        case _ if action := _BARE.get(type(message)):
            action(evening)
        case DoCommand(name, player, text, count) if table := evening.table:
            table.do(Command(name, player, text, count, at=message.at))


def _seat(evening: Evening, names: str) -> None:
    """Seat every name that will do. Raises NamesRefused for the others."""
    players, refused = seating.seat(evening.settings.players, names)
    if players != evening.settings.players:
        evening.choose(players=players)
    if refused:
        raise refused
