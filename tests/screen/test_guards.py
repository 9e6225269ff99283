"""The server that these tests start answers its own page, and nobody else."""

import http.client
import json
import shutil
from contextlib import closing
from itertools import count
from pathlib import Path
from urllib.parse import quote, urlsplit

import pytest
from support.evenings import running
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from voiceref.cards.sheet import MAX_BYTES
from voiceref.evening.evening import Evening
from voiceref.evening.settings import Settings
from voiceref.screen import server
from voiceref.screen.messages import MAX_MESSAGE_BYTES, MAX_UPLOAD_BYTES
from voiceref.screen.secret import secret_for

ROUTES = [
    "GET /",
    "GET /js/main.js",
    "GET /labels.json",
    "GET /history.json",
    "GET /history.csv",
    "POST /deck",
]
DECK = b"Noisy\nSticky\n"


class Own(str):
    root = ""


@pytest.fixture
def own():
    """Its host and port, as a browser would send them; with the `root` that holds its secret."""
    with running(Evening(Settings(deaf=True, mute=True))) as evening, server.serving(evening) as address:
        own = Own(urlsplit(address).netloc)
        own.root = urlsplit(address).path.rstrip("/")
        yield own


def ask(own, route, body=None, **headers):
    method, path = route.split()
    with closing(http.client.HTTPConnection(own, timeout=60)) as connection:
        connection.request(
            method, own.root + path, body, {name.replace("_", "-"): text for name, text in headers.items()}
        )
        reply = connection.getresponse()
        reply.text = reply.read().decode()
        return reply


def open_socket(own, origin):
    return connect(f"ws://{own}{own.root}/live", origin=origin, proxy=None, open_timeout=60)


def test_it_listens_on_the_loopback_address_alone():
    with server._listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize("route", ROUTES)
def test_its_own_page_is_served_under_a_strict_policy(own, route):
    for host in (own, own.replace("127.0.0.1", "localhost")):
        reply = ask(own, route, DECK if "POST" in route else None, Host=host, Origin=f"http://{host}")
        assert reply.status in (200, 204)
        assert "default-src 'self'" in reply.headers["Content-Security-Policy"]


@pytest.mark.parametrize("route", [*ROUTES, "GET /missing"])
def test_a_foreign_host_or_origin_is_refused(own, route):
    port = own.partition(":")[2]
    for host in ("other.test", f"other.test:{port}", f"127.0.0.1.other.test:{port}", "127.0.0.1:1", ""):
        assert ask(own, route, Host=host).status == 403
        assert ask(own, route, Host=host, Origin=f"http://{host}").status == 403
    for origin in (
        "http://other.test",
        "null",
        "http://127.0.0.1:1",
        f"https://{own}",
        f"http://{own}.other.test",
    ):
        assert ask(own, route, Origin=origin).status == 403


def test_another_site_may_link_to_the_page_and_load_nothing(own):
    assert ask(own, "GET /", Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document").status == 200
    assert ask(own, "GET /", Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="iframe").status == 403
    assert ask(own, "GET /history.csv", Sec_Fetch_Site="same-site", Sec_Fetch_Dest="script").status == 403
    assert ask(own, "POST /deck", DECK).status == 403


def test_the_socket_needs_the_page_as_its_origin(own):
    for origin in (None, "http://other.test", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(own, origin)
    with open_socket(own, f"http://{own}") as live:
        assert json.loads(live.recv(60))["game"] is None


def test_the_socket_refuses_a_foreign_host(own):
    upgrade = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec_WebSocket_Version": "13"}
    upgrade["Sec_WebSocket_Key"] = "A" * 22 + "=="
    assert ask(own, "GET /live", Host=own, Origin=f"http://{own}", **upgrade).status == 101
    assert ask(own, "GET /live", Host="other.test", Origin="http://other.test", **upgrade).status == 403


@pytest.mark.parametrize("path", ["/../routes.py", "/%2e%2e/routes.py", "/js/..%2f..%2froutes.py", "/%00"])
def test_only_the_page_s_files_are_served(own, path):
    assert ask(own, f"GET {path}").status == 404


def test_an_upload_is_limited_whether_or_not_it_states_its_length(own):
    assert MAX_UPLOAD_BYTES == MAX_BYTES
    too_long = b"a" * (MAX_UPLOAD_BYTES + 1)
    assert ask(own, "POST /deck", too_long, Origin=f"http://{own}").status == 413
    assert ask(own, "POST /deck", iter([too_long]), Origin=f"http://{own}").status == 413


def test_a_deck_too_small_to_play_is_refused_when_it_is_dropped(own):
    reply = ask(own, "POST /deck?name=one.txt", b"Noisy\n", Origin=f"http://{own}")
    assert (reply.status, "only one card" in reply.text) == (400, True)


def test_an_unclear_message_is_answered_and_an_oversized_one_ends_the_socket(own):
    with open_socket(own, f"http://{own}") as live:
        live.recv(60)
        for message in ("", b"\xff", "[" * 10_000, '{"do": "explode"}', '{"do": "add", "names": "\\ud800"}'):
            live.send(message)
            replies = (json.loads(live.recv(60)) for _ in count())  # The models' progress comes between.
            assert "Reload it" in next(reply["notice"] for reply in replies if "refusal" in reply)
        live.send(" " * (MAX_MESSAGE_BYTES + 1))
        with pytest.raises(ConnectionClosedError):
            live.recv(60)


@pytest.mark.parametrize("root", ["", "/" + "0" * 32, "/é"])
def test_without_the_secret_there_is_only_the_way_in(own, root):
    stranger = Own(own)
    stranger.root = quote(root)
    for route in [*ROUTES, "GET /deck.json"]:
        reply = ask(stranger, route, Origin=f"http://{own}")
        assert (reply.status, "address that voiceref printed" in reply.text) == (403, True)
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(stranger, f"http://{own}")


def test_the_secret_outlives_a_restart_and_serves_one_port():
    assert secret_for(8080) == secret_for(8080) != secret_for(8081)


def test_a_stored_key_gives_the_secret_that_it_always_gave(home):
    home.mkdir()
    shutil.copy(Path(__file__).parents[1] / "fixtures/stored/screen-v1.json", home / "screen.json")
    assert secret_for(8080) == "a28b132217a350d370f79afe871ff236"
