"""The addresses that the page uses."""

import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from voiceref.cards.reading import parse_deck
from voiceref.evening.evening import Evening
from voiceref.problem import Message, Problem
from voiceref.screen import results
from voiceref.screen.live import LastWarning, LivePage
from voiceref.screen.messages import LONGEST_TEXT, MAX_UPLOAD_BYTES
from voiceref.screen.news import ask
from voiceref.screen.wording import labels
from voiceref.storage import journal

STATIC = Path(__file__).with_name("static")
# Windows takes these from its registry, where they are often wrong; a browser then refuses the file.
TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def page_app(evening: Evening, warning: LastWarning) -> Starlette:
    for suffix, kind in TYPES.items():
        mimetypes.add_type(kind, suffix)

    async def live(socket: WebSocket) -> None:
        await LivePage(socket, evening, warning).run()

    async def deck(request: Request) -> Response:
        data = await _upload(request)
        if data is None:
            return refusal(request, Problem("upload_too_large", megabytes=MAX_UPLOAD_BYTES // 10**6), 413)
        name = request.query_params.get("name", "")[:LONGEST_TEXT]
        parsed = await run_in_threadpool(parse_deck, data, name, evening.snapshot.language)
        await ask(evening, lambda: evening.set_up.add_deck(name, parsed))
        return Response(status_code=204)

    def cards(_: Request) -> Response:
        own = evening.snapshot.lobby.deck
        return JSONResponse([card.text for card in own.cards] if own else [])

    def history(_: Request) -> Response:
        return JSONResponse(results.history(evening.past_games()))

    def spreadsheet(_: Request) -> Response:
        name = labels(evening.snapshot.language)["csv_name"]
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        games = ((saved.started, saved.game.state) for saved in journal.past_games())
        return Response(
            results.as_csv(games, evening.snapshot.language), headers=headers, media_type="text/csv"
        )

    def refusal(_: Request, error: Exception, status: int = 400) -> Response:
        return PlainTextResponse(
            error.worded(evening.snapshot.language.folder) if isinstance(error, Message) else "", status
        )

    files = StaticFiles(directory=STATIC, html=True)
    routes = [
        WebSocketRoute("/live", live),
        Route("/deck", deck, methods=["POST"]),
        Route("/deck.json", cards),
        Route("/history.json", history),
        Route("/history.csv", spreadsheet),
        Route("/labels.json", lambda _: JSONResponse(labels(evening.snapshot.language))),
        Route("/{path:path}", files, methods=["GET"]),
    ]
    return Starlette(routes=routes, exception_handlers={Problem: refusal, ClientDisconnect: refusal})


async def _upload(request: Request) -> bytes | None:
    """The body, or None as soon as it proves too long."""
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > MAX_UPLOAD_BYTES:
            return None
    return bytes(data)
