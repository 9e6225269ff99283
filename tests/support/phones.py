"""An evening with its phones on, in this process and on loopback, and a phone without a browser."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from types import SimpleNamespace
from urllib.parse import urlsplit

from support.evenings import in_turn, running
from support.virtual_table import wait_until
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from voiceref.evening.evening import Evening
from voiceref.evening.settings import Settings
from voiceref.phones.server import serving_phones
from voiceref.storage.journal import Journal

LOOPBACK = "127.0.0.1"


@contextmanager
def room_for(setup=None, port=0):
    """The room of a silent game with this set-up, or of an evening that is still being set up."""
    settings = Settings(deaf=True, mute=True, phones=True, phone_address=LOOPBACK, phone_port=port)
    evening = Evening(settings, phones=SimpleNamespace(serve=serving_phones))
    if setup:
        evening.open(Journal.create(setup))
    evening.switch_phones()
    with running(evening):
        in_turn(evening, lambda: None)  # The first cards are then out.
        yield evening.phones


def open_socket(link, origin=None):
    host = urlsplit(link).netloc
    return connect(f"ws://{host}/seat", origin=origin or f"http://{host}", proxy=None)


class BarePhone:
    """It answers pings and keeps all else that it is sent."""

    def __init__(self, link, code=None, token=""):
        self.socket, self.received = open_socket(link).__enter__(), []
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.send("hello", code=link.rpartition("/")[2] if code is None else code, token=token)
        self.reader.start()

    def _read(self):
        with suppress(ConnectionClosed):
            for frame in self.socket:
                self.receive(json.loads(frame))

    def now(self):
        return time.monotonic()

    def receive(self, message):
        if "ping" in message:
            self.send("pong", number=message["ping"], at=self.now())
        else:
            self.received.append(message)

    def send(self, do, **fields):
        self.socket.send(json.dumps({"do": do, **fields}))

    def last(self, section):
        """Waits for the first."""
        return wait_until(lambda: [message[section] for message in self.received if section in message])[-1]

    def sit(self, player):
        self.send("sit", player=player)
        self.last("token")
        wait_until(lambda: self.last("view")["player"] == player)
        return self

    def settle(self):
        """Return once all that was sent has been dealt with, which the reply to one more message shows."""
        tokens = sum("token" in message for message in self.received)
        self.send("sit", player="")
        wait_until(lambda: sum("token" in message for message in self.received) > tokens)

    def is_dropped(self):
        self.reader.join(30)
        return not self.reader.is_alive()
