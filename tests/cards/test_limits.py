import subprocess
import sys

import pytest
from support.workbooks import raw_workbook, workbook

from voiceref.cards.reading import parse_deck
from voiceref.cards.sheet import MAX_BYTES, MAX_CARD_LENGTH, MAX_CARDS, MAX_COLUMNS, MAX_ROWS
from voiceref.languages import ENGLISH
from voiceref.problem import Problem

SHARED = '<row><c t="s"><v>0</v></c></row>'
LONG_NAMESPACE = f'<row xmlns:p="{"u" * 10**6}">' + "".join(f"<p:a{n}/>" for n in range(5_000)) + "</row>"
CAPPED = """
import resource, sys
from voiceref.cards.reading import Problem, read_deck

resource.setrlimit(resource.RLIMIT_AS, (400 * 10**6,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30,) * 2)
try:
    read_deck(sys.argv[1])
except Problem as problem:
    print(problem)
"""
BOMBS = {
    "zip": (lambda: raw_workbook(" " * 30_000_000), "unpacks to more"),
    "tags": (lambda: raw_workbook("<a>" * 3_000_000), "unpacks to more"),
    "attributes": (lambda: raw_workbook("<row " + 'a="" ' * 600_000 + "/>"), "unpacks to more"),
    "shared string": (lambda: raw_workbook(SHARED * 19_000, f"<t>{'1' * 10**6}</t>"), "unpacks to more"),
    "namespace": (lambda: raw_workbook(LONG_NAMESPACE), "damaged"),
    "far cell": (lambda: raw_workbook(SHARED.replace("<c", '<c r="XFD1048576"')), "50 columns"),
    "far row": (lambda: raw_workbook('<row r="9999999999"/>'), "unpacks to more"),
    "wide gaps": (lambda: raw_workbook('<row><c r="XFD1"/></row>' * 2_000), "unpacks to more"),
    "accents": (lambda: ("a" + "\u0301\u0316" * 400_000 + "a" * 200).encode(), "a card at most"),
    "quotes": (lambda: b'"a,' * 600_000, "line 1: "),
}


def lines(count):
    return [f"Card number {number}" for number in range(count)]


def test_the_largest_deck_is_read_as_text_and_as_a_workbook():
    longest = [line.ljust(MAX_CARD_LENGTH, "x") for line in lines(MAX_CARDS)]
    table = [["No", "Card", "Author", "Notes"], *([n, line, "Anna", "new"] for n, line in enumerate(longest))]
    for data in ("\n".join(longest).encode(), workbook(Deck=table)):
        assert [card.text for card in parse_deck(data, "deck", ENGLISH).cards] == longest


def test_a_spreadsheets_million_empty_rows_do_not_count():
    assert len(parse_deck(b"Card;\nSoft;\n" + b";\n" * 900_000, "deck.csv", ENGLISH).cards) == 1


BEYOND = {
    "at most 2 MB": "a" * (MAX_BYTES + 1),
    "line 5001: a deck has at most 5,000 cards": "\n".join(lines(MAX_CARDS + 1)),
    "line 2: .* 201 characters": "Soft\n" + "a" * (MAX_CARD_LENGTH + 1),
    "at most 20,000 lines": "Soft\n" * (MAX_ROWS + 1),
    "line 1: .* at most 50 columns": "Soft" + ";1" * MAX_COLUMNS,
}


@pytest.mark.parametrize("message", BEYOND)
def test_one_step_beyond_a_limit_is_refused(message):
    with pytest.raises(Problem, match=message):
        parse_deck(BEYOND[message].encode(), "deck.csv", ENGLISH)


def read_under_caps(path):
    return subprocess.run(
        [sys.executable, "-c", CAPPED, path], capture_output=True, check=True
    ).stdout.decode()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap on memory.")
class TestUnderCapsOnMemoryAndProcessorTime:
    @pytest.mark.parametrize("bomb", BOMBS)
    def test_a_bomb_is_refused(self, bomb, tmp_path):
        make, message = BOMBS[bomb]
        (tmp_path / "deck.csv").write_bytes(make())
        assert message in read_under_caps(tmp_path / "deck.csv")

    def test_a_huge_file_is_not_read_to_its_end(self, tmp_path):
        with (tmp_path / "film.mp4").open("wb") as file:
            file.truncate(10**9)
        assert "at most 2 MB" in read_under_caps(tmp_path / "film.mp4")
