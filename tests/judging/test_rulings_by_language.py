import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from voiceref.cli import app_for
from voiceref.judging.rulings import Rulings
from voiceref.languages import ENGLISH, find_language

RELEASED = Path(__file__).parent.parent / "fixtures/stored/rulings-v1.json"


def run(*arguments):
    return CliRunner().invoke(app_for(arguments), arguments, catch_exceptions=False)


@pytest.fixture(autouse=True)
def three_languages(home, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEREF_CACHE", str(tmp_path / "cache"))
    Rulings.load(find_language("fr")).remember("pâte", "pâté", same=False)
    Rulings.load(find_language("pl")).remember("łódź", "kajak", same=True)
    shutil.copy(RELEASED, home / "rulings.json")


def test_each_language_lists_and_forgets_its_own_and_the_released_file_is_english(home):
    assert len(run("rulings").stdout.splitlines()) == len(list(Rulings.load(ENGLISH))) > 0
    assert run("--language", "fr", "rulings", "list").stdout == "pâte\tpâté\tdifférent\n"
    assert run("rulings", "--language", "fr", "forget", "--all").stdout == "1 décision oubliée.\n"
    assert run("rulings", "--language", "pl").stdout == "łódź\tkajak\tto samo\n"
    assert (home / "rulings.json").read_bytes() == RELEASED.read_bytes()


def test_erase_deletes_the_rulings_of_every_language(home):
    (home / "rulings-mine.json").write_text("{}")
    assert {"rulings-fr.json", "rulings-pl.json"} < {path.name for path in home.iterdir()}
    assert run("erase", "--yes").exit_code == 0
    assert [path.name for path in home.iterdir()] == ["rulings-mine.json"]
