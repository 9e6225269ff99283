"""The installed command, as a process."""

import json
import socket
import subprocess
import sys
import threading
from contextlib import closing

from support.virtual_table import wait_until

COMMAND = [sys.executable, "-m", "voiceref"]
PLAYERS = ("--players", "Anna,Peter,Sophie")
TYPED = ("--typed", "--mute", "--no-screen")


def free_port():
    with closing(socket.create_server(("127.0.0.1", 0))) as listener:
        return listener.getsockname()[1]


def run(*arguments, lines="", **options):
    """`lines` are parted by "|"."""
    text = "".join(f"{line.strip()}\n" for line in lines.split("|"))
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", timeout=240, **options)


def reports(done, event=None):
    assert done.returncode == 0, done.stderr
    return [
        report for report in map(json.loads, done.stdout.splitlines()) if event in (None, report["event"])
    ]


class Running:
    """A game that goes on while the test talks to it."""

    def __init__(self, *arguments, env=None, app=COMMAND):
        command = [*app, *map(str, arguments), "--json"]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=env
        )
        self.reports = []
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.reports.append(json.loads(line))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._reader.join()

    def type(self, *lines):
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def only(self, event):
        return [report for report in self.reports if report["event"] == event]

    def wait_for(self, event, holds=lambda report: True, seconds=90):
        try:
            return wait_until(lambda: next(filter(holds, self.only(event)), None), seconds)
        except AssertionError:
            raise AssertionError(
                f"no such {event} after {[r['text'] for r in self.reports if 'text' in r]}"
            ) from None
