"""A host's own deck: a file of any supported kind into cards, with notes on what was left out."""

import re
import stat
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from voiceref.cards.card import Card
from voiceref.cards.header import Header, find_header
from voiceref.cards.lists import is_mark, without_list_marks
from voiceref.cards.pictures import MAX_EMOJI, is_picture, split_picture
from voiceref.cards.plain_text import plain_text
from voiceref.cards.separated import split_rows
from voiceref.cards.sheet import MAX_BYTES, MAX_CARD_LENGTH, MAX_CARDS, Row, has_words, quoted, tidy
from voiceref.cards.workbook import is_workbook, workbook_rows
from voiceref.problem import Problem

MAX_TITLE_ROWS = 5
MAX_NOTES = 20

_TOTALS = {"total", "total:", "totals", "grand total", "sum"}
_RULE = re.compile(r"[-=_*~:.# ]*")
_GARBLED = re.compile(r"\ufffd|â€|â‚¬|ðŸ|Ã[\xa1-\xbf]|Å[‚›¼„]")
_FORMULA_ERROR = re.compile(r"#(?:N/A|[A-Z/0]+[!?])")
_PLAIN_PUNCTUATION = str.maketrans("‘’“”–—", "''\"\"--")


@dataclass(frozen=True)
class Deck:
    cards: tuple[Card, ...]
    notes: tuple[str, ...]


def read_deck(path: Path | str) -> Deck:
    try:
        # A pipe or a device may never end, or never even open.
        if not stat.S_ISREG(Path(path).stat().st_mode):
            raise Problem(f"{path} is a folder, pipe or device. Give a text, CSV, TSV or XLSX file.")
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Problem(f"Can't read {path}: {error.strerror}. Check its name and permissions.") from error
    return parse_deck(data, str(path))


def parse_deck(data: bytes, name: str) -> Deck:
    """The content decides the format. `name` is for messages, and tells a headerless CSV from plain text."""
    notes: list[str] = []
    try:
        cards = _without_duplicates(_cards(_rows(data, name, notes), notes), notes)
    except Problem as problem:
        raise Problem(f"{tidy(name)}: {problem}") from problem
    if len(notes) > MAX_NOTES:
        notes[MAX_NOTES - 1 :] = [f"{len(notes) - MAX_NOTES + 1:,} more rows were left out."]
    return Deck(cards, tuple(notes))


def _rows(data: bytes, name: str, notes: list[str]) -> list[Row]:
    if len(data) > MAX_BYTES:
        raise Problem(f"a deck file is at most {MAX_BYTES // 10**6} MB. Save just the cards in a new file.")
    if is_workbook(data):
        return workbook_rows(data, notes)
    return split_rows(plain_text(data, notes), notes, spreadsheet=name.lower().endswith((".csv", ".tsv")))


def _cards(rows: list[Row], notes: list[str]) -> list[tuple[Row, Card]]:
    rows = [row for row in rows if not _RULE.fullmatch("".join(row.cells))]
    header = find_header(rows)
    entries = list(_under_header(header, rows, notes) if header else _without_header(rows, notes))
    entries = _without_garbled(without_list_marks(entries, notes), notes)
    if not entries:
        raise Problem("there are no cards in it. Write one card a line.")
    return [(row, _checked(row, card)) for row, card in entries]


def _without_garbled(entries: list[tuple[Row, Card]], notes: list[str]) -> list[tuple[Row, Card]]:
    garbled = {row: card for row, card in entries if _GARBLED.search(card.text + card.picture)}
    reason = "was garbled by a change of encoding"
    if 2 * len(garbled) > len(entries):
        row, card = next(iter(garbled.items()))
        raise row.problem(
            f"{quoted(card.text)} {reason}, like most of the cards. Save the original as UTF-8 or XLSX."
        )
    notes.extend(row.left_out(f"it {reason}, so type it again") for row in garbled)
    return [(row, card) for row, card in entries if row not in garbled]


