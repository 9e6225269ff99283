import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from voiceref.cli import rulings, same
from voiceref.judging.rulings import Rulings
from voiceref.languages import ENGLISH
from voiceref.problem import Problem

app = typer.Typer()
app.add_typer(same.commands)
app.add_typer(rulings.commands)


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, arguments, input=stdin, catch_exceptions=False).stdout


def test_the_installed_command_judges_piped_pairs():
    command = [sys.executable, "-m", "voiceref", "same", "--pairs", "-"]
    done = subprocess.run(
        command, input=b"sofa\tcouch\nhorse\those\ndog\tpoodle\n", capture_output=True, check=True
    )
    assert done.stdout.split() == [b"same", b"different", b"unsure"]


def test_one_pair_and_its_reason():
    assert run("same", "sofa", "a couch") == "same\n"
    assert run("same", "--why", "flour", "flower") == "unsure\thomophone\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "pairs.tsv"
    path.write_bytes("crêpe\tcrepe\t\r\n\r\n horse \those\r\n".encode(encoding))
    assert run("same", "--pairs", str(path)) == "same\ndifferent\n"


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["same", "sofa"], None, "either two objects"),
        (["same", "sofa", "couch", "--pairs", "-"], None, "either two objects"),
        (["same", "sofa", " "], None, "does not hold two objects"),
        (["same", "--pairs", "missing.tsv"], None, "Can't read missing.tsv"),
        (["same", "--pairs", "-"], "sofa\tcouch\nsofa couch\n", "Line 2 of standard input"),
        (["same", "--pairs", "-"], "sofa\t" + "x" * 201, "more than 200 characters"),
        (["rulings", "forget"], None, "either two objects"),
        (["rulings", "forget", "dog", "cat"], None, "no ruling on dog and cat"),
    ],
)
def test_bad_input_is_explained(arguments, stdin, message):
    with pytest.raises(Problem, match=message):
        run(*arguments, stdin=stdin)


def test_an_oversized_input_is_refused():
    with pytest.raises(Problem, match="more than 5 MB"):
        run("same", "--pairs", "-", stdin="a\tb\n" * 1_300_000)


def test_rulings_are_used_listed_and_forgotten():
    Rulings.load(ENGLISH).remember("dog", "poodle", True)
    Rulings.load(ENGLISH).remember("cup", "mug", False)
    assert run("same", "--why", "mug", "cup") == "different\truling\n"
    assert run("rulings") == run("rulings", "list") == "dog\tpoodle\tsame\ncup\tmug\tdifferent\n"
    run("rulings", "forget", "poodle", "dog")
    assert run("same", "dog", "poodle") == "unsure\n"
    assert run("rulings", "forget", "--all") == "Forgot 1 ruling.\n"
    assert run("rulings") == ""
