"""What the phones' listener serves, whom it lets in, and what bad input does to it."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace

import pytest
from support.app import PLAYERS, TYPED, run
from support.evenings import in_turn
from support.phones import LOOPBACK, BarePhone, open_socket, room_for
from support.virtual_table import wait_until
from websockets.exceptions import InvalidStatus

from voiceref import Setup, moves
from voiceref.evening import settings
from voiceref.evening.phones import Adapter
from voiceref.game.setup import Times
from voiceref.languages import ENGLISH, find_language, language_codes
from voiceref.phones import adapters, limits, seats, server
from voiceref.problem import Problem

NAMES = ("Ida", "Marco", "Wendy")
SLOW = Times(answer=600, idle=600, next_card=600, guess=600, reply=600)


@pytest.fixture
def room():
    with room_for(Setup(NAMES, times=SLOW)) as room:
        yield room


def status(room, path, method="GET"):
    with closing(HTTPConnection(LOOPBACK, room.seats.seating.port)) as connection:
        connection.request(method, path)
        return connection.getresponse().status


def test_only_the_phones_page_is_served(room):
    assert {status(room, path) for path in ("/", "/ABC234", "/ABC23", "/phone/main.js", "/labels.json")} == {
        200
    }
    laptops = ("/history.json", "/history.csv", "/deck.json", "/index.html", "/js/link.js")
    assert {status(room, path) for path in (*laptops, "/phone/../../seats.py")} == {404}
    assert status(room, "/deck", "POST") == 405


def test_another_sites_page_gets_no_socket(room):
    with pytest.raises(InvalidStatus), open_socket(room.link, origin="http://elsewhere.example"):
        pass


def test_wrong_codes_are_told_nothing_and_run_out_but_a_seated_phone_still_returns(room):
    token = BarePhone(room.link).sit("Ida").last("token")
    for _ in range(5):
        wrong = BarePhone(room.link, code="żółw", token="made up")
        assert wrong.is_dropped()
        assert wrong.received == [{"dismissed": "wrong_code"}]
    assert BarePhone(room.link).last("dismissed") == "too_many_guesses"
    assert BarePhone(room.link, code="", token=token).last("view")["player"] == "Ida"


def test_a_seat_has_one_phone_until_the_host_frees_it(room):
    first, second = BarePhone(room.link).sit("Ida"), BarePhone(room.link)
    second.send("sit", player="IDA")
    assert "Another phone" in second.last("notice")
    assert second.last("view")["game"] is None
    assert dict(room.status.seats) == {"Ida": "connected"}
    room.free("Ida")
    second.sit("Ida")
    wait_until(lambda: first.last("view")["player"] is None)
    assert BarePhone(room.link, token=first.last("token")).last("view")["player"] is None
    second.socket.close()
    wait_until(lambda: dict(room.status.seats) == {"Ida": "away"})


def test_the_screen_is_told_when_no_phone_gets_through(room, monkeypatch):
    monkeypatch.setattr("voiceref.phones.room.PATIENCE_S", 3_600)
    assert not room.status.unreached
    monkeypatch.setattr("voiceref.phones.room.PATIENCE_S", 0)
    assert room.status.unreached
    BarePhone(room.link).last("view")
    assert not room.status.unreached


def test_a_seat_follows_its_token_to_a_new_tab(room):
    old = BarePhone(room.link).sit("Ida")
    assert BarePhone(room.link, token=old.last("token")).last("view")["player"] == "Ida"
    assert old.last("dismissed") == "opened_elsewhere"
    assert dict(room.status.seats) == {"Ida": "connected"}


def test_a_latecomer_needs_the_host_to_add_a_seat(room):
    late = BarePhone(room.link)
    late.send("sit", player="Priya")
    assert "no such seat" in late.last("notice")
    in_turn(room.evening, room.evening.table.play, moves.Join("Priya"))
    assert late.sit("Priya").last("view")["own"]["actions"] == ["ring"]


BAD_FRAMES = [
    "", "{", "[" * 3_000, "x" * 100_000, b"\xff", '{"do": "undo"}', '{"do": "act", "action": "undo"}',
    '{"do": "act", "action": "ring", "by": "Ida"}', '{"do": "pong", "number": 0, "at": 1e999}',
    '{"do": "sit", "player": "\\ud800"}',
]  # fmt: skip


def test_what_our_page_never_sends_ends_that_connection_alone(room, caplog):
    table, other = room.evening.table, BarePhone(room.link).sit("Ida")
    before, token = table.state, BarePhone(room.link).sit("Marco").last("token")
    for frame in BAD_FRAMES:
        phone = BarePhone(room.link, token=token)
        phone.last("view")
        phone.socket.send(frame, text=True)
        assert phone.is_dropped(), frame
    assert table.state is before
    assert caplog.records == []
    other.send("act", action="ring", at=other.now())
    assert wait_until(lambda: table.state.ring).player == "Ida"


def test_a_phone_does_only_what_its_seat_may():
    with room_for(Setup(NAMES, "kalifiko", hands=True, times=SLOW)) as room:
        table, speaker, other = room.evening.table, *(BarePhone(room.link).sit(name) for name in NAMES[:2])
        in_turn(room.evening, table.type, "a mop")
        before, (idas, marcos, wendys) = table.state, (table.state.hands.of(name)[0] for name in NAMES)
        for action in ("play", "swap", "discard", "eliminate", "vote", "challenge", "choose", "answer"):
            speaker.send("act", action=action, text=idas, at=speaker.now())
            other.send("act", action=action, text=wendys, at=other.now())
        speaker.settle()
        other.settle()
        assert table.state is before
        other.send("act", action="play", text=marcos, at=other.now())
        assert wait_until(lambda: table.state.qualifier).text == marcos


def test_typing_holds_the_clock_for_the_one_who_buzzed(room):
    table, (ida, marco) = room.evening.table, (BarePhone(room.link).sit(name) for name in NAMES[:2])
    ida.send("act", action="ring", at=ida.now())
    wait_until(lambda: table.state.ring)
    left = in_turn(room.evening, lambda: table.seconds_left)
    marco.send("typing")
    marco.settle()
    assert table.seconds_left < left
    began = time.monotonic()
    ida.send("typing")
    ida.settle()
    assert table.seconds_left >= SLOW.answer - (time.monotonic() - began)


def test_one_device_gets_only_so_many_connections(room, monkeypatch):
    monkeypatch.setattr(limits, "MOST_FROM_ONE", 3)
    seated = BarePhone(room.link).sit("Ida")
    with ExitStack() as idle:
        for _ in range(2):
            idle.enter_context(socket.create_connection((LOOPBACK, room.seats.seating.port)))
        with pytest.raises(ConnectionError):
            status(room, "/")
        seated.settle()


def test_an_allowance_runs_out_and_comes_back(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(limits, "time", clock)
    allowance = limits.Allowance(burst=2, per_s=0.5)
    assert [allowance.spend() for _ in range(3)] == [True, True, False]
    assert allowance.wait_s == 2
    clock.monotonic = lambda: 100
    assert [allowance.spend() for _ in range(3)] == [True, True, False]


def test_stored_seats_last_for_their_game_and_no_longer(home, monkeypatch):
    home.mkdir()
    shutil.copy(Path(__file__).parents[1] / "fixtures/stored/phones-v1.json", home / "phones.json")
    monkeypatch.setattr(seats, "time", SimpleNamespace(time=lambda: 1_900_000_000))
    game, other = (SimpleNamespace(path=Path(n)) for n in ("2026-12-25-193000-a1b2c3.jsonl", "other.jsonl"))
    assert (seats.address_of_game(game), seats.address_of_game(other)) == (LOOPBACK, None)
    kept, fresh = seats.Seats(game), seats.Seats(other)
    assert (kept.player_with("annas-token"), kept.admits("kq7m2x")) == ("Anna", True)
    assert (fresh.player_with("annas-token"), fresh.admits("KQ7M2X")) == (None, False)


def test_the_switch_is_not_remembered_for_another_evening():
    with room_for() as room:
        BarePhone(room.link).sit("Zoë")
        in_turn(room.evening, room.evening.choose, hands=True)
    remembered = settings.STORED.load()
    assert (remembered.players, remembered.phones, remembered.hands) == (("Zoë",), False, False)


@pytest.mark.parametrize(
    ("flags", "cure"),
    [(["--hands"], "Add --phones"), (["--phones", "--phone-address", "laptop"], "is not an address of")],
)
def test_wrong_flags_get_one_message_and_start_no_game(home, flags, cure):
    done = run("play", "kalifiko", *PLAYERS, *TYPED, *flags)
    assert (done.returncode, done.stderr.count("\n"), cure in done.stderr) == (1, 1, True)
    assert not list(home.glob("games/*.jsonl"))


def test_without_the_flag_nothing_of_the_phones_is_loaded():
    command = [sys.executable, "-X", "importtime", "-m", "voiceref", "play", *PLAYERS, *TYPED]
    loaded = subprocess.run(command, input="", capture_output=True, text=True, check=True).stderr
    assert "voiceref.table.table" in loaded
    assert [name for name in ("voiceref.phones", "segno", "ifaddr", "uvicorn") if name in loaded] == []


@pytest.mark.parametrize("code", language_codes())
def test_every_language_has_every_label(code):
    def keys(language):
        return {group: sorted(labels) for group, labels in language.phone_labels.items()}

    assert keys(find_language(code)) == keys(ENGLISH)


def test_the_usual_port_comes_first_and_a_named_one_is_never_swapped(monkeypatch):
    with socket.create_server((LOOPBACK, 0)) as other_program:
        port = other_program.getsockname()[1]
        monkeypatch.setattr(server, "USUAL_PORT", port)
        with room_for(port=None) as room:
            assert room.seats.seating.port != port
        with pytest.raises(Problem, match="another --phone-port"), room_for(port=port):
            pass
    seats.STORED.delete()
    with room_for(port=None) as room:
        assert room.seats.seating.port == port


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
def test_the_code_follows_the_laptop_to_another_network(room, monkeypatch, caplog):
    BarePhone(room.link).sit("Ida")
    evening, hotspot = room.evening, "127.0.0.2"
    monkeypatch.setattr("voiceref.phones.room.LOOK_EVERY_S", 0)
    monkeypatch.setattr(adapters, "listed", list)
    in_turn(evening, lambda: None)
    assert evening.phones is room  # The Wi-Fi may come back.
    monkeypatch.setattr(adapters, "likeliest", lambda known: known[0].address if known else None)
    monkeypatch.setattr(adapters, "listed", lambda: [Adapter(hotspot, "wlan0")])
    wait_until(lambda: "another network" in caplog.text)
    in_turn(evening, lambda: None)
    link = evening.snapshot.lobby.phones.link
    assert hotspot in link
    assert BarePhone(link).sit("Ida").last("token")
