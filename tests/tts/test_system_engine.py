"""The choice of a system voice, against stand-ins for the drivers of macOS and Windows."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from voiceref.tts.system_engine import _choose_voice, _voices


def chosen(driver_name, properties, tokens=(), language="en"):
    engine = Mock(driver_name=driver_name, getProperty=properties.__getitem__)
    driver = engine.proxy._driver
    driver._tts.GetVoices.return_value = tokens
    _choose_voice(engine, _voices(engine, language, ["Daniel"]), None, language)
    return [call.args[1] for call in driver.setProperty.call_args_list]


@pytest.mark.parametrize(
    ("usual", "changes"), [("", ["Daniel"]), (None, ["Daniel"]), ("Zosia", ["Daniel"]), ("Karen", [])]
)
def test_macos_keeps_its_voice_only_if_it_is_known_to_be_english(usual, changes):
    languages = {"Zosia": "pl_PL", "Karen": "en_AU", "Daniel": "en_GB"}
    voices = [SimpleNamespace(id=name, name=name, languages=[code]) for name, code in languages.items()]
    assert chosen("nsss", {"voice": usual, "voices": voices}) == changes


def test_windows_voices_need_no_age_gender_or_single_language():
    def token(name, **attributes):
        return SimpleNamespace(Id=name, GetDescription=lambda: name, GetAttribute=attributes.__getitem__)

    tokens = [token("Bare"), token("Paulina", Language="415"), token("Zira", Language="409;9")]
    assert chosen("sapi5", {"voice": "Paulina"}, tokens) == ["Zira"]


def test_another_language_gets_a_voice_of_its_own():
    languages = {"Daniel": "en_GB", "Frisian": "frr", "Thomas": "fr-FR"}
    voices = [SimpleNamespace(id=name, name=name, languages=[code]) for name, code in languages.items()]
    assert chosen("nsss", {"voice": "Daniel", "voices": voices}, language="fr") == ["Thomas"]
