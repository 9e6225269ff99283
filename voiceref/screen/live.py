"""One open page: changes go out to it, and its messages are carried out in order."""

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from voiceref.evening.evening import Evening
from voiceref.evening.seating import NamesRefused
from voiceref.languages import find_language
from voiceref.problem import Message, Problem
from voiceref.screen.captions import Captions
from voiceref.screen.game_view import game_view
from voiceref.screen.lobby_view import catalogue, lobby_view
from voiceref.screen.messages import carry_out
from voiceref.screen.wording import worded, worded_warning

GLANCE_IN_PLAY_S, GLANCE_IN_SETUP_S = 0.3, 0.1  # at the level and the clock; events go out at once
NOTICE_KEEPS_S = 20  # for a page that is still opening
BARS_IN_PLAY, BARS_IN_SETUP = 5, 24  # The page is redrawn only when its meter would change.

_VIEWS: dict[str, Callable[[Any], object]] = {"lobby": lobby_view, "game": game_view}


class LivePage:
    def __init__(self, socket: WebSocket, evening: Evening, captions: Captions, turn: asyncio.Lock) -> None:
        """`turn` is shared by all pages, and held while a message is carried out."""
        self._socket, self._evening, self._captions, self._turn = socket, evening, captions, turn
        self._sent: dict[str, object] = {}
        self._flashes = captions.flashes
        self._noticed = time.time() - NOTICE_KEEPS_S
        self._news = asyncio.Event()

    async def run(self) -> None:
        loop = asyncio.get_running_loop()

        def wake() -> None:
            with suppress(RuntimeError):  # The server has just stopped.
                loop.call_soon_threadsafe(self._news.set)

        await self._socket.accept()
        self._captions.listeners.add(wake)
        tasks = [asyncio.create_task(self._show()), asyncio.create_task(self._receive())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            with suppress(WebSocketDisconnect):
                done.pop().result()
        finally:
            self._captions.listeners.discard(wake)
            for task in tasks:
                task.cancel()

    async def _show(self) -> None:
        await self._send(self._changes())
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(GLANCE_IN_PLAY_S if self._evening.table else GLANCE_IN_SETUP_S):
                    await self._news.wait()
            self._news.clear()
            if changes := self._changes():
                await self._send(changes)

    async def _receive(self) -> None:
        while (frame := await self._socket.receive())["type"] == "websocket.receive":
            try:
                async with self._turn:
                    await run_in_threadpool(
                        carry_out, frame.get("text") or frame.get("bytes") or "", self._evening
                    )
            except Problem as problem:
                unseated = {"unseated": problem.names} if isinstance(problem, NamesRefused) else {}
                await self._send({"notice": problem, "refusal": True, **unseated})
            self._news.set()

    async def _send(self, sections: dict[str, object]) -> None:
        await self._socket.send_text(msgspec.json.encode(sections, enc_hook=self._word).decode())

    def _word(self, message: Message) -> str:
        return worded(message, self._evening.language)

    def _changes(self) -> dict[str, object]:
        changes: dict[str, object] = {}
        for name, source in self._sources().items():
            if name not in self._sent or self._sent[name] != source:
                self._sent[name] = source
                changes[name] = _VIEWS[name](source) if source and name in _VIEWS else source
        if "language" in changes:
            changes |= catalogue(find_language(str(changes["language"])))
        if self._flashes != self._captions.flashes:
            self._flashes, changes["flash"] = self._captions.flashes, True
        if (warning := self._captions.warning) and warning.created > self._noticed:
            self._noticed, changes["notice"] = (
                warning.created,
                worded_warning(warning, self._evening.language),
            )
        return changes

    def _sources(self) -> dict[str, object]:
        table, level = self._evening.table, self._evening.level
        bars = BARS_IN_PLAY if table else BARS_IN_SETUP
        seconds = table.seconds_left if table else None
        pulse = {
            "listening": level is not None,
            "recording": bool(table and table.is_recorded()),
            "level": round((level or 0) * bars) / bars,
            "seconds_left": None if seconds is None else math.ceil(seconds),
        }
        return {
            "language": self._evening.language.code,
            "lobby": self._evening.lobby,
            "game": table and table.state,
            "talk": self._captions.words,
            "pulse": pulse,
        }
