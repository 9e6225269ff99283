"""Serving the page from a thread, on the loopback address alone."""

import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from voiceref.evening.evening import Evening
from voiceref.problem import Message, Problem
from voiceref.screen.guards import OwnPageOnly
from voiceref.screen.live import LastWarning
from voiceref.screen.messages import MAX_MESSAGE_BYTES
from voiceref.screen.routes import page_app
from voiceref.screen.secret import secret_for
from voiceref.screen.wording import worded

LOOPBACK = "127.0.0.1"
CLOSING_S = 2


@contextmanager
def serving(evening: Evening, port: int | None = None) -> Iterator[str]:
    """Gives the page's address, which holds its secret. Without a port, a free one is taken."""
    warning, log = LastWarning(logging.WARNING), logging.getLogger("voiceref")
    with _listen(port or 0) as listener:
        port = listener.getsockname()[1]
        secret = secret_for(port)
        app = OwnPageOnly(
            page_app(evening, warning),
            port,
            secret,
            lambda: worded(Message("way_in"), evening.snapshot.language),
        )
        with in_thread(app, listener, "screen", ws_max_size=MAX_MESSAGE_BYTES):
            log.addHandler(warning)
            try:
                yield f"http://{LOOPBACK}:{port}/{secret}/"
            finally:
                log.removeHandler(warning)


@contextmanager
def in_thread(app: ASGIApp, listener: socket.socket, name: str, **options: Any) -> Iterator[None]:
    """Serve quietly from a thread of this name. `options` are uvicorn's."""
    config = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        loop="asyncio:SelectorEventLoop",  # On Windows' default, one dropped connection can end the listener.
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        **options,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join(CLOSING_S)


def _listen(port: int) -> socket.socket:
    """Listening before the server runs, so that the address works as soon as it is printed."""
    if not 0 <= port <= 65_535:
        raise Problem("no_such_port", port=port)
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise Problem("port_refused", port=port, cause=cause) from error
