import subprocess
import sys

import numpy as np
import pytest
import soundfile
from support.app import PLAYERS, run
from support.sounds import hiss

from voiceref.audio.devices import tape as tape_module
from voiceref.audio.devices.tape import Tape
from voiceref.audio.recording import Recording, read_whole
from voiceref.audio.sound import RATE, UNKNOWN

CRASH = """
import os, sys, pathlib, numpy
from voiceref.audio.devices.tape import Tape

tape = Tape(pathlib.Path(sys.argv[1]))
for played in (0, 0.5, -1):
    tape.write(numpy.full(4800, 0.25, "float32"), numpy.full(4800, played, "float32"))
os._exit(0)
"""


def test_a_tape_that_was_never_closed_replays_with_the_apps_voice_apart(tmp_path):
    subprocess.run([sys.executable, "-c", CRASH, tmp_path / "evening.wav"], check=True)
    recording = Recording(tmp_path / "evening.wav")
    blocks = [(block.mean(), recording.played.mean(), recording.app_speaks) for block in recording.blocks()]
    assert blocks == [(0.25, 0, False), (0.25, 0.5, True), (0.25, UNKNOWN, True)]


def test_any_other_stereo_file_is_mixed(tmp_path):
    soundfile.write(tmp_path / "memo.wav", np.tile([0.5, 0], (RATE, 1)), RATE)
    assert set(read_whole(tmp_path / "memo.wav", 2)) == {0.25}


def test_a_full_tape_stops_with_a_warning_and_keeps_its_sound(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(tape_module, "MOST_HOURS", 2 / 3_600)
    tape = Tape(tmp_path / "long.wav")
    for _ in range(4):
        tape.write(hiss(1), None)
    assert not tape.running
    assert caplog.text.count("Recording has stopped") == 1
    assert Recording(tmp_path / "long.wav").seconds == 2


def test_a_tape_with_no_sound_leaves_no_file(tmp_path):
    Tape(tmp_path / "unused.wav").close()
    assert not (tmp_path / "unused.wav").exists()


@pytest.mark.parametrize(
    ("name", "flags", "cure"),
    [
        ("old.wav", [], "a new name"),
        ("new.mp3", [], "ends in .wav"),
        ("nowhere/new.wav", [], "a folder that you can write to"),
        ("new.wav", ["--typed"], "Leave out --typed"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_is_lost(tmp_path, name, flags, cure):
    (tmp_path / "old.wav").write_text("last week")
    done = run("play", *PLAYERS, "--no-screen", "--record", tmp_path / name, *flags)
    assert done.returncode
    assert cure in done.stderr
    assert (tmp_path / "old.wav").read_text() == "last week"
    assert not list(tmp_path.glob("new.*"))
