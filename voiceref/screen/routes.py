"""The addresses that the page uses."""

import asyncio
import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from voiceref.problem import Problem
from voiceref.screen import results
from voiceref.screen.labels import labels
from voiceref.screen.live import LivePage
from voiceref.screen.messages import LONGEST_TEXT, MAX_UPLOAD_BYTES
from voiceref.screen.ports import Evening
from voiceref.screen.talk import Talk

STATIC = Path(__file__).with_name("static")
# Windows takes these from its registry, where they are often wrong; a browser then refuses the file.
TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def page_app(evening: Evening) -> Starlette:
    talk, turn = Talk(), asyncio.Lock()
    evening.watch(talk.note)
    for suffix, kind in TYPES.items():
        mimetypes.add_type(kind, suffix)

    async def live(socket: WebSocket) -> None:
        await LivePage(socket, evening, talk, turn).run()

    async def deck(request: Request) -> Response:
        data = await _upload(request)
        if data is None:
            return PlainTextResponse(f"A deck file is at most {MAX_UPLOAD_BYTES // 10**6} MB.", 413)
        await run_in_threadpool(evening.use_deck, request.query_params.get("name", "")[:LONGEST_TEXT], data)
        return Response(status_code=204)

    def history(_: Request) -> Response:
        return JSONResponse(results.history(evening.summaries()))

    def spreadsheet(_: Request) -> Response:
        headers = {"Content-Disposition": 'attachment; filename="voiceref-games.csv"'}
        return Response(results.as_csv(evening.past_games()), headers=headers, media_type="text/csv")

    files = StaticFiles(directory=STATIC, html=True)
    routes = [
        WebSocketRoute("/live", live),
        Route("/deck", deck, methods=["POST"]),
        Route("/history.json", history),
        Route("/history.csv", spreadsheet),
        Route("/labels.json", lambda _: JSONResponse(labels())),
        Route("/{path:path}", files, methods=["GET"]),
    ]
    return Starlette(routes=routes, exception_handlers={Problem: _refusal, ClientDisconnect: _refusal})


async def _upload(request: Request) -> bytes | None:
    """The body, or None as soon as it proves too long."""
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > MAX_UPLOAD_BYTES:
            return None
    return bytes(data)


def _refusal(_: Request, problem: Exception) -> Response:
    return PlainTextResponse(str(problem), 400)
