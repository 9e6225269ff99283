"""The ear, the parser and the dialogue know one summons."""

import pytest

from voiceref.languages import find_language
from voiceref.parsing.parser import Parser
from voiceref.parsing.speech import words_of
from voiceref.parsing.summons import mentions_referee, summons_in


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "Referee, a kettle"),
        ("en", "Ref, a kettle"),
        ("en", "Refree, a kettle"),
        ("en", "Refer E, a kettle"),
        ("fr", "Arbitre, un vélo"),
        ("pl", "Sędzia, rower"),
    ],
)
def test_every_spelling_is_a_summons_to_all_three(code, text):
    language = find_language(code)
    assert mentions_referee(text, language)
    assert summons_in(words_of(text, language), language)
    assert Parser(language).parse(text).object is None


@pytest.mark.parametrize(("code", "text"), [("en", "a reef"), ("en", "a refrigerator"), ("fr", "un arbre")])
def test_a_word_like_it_is_an_object(code, text):
    assert not mentions_referee(text, find_language(code))
    assert Parser(find_language(code)).object_in(text) == text.split()[1]
