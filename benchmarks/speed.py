"""From the end of an answer to the first sound of its verdict, here and in another checkout.

    .venv/bin/python benchmarks/speed.py [--clips FOLDER] [--against CHECKOUT] [--games clean,noisy]

It plays games on a virtual microphone and speaker (Linux with PulseAudio). It needs the `natural` and `test`
extras and an idle machine, and installs faster-whisper into an environment of its own in the cache, since
their dependencies clash. Two games are synthesised: `clean`, and `chatter` with somebody talking throughout.
With --clips, laid out as for scripts/fit_hearing.py, three more are recorded names and words in a crowd:
`noisy` in English, `fr` and `pl`. `stock` is the stock assistant, on the clean answers.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "scripts"))

from cost import peak_megabytes
from hearing_scenes import at_level, read_clips, trimmed
from support.app import Running
from support.sounds import SPEECH_DB, Scene, hiss, speech
from support.virtual_table import RAW, VirtualTable

from voiceref.audio.sound import RATE, resample, silence
from voiceref.audio.speech.segments import SPEECH_RATE
from voiceref.storage import home

NAMES = ("Anna", "Peter", "Sophie")
THINGS = ("a bicycle", "an umbrella", "a guitar", "a candle", "a ladder", "a pillow", "a hammer", "a lemon")
THINGS += ("a mirror", "a tractor", "a wallet", "a penguin", "a blanket", "a helmet", "a window", "a rocket")
STORY = "and then we all went down to the harbour where my uncle was mending an old sailing boat with his men"
CARDS = "Anything at all\nWhatever you like\n"  # They say nothing about the answers.
CHATTER_DB, CROWD_DB = SPEECH_DB - 12, SPEECH_DB - 25
LEAD_S, TURN_S = 6, 12  # The verdict and the next card must end before the next ring.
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


def synthesised(turns, chatter=False):
    """The scene, and the options to play it with."""
    scene = Scene()
    if chatter:
        scene.add(np.resize(speech(STORY, "Sophie", db=CHATTER_DB), (LEAD_S + turns * TURN_S) * RATE))
    for turn, thing in enumerate(THINGS[:turns]):
        name = NAMES[turn % 3]
        scene.pause(LEAD_S + turn * TURN_S - scene.t).answer(f"{name}, {thing}.", name)
    return scene.pause(4), ("--players", ",".join(NAMES))


def recorded(turns, folder, code):
    def sound(samples, db):
        return resample(at_level(samples, db), SPEECH_RATE, RATE)

    clips = read_clips(folder if code == "en" else folder / code)
    names = [clip for clip in clips if clip.kind == "name"]
    things = [*{clip.label: clip for clip in clips if clip.kind == "object"}.values()]
    crowd = [sound(clip.sound(), CROWD_DB) for clip in read_clips(folder) if clip.label == "babble"]
    scene = Scene().add(np.resize(np.concatenate(crowd), (LEAD_S + turns * TURN_S) * RATE))
    for turn, i in enumerate(np.random.default_rng(0).choice(len(things), turns, replace=False)):
        name, thing = (
            sound(trimmed(clip.sound()), SPEECH_DB) for clip in (names[turn % len(names)], things[i])
        )
        scene.pause(LEAD_S + turn * TURN_S - scene.t).ring().pause(0.7)
        scene.speak(np.concatenate([name, silence(0.15), thing]))
    return scene.pause(4), ("--players", ",".join(name.label for name in names), "--language", code)


def stock_seconds(model, scene, folder):
    python = home.cache() / "stock-assistant" / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", python.parents[1]], check=True)
    subprocess.run([python, "-m", "pip", "install", "-q", "faster-whisper==1.2.1"], check=True)
    sound = resample(scene.samples, RATE, SPEECH_RATE)
    spans = (np.array([line.t - 0.3, line.end + STOCK_SILENCE_S]) for line in scene.lines[:6])
    np.savez(folder / "clips.npz", *(sound[slice(*(s * SPEECH_RATE).astype(int))] for s in spans))
    took = subprocess.check_output([python, "-c", STOCK, model, folder / "clips.npz"])
    return STOCK_SILENCE_S + np.median(json.loads(took))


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


def live_waits(scene, options, folder, app):
    """Seconds from each answer's last sound to the speaker's next, the cards won, and the most memory."""
    deck = folder / "cards.txt"
    deck.write_text(CARDS, encoding="utf-8")
    options = (*options, "--deck", deck, "--cards-to-win", 99, "--seed", 1, "--no-screen")
    command, own_env = app
    with VirtualTable() as table:
        env = table.env | own_env | {"VOICEREF_HOME": tempfile.mkdtemp(dir=folder)}
        table.play(hiss(scene.t + 90), wait=False)
        with Running("play", *options, env=env, app=command) as running:
            running.wait_for("say")
            time.sleep(LEAD_S)  # A second model may still be loading.
            with peaks(table, "table") as heard, peaks(table, "speaker") as spoken:
                table.play(scene.samples)
            megabytes = peak_megabytes(running.process.pid)
    began = next(t for t, peak in heard if peak > BELL_PEAK) - scene.rings[0]
    sounding = np.array([t - began for t, peak in spoken if peak > 0.01] + [np.inf])
    waits = [sounding[sounding > line.end][0] - line.end for line in scene.lines]
    return np.minimum(waits, TURN_S), sum(running.only("state")[-1]["cards"].values()), megabytes


def app_in(checkout, cache):
    """Its command and environment. With no .venv of its own, it runs on this Python."""
    own = checkout / ".venv" / "bin" / "python"
    env = {"PYTHONPATH": str(checkout), "VOICEREF_CACHE": os.fspath(cache or home.cache())}
    return [own if own.is_file() else sys.executable, "-P", "-m", "voiceref"], env


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", help="a Whisper size, which then hears alone")
    parser.add_argument("--turns", type=int, default=12, choices=range(3, len(THINGS) + 1))
    parser.add_argument("--clips", type=Path, metavar="FOLDER")
    parser.add_argument("--games", help="those to play, with commas between; by default, all")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    parser.add_argument("--against-cache", type=Path, metavar="FOLDER", help="if its models are elsewhere")
    parser.add_argument("--stock-model", default="small", help="a size or a folder, for faster-whisper")
    arguments = parser.parse_args()
    turns, clips = arguments.turns, arguments.clips
    games = {"clean": lambda: synthesised(turns), "chatter": lambda: synthesised(turns, chatter=True)}
    for title, code in {"noisy": "en", "fr": "fr", "pl": "pl"}.items() if clips else ():
        games[title] = lambda code=code: recorded(turns, clips, code)
    chosen = arguments.games.split(",") if arguments.games else [*games, "stock"]
    if unknown := set(chosen) - {*games, "stock"}:
        parser.error(f"no such game: {', '.join(unknown)}. The recorded ones need --clips.")
    apps = {"this checkout": app_in(Path(__file__).resolve().parent.parent, None)}
    if arguments.against:
        apps[str(arguments.against)] = app_in(arguments.against.resolve(), arguments.against_cache)
    model, medians = ("--model", arguments.model) if arguments.model else (), {}
    with tempfile.TemporaryDirectory() as folder:
        for title in filter(games.__contains__, chosen):
            scene, options = games[title]()
            for name, app in apps.items():
                waits, won, megabytes = live_waits(scene, (*options, *model), Path(folder), app)
                median, slow = np.percentile(waits, [50, 90])
                ours = medians.setdefault(title, median)
                print(
                    f"{title}, {name}: {median:.2f} s ({median / ours:.2f} times this checkout's); "
                    f"90th percentile {slow / median:.2f} times that; "
                    f"{won} of {turns} won a card; {megabytes:.0f} MB",
                    flush=True,
                )
        if "stock" in chosen:
            stock = stock_seconds(arguments.stock_model, synthesised(turns)[0], Path(folder))
            ratio = f", {stock / medians['clean']:.1f} times as long" if "clean" in medians else ""
            print(f"stock assistant, to the text alone: {stock:.2f} s{ratio}")


if __name__ == "__main__":
    main()
