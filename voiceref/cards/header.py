"""Finding the header of a deck, and the columns that it names."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from voiceref.cards.sheet import Row, has_words, quoted
from voiceref.game.card import Kind

SEARCHED_ROWS = 20

# The surest names come first: "Cards" may be a title, and "Name" the author of a card.
# A deck may be in any language, whichever the game is in. Accents make no difference.
_KINDS: dict[Kind, tuple[set[str], set[str]]] = {  # in the singular, and in the plural
    "qualifiers": (
        {"qualifier", "qualifier text", "qualificatif", "cecha", "okreslenie"},
        {"qualifiers", "qualificatifs", "cechy", "okreslenia"},
    ),
    "challenges": ({"challenge", "defi", "wyzwanie"}, {"challenges", "defis", "wyzwania"}),
    "characters": (
        {"character", "personnage", "postac"},
        {"characters", "personnages", "postacie", "postaci"},
    ),
}
_CARD_HEADINGS = (
    {"card", "card text", "carte", "texte de la carte", "karta", "tekst karty"}.union(
        *(one for one, _ in _KINDS.values())
    ),
    {"cards", "cartes", "karty"}.union(*(several for _, several in _KINDS.values())),
    {"text", "name", "card name", "texte", "nom", "tekst", "nazwa", "tresc"},
)
_ANSWER_HEADINGS = {"answer", "answers", "example", "examples", "hint", "hints"}
_ANSWER_HEADINGS |= {"reponse", "reponses", "exemple", "exemples", "indice", "indices"}
_ANSWER_HEADINGS |= {"odpowiedz", "odpowiedzi", "przyklad", "przyklady", "podpowiedz", "podpowiedzi"}
_OBJECT_HEADINGS = {"object", "objects", "thing", "things", "objet", "objets", "chose", "choses"}
_OBJECT_HEADINGS |= {"obiekt", "obiekty", "przedmiot", "przedmioty", "rzecz", "rzeczy"}
_PICTURE_HEADINGS = {"picture", "pictures", "emoji", "emojis", "image", "images", "icon", "icone"}
_PICTURE_HEADINGS |= {"obrazek", "obrazki", "ikona"}


@dataclass(frozen=True)
class Header:
    """`index` counts the rows above it. There are several `card_columns` if the names are ambiguous."""

    index: int
    row: Row
    card_columns: tuple[int, ...]
    picture_column: int | None
    answers_column: int | None
    objects_column: int | None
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

    def kind_column(self, below: Sequence[Row]) -> int | None:
        """The one that says which kind each card is, whatever it is headed."""
        for column in set(range(len(self.row.cells))).difference(self.card_columns):
            cells = [row.cell(column) for row in below if row.cell(column)]
            if 2 * sum(bool(kind_named(cell)) for cell in cells) > len(cells):
                return column
        return None


def find_header(rows: Sequence[Row]) -> Header | None:
    """The likeliest header among the top rows: several columns beat one, then the surest name wins."""
    headers = filter(None, (_as_header(index, row) for index, row in enumerate(rows[:SEARCHED_ROWS])))
    return min(headers, key=lambda header: (header.width == 1, header.doubt), default=None)


def _as_header(index: int, row: Row) -> Header | None:
    names = list(map(_heading, row.cells))
    picture, answers, objects = (
        next((column for column, name in enumerate(names) if name in headings), None)
        for headings in (_PICTURE_HEADINGS, _ANSWER_HEADINGS, _OBJECT_HEADINGS)
    )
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
    return Header(index, row, columns, picture, answers, objects, ranked[0][0])


def lists_only_objects(row: Row) -> bool:
    """Whether a row heads a lone column of answers or objects, which must not be read out as cards."""
    return (
        len(names := {*map(_heading, row.cells)} - {""}) == 1 and names <= _ANSWER_HEADINGS | _OBJECT_HEADINGS
    )


def kind_named(cell: str) -> Kind | None:
    """The kind of card that a heading, or a cell under such as "Type", names."""
    return next(
        (kind for kind, names in _KINDS.items() if any(_heading(cell) in each for each in names)), None
    )


def _heading(cell: str) -> str:
    plain = "".join(c for c in unicodedata.normalize("NFD", cell.casefold()) if not unicodedata.combining(c))
    return plain.replace("_", " ").partition("(")[0].strip(" :*#")
