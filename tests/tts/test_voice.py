import os
import signal
from contextlib import closing
from types import SimpleNamespace

import pytest
from support.sounds import DESK_BELL, Scene, hiss
from support.virtual_table import VirtualTable, wait_until

from voiceref.audio.bell.detector import Bell, BellDetector, save_bell
from voiceref.audio.devices import speaker as speaker_module
from voiceref.audio.devices.speaker import Speaker
from voiceref.audio.sound import RATE
from voiceref.evening.evening import Evening
from voiceref.evening.settings import Settings
from voiceref.game.setup import Setup
from voiceref.problem import Problem
from voiceref.storage.journal import Journal
from voiceref.tts import synthesiser
from voiceref.tts.cache import speech_folder
from voiceref.tts.catalogue import open_synthesiser
from voiceref.tts.synthesiser import Engine, Synthesiser
from voiceref.tts.voice import Voice, open_voice

pytestmark = pytest.mark.slow

# The real engine, except that it hangs or crashes on cue.
FICKLE = """
import os, time, pyttsx3.engine
from voiceref.audio.worker import serve
from voiceref.tts.system_engine import work

save = pyttsx3.engine.Engine.save_to_file

def save_or_fail(engine, text, path):
    if text == "Crash.":
        os._exit(1)
    time.sleep(999 if text == "Hang." else 0)
    save(engine, text, path)

pyttsx3.engine.Engine.save_to_file = save_or_fail
serve(work)
"""


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEREF_CACHE", str(tmp_path))
    with VirtualTable() as table:
        table.install(monkeypatch)
        yield table


@pytest.fixture
def voice(table):
    with closing(open_voice()) as voice:
        yield voice


def test_a_line_reaches_the_speaker_and_a_tick_is_no_speech(table, voice):
    with table.record_speaker() as speaker:
        voice.tick()
        assert not voice.busy
        wait_until(lambda: speaker.loud_seconds)
        voice.say("Knife. Anna has two.")
        assert voice.busy
        wait_until(lambda: speaker.loud_seconds > 0.8)
        wait_until(lambda: not voice.busy and not voice.audible)


def test_a_cut_ends_the_sentence_and_drops_the_rest(table, voice):
    with table.record_speaker() as speaker:
        voice.say("Made of metal and used every day " * 9)
        voice.say("Never said.")
        wait_until(lambda: speaker.loud_seconds)
        voice.cut()
        wait_until(lambda: not voice.busy)
        speaker.wait_for_quiet(1)
        assert speaker.loud_seconds < 10


def test_prepared_lines_are_rendered_in_silence(table, voice):
    with table.record_speaker() as speaker:
        voice.prepare(["Anna has two. Peter has one.", "Anna has two."])
        wait_until(lambda: len(list(speech_folder().glob("*.flac"))) == 2)
        assert (voice.busy, speaker.loud_seconds) == (False, 0)


@pytest.mark.parametrize("fault", ["Hang.", "Crash."])
def test_a_failing_synthesiser_costs_one_line(table, tmp_path, monkeypatch, caplog, fault):
    (tmp_path / "fickle.py").write_text(FICKLE)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    voice = Voice(Synthesiser(Engine("fickle", None, speaks_once=True)), Speaker())
    with closing(voice), table.record_speaker() as speaker:
        with monkeypatch.context() as hurry:
            hurry.setattr(synthesiser, "SENTENCE_S", 0.2)
            voice.say(f"{fault} The rest of that line.")
            wait_until(lambda: "not spoken" in caplog.text)
        assert (voice.busy, speaker.loud_seconds) == (False, 0)
        voice.say("Next line.")
        wait_until(lambda: speaker.loud_seconds > 0.2)


def test_the_game_goes_on_without_a_speaker_and_speaks_when_it_is_back(table, monkeypatch, caplog):
    monkeypatch.setattr(speaker_module, "RETRY_S", 0)
    device = Speaker()
    with closing(Voice(open_synthesiser(None), device)) as voice:
        table.stop_server()
        wait_until(lambda: not device._worker.alive)
        voice.say("Hello.")
        wait_until(lambda: not voice.busy)
        assert "The speaker has gone" in caplog.text
        table.start_server()
        with table.record_speaker() as speaker:
            voice.say("Hello.")
            assert wait_until(lambda: speaker.loud_seconds)


def test_a_frozen_speaker_is_reported_and_replaced(table, caplog):
    device = Speaker()
    with closing(Voice(open_synthesiser(None), device)) as voice, table.record_speaker() as speaker:
        os.kill(device._worker._process.pid, signal.SIGSTOP)
        wait_until(lambda: "The speaker has frozen" in caplog.text)
        voice.say("Hello.")
        assert wait_until(lambda: speaker.loud_seconds)


@pytest.mark.parametrize("partials", [DESK_BELL, ((1050, 1.0, 1.0), (1900, 0.8, 0.8), (3900, 0.1, 0.5))])
def test_a_voice_that_sounds_just_like_the_bell_does_not_ring_it(table, partials):
    sound = Scene(hiss_db=None).pause(0.2).ring(partials).pause(0.5).samples
    learnt = None if partials == DESK_BELL else Bell((1050, 1900), (0, -2))
    if learnt:
        save_bell(learnt)
    assert BellDetector(learnt).feed(sound)
    ringing = SimpleNamespace(identity="bell", render=lambda *_: sound, close=lambda: None)
    with closing(Voice(ringing, Speaker())) as voice, table.record_speaker() as speaker:
        voice.say("Ding.")
        wait_until(lambda: not voice.busy)
        speaker.wait_for_quiet(1)
    assert BellDetector(learnt).feed(speaker.samples + hiss(len(speaker.samples) / RATE)) == []


@pytest.mark.parametrize("rate", [0, 200, float("nan")])
def test_an_impossible_rate_is_refused(rate):
    with pytest.raises(Problem, match=r"--rate 0\.5 to 2"):
        open_voice(rate=rate)


def test_it_can_be_told_to_be_quieter(table, voice):
    peaks = []
    for _ in range(2):
        with table.record_speaker() as speaker:
            voice.say("Knife.")
            wait_until(lambda: speaker.loud_seconds and not voice.audible)
            peaks.append(abs(speaker.samples).max())
        voice.change("quieter")
    assert peaks[1] < 0.7 * peaks[0]


def test_each_game_gets_a_voice_of_its_language(table):
    with closing(Evening(Settings(deaf=True))) as evening:
        for code in ("pl", "fr"):
            evening.open(Journal.create(Setup(("Ida", "Marco"), language=code)))
            assert evening.equipment.voice.result._language == code
