import os
import sys
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.sounds import VOICES, speech

from voiceref.audio.bell.detector import Bell, BellDetector
from voiceref.audio.sound import RATE, resample, silence
from voiceref.problem import Problem
from voiceref.tts import cache as speech_cache
from voiceref.tts.cache import SpeechCache, speech_folder
from voiceref.tts.catalogue import list_voices, open_synthesiser
from voiceref.tts.damping import damped
from voiceref.tts.synthesiser import LONGEST_SENTENCE, sentences

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=[None, "natural"])
def synthesiser(request):
    with closing(open_synthesiser(request.param)) as synthesiser:
        yield synthesiser


@pytest.fixture
def system(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEREF_CACHE", str(tmp_path))
    with closing(open_synthesiser(None)) as synthesiser:
        yield synthesiser


def test_a_line_is_split_into_sentences_but_not_at_a_title():
    line = "Repeat! Dr. Who and J. Smith lose 1.5 … Next?  ... 🙂"
    assert sentences(line) == ["Repeat!", "Dr. Who and J. Smith lose 1.5", "Next?"]


@given(st.text() | st.text("<>[]\\ .a\x01", max_size=900))
def test_no_text_reaches_a_synthesiser_as_markup(text):
    for sentence in sentences(text):
        assert sentence.isprintable()
        assert not set(sentence) & set("<>[]\\")
        assert 0 < len(sentence) <= LONGEST_SENTENCE


def test_markup_in_a_name_is_read_out_and_not_obeyed(synthesiser):
    [sentence] = sentences('<break time="20s"/> [[slnc 20000]] \x01999S')
    sound = synthesiser.render(sentence)
    loud = np.flatnonzero(np.abs(sound) > 0.05)
    assert len(sound) > 2 * RATE > np.diff(loud).max()


def test_speech_starts_at_once_and_follows_the_rate(synthesiser):
    slow, fast = (synthesiser.render("Sophie has six. Ding, ting, scissors!", rate) for rate in (0.7, 1.6))
    assert len(slow) > 1.3 * len(fast)
    assert np.abs(fast[: RATE // 50]).max() > 0.005


@pytest.mark.parametrize("speaker", VOICES)
def test_damping_leaves_speech_under_6_khz_nearly_as_it_was(speaker):
    words = speech("Sophie has six. Ding, ting, scissors!", speaker)
    after = damped(words, Bell((5480, 9270, 2210), (0, -4, -6)))
    assert resample(after - words, RATE, 12_000).var() < 0.05 * words.var()
    assert BellDetector(None).feed(np.concatenate([silence(1), after, silence(1)])) == []


def test_a_listed_system_voice_can_be_chosen(system):
    name = [choice.name for choice in list_voices() if not choice.natural][-1]
    with closing(open_synthesiser(name.upper())) as other:
        assert other.identity != system.identity
        assert not np.array_equal(other.render("Tomato."), system.render("Tomato."))


@pytest.mark.parametrize(("name", "message"), [("Nobody", "no voice"), ("missing.onnx", "not a Piper voice")])
def test_an_unknown_voice_is_refused(name, message):
    with pytest.raises(Problem, match=message):
        open_synthesiser(name)


def test_no_synthesiser(tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text("def init(): raise RuntimeError('eSpeak is not installed')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with pytest.raises(Problem, match="apt install espeak-ng" if sys.platform == "linux" else "Settings"):
        open_synthesiser(None)


def test_a_sentence_is_rendered_once_for_each_rate(system):
    first = SpeechCache(system)
    sound = first.get("Knife.", 1)
    first.flush()
    system.close()
    assert SpeechCache(system).get("Knife.", 1) == pytest.approx(sound, abs=1e-3)
    with pytest.raises(Problem):
        SpeechCache(system).get("Knife.", 1.2)


def test_a_damaged_sentence_is_rendered_again(system):
    first = SpeechCache(system)
    first.get("Knife.", 1)
    first.flush()
    next(speech_folder().iterdir()).write_bytes(b"fLaC")
    assert len(SpeechCache(system).get("Knife.", 1)) > RATE / 5


def test_the_cache_keeps_to_its_size(system, monkeypatch):
    monkeypatch.setattr(speech_cache, "DISK_BYTES", 5_000)
    cache = SpeechCache(system)
    cache.get("This is longer than five thousand bytes.", 1)
    cache.flush()
    assert not list(speech_folder().iterdir())
