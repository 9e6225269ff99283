"""From the end of an answer to the first sound of its verdict, against a stock assistant.

    .venv/bin/python benchmarks/speed.py [--model small] [--turns 9] [--against CHECKOUT]

It plays a game on a virtual microphone and speaker (Linux with PulseAudio), first in a quiet room and then
with somebody talking all the time. It needs the `natural` and `test` extras and an idle machine, and
installs faster-whisper into an environment of its own in the cache, since their dependencies clash.
`--against` also times the app in another checkout's .venv, such as an earlier release.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from support.app import COMMAND, PLAYERS, Running
from support.models import get_model
from support.sounds import Played, Scene, hiss, speech
from support.virtual_table import RAW, VirtualTable

from voiceref.asr import transcriber
from voiceref.asr.ear import Ear
from voiceref.asr.engines.whisper import Whisper
from voiceref.asr.engines.whisper.decoder import Decoder
from voiceref.asr.engines.whisper.encoder import Encoder
from voiceref.asr.heard import Expectation
from voiceref.audio.sound import RATE, resample
from voiceref.audio.speech import segments
from voiceref.audio.speech.voicing import Voicing
from voiceref.storage import home

NAMES = ("Anna", "Peter", "Sophie")
THINGS = ("a bicycle", "an umbrella", "a guitar", "a candle", "a ladder", "a pillow", "a hammer", "a lemon")
THINGS += ("a mirror", "a tractor", "a wallet", "a penguin", "a blanket", "a helmet", "a window", "a rocket")
STORY = "and then we all went down to the harbour where my uncle was mending an old sailing boat with his men"
CHATTER_DB = -38  # 12 dB below the answers: the far end of the table
LEAD_S, TURN_S = 6, 9
CHATTY_TURN_S = 13  # Talk holds the next card back until it has been understood.
BELL_PEAK = 0.15
STOCK_SILENCE_S = 0.7
STOCK = """
import json, sys, time, numpy, faster_whisper
model, took = faster_whisper.WhisperModel(sys.argv[1]), []
for clip in numpy.load(sys.argv[2]).values():
    began = time.perf_counter()
    list(model.transcribe(clip)[0])
    took.append(time.perf_counter() - began)
