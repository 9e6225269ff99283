"""The ear with a real recogniser."""

import threading

import numpy as np
import pytest
from support.app import PLAYERS, reports, run
from support.models import get_model, open_recognizer
from support.sounds import GLASS, Played, Scene, bell, hiss

from voiceref.asr import transcriber
from voiceref.asr.backlog import Backlog
from voiceref.asr.ear import Ear
from voiceref.asr.heard import Expectation, Hypothesis, Ring, Speech, Tick, Trouble, Unclear
from voiceref.asr.voices import Voices
from voiceref.audio.bell.detector import load_bell
from voiceref.audio.sound import RATE, Fault, Recovered, resample, silence
from voiceref.audio.speech.segments import SPEECH_RATE, Utterance
from voiceref.languages import ENGLISH
from voiceref.languages.folding import fold
from voiceref.parsing.parser import Parse, Parser

pytestmark = pytest.mark.slow

NAMES = ("Anna", "Peter", "Sophie")
TABLE = Expectation(NAMES)


@pytest.fixture(scope="module")
def whisper():
    return open_recognizer("whisper", "base")


def notice(recognizer, scene, expectation=TABLE):
    ear = Ear(Played(scene.samples), recognizer)
    ear.expect(expectation)
    return list(ear)


def only(kind, noticed):
    return [each for each in noticed if isinstance(each, kind)]


def proposals(noticed):
    return [Parser(ENGLISH, NAMES).parse(speech.text) for speech in only(Speech, noticed)]


class Blocks:
    def __init__(self, blocks, live=False):
        self.blocks, self.live = lambda: blocks, live

    def close(self):
        pass


def test_rings_answers_and_ticks_come_in_order(whisper):
    scene = Scene().pause(1.5).answer("Peter, a bicycle.", "Peter").pause(2)
    noticed = notice(whisper, scene.answer("An umbrella, Sophie.", "Sophie").pause(1))
    assert proposals(noticed) == [Parse("Peter", "bicycle"), Parse("Sophie", "umbrella")]
    assert [ring.t for ring in only(Ring, noticed)] == pytest.approx(scene.rings, abs=0.05)
    speeches = only(Speech, noticed)
    assert [speech.t for speech in speeches] == pytest.approx([line.t for line in scene.lines], abs=0.15)
    assert [each.t for each in noticed] == sorted(each.t for each in noticed)
    assert noticed[-1] == Tick(pytest.approx(scene.t, abs=0.01))


def test_a_name_waits_for_its_object(whisper):
    scene = Scene().pause(1.5).answer("Sophie,", "Sophie").pause(1).say("a piano.", "Sophie").pause(1)
    assert proposals(notice(whisper, scene)) == [Parse("Sophie", "piano")]


def test_talk_straight_after_an_answer_does_not_bury_it(whisper):
    scene = Scene().pause(1.5).answer("A bicycle.", "Peter").pause(0.35)
    scene.say("Why did you not let me ring first?", "Sophie").pause(1)
    assert proposals(notice(whisper, scene))[0] == Parse(None, "bicycle")


def test_two_answers_after_one_ring_are_not_one_name(whisper):
    scene = Scene().pause(1.5).answer("Tractor.", "Peter").pause(0.1).say("Banana.", "Sophie").pause(1.5)
    assert proposals(notice(whisper, scene))[0] == Parse(None, "tractor")


@pytest.mark.parametrize("strike_s", [-0.05, 0.05, 0.3])
def test_a_word_with_the_strike_inside_it_is_heard(whisper, strike_s):
    scene = Scene().pause(1.5 + strike_s).ring().pause(-strike_s).say("Strawberry.", "Peter").pause(1.5)
    noticed = notice(whisper, scene)
    assert [type(each) for each in only(Ring | Speech, noticed)] == [Ring, Speech]
    assert proposals(noticed) == [Parse(None, "strawberry")]


class Scripted:
    """An engine that gives each look its own chances, and repeats the last."""

    def __init__(self, *looks):
        self.looks, self.lengths = looks, []

    def transcribe(self, samples, expectation):
        chances = self.looks[min(len(self.lengths), len(self.looks) - 1)]
        self.lengths.append(len(samples))
        return tuple(Hypothesis(text, chance) for text, chance in chances.items())


