"""A French and a Polish turn, in eSpeak's voice, through the real Whisper."""

import io
import subprocess

import pytest
import soundfile
from support.app import reports, run
from support.sounds import Scene

from voiceref.audio.sound import RATE, resample

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("language", "player", "said", "thing"),
    [("fr", "Sophie", "un téléphone", "téléphone"), ("pl", "Tomek", "samolot", "samolot")],
)
def test_a_spoken_answer_wins_the_card(tmp_path, language, player, said, thing):
    wav = subprocess.check_output(
        ["espeak-ng", "-v", language, "-s", "140", "--stdout", f"{player}, {said}."]
    )
    samples, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    scene = Scene().pause(1).ring(damped=True).pause(0.6).add(resample(samples / 2, rate, RATE)).pause(9)
    table = ("--language", language, "--players", f"Hugo,{player}", "--model", "base", "--mute", "--json")
    done = run("play", "objecto", *table, "--recording", scene.save(tmp_path / "turn.flac"))
    state = reports(done, "state")[-1]
    assert state["named"] == [thing]
    assert state["cards"][player] > 0
