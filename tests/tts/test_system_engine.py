"""The choice of a system voice, against stand-ins for the drivers of macOS and Windows."""

import sys
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from voiceref.languages import find_language
from voiceref.problem import Problem
from voiceref.tts.catalogue import open_synthesiser
from voiceref.tts.system_engine import _choose_voice, _voices


def token(name, **attributes):
    return SimpleNamespace(Id=name, GetDescription=lambda: name, GetAttribute=attributes.__getitem__)


def chosen(driver_name, properties, tokens=(), language="en", preferred=("Daniel",)):
    engine = Mock(driver_name=driver_name, getProperty=properties.__getitem__)
    driver = engine.proxy._driver
    driver._tts.GetVoices.return_value = tokens
    _choose_voice(engine, _voices(engine, language, preferred), None, language)
    return [call.args[1] for call in driver.setProperty.call_args_list]


@pytest.mark.parametrize(
    ("usual", "changes"), [("", ["Daniel"]), (None, ["Daniel"]), ("Zosia", ["Daniel"]), ("Karen", [])]
)
def test_macos_keeps_its_voice_only_if_it_is_known_to_be_english(usual, changes):
    languages = {"Zosia": "pl_PL", "Karen": "en_AU", "Daniel": "en_GB"}
    voices = [SimpleNamespace(id=name, name=name, languages=[code]) for name, code in languages.items()]
    assert chosen("nsss", {"voice": usual, "voices": voices}) == changes


def test_windows_voices_need_no_age_gender_or_single_language():
    tokens = [token("Bare"), token("Paulina", Language="415"), token("Zira", Language="409;9")]
    assert chosen("sapi5", {"voice": "Paulina"}, tokens) == ["Zira"]


def test_another_language_gets_a_voice_of_its_own():
    languages = {"Daniel": "en_GB", "Frisian": "frr", "Thomas": "fr-FR"}
    voices = [SimpleNamespace(id=name, name=name, languages=[code]) for name, code in languages.items()]
    assert chosen("nsss", {"voice": "Daniel", "voices": voices}, language="fr") == ["Thomas"]


@pytest.mark.parametrize("preferred", [("Audrey", "Thomas"), ("Thomas", "Audrey")])
def test_the_listed_order_decides(preferred):
    names = ("Grandpa", "Audrey (Enhanced)", "Thomas (Enhanced)")
    voices = [SimpleNamespace(id=name, name=name, languages=["fr_FR"]) for name in names]
    picked = chosen("nsss", {"voice": "Daniel", "voices": voices}, language="fr", preferred=preferred)
    assert picked == [f"{preferred[0]} (Enhanced)"]


def test_windows_speaks_the_french_of_france():
    hortense = "Microsoft Hortense Desktop - French"
    tokens = [token("Microsoft Caroline - French (Canada)", Language="c0c"), token(hortense, Language="40c")]
    listed = find_language("fr").voices.system
    assert chosen("sapi5", {"voice": "Zira"}, tokens, "fr", listed) == [hortense]


@pytest.mark.skipif(sys.platform != "linux", reason="eSpeak's names")
@pytest.mark.parametrize(("language", "voice"), [("fr", "roa/fr"), ("pl", "zlw/pl"), ("en", "gmw/en")])
def test_espeak_speaks_each_language_in_its_usual_voice(language, voice):
    with closing(open_synthesiser(None, language)) as synthesiser:
        assert synthesiser.identity.lower() == f"pyttsx3 {voice}"


@pytest.mark.parametrize(
    ("system", "driver", "cure"),
    [
        ("win32", "sapi5", "Add voices"),
        ("darwin", "nsss", "Manage Voices"),
        ("linux", "espeak", "apt install"),
    ],
)
def test_an_english_only_system_does_not_read_polish_and_gives_its_own_cure(
    system, driver, cure, monkeypatch
):
    monkeypatch.setattr("voiceref.tts.system_engine.sys", SimpleNamespace(platform=system))
    properties = {"voice": "Zira", "voices": [SimpleNamespace(id="Zira", name="Zira", languages=["en-us"])]}
    with pytest.raises(Problem, match=f"no voice for the game's language.*{cure}"):
        chosen(driver, properties, [token("Zira", Language="409")], "pl")
