"""What a live game costs: its start, its share of a core in a quiet room, and its memory.

    .venv/bin/python benchmarks/cost.py [--model small]

It needs Linux with PulseAudio, the `natural` and `test` extras, and an idle machine. The figures
include the app's helper processes.
"""

import argparse
import os
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from support.app import PLAYERS, Running
from support.sounds import Scene, hiss
from support.virtual_table import VirtualTable, wait_until

QUIET_S = 20
STARTS = 3


def family(pid):
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            parents[int(stat.parent.name)] = int(stat.read_text().rpartition(")")[2].split()[1])
    found = [pid]
    for member in found:
        found += [child for child, parent in parents.items() if parent == member]
    return found


def processor_seconds(pid):
    fields = (Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split() for each in family(pid))
    return sum(int(ticks) for stat in fields for ticks in stat[11:15]) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid):
    lines = (line for each in family(pid) for line in Path(f"/proc/{each}/status").read_text().splitlines())
    return sum(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024 / 1e6


def seconds_to_first_card(table, start):
    with table.record_speaker() as speaker:
        began = time.monotonic()
        with start():
            wait_until(lambda: speaker.loud_seconds, 120)
            return time.monotonic() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", default="small")
    options = ("--model", parser.parse_args().model, "--no-screen", "--time", "idle=300")
    answers = Scene()
    for name, thing in (("Anna", "a bicycle"), ("Peter", "a guitar"), ("Sophie", "a candle")):
        answers.pause(7).answer(f"{name}, {thing}.", name)
    with VirtualTable(echo=True) as table, tempfile.TemporaryDirectory() as home:

        def start():
            return Running("play", *PLAYERS, *options, env=table.env | {"VOICEREF_HOME": home})

        table.play(hiss(300), wait=False)
        seconds_to_first_card(table, start)  # warms the caches
        starts = sorted(seconds_to_first_card(table, start) for _ in range(STARTS))
        print(f"a warm start to the first card's sound: {starts[STARTS // 2]:.1f} s (at most 4)")
        with start() as app:
            app.wait_for("say")
            table.play(answers.pause(10).samples)
            before = processor_seconds(app.process.pid)
            time.sleep(QUIET_S)
            share = (processor_seconds(app.process.pid) - before) / QUIET_S
            print(f"in a quiet room: {share:.1%} of one core (under 20)")
            heard = len(app.only("state")[-1]["named"])
            print(
                f"most memory, after {heard} answers: {peak_megabytes(app.process.pid):.0f} MB (under 1300)"
            )


if __name__ == "__main__":
    main()
