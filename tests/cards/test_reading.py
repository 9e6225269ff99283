import os

import pytest

from voiceref.cards.reading import MAX_NOTES, parse_deck, read_deck
from voiceref.game.card import Card
from voiceref.languages import ENGLISH, find_language
from voiceref.problem import Problem

CARDS = ["Costs more than 10,000 €", "Found in a café", "Red, white or blue", 'A "smart" gadget']
PLAIN = "\n".join(CARDS)
QUOTED = ['"' + card.replace('"', '""') + '"' for card in CARDS]
LAYOUTS = {
    "plain.txt": PLAIN,
    "plain.csv": PLAIN,
    "quoted.csv": "\n".join(QUOTED),
    "spaced.txt": "\n\n".join(f" \xa0{card.replace(' ', '  ')} \t" for card in CARDS),
    "titled.txt": f"Party deck, 2025\n\nQUALIFIER\n{PLAIN}\n",
    "titled.csv": f"Cards\nqualifier\n{PLAIN}\n",
    "bullets.md": "# Party\n" + "".join(f"- {card}\n" for card in CARDS),
    "numbered.txt": "".join(f"{n}. {card}\n" for n, card in enumerate(CARDS, 1)),
    "trailing-commas.csv": "Card,\n" + "".join(f"{card},\n" for card in CARDS) + ",\n,\n",
    "commas.csv": "No,Card,Author\n" + "".join(f"{n},{card},Zoë\n" for n, card in enumerate(QUOTED)),
    "semicolons.csv": "sep=;\nParty;\n;\nNotes;Qualifier (English)\n" + "".join(f"x;{c}\n" for c in CARDS),
    "tabs.tsv": "Card\tAuthor\n" + "".join(f"{card}\tAnna\n" for card in CARDS),
    "no-header.csv": "".join(f"{n};{card}\n" for n, card in enumerate(CARDS)),
    "totals.csv": "Card;Copies\n" + "".join(f"{card};2\n" for card in CARDS) + "Total;8\n",
    "table.md": "| Card | By |\n|---|---|\n" + "".join(f"| {card} | Anna |\n" for card in CARDS),
}


def notes_of(deck):
    return tuple(map(str, deck.messages))


def texts(text, name="deck.csv", encoding="utf-8"):
    return [card.text for card in parse_deck(text.encode(encoding), name, ENGLISH).cards]


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_encoding_and_line_end_gives_the_same_cards(name):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"):
        for line_end in ("\n", "\r\n", "\r"):
            assert texts(LAYOUTS[name].replace("\n", line_end), name, encoding) == CARDS


@pytest.mark.parametrize(
    "text",
    [
        "Paper, card, or plastic\nRed, white, or blue",
        "Cleopatra, queen of Egypt\nNero, emperor",
        '"Smart" gadget\n12" long',
        "Under 1,5 kg\n#1 in the charts",
        "=1+1 is two\n<b>Bold</b>",
        "Łódź\n比猫大",
        "Made of LEGO®",
        "BMW makes one\nSeen at a fête",
        "1.5 m tall\n3-legged\n2 - 4 players",
        "A. Lincoln\nJ. S. Bach",
        "Loud\n#nofilter\nWet",
        "#cosy\n#retro",
        "[Your name] owns one\n[Your town] sells it",
        '"Never closed\nSoft',
    ],
)
def test_plain_lines_stay_as_typed(text):
    assert texts(text, "deck.txt") == text.splitlines()


@pytest.mark.parametrize("name", ["deck.txt", "deck.csv"])
@pytest.mark.parametrize(
    "mark",
    [
        *(f"{bullet}{gap}" for bullet in "●◦·—▪•-*\uf0b7" for gap in ("", " ", "\t")),
        *("{n}.", "{n} - ", "({n}) ", "{n}) ", "{n}: ", "{n}.\t", "{a}) ", "{a})\t", "({a}) ", "{a}. "),
        *("- [ ] ", "* [x] ", "[ ] ", "{n}. [ ] "),
    ],
)
def test_a_lists_marks_are_not_part_of_its_cards(mark, name):
    words = ["Hums", "Has a lid", "Élastique"]
    text = "\n".join(mark.format(n=n + 9, a="abc"[n]) + card for n, card in enumerate(words))
    assert parse_deck(text.encode(), name, ENGLISH).cards == tuple(map(Card, words))


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("#Shed:\nRusty\n##\n#Attic:\nDusty", "(line 4): it is a heading"),
        ("#Shed\n- Rusty\n#Attic\n- Dusty", "(line 3): it is a heading"),
        ("Rusty\n##Attic\nDusty", "(line 2): it is a heading"),
        ("Rusty\nA pi\ufffdata\nDusty", "(line 2): it was garbled"),
        ("Rusty\nDusty\nItâ€™s old", "(line 3): it was garbled"),
        ("[Rusty] - (worn, brown)\n[Dusty] (unswept)", "square brackets"),
        ("1. [Rusty]: left in the rain\n2. [Dusty]", "square brackets"),
    ],
)
def test_headings_glosses_and_a_garbled_card_are_left_out_with_a_note(text, note):
    deck = parse_deck(text.encode(), "deck.txt", ENGLISH)
    assert deck.cards == (Card("Rusty"), Card("Dusty"))
    assert note in notes_of(deck)[-1]


