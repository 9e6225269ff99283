"""One open page: changes go out to it, and its messages are carried out in order."""

import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from voiceref.dialogue.lines.rulebook import entries
from voiceref.evening.evening import Evening
from voiceref.evening.seating import NamesRefused
from voiceref.evening.snapshot import Snapshot
from voiceref.languages import Language
from voiceref.problem import Problem
from voiceref.screen.game_view import game_view
from voiceref.screen.lobby_view import catalogue, lobby_view
from voiceref.screen.messages import carry_out
from voiceref.screen.news import ask, glance, news_of, until_one_ends
from voiceref.screen.wording import worded, worded_warning

GLANCE_IN_PLAY_S, GLANCE_IN_SETUP_S = 0.3, 0.1  # at the level and the clock; events go out at once
NOTICE_KEEPS_S = 20  # for a page that is still opening
BARS_IN_PLAY, BARS_IN_SETUP = 5, 24  # The page is redrawn only when its meter would change.


class LastWarning(logging.Handler):
    """Keeps a warning for the page: nobody is looking at the terminal when the disk fills up."""

    record: logging.LogRecord | None = None

    def emit(self, record: logging.LogRecord) -> None:
        self.record = record


class LivePage:
    def __init__(self, socket: WebSocket, evening: Evening, warning: LastWarning) -> None:
        self._socket, self._evening, self._warning = socket, evening, warning
        self._sent: dict[str, object] = {}
        self._flashes = evening.snapshot.flashes
        self._noticed = time.time() - NOTICE_KEEPS_S
        self._word_notice: Callable[[Language], str] | None = None  # the last that was sent

    async def run(self) -> None:
        await self._socket.accept()
        with suppress(WebSocketDisconnect):
            await until_one_ends(self._show(), self._receive())

    async def _show(self) -> None:
        with news_of(self._evening) as news:
            while True:
                now = self._evening.snapshot
                if changes := self._changes(now):
                    await self._send(changes)
                await glance(news, GLANCE_IN_PLAY_S if now.state else GLANCE_IN_SETUP_S)

    async def _receive(self) -> None:
        while (frame := await self._socket.receive())["type"] == "websocket.receive":
            data = frame.get("text") or frame.get("bytes") or ""
            try:
                await ask(self._evening, partial(carry_out, data, self._evening))
            except Problem as problem:
                unseated = {"unseated": problem.names} if isinstance(problem, NamesRefused) else {}
                self._word_notice = partial(worded, problem)
                await self._send({"notice": problem, "refusal": True, **unseated})

    async def _send(self, sections: dict[str, object]) -> None:
        word = partial(worded, language=self._evening.snapshot.language)
        await self._socket.send_text(msgspec.json.encode(sections, enc_hook=word).decode())

    def _changes(self, now: Snapshot) -> dict[str, object]:
        sources = {
            "language": now.language.code,
            "lobby": now.lobby,
            "game": (now.state, now.stamp),
            "rules": entries(now.state) if now.state else (),
            "talk": now.words,
            "pulse": _pulse(now),
        }
        changes = {name: source for name, source in sources.items() if self._sent.get(name) != source}
        self._sent |= changes
        if "language" in changes:
            changes |= catalogue(now.language)
            changes["reworded"] = self._word_notice and self._word_notice(now.language)
        if "lobby" in changes:
            changes["lobby"] = lobby_view(now.lobby)
        if "game" in changes:
            changes["game"] = now.state and game_view(now.state) | {"at": now.stamp}
        if self._flashes != now.flashes:
            self._flashes, changes["flash"] = now.flashes, True
        if (warning := self._warning.record) and warning.created > self._noticed:
            self._noticed, self._word_notice = warning.created, partial(worded_warning, warning)
            changes["notice"] = self._word_notice(now.language)
        return changes


def _pulse(now: Snapshot) -> dict[str, object]:
    bars = BARS_IN_PLAY if now.state else BARS_IN_SETUP
    return {
        "listening": now.level is not None,
        "recording": now.recording,
        "level": round((now.level or 0) * bars) / bars,
        "seconds_left": None if now.seconds_left is None else math.ceil(now.seconds_left),
    }
