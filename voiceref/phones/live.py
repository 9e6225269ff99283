"""One phone's socket: its view and pings go out, and its messages are checked and carried out in order."""

import asyncio
import time
from contextlib import suppress
from itertools import count

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from voiceref.phones import messages
from voiceref.phones.clock import PhoneClock
from voiceref.phones.limits import Allowance
from voiceref.phones.messages import Act, Hello, Pong, Sent, Sit, Stand, Typing
from voiceref.phones.race import may_race
from voiceref.phones.room import Room
from voiceref.problem import Problem

ARMED_PING_S, IDLE_PING_S = 0.1, 1  # Quick pings also keep a phone's Wi-Fi from dozing.
GLANCE_S = 0.3  # at set-up, which sends no reports
SILENCE_S = 10  # A locked phone's socket may still look open.


class _Dismissed(Exception):
    """The connection is to end. Any argument is the reason that the phone is given."""


class LivePhone:
    def __init__(self, socket: WebSocket, room: Room, turn: asyncio.Lock) -> None:
        """`turn` is shared by all phones, so that they never have more than one worker thread."""
        self._socket, self._room, self._turn = socket, room, turn
        self._token = ""
        self._clock = PhoneClock()
        self._pings: dict[int, float] = {}  # when each unanswered one left
        self._answered = time.monotonic()
        self._frames, self._deeds = Allowance(burst=200, per_s=30), Allowance(burst=12, per_s=3)
        self._news = asyncio.Event()

    @property
    def _player(self) -> str | None:
        """Looked up each time, since the host may free the seat, or its player leave."""
        player = self._room.seats.player_with(self._token)
        return player if player in self._room.players else None

    async def run(self) -> None:
        await self._socket.accept()
        self._room.reached = True
        with suppress(WebSocketDisconnect, TimeoutError, RuntimeError):  # The last: it has just closed.
            try:
                await self._greet(await self._next())
                await self._serve()
            except _Dismissed as dismissal:
                async with asyncio.timeout(SILENCE_S):
                    for reason in dismissal.args:
                        await self._send({"dismissed": reason})

    async def _greet(self, hello: Sent) -> None:
        if not isinstance(hello, Hello):
            raise _Dismissed
        room, guesses = self._room, self._room.guesses.of(self._socket.scope)
        if room.seats.player_with(hello.token):
            self._take(hello.token)
        elif guesses.wait_s:
            raise _Dismissed("too_many_guesses")
        elif not room.seats.admits(hello.code):
            guesses.spend()
            raise _Dismissed("wrong_code")

    def _take(self, token: str) -> None:
        self._token = token
        if player := self._room.seats.player_with(token):
            self._room.connected[player] = self
        self._room.wake()

    async def _serve(self) -> None:
        loop = asyncio.get_running_loop()

        def wake() -> None:
            with suppress(RuntimeError):  # The server has just stopped.
                loop.call_soon_threadsafe(self._news.set)

        self._room.listeners.add(wake)
        tasks = [asyncio.create_task(job()) for job in (self._show, self._ping, self._receive)]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            self._room.listeners.discard(wake)
            self._room.connected = {
                p: phone for p, phone in self._room.connected.items() if phone is not self
            }
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _show(self) -> None:
        sent = None
        while True:
            self._news.clear()
            player = self._player
            if player and self._room.connected.get(player) is not self:
                raise _Dismissed("opened_elsewhere")
            if (view := self._room.view(player)) != sent:
                await self._send({"view": (sent := view)})
            with suppress(TimeoutError):
                async with asyncio.timeout(GLANCE_S):
                    await self._news.wait()

    async def _ping(self) -> None:
        for number in count():
            if time.monotonic() > self._answered + SILENCE_S:
                raise _Dismissed
            self._pings[number] = time.monotonic()
            await self._send({"ping": number})
            table, player = self._room.evening.table, self._player
            is_keen = player and (not self._clock.is_settled or (table and may_race(table.state, player)))
            await asyncio.sleep(ARMED_PING_S if is_keen else IDLE_PING_S)

    async def _receive(self) -> None:
        while True:
            message, arrived = await self._next(), time.monotonic()
            if isinstance(message, Pong):
                if (sent := self._pings.pop(message.number, None)) is not None:
                    self._clock.note(sent, message.at, arrived)
                    self._answered = arrived
                continue
            while not self._deeds.spend():
                await asyncio.sleep(self._deeds.wait_s)
            try:
                await self._carry_out(message, time.monotonic())
            except Problem as problem:
                await self._send({"notice": problem.worded(self._room.evening.language.folder)})

    async def _carry_out(self, message: Sent, arrived: float) -> None:
        room, player = self._room, self._player
        if player and isinstance(message, Act) and room.is_race(message):
            room.press(player, message, self._clock, arrived)
            return
        async with self._turn:
            match message:
                case Sit(name) if not player:
                    self._take(await run_in_threadpool(room.sit, name))
                case Stand() if player and room.may_stand:
                    await run_in_threadpool(room.free, player)
                case Typing() if player:
                    await run_in_threadpool(room.hold_clock, player)
                case Act() if player:
                    await run_in_threadpool(room.act, player, message)
        if isinstance(message, Sit):
            await self._send({"token": self._token})

    async def _next(self) -> Sent:
        """Raises TimeoutError after a silence, and _Dismissed for a flood or what our page never sends."""
        async with asyncio.timeout(SILENCE_S):
            frame = await self._socket.receive()
        if frame["type"] != "websocket.receive" or not self._frames.spend():
            raise _Dismissed
        try:
            message: Sent = messages.decode(frame.get("text") or "")
        except (ValueError, RecursionError):
            raise _Dismissed from None
        return message

    async def _send(self, sections: dict[str, object]) -> None:
        await self._socket.send_text(msgspec.json.encode(sections).decode())
