import shutil
import threading
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.sounds import DESK_BELL, GLASS, OTHER_BELL, Played, Scene, bell

from voiceref.audio.bell.detector import Bell, BellDetector, load_bell, save_bell
from voiceref.audio.bell.lesson import learn_bell
from voiceref.audio.recording import Recording
from voiceref.audio.sound import RATE, silence
from voiceref.problem import Problem

pytestmark = pytest.mark.slow
FIXTURES = Path(__file__).parent.parent / "fixtures"
HAND_BELL = ((1050, 1.0, 1.0), (2640, 0.6, 0.8), (3900, 0.3, 0.5))


def rings(partials, count, apart_s=2.5, scene=None):
    scene = scene or Scene().pause(0.5)
    for _ in range(count):
        scene.ring(partials).pause(apart_s)
    return scene


def learnt(partials=DESK_BELL):
    return learn_bell(Played(rings(partials, 3).samples))


def hear(scene, known=None):
    return pytest.approx(BellDetector(known).feed(scene.samples), abs=0.1)


def play_on(detector, scene, answered=True):
    heard = []
    for block in Played(scene.samples).blocks():
        for t in detector.feed(block):
            heard.append(t)
            if answered:
                detector.confirm(t)
    return pytest.approx(heard, abs=0.02)


@pytest.fixture(params=["unlearnt", "learnt"])
def known(request):
    return learnt() if request.param == "learnt" else None


def test_loud_faint_and_damped_rings_are_heard(known):
    scene = Scene().pause(1).ring(db=-2).pause(4).ring(db=-35).pause(2).ring(damped=True).pause(1)
    assert scene.rings == hear(scene, known)


@pytest.mark.parametrize("seed", range(8))
def test_larger_bells_are_heard_unlearnt(seed):
    rng = np.random.default_rng(seed)
    hz = rng.uniform(1500, 2800) * np.array([1, 2.45, 4.35, 6.6]) * rng.uniform(0.96, 1.04, 4)
    strengths = 10 ** (np.r_[0, -rng.uniform(12, 23, 3)] / 20)
    scene = rings(tuple(zip(hz, strengths, (1.2, 0.7, 0.4, 0.3), strict=True)), 2, 4)
    assert scene.rings == hear(scene)


def test_a_bell_with_close_partials_is_heard_unlearnt_and_a_plucked_note_is_not():
    scene = rings(((4100, 1.0, 0.9), (5200, 0.6, 0.7), (6350, 0.4, 0.5)), 2, 4)
    assert scene.rings == hear(scene)
    assert hear(rings(tuple((2000 * n, 1 / n, 0.8) for n in (1, 2, 3, 4)), 2, 4)) == []


def test_a_pile_of_hands_is_one_ring(known):
    scene = Scene().pause(1).ring(damped=True).pause(0.3).ring(damped=True).pause(1).ring().pause(3)
    assert hear(scene, known) == [1]


def test_a_ring_is_heard_under_a_shout_and_speech_alone_is_not(known):
    scene = Scene().pause(1).say("Anna, a kettle.", db=-15).pause(0.6).ring(db=-16).pause(-0.4)
    scene.say("Anna, a kettle.", db=-20).pause(1)
    assert scene.rings == hear(scene, known)


