"""A long evening: three hours of table sound with 2,000 answers, through `voiceref play --recording`.

python benchmarks/evening.py [MODEL] [ANSWERS]

Needs Linux, espeak-ng, the extra `natural`, and 1 GB in the temporary folder. Verdicts are timed in the
app's processor time, so other work on the machine disturbs them little.
"""

import io
import json
import os
import subprocess
import sys
import tempfile
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median

import soundfile

from voiceref.audio.sound import RATE, resample
from voiceref.knowledge.fit import fit_table
from voiceref.languages import ENGLISH

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.sounds import SPEECH_DB, Scene, gain

PLAYERS = ("Anna", "Peter", "Sophie")
TURN_S = 5.4
SETTLED_S = 600


def spoken(text):
    wav = subprocess.run(["espeak-ng", "--stdout", "-s", "160", text], capture_output=True, check=True).stdout
    samples, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    return resample(samples, rate, RATE) * gain(SPEECH_DB) / samples.std()


def record(path, answers):
    objects = sorted({*fit_table(ENGLISH).objects, *(names[0] for names in ENGLISH.lines("same"))})
    Random(0).shuffle(objects)
    with soundfile.SoundFile(path, "w", RATE, 1) as file:
        for turn, player, thing in zip(range(answers), cycle(PLAYERS), cycle(objects)):
            scene = (
                Scene(seed=turn).pause(0.3).answer(f"{player},", player).pause(0.1).add(spoken(f"a {thing}"))
            )
            file.write(scene.pause(TURN_S - scene.t).samples)


def usage(pid):
    """Processor seconds, and resident megabytes."""
    tasks = Path(f"/proc/{pid}/task").glob("*/schedstat")
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9, pages * os.sysconf(
        "SC_PAGESIZE"
    ) / 1e6


def referee(folder, model):
    command = [sys.executable, "-m", "voiceref", "play", "--players", ",".join(PLAYERS), "--model", model]
    command += ["--recording", folder / "evening.wav", "--cards-to-win", "9999", "--mute", "--json"]
    command += ["--time", "next-card=1", "--time", "reply=1"]
    verdicts, memory, rang, named = [], [], None, 0
    env = os.environ | {"VOICEREF_HOME": str(folder)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=env) as app:
        for report in map(json.loads, app.stdout):
            if report["event"] == "state":
                named = len(report["named"])
            elif report["event"] == "bell":
                rang = usage(app.pid)[0]
            elif report["event"] == "say" and rang:
                seconds, megabytes = usage(app.pid)
                verdicts.append(seconds - rang)
                memory += [megabytes] * (report["t"] >= SETTLED_S)
                rang = None
    return verdicts, memory, named


model, answers = sys.argv[1] if sys.argv[1:] else "small", int(sys.argv[2]) if sys.argv[2:] else 2_000
with tempfile.TemporaryDirectory() as name:
    record(Path(name) / "evening.wav", answers)
    verdicts, memory, named = referee(Path(name), model)
first, last = median(verdicts[:100]), median(verdicts[-100:])
print(
    f"{answers * TURN_S / 3600:.1f} hours, {len(verdicts)} verdicts, {named} objects listed, Whisper {model}"
)
print(
    f"memory: {memory[0]:.0f} MB at ten minutes; at most {max(memory) / memory[0]:.3f} times that afterwards"
)
print(f"ring to verdict: first hundred {first:.3f} s; the last hundred take {last / first:.2f} times as long")
