"""One phone's socket: its view and pings go out, and its messages are checked and carried out in order."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from voiceref.dialogue.lines.rulebook import entries
from voiceref.evening.play import Play
from voiceref.phones import messages
from voiceref.phones.clock import PhoneClock
from voiceref.phones.limits import Allowance
from voiceref.phones.messages import Act, Hello, Pong, Sent, Sit, Stand, Typing
from voiceref.phones.room import Room
from voiceref.problem import Problem
from voiceref.screen.news import ask, glance, news_of, until_one_ends
from voiceref.table.race import may_race

ARMED_PING_S, IDLE_PING_S = 0.1, 1  # Quick pings also keep a phone's Wi-Fi from dozing.
GLANCE_S = 0.3  # at whether another connection has taken the seat
SILENCE_S = 10  # A locked phone's socket may still look open.


class _Dismissed(Exception):
    """The connection is to end. Any argument is the reason that the phone is given."""


class LivePhone:
    def __init__(self, socket: WebSocket, room: Room) -> None:
        self._socket, self._room = socket, room
        self._token = ""
        self._clock = PhoneClock()
        self._pings: dict[int, float] = {}  # when each unanswered one left
        self._answered = time.monotonic()
        self._frames, self._deeds = Allowance(burst=200, per_s=30), Allowance(burst=12, per_s=3)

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
                await until_one_ends(self._show(), self._ping(), self._receive())
            except _Dismissed as dismissal:
                async with asyncio.timeout(SILENCE_S):
                    for reason in dismissal.args:
                        await self._send({"dismissed": reason})
            finally:
                self._room.connected = {t: c for t, c in self._room.connected.items() if c is not self}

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
        self._room.connected.pop(self._token, None)
        self._token, self._room.connected[token] = token, self

    async def _show(self) -> None:
        sent: dict[str, object] = {"rules": ()}
        with news_of(self._room.evening) as news:
            while True:
                player = self._player
                if player and self._room.connected.get(self._token) is not self:
                    raise _Dismissed("opened_elsewhere")
                state = self._room.evening.snapshot.state
                rules = entries(state) if player and state else ()
                now: dict[str, object] = {"view": self._room.view(player), "rules": rules}
                if changes := {name: part for name, part in now.items() if sent.get(name) != part}:
                    sent |= changes
                    await self._send(changes)
                await glance(news, GLANCE_S)

    async def _ping(self) -> None:
        for number in count():
            if time.monotonic() > self._answered + SILENCE_S:
                raise _Dismissed
            self._pings[number] = time.monotonic()
            await self._send({"ping": number})
            state, player = self._room.evening.snapshot.state, self._player
            is_keen = player and (not self._clock.is_settled or (state and may_race(state, player)))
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
                await self._send({"notice": problem.worded(self._room.evening.snapshot.language.folder)})

    async def _carry_out(self, message: Sent, arrived: float) -> None:
        room, evening, player = self._room, self._room.evening, self._player
        match message:
            case Sit(name):
                if not player:
                    self._take(await ask(evening, partial(room.sit, name)))
                await self._send({"token": self._token})
            case Stand() if player:
                await ask(evening, partial(room.stand, player))
            case Typing() if player:
                await ask(evening, partial(self._in_play, lambda play: play.typing(player)))
            case Act() if player:
                command, times = messages.command_for(message, player), self._clock.times(message.at, arrived)
                await ask(evening, partial(self._in_play, lambda play: play.press(command, *times)))

    def _in_play(self, job: Callable[[Play], None]) -> None:
        if play := self._room.evening.play:
            job(play)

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
