"""Only this page, in the host's own browser, may talk to the server."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from hmac import compare_digest
from pathlib import Path

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

OWN_NAMES = ("127.0.0.1", "localhost")
POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
HEADERS = {
    # Safari before 15.4 doesn't count a page's own socket as 'self'.
    "Content-Security-Policy": f"{POLICY}; connect-src 'self' {' '.join(f'ws://{n}:*' for n in OWN_NAMES)}",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # After an upgrade the old page would misread the new messages.
}


def with_headers(send: Send, headers: dict[str, str]) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(headers)
        await send(message)

    return sending


class OwnPageOnly:
    """Serves the app under its secret path, and to nobody else.

    Any site open in the host's browser can reach a loopback port, by its address or by a rebound name.
    So can any other user of the machine.
    """

    def __init__(self, app: ASGIApp, port: int, secret: str, way_in: Callable[[], str]) -> None:
        """`way_in` gives the words that a stranger is shown."""
        self._app, self._root, self._way_in = app, f"/{secret}", way_in
        self._hosts = {f"{name}:{port}" for name in OWN_NAMES} | set(OWN_NAMES if port == 80 else ())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if not (self._has_secret(scope) and self._is_own(scope)) or _is_another_users(scope):
            app = WebSocketClose() if scope["type"] == "websocket" else PlainTextResponse(self._way_in(), 403)
        elif scope["path"] == self._root:
            app = RedirectResponse(f"{self._root}/")
        await app({**scope, "root_path": self._root}, receive, with_headers(send, HEADERS))

    def _has_secret(self, scope: Scope) -> bool:
        return compare_digest(scope["path"][: len(self._root)].encode(), self._root.encode())

    def _is_own(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        hosts, origins = headers.getlist("host"), headers.getlist("origin")
        if len(hosts) != 1 or hosts[0].lower() not in self._hosts:
            return False
        if origins or scope.get("method") not in ("GET", "HEAD"):
            return origins == [f"http://{hosts[0].lower()}"]
        # Another site's <img>, <script> or link sends no Origin. It may lead to the page, and no further.
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        return not foreign or (
            scope["path"] == f"{self._root}/" and headers.get("sec-fetch-dest") == "document"
        )


def _is_another_users(scope: Scope) -> bool:
    """Linux shows every user the browser's command line, with the address in it; and whose a socket is."""
    if sys.platform == "linux":
        ports = [f"{scope[end][1]:04X}" for end in ("client", "server")]
        for table in ("tcp", "tcp6"):
            with suppress(OSError):
                for row in Path("/proc/net", table).read_text().splitlines()[1:]:
                    _, local, remote, _, _, _, _, user, *_ = row.split()
                    if [local[-4:], remote[-4:]] == ports and int(user) not in (0, os.getuid()):
                        return True
    return False
