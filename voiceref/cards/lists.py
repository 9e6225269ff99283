"""Cards written as a list: its headings, bullets, numbers and glosses are not part of them."""

from dataclasses import replace

import regex

from voiceref.cards.sheet import Row, quoted
from voiceref.game.card import Card
from voiceref.problem import Message

Entry = tuple[Row, Card]

_MARK = regex.compile(
    r"""\A(?:
        [•●○◦·∙‣⁃▪▫■□◆◇►▸➢➤→✓☐☑☒\uf0a7\uf0b7]\ufe0f?   # The last two are Word's.
      | [-–—](?=[ \p{L}]) | [*+>](?=[ ]) | \*(?=\p{L}[^*]*$)
      | \d{1,4} (?: \.?\) | [.:](?=[ \p{L}]) | [ ][-–—](?=[ ]\D) )
      | \(\d{1,4}\) | \[\d{1,4}\] | \(?(?:[a-zA-Z]|[ivx]{2,5})\) | (?:[a-z]|[ivx]{2,5})\.(?=[ ])
      | (?=\[[ xX]?\])
    )[ ]?(?:\[[ xX]?\][ ]?)?""",
    regex.VERBOSE,
)
_HASHED = regex.compile(r"#+\p{L}.*(?<![!?]|#N/A)")
_GLOSSED = regex.compile(r"\[([^\]]+)\](?: ?[-–—:]? ?\(.*\)\.?| [-–—] .*|: .*)?")


def is_mark(cell: str) -> bool:
    """Whether the cell is a list's bullet or number, and no more."""
    return bool(_MARK.fullmatch(f"{cell} "))


def without_list_marks(entries: list[Entry], notes: list[Message]) -> list[Entry]:
    """Return the cards without what belongs to the list. A mark counts only if most cards have one."""
    entries = _without_headings(entries, notes)
    if 2 * sum(bool(_MARK.match(card.text)) for _, card in entries) > len(entries):
        entries = [(row, replace(card, text=_MARK.sub("", card.text))) for row, card in entries]
    glossed = {row: found for row, card in entries if (found := _GLOSSED.fullmatch(card.text))}
    if 2 * len(glossed) <= len(entries):
        return entries
    first = next(iter(glossed.values()))
    notes.append(Message("only_brackets_read", card=quoted(first[1]), line=quoted(first[0])))
    return [
        (row, replace(card, text=glossed[row][1].strip()) if row in glossed else card)
        for row, card in entries
    ]


def _without_headings(entries: list[Entry], notes: list[Message]) -> list[Entry]:
    """A "#word" is a hashtag, unless the list opens with one, or one has a colon or a second hash."""
    hashed = {row: card.text for row, card in entries if _HASHED.fullmatch(card.text)}
    plainly = any(text.endswith(":") or text.startswith("##") for text in hashed.values())
    opens = bool(hashed) and entries[0][0] in hashed and 2 * len(hashed) <= len(entries)
    if not (plainly or opens):
        return entries
    notes.extend(row.note("left_out_heading") for row in hashed)
    return [(row, card) for row, card in entries if row not in hashed]