print(json.dumps(took[1:]))
"""


def game(turns, chatter=False):
    scene, turn_s = Scene(), CHATTY_TURN_S if chatter else TURN_S
    if chatter:
        scene.add(np.resize(speech(STORY, "Sophie", db=CHATTER_DB), (LEAD_S + turns * turn_s) * RATE))
    for turn, thing in enumerate(THINGS[:turns]):
        name = NAMES[turn % 3]
        scene.pause(LEAD_S + turn * turn_s - scene.t).answer(f"{name}, {thing}.", name)
    return scene.pause(4)


def stock_seconds(model, scene, folder):
    python = home.cache() / "stock-assistant" / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", python.parents[1]], check=True)
    subprocess.run([python, "-m", "pip", "install", "-q", "faster-whisper==1.2.1"], check=True)
    sound = resample(scene.samples, RATE, segments.SPEECH_RATE)
    spans = (np.array([line.t - 0.3, line.end + STOCK_SILENCE_S]) for line in scene.lines[:6])
    np.savez(folder / "clips.npz", *(sound[slice(*(s * segments.SPEECH_RATE).astype(int))] for s in spans))
    took = subprocess.check_output([python, "-c", STOCK, model, folder / "clips.npz"])
    return STOCK_SILENCE_S + np.median(json.loads(took))


def stages(model, scene):
    """The median seconds of one call of each stage."""
    took = defaultdict(list)

    def timed(owner, name, title):
        work = getattr(owner, name)

        def timing(*arguments, **options):
            began = time.perf_counter()
            result = work(*arguments, **options)
            took[title].append(time.perf_counter() - began)
            return result

        setattr(owner, name, timing)

    timed(transcriber, "without_tones", "taking out the bell")
    timed(Voicing, "chance", "speech or noise")
    timed(Encoder, "encode", "encoder")
    timed(Decoder, "attend", "keys and values of the sound")
    timed(Whisper, "_search", "search")
    timed(transcriber, "rank", "ranking")
    ear = Ear(Played(scene.samples), Whisper(model))
    ear.expect(Expectation(NAMES))
    list(ear)
    pause = {"waiting for a pause": segments.PAUSE / segments.FRAMES_PER_S}
    return pause | {title: np.median(seconds) for title, seconds in took.items()}


@contextmanager
def peaks(table, sink):
    """A growing list of the clock and the loudest sample, for each hundredth of a second at the sink."""
    found = []
    command = ["parec", "-d", f"{sink}.monitor", "--latency-msec=10", *RAW]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=table.env) as recorder:

        def collect():
            while block := recorder.stdout.read(4 * RATE // 100):
                found.append((time.monotonic(), np.abs(np.frombuffer(block, np.float32)).max()))

        collector = threading.Thread(target=collect)
        collector.start()
        try:
            yield found
        finally:
            recorder.kill()
            collector.join()


def live_waits(chosen, scene, folder, command=COMMAND, at_end=lambda app: None):
    """Seconds from each answer's last sound to the speaker's next, and the number of cards won."""
    options = (*chosen, "--cards-to-win", 99, "--seed", 1, "--no-screen")
    with VirtualTable() as table:
        env = table.env | {"VOICEREF_HOME": tempfile.mkdtemp(dir=folder)}
        if command != COMMAND:
            env.pop("PYTHONPATH", None)  # It could lead the other app to this code.
        table.play(hiss(scene.t + 60), wait=False)
        with Running("play", *options, env=env, app=command) as app:
            app.wait_for("say")
            with peaks(table, "table") as heard, peaks(table, "speaker") as spoken:
                table.play(scene.samples)
            at_end(app)
    began = next(t for t, peak in heard if peak > BELL_PEAK) - scene.rings[0]
    sounding = np.array([t - began for t, peak in spoken if peak > 0.01] + [np.inf])
    waits = [sounding[sounding > line.end][0] - line.end for line in scene.lines]
    return np.minimum(waits, TURN_S), sum(app.only("state")[-1]["cards"].values())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", default="small", help="a Whisper size")
    parser.add_argument("--turns", type=int, default=9, choices=range(3, len(THINGS) + 1))
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="another checkout, with its .venv")
    arguments = parser.parse_args()
    other = arguments.against and arguments.against.resolve() / ".venv" / "bin" / "voiceref"
    if other and not other.is_file():
        parser.error(f"there is no {other}. Run scripts/play in that checkout once.")
    model, turns = get_model("whisper", arguments.model).path, arguments.turns
    chosen = (*PLAYERS, "--model", model)
    with tempfile.TemporaryDirectory() as folder:
        stock = stock_seconds(model, game(turns), Path(folder))
        print(f"stock assistant, to the text: {stock:.2f} s")
        for title, seconds in (parts := stages(model, game(turns))).items():
            print(f"  {title:30}{seconds:.3f} s")
        waits, won = live_waits(chosen, game(turns), folder)
        median, slow = np.percentile(waits, [50, 90])
        print(f"  {'devices, rules and voice':30}{median - sum(parts.values()):.3f} s (the rest)")
        print(f"voiceref, to the spoken verdict: {median:.2f} s; {won} of {turns} answers won a card")
        print(f"times shorter than the stock assistant: {stock / median:.1f}")
        print(f"90th percentile over the median: {slow / median:.2f} (at most 2)")
        if other:
            waits, won = live_waits(chosen, game(turns), folder, [other])
            print(f"{arguments.against}: {np.median(waits):.2f} s; {won} of {turns} answers won a card")
            print(f"times shorter than that checkout: {np.median(waits) / median:.2f}")
        waits, won = live_waits(chosen, game(turns, chatter=True), folder)
        first, last = (np.median(half) for half in np.array_split(waits, 2))
        print(f"with chatter: {np.median(waits):.2f} s; {won} of {turns} answers won a card")
        print(f"with chatter over without: {np.median(waits) / median:.2f} (at most 1.5)")
        print(f"with chatter, the later answers over the earlier: {last / first:.2f} (no backlog: about 1)")


if __name__ == "__main__":
    main()
