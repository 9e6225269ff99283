"""The phones' own listener. It serves their page and their socket, and nothing of the laptop's."""

import logging
import re
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from voiceref.evening.evening import Evening
from voiceref.phones import adapters
from voiceref.phones.limits import FewConnections, Guarded
from voiceref.phones.live import LivePhone
from voiceref.phones.messages import MAX_MESSAGE_BYTES
from voiceref.phones.room import Room
from voiceref.phones.seats import Seats, address_of_game
from voiceref.phones.view import labels
from voiceref.problem import Problem
from voiceref.screen import routes
from voiceref.screen.server import in_thread
from voiceref.storage.journal import Journal

USUAL_PORT = 8473
STATIC = Path(__file__).with_name("static")
# What the phone's page borrows from the table screen's.
BORROWED = (
    "bell.svg", "icons.svg", "css/theme.css", "css/controls.css", "css/cards.css",
    "fonts/bricolage-latin.woff2", "fonts/bricolage-latin-ext.woff2",
    "js/dom.js", "js/fit.js", "js/haste.js", "js/labels.js", "js/parts.js", "js/start.js", "js/store.js",
    "js/play/cards.js", "js/play/rules.js", "js/play/stages.js",
)  # fmt: skip
TYPES = routes.TYPES | {".woff2": "font/woff2"}
_CODE = re.compile(r"\W*(\w*)\W*")  # with whatever was typed or copied around it

# A garbled frame ends its socket. It must not also put a traceback on the host's terminal.
logging.getLogger("uvicorn.error").addFilter(lambda record: "Invalid UTF-8" not in str(record.msg))


@contextmanager
def serving_phones(evening: Evening, journal: Journal | None = None) -> Iterator[Room]:
    """On the address that the settings name, else where this game was, else the likeliest. Raises Problem."""
    known = adapters.listed()
    wanted = evening.settings.phone_address or (address_of_game(journal) if journal else None)
    address, seats = adapters.chosen(wanted, known), Seats(journal)
    with closing(seats), _listen(address, evening.settings.phone_port, seats.seating.port) as listener:
        seats.move(address, listener.getsockname()[1])
        room = Room(evening, seats, adapters.ranked(known))
        options = {"http": FewConnections, "ws_max_size": MAX_MESSAGE_BYTES, "timeout_keep_alive": 1}
        with in_thread(Guarded(_phone_app(room)), listener, "phones", **options):
            yield room


def _listen(address: str, wanted: int | None, last: int) -> socket.socket:
    """Unless a port is named, on the one that this evening's phones keep trying, else the usual, else any."""
    for port in () if wanted else filter(None, (last, USUAL_PORT if wanted is None else 0)):
        with suppress(OSError):
            return socket.create_server((address, port))
    try:
        return socket.create_server((address, wanted or 0))
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        if wanted:
            raise Problem("phone_port_refused", port=wanted, cause=cause) from error
        raise Problem("phones_refused", address=address, cause=cause) from error


def _phone_app(room: Room) -> Starlette:
    paths = {name: routes.STATIC / name for name in BORROWED}
    paths |= {f"phone/{path.name}": path for path in STATIC.iterdir() if path.suffix in TYPES}
    files = {name: (path.read_bytes(), TYPES[path.suffix]) for name, path in paths.items()}

    async def live(socket: WebSocket) -> None:
        await LivePhone(socket, room).run()

    async def words(_: Request) -> Response:
        return JSONResponse(labels(room.evening.snapshot.language))

    async def video(_: Request) -> Response:
        return FileResponse(STATIC / "awake.mp4", media_type="video/mp4")  # in ranges, as Safari needs

    async def file(request: Request) -> Response:
        name = request.path_params["name"]
        if code := _CODE.fullmatch(name):  # right or wrong: only the socket takes guesses
            if name != code[1]:
                return RedirectResponse(f"/{code[1]}")
            name = "phone/index.html"
        if name not in files:
            return Response(status_code=404)
        content, kind = files[name]
        return Response(content, media_type=kind)

    return Starlette(
        routes=[
            WebSocketRoute("/seat", live),
            Route("/labels.json", words),
            Route("/phone/awake.mp4", video),
            Route("/{name:path}", file),
        ]
    )
