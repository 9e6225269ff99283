import os
import subprocess
import sys
import zipfile
from pathlib import Path

from support.app import PLAYERS, TYPED, run

ROOT = Path(__file__).parents[2]


def test_the_wheel_holds_all_the_data_and_plays_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = set(wheel.namelist())
    ours = [path for path in (ROOT / "voiceref").rglob("*.*") if "__pycache__" not in path.parts]
    assert {path.relative_to(ROOT).as_posix() for path in ours} <= packed

    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    done = run(
        "play", *PLAYERS, *TYPED, lines="ding | Anna, a sofa | wait 3 | ding | Peter, a couch", **elsewhere
    )
    assert "We had sofa" in done.stdout
