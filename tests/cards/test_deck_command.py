import os
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
from typer.testing import CliRunner

from voiceref.cards import builtin
from voiceref.cli.deck import deck
from voiceref.languages import ENGLISH
from voiceref.problem import Problem


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(text):
    Path("party.csv").write_text(text, encoding="utf-8")
    command = [sys.executable, "-c", "from voiceref.cli import main; main()", "deck", "check", "party.csv"]
    narrow_console = os.environ | {"PYTHONIOENCODING": "ascii"}
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=narrow_console)


def print_cards(*arguments):
    return CliRunner().invoke(deck, ["print", *arguments], catch_exceptions=False).output


def test_check_prints_just_the_cards_and_keeps_notes_apart():
    result = check("Card;Picture\nCosts 10,000 €;\nSoft;🧸\nsoft;")
    assert (result.returncode, result.stdout) == (0, "Costs 10,000 €\nSoft 🧸\n")
    assert "duplicate of line 3" in result.stderr


def test_check_fails_with_one_message_and_no_cards():
    result = check("Soft\nRed,Blue")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("voiceref: party.csv: line 2: ")
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize("name", ["qualifiers", "children", "challenges", "characters"])
def test_every_built_in_deck_prints(name):
    cards = builtin.deck(name, ENGLISH)
    assert f"Wrote {name}-cards.pdf" in print_cards(name)
    *_, last_page = pypdfium2.PdfDocument(Path(f"{name}-cards.pdf").read_bytes())
    printed = "".join(last_page.get_textpage().get_text_bounded().split())
    assert printed.endswith(f"{cards[-1].text.split()[-1]}{len(cards)}")


def test_a_pdf_is_replaced_only_by_force():
    Path("party.txt").write_text("Soft")
    Path("party-cards.pdf").write_text("mine")
    with pytest.raises(Problem, match="already exists"):
        print_cards("party.txt")
    assert Path("party-cards.pdf").read_text() == "mine"
    assert "1 Letter sheet." in print_cards("party.txt", "--force", "--paper", "Letter")
    assert Path("party-cards.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["kids"], "no deck or file called kids.*children"),
        (["party.txt", "-o", "party.txt", "--force"], "not a PDF's name"),
        (["party.txt", "-o", "party.txt/cards.pdf"], "Can't write"),
    ],
)
def test_a_wrong_name_is_refused_and_loses_nothing(arguments, message):
    Path("party.txt").write_text("Soft")
    with pytest.raises(Problem, match=message):
        print_cards(*arguments)
    assert Path("party.txt").read_text() == "Soft"


def test_the_guide_is_printed_and_never_over_another_file():
    assert "guide.pdf" in print_cards("guide")
    assert len(pypdfium2.PdfDocument("guide.pdf")) == 1
    with pytest.raises(Problem, match="already exists"):
        print_cards("guide")
