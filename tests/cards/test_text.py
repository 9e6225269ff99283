"""Typed lines keep their accents, however short they are."""

import io
from itertools import product

import pytest
from support.app import run

from voiceref.languages import ENGLISH, find_language, language_codes
from voiceref.storage.text import decode
from voiceref.table.typed import lines_of

LETTERS = "àâæçéèêëîïôœùûüÿÀÇÉÈŒąćęłńóśźżĄĆĘŁŃÓŚŹŻ’€"
FRENCH = ["Zoë", "pâté", "œuf", "île", "maïs", "Noël", "çà", "bûche"]
POLISH = ["łaska", "żółć", "Łódź", "gęś", "nóż", "ćma", "źdźbło", "Michał"]
WORDS = [*FRENCH, *POLISH, "BMW", "OTTO", "ID3"]  # The last three begin like binary files.


@pytest.mark.parametrize("code", language_codes())
def test_short_french_and_polish_lines_in_utf8_come_out_as_typed(code):
    language = find_language(code)
    lines = [*LETTERS, *WORDS, *map("".join, product(LETTERS, "aéł")), *map(", ".join, product(WORDS, WORDS))]
    assert list(lines_of(io.BytesIO("\r\n".join(lines).encode()), language)) == lines
    assert [decode(line.encode(), language.writing.code_pages).text for line in lines] == lines


def test_an_accent_at_the_end_of_a_long_file_counts():
    text = "a plain line\n" * 30_000 + "gęś"
    assert decode(text.encode(), ENGLISH.writing.code_pages).text == text


def test_a_byte_order_mark_is_dropped_and_nothing_is_no_text():
    for encoding in ("utf-8-sig", "utf-16", "utf-32"):
        assert decode("Zoë".encode(encoding), ENGLISH.writing.code_pages).text == "Zoë"
    assert decode(b"", ENGLISH.writing.code_pages).text == ""


def test_typed_lines_and_pairs_are_read_in_the_code_pages_of_the_language(tmp_path):
    assert list(lines_of(io.BytesIO("gęś\n".encode("cp1250")), find_language("pl"))) == ["gęś"]
    (tmp_path / "pairs.tsv").write_bytes("książka\tksiążki\n".encode("iso8859-2"))
    assert run("same", "--language", "pl", "--pairs", str(tmp_path / "pairs.tsv")).stdout == "same\n"
