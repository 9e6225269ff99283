"""What every kind of deck file is read into, and the limits on it."""

import unicodedata
from dataclasses import dataclass

import regex

from voiceref.problem import Message, Problem

MAX_BYTES = 2_000_000
MAX_UNPACKED_BYTES = 10_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 50
MAX_CARDS = 5_000
MAX_CARD_LENGTH = 200

# Joiners and tags are left in, since emoji and some scripts are built with them.
_INVISIBLE = regex.compile(r"(?V1)[\p{Cc}\p{Cf}--\s\u200c\u200d\U000e0020-\U000e007f]")
_PILED_ACCENTS = regex.compile(r"(\p{M}{8})\p{M}++")  # Normalising a long pile takes quadratic time.


@dataclass(frozen=True)
class Row:
    """Tidied cells, and where the host finds them. Only a workbook's rows have a `sheet`."""

    number: int
    cells: tuple[str, ...]
    sheet: str = ""

    @property
    def place(self) -> Message:
        if self.sheet:
            return Message("sheet_row", sheet=quoted(self.sheet), number=self.number)
        return Message("file_line", number=self.number)

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def note(self, key: str, /, **arguments: object) -> Message:
        """A note on this row. Its text is also given the arguments `row` and `place`."""
        return Message(key, row=quoted(" ".join(self.cells)), place=self.place, **arguments)

    def problem(self, key: str, /, **arguments: object) -> Problem:
        """A problem in this row. Its text is also given the argument `place`."""
        return Problem(key, place=self.place, **arguments)


def tidy(text: str) -> str:
    """One line with single spaces and composed accents, and nothing that could steer a terminal."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _PILED_ACCENTS.sub(r"\1", _INVISIBLE.sub("", text)))
    return " ".join(text.split())


def quoted(text: str) -> Message:
    """The host's text, made fit for a message."""
    text = tidy(text)
    return Message("quoted", text=text if len(text) <= 50 else f"{text[:50]}…")


def has_words(text: str) -> bool:
    return any(map(str.isalpha, text))
