"""Typed lines keep their accents, however short they are."""

import io
from itertools import product

from voiceref.storage.text import decode
from voiceref.table.typed import lines_of

LETTERS = "àâæçéèêëîïôœùûüÿÀÇÉÈŒąćęłńóśźżĄĆĘŁŃÓŚŹŻ’€"
FRENCH = ["Zoë", "pâté", "œuf", "île", "maïs", "Noël", "çà", "bûche"]
POLISH = ["łaska", "żółć", "Łódź", "gęś", "nóż", "ćma", "źdźbło", "Michał"]
WORDS = [*FRENCH, *POLISH, "BMW", "OTTO", "ID3"]  # The last three begin like binary files.


def test_short_french_and_polish_lines_in_utf8_come_out_as_typed():
    lines = [*LETTERS, *WORDS, *map("".join, product(LETTERS, "aéł")), *map(", ".join, product(WORDS, WORDS))]
    assert list(lines_of(io.BytesIO("\r\n".join(lines).encode()))) == lines
    assert [decode(line.encode()).text for line in lines] == lines


def test_an_accent_at_the_end_of_a_long_file_counts():
    text = "a plain line\n" * 30_000 + "gęś"
    assert decode(text.encode()).text == text


def test_a_byte_order_mark_is_dropped_and_nothing_is_no_text():
    for encoding in ("utf-8-sig", "utf-16", "utf-32"):
        assert decode("Zoë".encode(encoding)).text == "Zoë"
    assert decode(b"").text == ""
