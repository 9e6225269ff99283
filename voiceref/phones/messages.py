"""What a phone may send. `Hello` arrives as {"do": "hello"}. No message names the seat that it acts for."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from voiceref.game import moves as m
from voiceref.game.hands import DiscardCard, PlayCard, SwapCard
from voiceref.game.player_view import PlayerView
from voiceref.game.variants import CHOICES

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
    action: Literal["ring", "answer", "challenge", "vote", "choose", "play", "swap", "discard", "eliminate"]
    text: Text = ""  # the card, the variant or the answer
    stands: bool = False
    at: Stamp = 0


Sent = Hello | Pong | Sit | Stand | Typing | Act
decode = msgspec.json.Decoder(Sent).decode

_WITH_A_CARD = {"play": PlayCard, "swap": SwapCard, "discard": DiscardCard}


def move_for(act: Act, player: str, view: PlayerView) -> m.Move | None:
    """The move, if this seat may make it now. An answer is none: the table has to read it first."""
    match act.action if act.action in view.actions else None:
        case "ring":
            return m.Ring(by=player)
        case "challenge":
            return m.Challenge(player, by=player)
        case "vote" if act.stands is not view.ballot:
            return m.Ballot(act.stands, by=player)
        case "choose" if act.text in CHOICES:
            return m.Choose(act.text, by=player)
        case "play" | "swap" | "discard" if act.text in view.hand:
            return _WITH_A_CARD[act.action](act.text, by=player)
        case "eliminate" if (act.text, None) in view.table:
            return DiscardCard(act.text, by=player)
    return None
