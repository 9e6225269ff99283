"""What a phone may send. `Hello` arrives as {"do": "hello"}. No message names the seat that it acts for."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from voiceref.dialogue.commands import Command

MAX_MESSAGE_BYTES = 4_000
LONGEST_ANSWER = 100

Text = Annotated[str, Meta(max_length=1_000)]
Stamp = Annotated[float, Meta(ge=0, le=1e10)]  # seconds, by the phone's own clock


class _Sent(msgspec.Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    pass


class Hello(_Sent):
    code: Text = ""
    token: Text = ""


class Pong(_Sent):
    number: int
    at: Stamp


class Sit(_Sent):
    player: Text


class Stand(_Sent):
    pass


class Typing(_Sent):
    pass


class Act(_Sent):
    action: Literal[
        "ring",
        "answer",
        "pass",
        "challenge",
        "vote",
        "choose",
        "play",
        "swap",
        "discard",
        "keep",
        "eliminate",
    ]
    text: Text = ""  # the card, the variant or the answer
    stands: bool = False
    at: Stamp = 0
    seen: Text | None = None  # the stamp of the game that the guest was looking at


Sent = Hello | Pong | Sit | Stand | Typing | Act
decode = msgspec.json.Decoder(Sent).decode


def command_for(act: Act, player: str) -> Command:
    verdict = "stands" if act.stands else "rejected"
    text = act.text[:LONGEST_ANSWER] if act.action == "answer" else act.text
    return Command(verdict if act.action == "vote" else act.action, text=text, by=player, at=act.seen)
