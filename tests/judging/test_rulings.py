import shutil
from pathlib import Path

import pytest

from voiceref.judging.rulings import Ruling, Rulings
from voiceref.languages import ENGLISH
from voiceref.problem import Problem

SAMPLE = Path(__file__).parent.parent / "fixtures/stored/rulings-v1.json"


def test_the_first_format_opens(home):
    home.mkdir()
    shutil.copy(SAMPLE, home / "rulings.json")
    assert list(Rulings.load(ENGLISH)) == [Ruling("dog", "poodle", True), Ruling("cup", "mug", False)]


def test_a_ruling_lasts_until_it_is_changed_or_forgotten():
    Rulings.load(ENGLISH).remember("a dog", "Poodle", True)
    assert Rulings.load(ENGLISH).get("poodles", "dog") is True
    Rulings.load(ENGLISH).remember("poodle", "dog", False)
    assert list(Rulings.load(ENGLISH)) == [Ruling("poodle", "dog", False)]
    assert Rulings.load(ENGLISH).forget("dog", "poodle")
    assert Rulings.load(ENGLISH).get("dog", "poodle") is None
    assert not Rulings.load(ENGLISH).forget("dog", "poodle")


def test_a_word_cannot_be_ruled_different_from_itself():
    rulings = Rulings.load(ENGLISH)
    rulings.remember("dog", "dogs", False)
    assert list(rulings) == []


def test_two_games_keep_each_others_rulings():
    one, other = Rulings.load(ENGLISH), Rulings.load(ENGLISH)
    one.remember("dog", "poodle", True)
    other.remember("cup", "mug", False)
    assert len(list(Rulings.load(ENGLISH))) == 2


def test_rulings_that_were_not_loaded_are_not_saved(home):
    Rulings(ENGLISH).remember("dog", "poodle", True)
    assert not home.exists()


def test_a_ruling_that_cannot_be_saved_still_holds(home):
    rulings = Rulings.load(ENGLISH)
    home.write_text("a file where the folder should be")
    with pytest.raises(Problem, match="Can't save"):
        rulings.remember("dog", "poodle", True)
    assert rulings.get("dog", "poodle") is True


def test_a_damaged_file_is_set_aside(home):
    home.mkdir()
    (home / "rulings.json").write_text('{"version":1,"data":[{"earlier":1}]}')
    assert list(Rulings.load(ENGLISH)) == []
    assert (home / "rulings.json.damaged-1").exists()
