"""What the page may send, and what each message does. `DoDrawLots` arrives as {"do": "draw_lots"}."""

import random
import re
import unicodedata
from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from voiceref.dialogue.commands import Slots, move_for
from voiceref.evening import seating
from voiceref.evening.evening import Evening
from voiceref.evening.lobby import Check
from voiceref.game import moves as m
from voiceref.game.setup import MOST_CARDS, MOST_PLAYERS
from voiceref.parsing.speech import words_of
from voiceref.parsing.summons import summons_in
from voiceref.problem import Problem
from voiceref.screen.staleness import is_stale
from voiceref.table.table import Table

MAX_MESSAGE_BYTES = 16_000
MAX_UPLOAD_BYTES = 2_000_000
LONGEST_TEXT = 500

Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]


def _tag(name: str) -> str:
    return re.sub(r"\B(?=[A-Z])", "_", name.removeprefix("Do")).lower()


class _Do(msgspec.Struct, tag_field="do", tag=_tag, forbid_unknown_fields=True, kw_only=True):
    at: Text | None = None  # the `stamp` of the game that the host was looking at

    def __post_init__(self) -> None:
        # Pasted text may hold tabs, line ends or terminal escapes.
        for field in {"text", "names"}.intersection(self.__struct_fields__):
            text = unicodedata.normalize("NFC", getattr(self, field))
            setattr(self, field, re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text).strip())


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


class DoRing(_Do):
    pass


class DoCancelRing(_Do):
    pass


class DoFreeSeat(_Do):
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
    "rematch": Evening.rematch,
    "stop_waiting": Evening.stop_waiting,
    "leave": Evening.leave,
}
_BARE = {msgspec.defstruct(tag, [], bases=(_Do,)): action for tag, action in _ACTIONS.items()}
KINDS = _Do.__subclasses__()
_decoder = msgspec.json.Decoder(reduce(or_, KINDS))


def carry_out(data: str | bytes, evening: Evening) -> None:
    """Do what a message asks. Raises Problem, also if play has moved on from what it was meant for."""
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
            _seat(evening, names)
        case DoRemove(player):
            evening.choose(players=[other for other in evening.settings.players if other != player])
        case DoChange(player, text, seat) if player in evening.settings.players:
            others = [other for other in evening.settings.players if other != player]
            evening.choose(players=[*others[:seat], *(seating.names_in(text) or [text]), *others[seat:]])
        case DoStart(names):
            _seat(evening, names)
            evening.start()
        case DoResume(game):
            evening.resume(game)
        case DoDiscard(game):
            evening.discard(game)
        case DoStrike(card, struck):
            evening.strike_card(card, struck)
        case DoFreeSeat(player) if phones := evening.phones:
            phones.free(player)
        case _ if action := _BARE.get(type(message)):
            action(evening)
        case _ if table := evening.table:
            with table.lock:
                if isinstance(message, DoCancelRing) and not table.state.ring:
                    return
                _refuse_if_stale(message, table)
                _play(message, table)


def _seat(evening: Evening, names: str) -> None:
    """Seat every name that will do. Raises NamesRefused for the others."""
    players, refused = seating.seat(evening.settings.players, names)
    if players != evening.settings.players:
        evening.choose(players=players)
    if refused:
        raise refused


def _refuse_if_stale(message: _Do, table: Table) -> None:
    action = message.name if isinstance(message, DoCommand) else _tag(type(message).__name__)
    text = getattr(message, "text", "")
    if isinstance(message, DoType) and summons_in(words_of(text, table.language), table.language):
        action = "request"
    if message.at is not None and is_stale(action, message.at, table.state):
        raise Problem("stale_text", text=text) if text and action != "choose" else Problem("stale_action")


def _play(message: _Do, table: Table) -> None:
    match message:
        case DoRing():
            table.ring()
        case DoCancelRing():
            table.play(m.CancelRing())
        case DoType(text) if text:
            table.type(text)
        case DoCorrect(text):
            table.correct(text)
        case DoSeat(player) if player in table.state.players:
            table.press_seat(player)
        case DoAnswer(text, player) if player in table.state.players:
            table.hold_ring_open()
            table.answer(text, player)
        case DoCommand("that_was", player):
            table.fix_player(player)
        case DoCommand("join", _, text):
            for name in seating.names_in(text) or [text]:
                table.play(m.Join(name))
        case DoCommand(name, player, text, count):
            if move := move_for(name, Slots(player, text, count), table.state):
                table.play(move)
