"""An evening with its phones on, in this process and on loopback, and a phone without a browser."""

import json
import threading
import time
from contextlib import closing, contextmanager, suppress
from urllib.parse import urlsplit

from support.virtual_table import wait_until
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from voiceref.evening.evening import Evening
from voiceref.evening.host import Host
from voiceref.evening.settings import Settings
from voiceref.phones.server import serving_phones
from voiceref.storage.journal import Journal

LOOPBACK = "127.0.0.1"


@contextmanager
def room_for(setup=None):
    """The room of a silent game with this set-up, or of an evening that is still being set up."""
    settings = Settings(deaf=True, mute=True, phones=True, phone_address=LOOPBACK)
    evening = Evening(Host(settings), settings)
    with closing(evening), serving_phones(evening) as room:
        evening.phones = room
        if setup is None:
            yield room
            return
        table = evening.open(evening.host.open_table(Journal.create(setup)))
        playing = threading.Thread(target=evening.run, daemon=True)
        playing.start()
        try:
            wait_until(lambda: evening.table)
            with table.lock:  # It is held until the first cards are out.
                pass
            yield room
        finally:
            table.stop()
            playing.join()
            for thread in threading.enumerate():
                if thread.name == "meaning":  # Python aborts if it exits while the model is loading.
                    thread.join()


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
