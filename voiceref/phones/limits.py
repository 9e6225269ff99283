"""What keeps one device from using up the listener, or guessing its way in."""

import asyncio
import time

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from uvicorn.protocols.http.h11_impl import H11Protocol

from voiceref.screen.guards import HEADERS, POLICY, with_headers

MOST_CONNECTIONS, MOST_FROM_ONE = 160, 64  # macOS gives a process 256 files in all.
REQUEST_S = 15  # that a connection may last unless it becomes a socket
MOST_DEVICES = 4_096  # that are remembered
# The page is reached under whatever name the network gives the laptop.
OWN_HEADERS = HEADERS | {"Content-Security-Policy": f"{POLICY}; connect-src 'self' ws:"}


def _device(client: tuple[str, int] | None) -> str:
    return client[0] if client else ""


class Allowance:
    """So many at once, and then so many a second."""

    def __init__(self, burst: float, per_s: float) -> None:
        self._burst, self._per_s = burst, per_s
        self._left, self._counted = burst, time.monotonic()

    @property
    def wait_s(self) -> float:
        """Until one more is allowed."""
        now = time.monotonic()
        self._left, self._counted = min(self._burst, self._left + (now - self._counted) * self._per_s), now
        return max(0, 1 - self._left) / self._per_s

    def spend(self) -> bool:
        """Use one up. False if there is none."""
        if self.wait_s:
            return False
        self._left -= 1
        return True


class Allowances:
    """One for each device, by its address."""

    def __init__(self, burst: float, per_s: float) -> None:
        self._terms = burst, per_s
        self._known: dict[str, Allowance] = {}

    def of(self, scope: Scope) -> Allowance:
        device = _device(scope.get("client"))
        if device not in self._known and len(self._known) >= MOST_DEVICES:
            del self._known[next(iter(self._known))]
        return self._known.setdefault(device, Allowance(*self._terms))


class FewConnections(H11Protocol):
    """Counts connections as they are made: one that sends nothing never reaches the application."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        devices = [_device(getattr(connection, "client", None)) for connection in self.connections]
        if len(devices) > MOST_CONNECTIONS or devices.count(_device(self.client)) > MOST_FROM_ONE:
            self.connections.discard(self)
            transport.abort()
        else:
            self.loop.call_later(REQUEST_S, self._expire)

    def _expire(self) -> None:
        if self in self.connections and self.cycle and not self.cycle.response_complete:
            self.cycle.keep_alive = False
            self.loop.call_later(REQUEST_S, self.transport.abort)
        elif self in self.connections:
            self.transport.abort()


class Guarded:
    """Limits each device's requests, and takes a socket only from our own page, under whatever name."""

    def __init__(self, app: ASGIApp) -> None:
        self._app, self._requests = app, Allowances(burst=600, per_s=20)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app, headers, is_allowed = self._app, Headers(scope=scope), self._requests.of(scope).spend()
        if scope["type"] == "websocket":
            is_own = headers.get("origin") == f"http://{headers.get('host')}"
            app = app if is_allowed and is_own else WebSocketClose()
        elif not is_allowed:
            app = Response(status_code=429)
        await app(scope, receive, with_headers(send, OWN_HEADERS))
