from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st

from voiceref.audio.recording import Recording, read_whole
from voiceref.audio.sound import RATE
from voiceref.problem import Problem

FIXTURES = Path(__file__).parent.parent / "fixtures" / "audio"


def tone(rate, channels=1):
    return np.tile(0.5 * np.sin(2 * np.pi * 1000 * np.arange(rate) / rate), (channels, 1)).T


@pytest.mark.parametrize(
    ("name", "rate", "channels"),
    [
        ("a.wav", 8_000, 1),
        ("b.wav", 96_000, 6),
        ("Zoë 1.flac", 44_100, 2),
        ("d.ogg", 22_050, 2),
        ("e.mp3", 44_100, 2),
    ],
)
def test_every_format_gives_the_same_sound(tmp_path, name, rate, channels):
    soundfile.write(tmp_path / name, tone(rate, channels), rate)
    sound = read_whole(tmp_path / name, 2)
    assert len(sound) == pytest.approx(RATE, rel=0.01)
    assert np.abs(sound - tone(RATE)[: len(sound), 0])[2_000:-2_000].max() < 0.05


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("missing.wav", None, "There is no file"),
        ("empty.wav", b"", "is empty"),
        ("notes.wav", b"Made of metal\n" * 50, "not a sound file"),
        ("bare.raw", bytes(100), "not a sound file"),
        ("memo.m4a", b"\0\0\0\x1cftypM4A " + bytes(100), "ffmpeg -i"),
        ("memo.webm", b"\x1aE\xdf\xa3" + bytes(100), "export it as WAV"),
        (".", None, "is a folder"),
    ],
)
def test_what_is_no_recording_is_refused_by_name(tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(Problem, match=message):
        Recording(tmp_path / name)


def test_a_header_with_no_sound_is_refused(tmp_path):
    soundfile.write(tmp_path / "header.wav", np.zeros(0), RATE)
    with pytest.raises(Problem, match="holds no sound"):
        Recording(tmp_path / "header.wav")


def test_impossible_samples_are_tamed(tmp_path):
    soundfile.write(tmp_path / "odd.wav", [np.nan, np.inf, -1e30, 0.25], RATE, "FLOAT")
    assert read_whole(tmp_path / "odd.wav", 1) == pytest.approx([0, 1, -1, 0.25], abs=1e-4)


@settings(max_examples=40)
@given(
    name=st.sampled_from(["anna-a-kettle.flac", "peter-talks.mp3", "three-rings.ogg"]),
    length=st.integers(1, 20_000),
    damage=st.dictionaries(st.integers(0, 300), st.integers(0, 255), max_size=4),
)
def test_a_torn_or_damaged_file_gives_sound_or_a_message(tmp_path_factory, name, length, damage):
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(bytes(damage.get(i, b) for i, b in enumerate((FIXTURES / name).read_bytes()[:length])))
    with suppress(Problem):
        assert np.isfinite(read_whole(path, 60)).all()
