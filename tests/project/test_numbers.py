"""Numbers are spelt and read alike in every language."""

import pytest

from voiceref import Verdict, find_language, judge
from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.knowledge.opinions import knowledge


@pytest.mark.parametrize(
    ("code", "digits", "words"),
    [
        ("en", "Xbox 360", "Xbox three sixty"),
        ("fr", "un billet de 50 euros", "un billet de cinquante euros"),
        ("fr", "un jeu des 7 familles", "un jeu des sept familles"),
        ("fr", "un disque des années 80", "un disque des années quatre-vingts"),
        ("pl", "autobus numer 15", "autobus numer piętnaście"),
    ],
)
def test_digits_are_their_words(code, digits, words):
    assert judge(digits, words, find_language(code)).verdict is Verdict.SAME


@pytest.mark.parametrize(("words", "digits"), [("quatre-vingts", 80), ("quatre-vingt-dix-neuf", 99)])
def test_a_french_card_counts_in_twenties(words, digits):
    fit = knowledge(find_language("fr")).fit
    assert fit(f"Pèse plus de {words} kilos") == fit(f"Pèse plus de {digits} kilos")
    assert fit(f"Pèse plus de {digits} kilos") != fit("Pèse plus de 24 kilos")


@pytest.mark.parametrize(
    ("code", "number", "form", "said"),
    [
        ("en", 0, "", "none"),
        ("en", 13, "", "13"),
        ("fr", 1, "feminine", "une"),
        ("fr", 22, "feminine", "22"),
        ("pl", 22, "feminine", "dwadzieścia dwie"),
        ("pl", 21, "genitive", "dwudziestu jeden"),
    ],
)
def test_a_number_is_said_in_the_form_that_its_line_asks_for(code, number, form, said):
    assert format(Phrasing(find_language(code)).number(number), form) == said
