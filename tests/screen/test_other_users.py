"""Another account on the laptop learns nothing of a game, and can't steer it."""

import json
import os
import shutil
import stat
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from support.app import PLAYERS, TYPED, free_port, run
from support.virtual_table import wait_until
from websockets.sync.client import connect

NOBODY, SEED = 65_534, 918_273_645_546
ROUTES = ("", "live", "labels.json", "deck.json", "history.json", "history.csv")
UPGRADE = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: "

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's users and file modes")
as_root = pytest.mark.skipif(os.name == "nt" or os.getuid() != 0, reason="only root can be another user")


@pytest.fixture
def home(monkeypatch):
    """In a folder that anyone may enter, as many a user's home is."""
    folder = Path(tempfile.mkdtemp())
    folder.chmod(0o755)
    monkeypatch.setenv("VOICEREF_HOME", str(folder))
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def app(launch, home):
    phones = ("--phones", "--phone-address", "127.0.0.1", "--phone-port", "0", "--hands")
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as typist:
        arguments = ("kalifiko", *PLAYERS, "--typed", "--mute", "--seed", SEED, "--port", free_port())
        app = launch("play", *arguments, *phones, stdin=typist.stdout)
        wait_until(lambda: app.address and list(home.glob("games/*.jsonl")))
        yield app


def shell(user, script, *arguments):
    command = ["bash", "-c", script, "-", *map(str, arguments)]
    return subprocess.run(
        command, user=user, group=user, extra_groups=[], cwd="/", capture_output=True
    ).stdout


def status(user, port, path):
    own = f"127.0.0.1:{port}"
    upgrade = f"{UPGRADE}{'A' * 22}==\r\n" * path.endswith("live")
    request = f"GET {path} HTTP/1.1\r\nHost: {own}\r\nOrigin: http://{own}\r\n{upgrade}\r\n"
    return int(
        shell(user, 'exec 3<>/dev/tcp/127.0.0.1/$1; printf %s "$2" >&3; head -1 <&3', port, request).split()[
            1
        ]
    )


@as_root
def test_another_user_gets_nothing_from_the_socket_the_routes_or_the_files(app, home):
    root = urlsplit(app.address).path
    for route in ROUTES:
        assert status(0, app.port, root + route) in (101, 200)
        assert status(NOBODY, app.port, f"/{route}") == 403
        assert status(NOBODY, app.port, root + route) == 403  # as if read from the browser's command line
    files = [path for path in home.rglob("*") if path.is_file() and path.stat().st_size]
    assert {"phones.json", "screen.json", "settings.json"} < {path.name for path in files}
    assert shell(0, 'cat "$@"', *files)
    assert shell(NOBODY, 'cat "$@"', *files) == b""


def test_the_seed_never_leaves_the_server(app):
    origin = f"http://127.0.0.1:{app.port}"
    with connect(app.address.replace("http", "ws") + "live", origin=origin, proxy=None) as live:
        while not json.loads(sent := live.recv(60)).get("game"):
            assert str(SEED) not in sent
    assert str(SEED) not in sent


def test_games_that_an_earlier_release_left_open_are_closed(home):
    run("play", *PLAYERS, *TYPED, lines="ding | Anna, a mop")
    (journal,) = home.glob("games/*.jsonl")
    assert {stat.S_IMODE(path.stat().st_mode) for path in journal.parent.iterdir()} == {0o600}
    journal.chmod(0o644)
    (others := journal.with_name("scores.jsonl")).write_text("{}")
    others.chmod(0o644)
    run("voices")
    assert [stat.S_IMODE(path.stat().st_mode) for path in (journal, others)] == [0o600, 0o644]
