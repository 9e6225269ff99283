"""Plain text, CSV and TSV into rows, telling the commas between columns from those inside a card."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from voiceref.cards.header import SEARCHED_ROWS, Header, find_header
from voiceref.cards.sheet import MAX_COLUMNS, MAX_ROWS, Row, quoted, tidy
from voiceref.problem import Message, Problem

_SEPARATORS = "\t;,|"
_MAX_LINES_IN_ROW = 200
# A deck's text has no control characters, so these can stand in for marks that `csv` must pass over.
_NO_SEPARATOR, _OWN_MARK, _OWN_QUOTE = "\x01\x02\x03"
# With no header to go by, a mark before a space and a word, or between digits, is part of the card.
_BETWEEN_CELLS = r'\t|(?<=")[,;](?! +[a-z])|(?<!\d)[,;](?! +[^\s",;])|;(?! +\S)|,(?!\d| +\S)'
_EXCEL_HINT = re.compile(r'\A"?sep=.?"?[,;\t ]*$', re.MULTILINE | re.IGNORECASE)
_COMMENT = re.compile(r" *+(?:#++ ++[^\s,;|].*|```\w*+ *+)")
_SPLIT_NUMBER = re.compile(r"(?<![\d.])\d{1,3}\n\d{3}(?!\d)")


def split_rows(text: str, notes: list[Message], *, spreadsheet: bool) -> list[Row]:
    """The rows that hold anything. In a `spreadsheet`'s export, quotes and separators are taken seriously."""
    # Excel may add a million rows of bare separators.
    end = text.find("\n", len(text.rstrip(" \t\n,;")))
    text = text + "\n" if end < 0 else text[: end + 1]
    if text.count("\n") > MAX_ROWS:
        raise Problem("too_many_lines", line=MAX_ROWS + 1, most=MAX_ROWS)
    text = "\n".join(_without_comments(_EXCEL_HINT.sub("", text), notes))
    for separator in _SEPARATORS:
        header = _header_split_by(separator, text)
        if header and (spreadsheet or separator != "," or not _is_sentence(header)):
            return _table(text, header, separator)
    lines = list(_rows(text, _NO_SEPARATOR, spreadsheet))
    if find_header(lines):
        return lines
    if spreadsheet:
        return _headerless_table(text)
    tabbed = list(_rows(text, "\t", spreadsheet))
    return tabbed if _mostly_split(tabbed) else lines


def _without_comments(text: str, notes: list[Message]) -> Iterator[str]:
    for number, line in enumerate(text.split("\n"), 1):
        if comment := _COMMENT.fullmatch(line):
            notes.append(Row(number, (line,)).note("left_out_comment"))
        yield "" if comment else line


def _headerless_table(text: str) -> list[Row]:
    """Split by the separator that divides the most rows."""
    tables = (list(_rows(text, mark, True, _BETWEEN_CELLS)) for mark in "\t;,")
    return max(tables, key=lambda rows: sum(len(row.cells) > 1 for row in rows))


def _table(text: str, header: Header, separator: str) -> list[Row]:
    # With no second column named, "Red, white or blue" is one card.
    alone = separator == "," and header.width == 1 and header.card_columns == (0,)
    rows = _rows(text, separator, True, r'(?<="),|,(?! [a-z])' if alone else "")
    return [_under(header, row, separator) if row.number > header.row.number else row for row in rows]


def _is_sentence(header: Header) -> bool:
    """Such as "Paper, card, or plastic"."""
    first, *others = header.row.cells
    return first[:1].isupper() and all(map(str.islower, others)) and header.picture_column is None


def _header_split_by(separator: str, text: str) -> Header | None:
    rows: list[Row] = []
    with suppress(Problem):  # A fault counts only once the separator is known.
        rows.extend(islice(_rows(text, separator, spreadsheet=True), 2 * SEARCHED_ROWS))
    header = find_header(rows)
    if not header or len(header.row.cells) == 1:
        return None
    # A card may look like a header, but then the lines below it don't look like columns.
    sure = header.width == 1 or header.picture_column is not None
    return header if sure or _mostly_split(rows[header.index + 1 :]) else None


def _mostly_split(rows: list[Row]) -> bool:
    return 2 * sum(len(row.cells) > 1 for row in rows) > len(rows) or not rows


def _rows(text: str, separator: str, spreadsheet: bool, between_cells: str = "") -> Iterator[Row]:
    """Yield the rows that hold anything. A separator counts only where `between_cells` matches."""
    mark = re.escape(separator)
    text = re.sub(rf"(?={mark})(?!{between_cells}).", _OWN_MARK, text)
    text = re.sub(rf'" ++(?={mark}|\n)', '"', text)
    # Quotes around just the first words, as in `"Smart" gadget`, belong to the card.
    text = re.sub(rf'(?<![^\n {mark}])"(?=[^\s"{mark}][^"\n]*+"[^"\n{mark}])', _OWN_QUOTE, text)
    restored = str.maketrans({_OWN_MARK: separator, _OWN_QUOTE: '"'})
    lines, start = text.split("\n"), 0
    while start < len(lines):
        ahead = lines[start : start + (_MAX_LINES_IN_ROW if spreadsheet else 1)]
        cells, length = _first_row(ahead, separator)
        row = Row(start + 1, tuple(tidy(cell.translate(restored)) for cell in cells))
        if not length and spreadsheet and separator != _NO_SEPARATOR:
            for cell in row.cells:
                if cell.startswith('"') and cell.count('"') == 1:
                    raise row.problem("quote_unclosed", cell=quoted(cell))
        if len(cells) > MAX_COLUMNS:
            raise row.problem("too_many_columns", most=MAX_COLUMNS)
        if any(cell.strip(",;") for cell in row.cells):
            yield row
        start += length or 1


def _first_row(lines: list[str], separator: str) -> tuple[list[str], int]:
    """Return its cells and line count; or the first line's cells as typed, and 0, if it is no CSV."""
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return lines[0].split(separator), 0


def _under(header: Header, row: Row, separator: str) -> Row:
    """The row, with "10,000 €" whole again if it was typed without quotes."""
    column, width = header.card_columns[0], len(header.row.cells)
    while separator == "," and _splits_a_number(row, column):
        whole = f"{row.cells[column]},{row.cells[column + 1]}"
        if len(row.cells) <= width and header.row.cell(column + 1) and header.picture_column != column + 1:
            if row.cells[column + 1].isdigit() and not row.cells[column + 1].startswith("0"):
                break  # A full row with a plain number in the next column.
            raise row.problem("one_cell_or_two", text=quoted(whole))
        row = replace(row, cells=(*row.cells[:column], whole, *row.cells[column + 2 :]))
    if any(row.cells[width:]):
        raise row.problem("too_many_cells", card=quoted(row.cells[column]))
    return row


def _splits_a_number(row: Row, column: int) -> bool:
    return bool(_SPLIT_NUMBER.search(f"{row.cell(column)[-4:]}\n{row.cell(column + 1)[:4]}"))
