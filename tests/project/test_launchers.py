"""The double click on macOS and Linux. `scripts/test-windows` tries the one on Windows."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LAUNCHERS = ["Start on Mac.command", "Start on Linux.sh"]

pytestmark = pytest.mark.skipif(os.name == "nt", reason="shell scripts")


@pytest.fixture
def programs(tmp_path):
    """All that is on the path."""
    (folder := tmp_path / "bin").mkdir()
    for name in ("sh", "dirname"):
        (folder / name).symlink_to(shutil.which(name))
    return folder


def click(launcher, programs, play="print('playing')", **environment):
    unpacked = programs.parent / "Zoë's games"
    (unpacked / "scripts").mkdir(parents=True)
    for name in (launcher, "scripts/launch"):
        shutil.copy(ROOT / name, unpacked / name)
    (unpacked / "scripts/play").write_text(play)
    done = subprocess.run(
        [unpacked / launcher],
        env={"PATH": programs, **environment},
        input="\n",
        capture_output=True,
        text=True,
    )
    return done.returncode, done.stdout


@pytest.mark.parametrize("launcher", LAUNCHERS)
def test_it_plays_with_whichever_python_will_do(launcher, programs):
    (programs / "python3.12").symlink_to(sys.executable)
    assert click(launcher, programs) == (0, "playing\n")


@pytest.mark.parametrize("launcher", LAUNCHERS)
def test_without_one_it_says_which_to_get_and_where(launcher, programs):
    (programs / "python3.9").symlink_to(sys.executable)
    status, printed = click(launcher, programs)
    assert (status, "Python 3.13" in printed, "python.org" in printed) == (1, True, True)
    assert printed.endswith("Press Enter to close this window. ")


def test_the_window_stays_open_on_an_error(programs):
    (programs / "python3.13").symlink_to(sys.executable)
    assert click(LAUNCHERS[0], programs, "exit(3)") == (1, "Press Enter to close this window. ")


def test_a_linux_desktop_gets_a_terminal(programs):
    (programs / "python3.13").symlink_to(sys.executable)
    (programs / "konsole").write_text('#!/bin/sh\necho "a window $1"; shift; exec "$@"')
    (programs / "konsole").chmod(0o755)
    assert click(LAUNCHERS[1], programs, DISPLAY=":9") == (0, "a window -e\nplaying\n")