@pytest.mark.parametrize(
    ("code", "encoding", "words"),
    [
        ("pl", "cp1250", ["Pływa po wodzie", "Cięższe niż książka", "Można się tym bawić"]),
        ("pl", "iso8859-2", ["Budzi sąsiadów", "Śliskie"]),
        ("fr", "cp1252", ["Très léger", "Se mange à Noël", "Plus grand qu’un bœuf"]),
        ("fr", "cp1252", ["crêpe"]),
        ("fr", "mac-roman", ["A un goût sucré", "Flotte"]),
        ("en", "cp1252", ["Piñata", "Round", "Soft"]),
    ],
)
def test_a_deck_is_read_in_the_code_pages_of_its_language(code, encoding, words):
    deck = parse_deck("\r\n".join(words).encode(encoding), "deck.csv", find_language(code))
    assert [card.text for card in deck.cards] == words
    assert encoding in notes_of(deck)[0]


def test_quoted_words_stay_quoted_beside_quoted_cells():
    text = 'Author,Card\n"Lee, Ann" ,"Smart" gadget\nBo, "Hot, ""wet"" or dry" '
    assert texts(text) == ['"Smart" gadget', 'Hot, "wet" or dry']


def test_an_unquoted_sum_of_money_is_joined_when_the_row_has_a_cell_too_many():
    assert texts("Card,Author\nCosts 1,000,000 €,Anna") == ["Costs 1,000,000 €"]


def test_a_line_break_inside_a_cell_becomes_a_space():
    assert texts('Card,Author\n"Soft and\r\nwarm",Anna') == ["Soft and warm"]


def test_invisible_characters_go_and_accents_are_composed():
    assert texts("\u202eCafe\u0301\u200b \x1b[31mtable") == ["Café table"]


@pytest.mark.parametrize(
    "text", ["👩‍🚒 Brave", "Brave 👩‍🚒", "Brave,👩‍🚒", "Picture;Card\n👩‍🚒;Brave", "Card,Notes\nBrave,👩‍🚒"]
)
def test_an_emoji_beside_the_words_is_the_picture(text):
    assert parse_deck(text.encode(), "deck.csv", ENGLISH).cards == (Card("Brave", "👩‍🚒"),)


def test_duplicates_are_dropped_with_a_note():
    deck = parse_deck("It's soft\nRed\n🧸 IT’S  SOFT.".encode(), "deck.txt", ENGLISH)
    assert deck.cards == (Card("It's soft", "🧸"), Card("Red"))
    assert notes_of(deck) == ("Left out “🧸 IT’S SOFT.” (line 3): it is a duplicate of line 1.",)


def test_titles_comments_and_rows_without_a_card_are_noted():
    deck = parse_deck(b"# of legs\nParty\nCard,Author\nRed,Anna\n,Peter\nCard,Author", "deck.csv", ENGLISH)
    assert deck.cards == (Card("Red"),)
    assert [note.rpartition(" (")[2] for note in notes_of(deck)] == [
        "line 1): it is a comment.",
        "line 2): it is above the header.",
        "The column “Author” is not used. Those that are: Card, Picture, Answers, Objects.",
        "line 5): it has no card text.",
        "line 6): it repeats the header.",
    ]


def test_a_possible_title_with_no_header_is_kept_and_noted():
    deck = parse_deck(b"Party\n\nRed\nSoft", "deck.txt", ENGLISH)
    assert deck.cards[0] == Card("Party")
    assert "If it is a title" in notes_of(deck)[0]


def test_notes_never_flood_the_screen():
    notes = notes_of(parse_deck(b"Red\n" * 101, "deck.txt", ENGLISH))
    assert len(notes) == MAX_NOTES
    assert notes[-1] == "81 more rows were left out."


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no cards"),
        (b"Card\n \n", "no cards"),
        (b"Red\n\x89PNG\x01\x02\x03", "line 2: this is binary"),
        (b"%PDF-1.7", "a PDF"),
        (b"{\\rtf1 Red}", "rich text"),
        (b"\xd0\xcf\x11\xe0", "old or password-protected"),
        (b'["Red", "Soft"]', "JSON"),
        ("CafÃ©\nCrÃ¨me\nRed".encode(), "line 1: .* garbled"),
        (b"Soft\nRed,Blue", "line 2: the card could be “Red”, “Blue” or both"),
        (b"Card,Qualifier\nRed,Blue", "line 1: both “Card” and “Qualifier”"),
        (b"Red\nSoft\nCard", "line 3: “Card” could be a header or a card"),
        (b"Card,Notes\nCosts 10,000", "line 2: “Costs 10,000” could be one cell or two"),
        (b"Card,Author\nRed, white,Anna", "line 2: there are more cells"),
        (b'Card,Author\n"Red,Anna\nSoft,Peter', "line 2: the quote .* never closed"),
        (b"Card,Picture\nRed,red.png", "line 2: the picture “red.png”"),
        (b"Red\n#REF!", "line 2: .* formula"),
        (b"Red\n12", "line 2: “12” has no words"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause_and_the_line(data, message):
    with pytest.raises(Problem, match=rf"^deck\.csv: .*{message}"):
        parse_deck(data, "deck.csv", ENGLISH)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(Problem, match=r"Can't read .*gone\.txt"):
        read_deck(tmp_path / "gone.txt")
    with pytest.raises(Problem, match="is a folder"):
        read_deck(tmp_path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no pipes among its files.")
def test_a_pipe_is_refused_without_waiting_for_it(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(Problem, match="pipe"):
        read_deck(tmp_path / "pipe")