def test_a_glass_a_clap_and_a_beep_are_no_rings(known):
    t = np.arange(RATE // 2) / RATE
    clap = np.random.default_rng(0).standard_normal(len(t)) * 0.3 * np.exp(-t / 0.02)
    beep = 0.3 * np.sin(2 * np.pi * DESK_BELL[1][0] * t)
    assert hear(Scene().pause(1).add(bell(GLASS)).pause(2).add(clap).pause(2).add(beep).pause(2), known) == []


def test_a_ring_is_known_about_a_tenth_of_a_second_after_the_strike(known):
    sound = Scene().pause(1).ring().pause(0.11).samples
    assert len(BellDetector(known).feed(sound)) == 1


@settings(max_examples=15)
@given(st.lists(st.integers(0, 3 * RATE), max_size=20))
def test_the_size_of_the_blocks_makes_no_difference(cuts):
    sound = rings(DESK_BELL, 2, 1.7, Scene(hiss_db=None).pause(0.2)).samples
    detector = BellDetector(None)
    heard = [t for block in np.split(sound, sorted(cuts)) for t in detector.feed(block)]
    assert heard == BellDetector(None).feed(sound) == pytest.approx([0.2, 1.9], abs=0.02)


def test_a_learnt_bell_shuts_out_another_that_only_chimes_in():
    scene = Scene().pause(1)
    for _ in range(4):
        scene.add(bell(OTHER_BELL)).pause(3).ring().pause(3)
    assert scene.rings == hear(scene, learnt())


def test_a_bell_too_low_to_be_heard_unlearnt_can_be_learnt():
    scene = rings(HAND_BELL, 2, 4)
    assert hear(scene) == []
    assert scene.rings == hear(scene, learnt(HAND_BELL))


def test_rings_that_answers_followed_teach_the_bell():
    detector = BellDetector(None)
    play_on(detector, rings(DESK_BELL, 2, scene=rings(OTHER_BELL, 1)))
    assert detector.bell is None
    play_on(detector, rings(DESK_BELL, 1, scene=Scene().pause(2)))
    assert sorted(detector.bell.partials_hz) == pytest.approx([hz for hz, *_ in DESK_BELL], rel=0.002)


def test_one_ring_answered_three_times_teaches_nothing():
    detector = BellDetector(None)
    [t] = detector.feed(rings(DESK_BELL, 1).samples)
    for when in (t, t, t, t + 60):
        detector.confirm(when)
    assert detector.bell is None


@pytest.mark.parametrize("answered", [True, False])
def test_another_bell_is_heard_once_it_insists_and_kept_once_it_is_answered(answered):
    detector, scene = BellDetector(learnt()), rings(OTHER_BELL, 6, 4.5)
    assert scene.rings[3:] == play_on(detector, scene, answered)
    assert detector.bell.partials_hz[0] == pytest.approx(6890 if answered else 5480, rel=0.002)


def test_a_lesson_counts_the_rings_and_passes_over_other_sounds():
    scene = Scene().pause(0.5).say("Anna, a kettle.").ring().pause(2).add(bell(OTHER_BELL)).pause(2)
    counts = []
    found = learn_bell(Played(rings(DESK_BELL, 5, scene=scene).samples, live=True), counts.append)
    assert counts == [1, 2, 3]
    assert sorted(found.partials_hz) == pytest.approx([hz for hz, *_ in DESK_BELL], rel=0.002)


def test_a_lesson_can_be_stopped():
    stop = threading.Event()
    assert learn_bell(Played(rings(DESK_BELL, 3).samples), lambda _: stop.set(), stop) is None


def test_one_ring_will_do_in_a_recording_but_not_at_the_microphone():
    sound = rings(DESK_BELL, 1).samples
    assert learn_bell(Played(sound))
    with pytest.raises(Problem, match="not heard three times"):
        learn_bell(Played(sound, live=True))


def test_neither_speech_nor_silence_is_learnt_as_a_bell():
    for source in (Recording(FIXTURES / "audio" / "peter-talks.mp3"), Played(silence(3))):
        with pytest.raises(Problem, match="No bell was heard"):
            learn_bell(source)


def test_a_bell_stored_in_version_1_still_rings(home):
    home.mkdir()
    shutil.copy(FIXTURES / "stored" / "bell-v1.json", home / "bell.json")
    scene = rings(DESK_BELL, 1, scene=Scene().pause(1).add(bell(OTHER_BELL)).pause(2))
    assert scene.rings == hear(scene, load_bell())


@pytest.mark.parametrize(
    ("hz", "db"), [([], []), ([900, 0], [0, 0]), ([900, 2000], [0]), ([900, 2000], [0, 1e300])]
)
def test_an_impossible_bell_is_set_aside(home, hz, db):
    home.mkdir()
    (home / "bell.json").write_text(f'{{"version": 1, "data": {{"partials_hz": {hz}, "levels_db": {db}}}}}')
    assert load_bell() is None
    save_bell(Bell((900, 2000), (0, -3)))
    assert sorted(path.name for path in home.iterdir()) == ["bell.json", "bell.json.damaged-1"]


@pytest.mark.parametrize("rate", [16_000, 22_050])
def test_a_bell_learnt_at_a_low_rate_is_heard_with_its_higher_partials(tmp_path, rate):
    bright = ((2800, 0.4, 1.2), (6700, 0.5, 0.8), (11800, 1.0, 0.6))
    scene = rings(bright, 3)
    assert hear(scene, learn_bell(Recording(scene.save(tmp_path / "rings.wav", rate)))) == scene.rings


def test_a_telephone_recording_is_refused_as_a_lesson(tmp_path):
    with pytest.raises(Problem, match=r"8000 Hz.*Record it again"):
        learn_bell(Recording(rings(HAND_BELL, 3).save(tmp_path / "rings.wav", 8_000)))
