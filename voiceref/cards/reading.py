"""A host's own deck: a file of any supported kind into cards, with notes on what was left out."""

import re
import stat
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from voiceref.cards.header import Header, find_header, kind_named, lists_only_objects
from voiceref.cards.lists import Entry, is_mark, without_list_marks
from voiceref.cards.pictures import MAX_EMOJI, is_picture, split_picture
from voiceref.cards.plain_text import plain_text
from voiceref.cards.separated import split_rows
from voiceref.cards.sheet import MAX_BYTES, MAX_CARD_LENGTH, MAX_CARDS, Row, has_words, quoted, tidy
from voiceref.cards.workbook import is_workbook, workbook_rows
from voiceref.game.card import Card, Kind
from voiceref.languages import ENGLISH, Language
from voiceref.problem import Message, Problem

MAX_TITLE_ROWS = 5
MAX_NOTES = 20

_TOTALS = {"total", "total:", "totals", "grand total", "sum", "total :", "total général", "somme"}
_TOTALS |= {"razem", "razem:", "suma", "suma:", "łącznie"}
_RULE = re.compile(r"[-=_*~:.# ]*")
_GARBLED = re.compile(r"\ufffd|â€|â‚¬|ðŸ|Ã[\xa1-\xbf]|Å[‚›¼„]")
_FORMULA_ERROR = re.compile(r"#(?:N/A|[A-Z/0]+[!?])")
_PLAIN_PUNCTUATION = str.maketrans("‘’“”–—", "''\"\"--")


@dataclass(frozen=True)
class Deck:
    cards: tuple[Card, ...]
    messages: tuple[Message, ...] = ()  # on what was left out or guessed
    objects: tuple[str, ...] = ()  # that the file lists, or gives as answers

    def played_as(self, kind: Kind) -> tuple[tuple[Card, ...], Message | None]:
        """The cards for a game that reads this kind, and what there is to say of the others."""
        own = tuple(card for card in self.cards if card.kind in (None, kind))
        others = [
            Message(f"kind_{k}")
            for k in dict.fromkeys(card.kind for card in self.cards)
            if k not in (None, kind)
        ]
        if not others:
            return own, None
        read_as, count = Message(f"kind_{kind}"), len(self.cards) - len(own)
        if own:
            return own, Message("kind_left_out", kind=others[0], read_as=read_as, count=count)
        return self.cards, Message("kind_misread", kind=others[0], read_as=read_as, count=count)


def read_deck(path: Path | str, language: Language = ENGLISH) -> Deck:
    """The cards of a text, CSV, TSV or XLSX file. Raises Problem if it is unreadable or unclear."""
    try:
        # A pipe or a device may never end, or never even open.
        if not stat.S_ISREG(Path(path).stat().st_mode):
            raise Problem("deck_not_a_file", path=path)
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Problem("deck_unreadable", path=path, cause=error.strerror) from error
    return parse_deck(data, str(path), language)


def parse_deck(data: bytes, name: str, language: Language) -> Deck:
    """The content decides the format. `name` is for messages, and tells a headerless CSV from plain text."""
    notes: list[Message] = []
    try:
        rows = [row for row in _rows(data, name, language, notes) if not _RULE.fullmatch("".join(row.cells))]
        header = find_header(rows)
        if rows and not header and lists_only_objects(rows[0]):
            raise rows[0].problem("no_card_column")
        cards = _without_duplicates(_cards(rows, header, notes), notes)
        listed = (
            [each for row in rows[header.index + 1 :] for each in _names(row, header.objects_column)]
            if header
            else []
        )
    except Problem as problem:
        raise Problem("in_deck_file", file=tidy(name), problem=problem) from problem
    if len(notes) > MAX_NOTES:
        notes[MAX_NOTES - 1 :] = [Message("more_left_out", count=len(notes) - MAX_NOTES + 1)]
    objects = {name.casefold(): name for name in (*(a for card in cards for a in card.answers), *listed)}
    if len(objects) > MAX_CARDS:
        raise Problem("in_deck_file", file=tidy(name), problem=Problem("too_many_objects", most=MAX_CARDS))
    return Deck(cards, tuple(notes), tuple(objects.values()))


