"""A deck as a PDF of cards to cut out. Typst sets it, from the layout in cards.typ."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import resources
from textwrap import shorten
from typing import Literal

import typst

from voiceref.game.card import Card
from voiceref.problem import Message, Problem

MAX_PRINTED_CARDS = 1_000  # Typst holds every page in memory.

PAPERS = {"a4": "a4", "letter": "us-letter"}
# The invisible parts of an emoji are not worth naming.
_NO_GLYPH = re.compile(r'the text `"(?!\\u\{(?:fe0f|200d))(.+?)"` could not be displayed')


@dataclass(frozen=True)
class Design:
    """What tells one deck's cards from another's. A `captioned` card reads "Name, who that is"."""

    label: str
    colour: str = "#3b6ea5"
    captioned: bool = False


@dataclass(frozen=True)
class Printout:
    pdf: bytes
    sheets: int
    notes: tuple[Message, ...]


def print_deck(cards: Sequence[Card], design: Design, *, paper: str = "a4", small: bool = False) -> Printout:
    if len(cards) > MAX_PRINTED_CARDS:
        raise Problem("too_many_to_print", most=MAX_PRINTED_CARDS, count=len(cards))
    across = 4 if small else 3
    faces = [_face(number, card, design) for number, card in enumerate(cards, 1)]
    sheets = [faces[first : first + across**2] for first in range(0, len(faces), across**2)]
    job = {
        "label": shorten(design.label.encode(errors="replace").decode(), 40, placeholder="…"),
        "colour": design.colour,
        "paper": PAPERS[paper],
        "across": across,
        "sheets": sheets,
    }
    pdf, notes = _typeset(json.dumps(job))
    return Printout(pdf, len(sheets), notes)


def _face(number: int, card: Card, design: Design) -> dict[str, str | int]:
    text, _, caption = card.text.partition(", ") if design.captioned else (card.text, "", "")
    return {"number": number, "text": text, "caption": caption, "picture": card.picture}


def _typeset(job: str) -> tuple[bytes, tuple[Message, ...]]:
    layout, fonts = (resources.files("voiceref.cards") / "cards.typ").read_bytes(), typst.Fonts()

    def pdf(standard: Literal["a-2b", "1.7"]) -> bytes:
        inputs = {"job": job}
        return typst.compile(layout, font_paths=fonts, sys_inputs=inputs, pdf_standards=standard)

    try:
        return pdf("a-2b"), ()  # Only for an archival PDF does Typst tell of characters that no font has.
    except typst.TypstError as error:
        missing = " ".join(list(dict.fromkeys(_NO_GLYPH.findall(error.diagnostic)))[:10])
        note = Message("missing_glyphs", characters=missing)
        return pdf("1.7"), (note,) if missing else ()
