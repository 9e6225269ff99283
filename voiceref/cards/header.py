"""Finding the header of a deck, and the columns that it names."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from voiceref.cards.sheet import Row, has_words, quoted

SEARCHED_ROWS = 20

# The surest names come first: "Cards" may be a title, and "Name" the author of a card.
# A deck may be in any language, whichever the game is in. Accents make no difference.
_CARD_HEADINGS = (
    {"qualifier", "card", "challenge", "character", "card text", "qualifier text"}
    | {"qualificatif", "carte", "defi", "personnage", "texte de la carte"}
    | {"cecha", "okreslenie", "karta", "wyzwanie", "postac", "tekst karty"},
    {"qualifiers", "cards", "challenges", "characters"}
    | {"qualificatifs", "cartes", "defis", "personnages"}
    | {"cechy", "okreslenia", "karty", "wyzwania", "postacie", "postaci"},
    {"text", "name", "card name", "texte", "nom", "tekst", "nazwa", "tresc"},
)
_PICTURE_HEADINGS = {"picture", "pictures", "emoji", "emojis", "image", "images", "icon", "icone"}
_PICTURE_HEADINGS |= {"obrazek", "obrazki", "ikona"}


@dataclass(frozen=True)
class Header:
    """`index` counts the rows above it. There are several `card_columns` if the names are ambiguous."""

    index: int
    row: Row
    card_columns: tuple[int, ...]
    picture_column: int | None
    doubt: int

    @property
    def width(self) -> int:
        return sum(map(bool, self.row.cells))

    def card_column(self, below: Sequence[Row]) -> int:
        """Of "Card" and "Qualifier" side by side, the one that isn't just numbers."""
        worded = [c for c in self.card_columns if any(has_words(row.cell(c)) for row in below)]
        if len(worded) > 1:
            first, second = (quoted(self.row.cells[column]) for column in worded[:2])
            raise self.row.problem("two_card_columns", first=first, second=second)
        return (worded or self.card_columns)[0]


def find_header(rows: Sequence[Row]) -> Header | None:
    """The likeliest header among the top rows: several columns beat one, then the surest name wins."""
    headers = filter(None, (_as_header(index, row) for index, row in enumerate(rows[:SEARCHED_ROWS])))
    return min(headers, key=lambda header: (header.width == 1, header.doubt), default=None)


def _as_header(index: int, row: Row) -> Header | None:
    names = [_unaccented(cell).replace("_", " ").partition("(")[0].strip(" :*#") for cell in row.cells]
    picture = next((column for column, name in enumerate(names) if name in _PICTURE_HEADINGS), None)
    ranked = [
        (doubt, column)
        for doubt, headings in enumerate(_CARD_HEADINGS)
        for column, name in enumerate(names)
        if name in headings
    ]
    # "Cards: 12" among the details of an export is no header.
    if not ranked or any(name.isdigit() for name in names):
        return None
    columns = tuple(column for doubt, column in ranked if doubt == ranked[0][0])
    return Header(index, row, columns, picture, ranked[0][0])


def _unaccented(cell: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", cell.casefold()) if not unicodedata.combining(c))