def _rows(data: bytes, name: str, language: Language, notes: list[Message]) -> list[Row]:
    if len(data) > MAX_BYTES:
        raise Problem("deck_too_large", mb=MAX_BYTES // 10**6)
    if is_workbook(data):
        return workbook_rows(data, notes)
    is_spreadsheet = name.lower().endswith((".csv", ".tsv"))
    return split_rows(plain_text(data, language, notes), notes, spreadsheet=is_spreadsheet)


def _cards(rows: list[Row], header: Header | None, notes: list[Message]) -> list[Entry]:
    entries = list(_under_header(header, rows, notes) if header else _without_header(rows, notes))
    entries = _without_garbled(without_list_marks(entries, notes), notes)
    if not entries:
        raise Problem("deck_empty")
    return [(row, _checked(row, card)) for row, card in entries]


def _without_garbled(entries: list[Entry], notes: list[Message]) -> list[Entry]:
    garbled = {row: card for row, card in entries if _GARBLED.search(card.text + card.picture)}
    if 2 * len(garbled) > len(entries):
        row, card = next(iter(garbled.items()))
        raise row.problem("deck_garbled", card=quoted(card.text))
    notes.extend(row.note("left_out_garbled") for row in garbled)
    return [(row, card) for row, card in entries if row not in garbled]


def _under_header(header: Header, rows: list[Row], notes: list[Message]) -> Iterator[Entry]:
    above, below = rows[: header.index], rows[header.index + 1 :]
    column = header.card_column(below)
    if above and header.width == 1 and (len(above) > MAX_TITLE_ROWS or not below):
        raise header.row.problem("header_or_card", text=quoted(header.row.cells[column]))
    notes.extend(row.note("left_out_above_header") for row in above)
    kinds = header.kind_column(below)
    used = {column, kinds, header.picture_column, header.answers_column, header.objects_column}
    for other, heading in enumerate(header.row.cells):
        if other not in used and any(has_words(row.cell(other)) for row in below if row.cell(column)):
            notes.append(Message("column_unused", heading=quoted(heading or str(other + 1))))
    for row in below:
        if not row.cell(column):
            notes += [] if row.cell(header.objects_column) else [row.note("left_out_no_text")]
        elif row is below[-1] and len(row.cells) > 1 and row.cells[0].casefold() in _TOTALS:
            notes.append(row.note("left_out_total"))
        elif row.cells == header.row.cells:
            notes.append(row.note("left_out_header"))
        else:
            has_column = header.picture_column is not None
            picture = (
                row.cell(header.picture_column) if has_column else next(filter(is_picture, row.cells), "")
            )
            kind = kind_named(row.cell(kinds)) or kind_named(header.row.cells[column])
            yield row, Card(row.cells[column], picture, _names(row, header.answers_column), kind)


def _names(row: Row, column: int | None) -> tuple[str, ...]:
    """The objects in a cell, between commas, semicolons or slashes."""
    names = (split_picture(tidy(part)).text.strip(" .") for part in re.split("[,;/|]", row.cell(column)))
    return tuple(dict.fromkeys(name[:MAX_CARD_LENGTH] for name in names if has_words(name)))


def _without_header(rows: list[Row], notes: list[Message]) -> Iterator[Entry]:
    if len(rows) > 2 and rows[1].number > rows[0].number + 1 and rows[2].number == rows[1].number + 1:
        notes.append(rows[0].note("maybe_title"))
    return ((row, _only_card(row)) for row in rows)


def _only_card(row: Row) -> Card:
    """The row's one cell of words. Numbers beside it are ignored, and an emoji is its picture."""
    cells = row.cells[1:] if any(row.cells[1:]) and is_mark(row.cells[0]) else row.cells
    others = [cell for cell in cells if cell and not is_picture(cell)]
    texts = list(filter(has_words, others)) or others[:1] or [""]
    if len(texts) > 1:
        raise row.problem("two_cards_in_row", first=quoted(texts[0]), second=quoted(texts[1]))
    return Card(texts[0], next(filter(is_picture, cells), ""))


def _checked(row: Row, card: Card) -> Card:
    if len(card.text) > MAX_CARD_LENGTH:
        raise row.problem(
            "card_too_long", card=quoted(card.text), length=len(card.text), most=MAX_CARD_LENGTH
        )
    if len(card.picture) > MAX_CARD_LENGTH or (card.picture and not is_picture(card.picture)):
        raise row.problem("not_a_picture", picture=quoted(card.picture), most=MAX_EMOJI)
    text = card.text.rstrip(" ,;")
    face = Card(text, card.picture) if card.picture else split_picture(text)
    card = replace(card, text=face.text, picture=face.picture)
    if _FORMULA_ERROR.fullmatch(card.text):
        raise row.problem("card_is_formula")
    if not has_words(card.text):
        raise row.problem("card_without_words", card=quoted(card.text or card.picture))
    return card


def _without_duplicates(entries: list[Entry], notes: list[Message]) -> tuple[Card, ...]:
    kept: dict[str, Entry] = {}
    for row, card in entries:
        key = card.text.casefold().translate(_PLAIN_PUNCTUATION).rstrip(" .!?")
        first_row, first = kept.setdefault(key, (row, card))
        if first_row is not row:
            notes.append(row.note("left_out_duplicate", first=first_row.place))
            kept[key] = (
                first_row,
                replace(
                    first, picture=first.picture or card.picture, answers=(*first.answers, *card.answers)
                ),
            )
        elif len(kept) > MAX_CARDS:
            raise row.problem("too_many_cards", most=MAX_CARDS)
    return tuple(card for _, card in kept.values())