@pytest.mark.parametrize(
    ("rung", "db", "chances", "unclear"),
    [
        (True, -26, {"grm": 0.001}, 1),
        (False, -26, {"grm": 0.001}, 0),
        (True, -26, {}, 0),  # The engine takes it for a noise.
        (True, -58, {"grm": 0.001}, 0),
    ],
)
def test_only_a_raised_voice_after_a_ring_is_unclear(rung, db, chances, unclear):
    scene = Scene(-55).pause(2)
    scene = (scene.ring() if rung else scene).pause(0.7).say("A bicycle.", "Peter", db=db).pause(1)
    found = only(Unclear, notice(Scripted(chances), scene))
    assert [each.t for each in found] == pytest.approx([scene.lines[0].t] * unclear, abs=0.15)


def test_a_doubtful_word_is_heard_once_and_no_surer_than_its_engine_said():
    scene = Scene().pause(1.5).answer("Lemon.", "Peter").pause(1.5)
    doubting = Scripted({"a pen": 0.4, "a pan": 0.3})
    (speech,) = only(Speech, notice(doubting, scene, Expectation(favoured=frozenset({"pan"}))))
    assert (speech.hypotheses[0], len(doubting.lengths)) == (Hypothesis("a pan", 0.3), 1)


def test_a_name_alone_is_delivered_in_the_end(whisper):
    noticed = notice(whisper, Scene().pause(1.5).answer("Sophie.", "Sophie").pause(3))
    assert proposals(noticed) == [Parse("Sophie", None)]
    assert isinstance(noticed[-2], Tick)


@pytest.mark.parametrize(
    ("line", "expectation"),
    [
        ("Referee, challenge.", Expectation(NAMES, "command")),
        ("Referee, that was Peter.", TABLE),
        ("Yes.", Expectation(NAMES, "reply", ("yes", "no"))),
        ("No.", Expectation(NAMES, "reply", ("yes", "no"))),
        ("Sophie.", Expectation(NAMES, "reply", NAMES)),
        ("Kalifiko Plus.", Expectation(NAMES, "reply", ("Objecto", "Kalifiko", "Kalifiko Plus"))),
        ("My object is a guitar.", Expectation(NAMES, "talk")),
        ("Peter, a trombone.", TABLE),  # though it is in the prompt
        ("Peter, a bicycle.", Expectation(("<|translate|>", "Peter"))),
    ],
)
def test_commands_replies_and_sentences(whisper, line, expectation):
    (speech,) = only(Speech, notice(whisper, Scene().pause(1.2).say(line, "Peter").pause(0.5), expectation))
    assert fold(speech.text) == fold(line)


def test_noises_after_a_ring_propose_nothing(whisper):
    t = np.arange(RATE) / RATE
    knock = (0.3 * np.sin(2 * np.pi * 180 * t) * np.exp(-(t % 0.25) / 0.04)).astype(np.float32)
    scene = Scene().pause(1.5).ring().pause(0.6).add(knock).pause(1.5).add(hiss(0.7, -25)).pause(1.5)
    scene.add(bell(GLASS)).pause(1).say("Ha ha ha ha!", "Peter").pause(1.5)
    assert set(proposals(notice(whisper, scene))) <= {Parse(None, None)}


@pytest.mark.parametrize(("line", "is_one"), [("Referee, it stands.", True), ("Where were we, then?", False)])
def test_a_real_summons_is_heard_with_no_prompt(whisper, line, is_one):
    sound = resample(Scene().pause(0.3).say(line, "Peter").pause(0.2).samples, RATE, SPEECH_RATE)
    assert whisper._whisper.hears_summons(sound, ENGLISH) == is_one


def test_whisper_does_not_echo_its_prompt_for_a_noise(whisper):
    for sound in (hiss(1, -25), silence(1), bell(GLASS)[:RATE]):
        heard = whisper.transcribe(resample(sound, RATE, SPEECH_RATE), TABLE)
        assert not any(Parser(ENGLISH, NAMES).parse(h.text).object for h in heard if h.confidence > 0.01)


