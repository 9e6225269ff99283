"""`voiceref learn`, `voices` and `doctor`, as a host runs them."""

import subprocess
import sys
from pathlib import Path

import pytest
from support.models import get_model
from support.sounds import Scene, hiss
from support.virtual_table import VirtualTable

from voiceref.audio.bell.detector import load_bell

pytestmark = pytest.mark.slow

AUDIO = Path(__file__).parent.parent / "fixtures" / "audio"
VOICEREF = [sys.executable, "-m", "voiceref"]


def run(*arguments, env=None):
    return subprocess.run([*VOICEREF, *arguments], capture_output=True, text=True, env=env, timeout=300)


def test_a_failed_lesson_keeps_the_bell_learnt_before():
    assert "The bell is learnt" in run("learn", "bell", AUDIO / "three-rings.ogg").stdout
    learnt = load_bell()
    failed = run("learn", "bell", AUDIO / "peter-talks.mp3")
    assert (failed.returncode, len(failed.stderr.splitlines())) == (1, 1)
    assert load_bell() == learnt is not None


def test_the_bell_is_learnt_at_the_microphone():
    rings = Scene().pause(1).ring(damped=True).pause(0.7).ring(damped=True).pause(0.7).ring().pause(0.5)
    with VirtualTable() as table:
        app = subprocess.Popen([*VOICEREF, "learn", "bell"], stdout=subprocess.PIPE, text=True, env=table.env)
        assert "three times" in app.stdout.readline()
        table.play(rings.samples)
        assert app.communicate(timeout=90)[0].startswith("Ring 1.\nRing 2.\nRing 3.\nThe bell is learnt")
    assert load_bell()


def test_a_voice_is_learnt_listed_and_deleted(home):
    assert run("learn", "voice", "Peter", AUDIO / "peter-talks.mp3").returncode == 0
    assert "Too little speech" in run("learn", "voice", "Anna", AUDIO / "three-rings.ogg").stderr
    assert [line.split(":")[0] for line in run("voices").stdout.splitlines()] == ["Peter"]
    assert "No voice is learnt for 'Anna'" in run("voices", "forget", "Anna").stderr
    assert run("voices", "forget").returncode == 1
    assert run("voices", "forget", "--all").returncode == 0
    assert not list(home.iterdir())


def test_the_doctor_passes_a_working_table():
    get_model(model="tiny")
    with VirtualTable() as table, table.record_speaker() as speaker:
        table.play(hiss(120, db=-40), wait=False)
        done = run("doctor", "--model", "tiny", env=table.env)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "Ready to play.")
    assert speaker.loud_seconds > 0.5


def test_the_doctor_waits_for_a_ring_to_open_a_noise_gate():
    get_model(model="tiny")
    command = [*VOICEREF, "doctor", "--model", "tiny"]
    with (
        VirtualTable() as table,
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=table.env) as app,
    ):
        assert any("ring the bell" in line for line in app.stdout)
        table.play(Scene(hiss_db=None).ring(db=-25).pause(3).samples)
        assert app.stdout.read().endswith("Ready to play.\n")


def test_the_doctor_goes_through_every_fault_and_gives_each_cure(tmp_path, home):
    home.write_text("a file in the way")
    with VirtualTable() as table:
        table.stop_server()
        done = run("doctor", "--voice", "Nobody", "--model", tmp_path, env=table.env)
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout.endswith("To mend: microphone, speaker, voice, model, data.\n")
    for cure in ("--typed", "--mute", "--voice takes", "voiceref models", "VOICEREF_HOME"):
        assert cure in done.stdout