def _under_header(header: Header, rows: list[Row], notes: list[str]) -> Iterator[tuple[Row, Card]]:
    above, below = rows[: header.index], rows[header.index + 1 :]
    column = header.card_column(below)
    if above and header.width == 1 and (len(above) > MAX_TITLE_ROWS or not below):
        raise header.row.problem(
            f"{quoted(header.row.cells[column])} could be a header or a card. Remove the lines above it, "
            "or make “Qualifier” the first line."
        )
    notes.extend(row.left_out("it is above the header") for row in above)
    for row in below:
        if not row.cell(column):
            notes.append(row.left_out("it has no card text"))
        elif row is below[-1] and len(row.cells) > 1 and row.cells[0].casefold() in _TOTALS:
            notes.append(row.left_out("it is a total"))
        elif row.cells == header.row.cells:
            notes.append(row.left_out("it repeats the header"))
        elif header.picture_column is None:
            yield row, Card(row.cells[column], next(filter(is_picture, row.cells), ""))
        else:
            yield row, Card(row.cells[column], row.cell(header.picture_column))


def _without_header(rows: list[Row], notes: list[str]) -> Iterator[tuple[Row, Card]]:
    if len(rows) > 2 and rows[1].number > rows[0].number + 1 and rows[2].number == rows[1].number + 1:
        notes.append(
            f"{quoted(' '.join(rows[0].cells))} ({rows[0].place}) was read as a card. If it is a title, "
            "put the header “Card” below it."
        )
    return ((row, _only_card(row)) for row in rows)


def _only_card(row: Row) -> Card:
    """The row's one cell of words. Numbers beside it are ignored, and an emoji is its picture."""
    cells = row.cells[1:] if any(row.cells[1:]) and is_mark(row.cells[0]) else row.cells
    others = [cell for cell in cells if cell and not is_picture(cell)]
    texts = list(filter(has_words, others)) or others[:1] or [""]
    if len(texts) > 1:
        raise row.problem(
            f"the card could be {quoted(texts[0])}, {quoted(texts[1])} or both. Add a first row that names "
            "the columns, with “Card” above the cards."
        )
    return Card(texts[0], next(filter(is_picture, cells), ""))


def _checked(row: Row, card: Card) -> Card:
    if len(card.text) > MAX_CARD_LENGTH:
        raise row.problem(
            f"{quoted(card.text)} has {len(card.text):,} characters, and a card at most {MAX_CARD_LENGTH}. "
            "Shorten it, or put each card on a line of its own."
        )
    if len(card.picture) > MAX_CARD_LENGTH or (card.picture and not is_picture(card.picture)):
        raise row.problem(
            f"the picture {quoted(card.picture)} is not 1 to {MAX_EMOJI} emoji. Change or remove it; if "
            "it is the rest of the card, put the card in double quotes."
        )
    text = card.text.rstrip(" ,;")
    card = Card(text, card.picture) if card.picture else split_picture(text)
    if _FORMULA_ERROR.fullmatch(card.text):
        raise row.problem("the card is a formula that has no result. Type its text instead.")
    if not has_words(card.text):
        raise row.problem(f"{quoted(card.text or card.picture)} has no words to read aloud. Add some.")
    return card


def _without_duplicates(entries: list[tuple[Row, Card]], notes: list[str]) -> tuple[Card, ...]:
    kept: dict[str, tuple[Row, Card]] = {}
    for row, card in entries:
        key = card.text.casefold().translate(_PLAIN_PUNCTUATION).rstrip(" .!?")
        first_row, first = kept.setdefault(key, (row, card))
        if first_row is not row:
            notes.append(row.left_out(f"it is a duplicate of {first_row.place}"))
            kept[key] = first_row, replace(first, picture=first.picture or card.picture)
        elif len(kept) > MAX_CARDS:
            raise row.problem(f"a deck has at most {MAX_CARDS:,} cards. Split it.")
    return tuple(card for _, card in kept.values())