def test_answers_teach_the_bell_and_the_voice(whisper):
    scene = Scene().pause(1.5)
    for thing in ("a bicycle", "an umbrella", "a guitar"):
        scene.answer(f"Peter, {thing}.", "Peter").pause(2)
    ear = Ear(Played(scene.samples), whisper, voices=(voices := Voices.load()))
    for speech in (each for each in ear if isinstance(each, Speech)):
        ear.answered(speech, "Peter")
    assert load_bell() is None
    ear.close()
    assert load_bell() is not None
    assert (voices.names, Voices.load().names) == (["Peter"], [])


def test_a_fault_ends_the_speech_and_is_passed_on(whisper):
    said = Scene().pause(1.2).say("A bicycle.", "Peter").pause(0.1).samples
    noticed = list(Ear(Blocks([said, Fault("unplugged"), silence(1), Recovered()]), whisper))
    speech, lost, back = only(Speech | Trouble, noticed)
    assert "bicycle" in speech.text
    assert (lost.kind, back.kind, back.t - lost.t) == ("unplugged", None, pytest.approx(1))


def test_live_a_ring_is_told_at_once_while_words_are_still_being_decoded(whisper):
    decoding, rang = threading.Event(), threading.Event()

    class Busy:
        def transcribe(self, samples, expectation):
            decoding.set()
            assert rang.wait(60)
            return whisper.transcribe(samples, expectation)

    def blocks():
        yield from Played(Scene().pause(1.2).say("Referee, challenge.", "Peter").pause(1).samples).blocks()
        assert decoding.wait(60)
        yield from Played(Scene().ring().pause(1).samples).blocks()

    noticed = only(Ring | Speech, Ear(Blocks(blocks(), live=True), Busy(), on_ring=rang.set))
    assert [type(each) for each in noticed] == [Speech, Ring]


def test_live_a_slow_model_is_reported_once(whisper, monkeypatch):
    monkeypatch.setattr(transcriber, "SLOW_S", 0)
    scene = Scene().pause(1.2)
    for _ in range(5):
        scene.answer("Peter, a bicycle.", "Peter").pause(0.8)
    noticed = list(Ear(Played(scene.samples, live=True), whisper))
    assert [trouble.kind for trouble in only(Trouble, noticed)] == ["slow"]


def test_live_a_failing_source_fails_the_reader(whisper):
    def blocks():
        yield silence(0.1)
        raise OSError("gone")

    with pytest.raises(OSError, match="gone"):
        list(Ear(Blocks(blocks(), live=True), whisper))


def test_a_reader_that_falls_behind_loses_old_chatter_and_never_an_answer():
    def said(t, pause="final"):
        return Utterance(t, t + 0.5, silence(0), pause)

    cues = [*map(said, range(5)), Ring(5), said(6, "short"), said(6), *map(said, range(7, 20))]
    cues += [Tick(t) for t in range(20, 1000)]
    gathered = threading.Event()

    def listen():
        yield from cues
        gathered.set()

    backlog = Backlog(listen())
    assert gathered.wait(60)
    assert [cue.t for cue in backlog] == [5, 6, 18, 19, 999]


def test_the_listen_command(tmp_path):
    get_model("whisper", "base")
    path = (
        Scene().pause(1.5).answer("Peter, a bicycle.", "Peter").pause(1).save(tmp_path / "turn.ogg", 44_100)
    )
    ring, speech = reports(run("listen", path, *PLAYERS, "--model", "base", "--json"))
    assert ring == {"t": pytest.approx(1.5, abs=0.05), "event": "bell"}
    assert (speech["object"], speech["player"]) == ("bicycle", "Peter")
    assert run("listen", path, "--bell-only", "--model", "none needed").stdout.split()[-1] == "(bell)"


@pytest.mark.parametrize(("content", "cause"), [(None, "no file"), (b"", "empty"), (b"text", "not a sound")])
def test_listening_to_a_bad_file(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "bad.wav").write_bytes(content)
    done = run("listen", tmp_path / "bad.wav", "--json")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert cause in done.stderr
