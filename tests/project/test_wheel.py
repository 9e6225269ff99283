import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from support.app import PLAYERS, TYPED, run

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder with the wheel unpacked in it."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


@pytest.mark.parametrize(("source", "packed"), [("voiceref", "voiceref"), ("decks", "voiceref/decks")])
def test_the_wheel_holds_all_the_data(site, source, packed):
    ours = [path for path in (ROOT / source).rglob("*.*") if "__pycache__" not in path.parts]
    assert ours
    assert [path for path in ours if not (site / packed / path.relative_to(ROOT / source)).exists()] == []


@pytest.mark.parametrize(
    ("code", "first", "again"),
    [("en", "a sofa", "a couch"), ("fr", "un vélo", "une bicyclette"), ("pl", "samochód", "auto")],
)
def test_the_wheel_plays_outside_the_checkout(site, tmp_path, code, first, again):
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    lines = f"ding | Anna, {first} | wait 3 | ding | Peter, {again}"
    done = run("play", *PLAYERS, *TYPED, "--language", code, lines=lines, **elsewhere)
    deck = (site / "voiceref" / "decks" / code / "qualifiers.txt").read_text("utf-8").splitlines()
    assert any(card.lower() in done.stdout.lower() for card in deck)
    assert done.stdout.lower().count(first.split()[-1]) >= 3  # heard, read back, and cited as evidence
