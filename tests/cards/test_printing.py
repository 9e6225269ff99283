import pypdfium2
import pytest

from voiceref.cards import builtin
from voiceref.cards.printing import MAX_PRINTED_CARDS, Design, print_deck
from voiceref.game.card import Card
from voiceref.languages import ENGLISH
from voiceref.problem import Problem

MM = 72 / 25.4
PARTY = Design("Party")


def first_page(cards, design=PARTY, **options):
    return pypdfium2.PdfDocument(print_deck(cards, design, **options).pdf)[0]


def letters(text):
    return "".join(text.replace("\u200b", "").split())


def text_on_card(page, row, column):
    """Of the nine cards on a sheet."""
    left = page.get_width() / 2 + (column - 1.5) * 60 * MM
    bottom = page.get_height() / 2 + (0.5 - row) * 84 * MM
    return letters(page.get_textpage().get_text_bounded(left, bottom, left + 60 * MM, bottom + 84 * MM))


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (216, 279))])
def test_the_cut_marks_are_a_card_apart_and_clear_of_the_papers_edge(paper, size):
    page = first_page([Card("Soft")], paper=paper)
    assert tuple(round(side / MM) for side in page.get_size()) == size
    ink = page.render(scale=10 / MM, grayscale=True).to_numpy().squeeze() < 220  # Ten dots a millimetre.
    rows, columns = ink.any(axis=1).nonzero()[0], ink.any(axis=0).nonzero()[0]
    assert min(rows[0], columns[0], len(ink) - rows[-1], len(ink[0]) - columns[-1]) > 60
    for margin, step in ((ink[rows[0] + 10], 600), (ink[:, columns[0] + 10], 840)):
        marks = (margin[1:] & ~margin[:-1]).nonzero()[0]
        assert list(marks - marks[0]) == pytest.approx([0, step, 2 * step, 3 * step], abs=2)


@pytest.mark.parametrize(("small", "sheets"), [(False, 4), (True, 2)])
def test_every_card_is_printed_once(small, sheets):
    cards = [Card(f"Thing {number}.") for number in range(32)]
    printout = print_deck(cards, PARTY, small=small)
    pdf = pypdfium2.PdfDocument(printout.pdf)
    text = letters("".join(page.get_textpage().get_text_bounded() for page in pdf))
    assert printout.sheets == len(pdf) == sheets
    assert [text.count(letters(card.text)) for card in cards] == [1] * 32


def test_any_latin_text_stays_as_typed_and_on_its_own_card():
    texts = [
        "Costs more than 10,000 €",
        "Zażółć gęślą jaźń",
        "Tiếng Việt ở đây",
        "Şişli ığdır őrült ţară ŋ ə",
        '#panic("no") $x$ *bold* \\ // <b>',
        "W" * 200,
        "W " * 100,
        "Donaudampfschifffahrtsgesellschaft",
        "Þórður’s œuvre",
    ]
    printout = print_deck([Card(text) for text in texts], PARTY)
    page = pypdfium2.PdfDocument(printout.pdf)[0]
    assert printout.notes == ()
    for index, text in enumerate(texts):
        assert text_on_card(page, *divmod(index, 3)) == f"PARTY{letters(text)}{index + 1}"


def test_the_fonts_have_every_built_in_letter_and_picture():
    decks = (
        builtin.deck("qualifiers", ENGLISH),
        builtin.deck("children", ENGLISH),
        builtin.deck("challenges", ENGLISH),
        builtin.deck("characters", ENGLISH),
    )
    assert print_deck(sum(decks, ()), PARTY).notes == ()


def test_a_picture_is_in_colour_and_below_the_band():
    page = first_page([Card("A fruit", "🍎")])
    pixels = page.render(scale=1 / MM, rev_byteorder=True).to_numpy().astype(int)
    red_rows = (pixels[..., 0] > pixels[..., 2] + 100).any(axis=1).nonzero()[0] - (297 - 3 * 84) / 2
    assert 13 < red_rows[0] < red_rows[-1] - 15 < 40


def test_characters_that_no_font_has_are_named_and_the_rest_is_printed():
    printout = print_deck([Card("Soft \U0005fff0")], PARTY)  # Not yet in Unicode.
    assert r"No font on this computer has \u{5fff0}" in str(printout.notes[0])
    assert "Soft" in text_on_card(pypdfium2.PdfDocument(printout.pdf)[0], 0, 0)


def test_a_long_file_name_in_another_encoding_is_still_a_label():
    page = first_page([Card("Soft")], Design("caf\udce9 " + "x" * 200))
    assert text_on_card(page, 0, 0).startswith("CAF?")


def test_too_many_cards_are_refused():
    with pytest.raises(Problem, match="at most 1,000 cards"):
        print_deck([Card("Soft")] * (MAX_PRINTED_CARDS + 1), PARTY)
