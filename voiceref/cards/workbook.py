"""An XLSX workbook into rows. openpyxl has no limits of its own, so it is given a measured copy."""

import io
import re
import warnings
from collections.abc import Iterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from voiceref.cards.header import find_header
from voiceref.cards.sheet import MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES, Row, quoted, tidy
from voiceref.problem import Message, Problem

MAX_MARKUP = 500_000  # XML tags and attributes.
NO_RESULT = "#VALUE!"

_TOO_LARGE = Message("workbook_too_large", mb=MAX_UNPACKED_BYTES // 10**6, tags=MAX_MARKUP)
# Styles, charts and the rest hold no cards, and are where openpyxl most often stumbles.
_NEEDED = re.compile(r"(?i)\[Content_Types].xml|xl/(?:_rels/)?(?:work|sheet|sharedStrings).*")
# No spreadsheet writes entities or a long namespace, and a parser copies them at every use.
_SWELLING = re.compile(rb"""<!DOCTYPE|\sxmlns[^\s=]*+\s*+=\s*+(?:"[^"]{200}|'[^']{200})""")
_STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")  # Excel's "Strict Open XML".


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def workbook_rows(data: bytes, notes: list[Message]) -> list[Row]:
    """Return the rows of the one visible sheet with cards. Raise Problem if unclear, damaged or too large."""
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = {name: rows for name, rows in _sheets(_measured_copy(data)) if rows}
    except Problem:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        raise Problem("workbook_damaged") from error
    names = [name for name, rows in sheets.items() if find_header(rows)] or list(sheets)
    if len(names) > 1:
        raise Problem("two_card_sheets", first=quoted(names[0]), second=quoted(names[1]))
    if len(sheets) > 1:
        notes.append(Message("one_sheet_read", sheet=quoted(names[0])))
    return sheets[names[0]] if names else []


class _Metered(io.BytesIO):
    """A file that raises Problem once too much has come out of it, since a part may be used many times."""

    left = 4 * MAX_UNPACKED_BYTES

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise Problem(_TOO_LARGE.key, **_TOO_LARGE.arguments)

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self.spend(len(data))
        return data


def _measured_copy(data: bytes) -> _Metered:
    file, size, markup = _Metered(), 0, 0
    with ZipFile(io.BytesIO(data)) as archive, ZipFile(file, "w") as copy:
        if "xl/workbook.xml" not in archive.namelist():
            raise Problem("zip_not_workbook")
        for name in filter(_NEEDED.fullmatch, archive.namelist()):
            if archive.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile("The other methods can't be unpacked a little at a time.")
            with archive.open(name) as part:
                xml = part.read(MAX_UNPACKED_BYTES + 1)
            size += len(xml)
            markup += xml.count(b"<") + xml.count(b"=")
            if size > MAX_UNPACKED_BYTES or markup > MAX_MARKUP:
                raise Problem(_TOO_LARGE.key, **_TOO_LARGE.arguments)
            if _SWELLING.search(xml.replace(b"\0", b"")):
                raise BadZipFile("The XML could grow without limit.")
            copy.writestr(name, _STRICT_NAMESPACE.sub(rb"http://schemas.openxmlformats.org/\1/2006/", xml))
    return file


def _sheets(file: _Metered) -> Iterator[tuple[str, list[Row]]]:
    from openpyxl import load_workbook  # Slow to load, and most games read no workbook.

    # Only a second reading, with formulas, tells an empty cell from a formula with no saved result.
    results = load_workbook(file, read_only=True, keep_links=False, data_only=True)
    formulas = load_workbook(file, read_only=True, keep_links=False)
    for sheet, as_typed in zip(results.worksheets, formulas.worksheets, strict=True):
        if sheet.sheet_state == "visible":
            yield sheet.title, _rows(sheet, as_typed, file)


def _rows(sheet: Any, as_typed: Any, file: _Metered) -> list[Row]:
    sheet.reset_dimensions()  # The stated size may be wrong, or vast.
    as_typed.reset_dimensions()
    rows: list[Row] = []
    for number, (cells, typed) in enumerate(zip(sheet.rows, as_typed.rows, strict=True), 1):
        texts = list(map(_text, cells, typed))
        file.spend(16 * (2 + len(texts)) + sum(map(len, texts)))  # Gaps are filled in, which takes time too.
        while texts and not tidy(texts[-1]):
            texts.pop()
        if texts:
            rows.append(Row(number, tuple(map(tidy, texts)), sheet.title))
        if len(rows) > MAX_ROWS or len(texts) > MAX_COLUMNS:
            raise rows[-1].problem("sheet_too_large", rows=MAX_ROWS, columns=MAX_COLUMNS)
    return rows


def _text(cell: Any, as_typed: Any) -> str:
    if cell.value is None:
        return NO_RESULT if as_typed.data_type == "f" and cell.data_type != "str" else ""
    from openpyxl.utils.escape import unescape

    text = unescape(str(int(cell.value) if cell.data_type == "b" else cell.value))
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # An emoji is two escapes.
