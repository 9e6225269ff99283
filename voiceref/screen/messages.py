"""What the page may send, and what each message does."""

import random
from typing import Annotated, Any, Literal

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
Action = Literal[
    "command", "choose", "sound_check", "add", "remove", "change", "draw_lots", "strike", "pick_deck",
    "remove_deck", "free_seat", "start", "resume", "discard", "stop_waiting", "rematch", "leave",
]  # fmt: skip


class Sent(msgspec.Struct, forbid_unknown_fields=True):
    """Each action reads the fields that it needs."""

    do: Action
    at: Text | None = None  # the stamp of the game that the host was looking at
    name: Text = ""  # of a command or a deck
    player: Text = ""
    text: Text = ""
    count: Annotated[int, Meta(ge=0, le=MOST_CARDS)] = 0
    names: Text = ""  # to be seated, with commas between them
    seat: Annotated[int, Meta(ge=0, lt=MOST_PLAYERS)] = 0
    changes: dict[str, Any] = {}
    what: Check | None = None
    game: Text = ""  # the name of its file
    card: Annotated[int, Meta(ge=0)] = 0
    struck: bool = True


def carry_out(data: str | bytes, evening: Evening) -> None:
    """Do what a message asks, in the evening's own thread. Raises Problem."""
    try:
        sent = msgspec.json.decode(data, type=Sent)
    except (ValueError, RecursionError) as error:
        raise Problem("unclear_page_message", cause=str(error)[:100]) from error
    match sent.do:
        case "command" if table := evening.table:
            table.do(Command(sent.name, sent.player, sent.text, sent.count, at=sent.at))
        case "choose":
            evening.choose(**sent.changes)
        case "sound_check" if sent.what == "model":
            evening.retry_model()
        case "sound_check":
            evening.sound_check.check(sent.what)
        case "add" | "start" | "remove" | "change" | "draw_lots":
            _reseat(sent, evening)
        case "strike":
            evening.set_up.strike_card(sent.card, struck=sent.struck)
        case "pick_deck":
            evening.set_up.pick_deck(sent.name)
        case "remove_deck":
            evening.set_up.remove_deck(sent.name)
        case "free_seat" if evening.phones:
            evening.phones.free(sent.player)
        case "resume":
            evening.resume(sent.game or None)
        case "discard":
            evening.set_up.discard(sent.game)
        case "stop_waiting":
            evening.stop_waiting()
        case "rematch":
            evening.rematch()
        case "leave":
            evening.leave()


def _reseat(sent: Sent, evening: Evening) -> None:
    """Seats every typed name that will do. Raises NamesRefused for the others."""
    conjunction = evening.snapshot.language.spoken.conjunction
    players, refused = seating.seat(evening.settings.players, sent.names, conjunction)
    others = tuple(other for other in players if other != sent.player)
    if sent.do == "remove":
        players = others
    elif sent.do == "change" and sent.player in players:
        players = (*others[: sent.seat], *(names_in(sent.text) or [sent.text]), *others[sent.seat :])
    elif sent.do == "draw_lots":
        first = random.randrange(len(players) or 1)  # The order round the table stays.
        players = players[first:] + players[:first]
    if players != evening.settings.players:
        is_renamed = sent.do == "change" and sent.player in evening.settings.players
        evening.choose(players=players)
        if is_renamed and evening.phones:
            evening.phones.rename(sent.player, players[min(sent.seat, len(others))])
    if refused:
        raise refused
    if sent.do == "start":
        evening.start()
