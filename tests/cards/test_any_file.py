"""Any table of cards is read back as written, and any other file gives cards or one clear message."""

import csv
import io
import unicodedata

from hypothesis import given
from hypothesis import strategies as st
from support.workbooks import parts_of, workbook, zipped

from voiceref.cards.reading import parse_deck
from voiceref.cards.sheet import MAX_CARD_LENGTH
from voiceref.languages import ENGLISH
from voiceref.problem import Problem

WORDS = [
    "red",
    "Café",
    "10,000",
    "€",
    "1.5",
    "hot,",
    "wet;",
    '"big"',
    '12"',
    "it's",
    "a|b",
    "=1",
    "&",
    "card",
]
PIECES = [*WORDS, "Card", "Picture", "Total", *',;\t|"\n\r #-\0\x1b\u200d\u0301\ufeff🍎🇵', "\n", ",", "sep=;"]
BOOK = workbook(Deck=[["Card", "Picture"], ["Soft", "🧸"], ["=A2"]])
PARTS = parts_of(BOOK)

card_texts = st.lists(st.sampled_from(WORDS), max_size=4).flatmap(
    lambda words: st.permutations([*words, "zip"]).map(lambda mixed: " ".join(mixed).rstrip(",;"))
)
encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
edits = st.lists(st.tuples(st.integers(0, 9_999), st.binary(max_size=2)), min_size=1, max_size=3)


@given(
    cards=st.lists(card_texts, min_size=1, max_size=6, unique=True),
    columns=st.lists(st.sampled_from(["Author", "Notes"]), unique=True).flatmap(
        lambda others: st.permutations(["Card", *others])
    ),
    delimiter=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=encodings,
)
def test_what_a_csv_writer_wrote_is_read_back(cards, columns, delimiter, quoting, encoding):
    file = io.StringIO()
    writer = csv.DictWriter(file, columns, "Anna", delimiter=delimiter, quoting=quoting)
    writer.writeheader()
    writer.writerows({"Card": card} for card in cards)
    assert [
        card.text for card in parse_deck(file.getvalue().encode(encoding), "deck.csv", ENGLISH).cards
    ] == cards


def assert_cards_or_a_message(data, name):
    try:
        deck = parse_deck(data, name, ENGLISH)
    except Problem as problem:
        shown = [str(problem)]
        assert shown[0].startswith(f"{name}: ")
    else:
        shown = [*map(str, deck.messages), *(card.text + card.picture for card in deck.cards)]
        assert deck.cards
        assert all(0 < len(card.text) <= MAX_CARD_LENGTH for card in deck.cards)
    assert not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in "".join(shown))


def edited(data, changes):
    for at, new in changes:
        data = data[: at % len(data)] + new + data[at % len(data) + 1 :]
    return data


@given(st.lists(st.sampled_from(PIECES), max_size=30), encodings, st.sampled_from(["a.txt", "a.csv"]))
def test_any_text(pieces, encoding, name):
    assert_cards_or_a_message("".join(pieces).encode(encoding, "ignore"), name)


@given(st.binary(max_size=60))
def test_any_bytes(data):
    assert_cards_or_a_message(data, "a.csv")


@given(edits)
def test_any_damage_to_a_workbooks_zip(changes):
    assert_cards_or_a_message(edited(BOOK, changes), "a.xlsx")


@given(st.sampled_from([name for name in PARTS if name.startswith(("xl/w", "xl/sh", "xl/_"))]), edits)
def test_any_damage_to_a_workbooks_xml(part, changes):
    assert_cards_or_a_message(zipped(PARTS | {part: edited(PARTS[part], changes)}), "a.xlsx")
