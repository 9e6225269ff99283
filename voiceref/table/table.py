"""The one loop: what the ear notices becomes a move, the move is saved, and its events are spoken."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from threading import RLock
from typing import TYPE_CHECKING, Protocol, cast

from voiceref.asr.heard import Expectation, Hypothesis, Noticed, Ring, Speech, Trouble, Unclear
from voiceref.audio import ONE_RING_S
from voiceref.dialogue import expecting, overtalk
from voiceref.dialogue.conversation import Conversation
from voiceref.dialogue.lines import reports
from voiceref.dialogue.lines.announcing import Line, likely_next, lines
from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.dialogue.memory import Memory
from voiceref.dialogue.referee import Referee, referee_for
from voiceref.dialogue.talk import talk_of
from voiceref.game import moves as m
from voiceref.game import rules, scoring
from voiceref.game.card import Card
from voiceref.game.setup import Setup, same_name
from voiceref.game.state import Phase, State
from voiceref.game.undo import Game
from voiceref.parsing.parser import Parser
from voiceref.storage.journal import Journal
from voiceref.table import feed, typed

if TYPE_CHECKING:
    from voiceref.tts.voice import Voice

_ECHO_S = 0.5
_NO_INTERRUPTION = (m.Murmur, m.Garbled, m.Guess)


class Hearing(Protocol):
    @property
    def now(self) -> float: ...
    @property
    def level(self) -> float: ...
    def __iter__(self) -> Iterator[Noticed]: ...
    def expect(self, expectation: Expectation) -> None: ...
    def answered(self, speech: Speech, player: str | None) -> None: ...
    def close(self) -> None: ...


class Buzzers(Protocol):
    """Whatever races the bell."""

    def hear_bell(self) -> None:
        """A strike was detected just now, and will come to `beat_bell` in its turn."""

    def beat_bell(self, ago: float) -> bool:
        """Play any press from before a strike of so many seconds ago. Whether there was one."""


class Table:
    """`run` blocks one thread; any other may use the rest, as a remote control."""

    def __init__(self, journal: Journal, referee: Referee, voice: "Voice | None" = None) -> None:
        self.journal, self._referee, self._voice = journal, referee, voice
        self.language, self._phrasing = referee.language, Phrasing(referee.language)
        self._conversation = Conversation(referee)
        self._memory = Memory(referee.rulings, self.state.rulings)
        self._ear: Hearing = typed.PipedLines(())
        self._watchers: list[Callable[[feed.Report], None]] = []
        self.lock = RLock()  # Held, it lets a view look at the state and act on it in one step.
        self.buzzers: Buzzers | None = None
        self._live = self._stopped = False
        self._t = 0.0  # of what is being handled
        self._waiting_since = 0.0
        self._rang, self._rang_by_hand = -math.inf, False
        self._read: float | None = None  # when the open pair was first read
        self.is_recorded: Callable[[], bool] = lambda: False
        self.replays_voice: Callable[[], bool] = lambda: False  # The app spoke here in the recording.

    @property
    def state(self) -> State:
        return self.journal.game.state

    @property
    def level(self) -> float:
        return self._ear.level

    @property
    def speaking(self) -> bool:
        return self._voice is not None and self._voice.busy

    @property
    def seconds_left(self) -> float | None:
        seconds = rules.deadline(self.state)
        waited = 0 if self.speaking else self._ear.now - self._waiting_since
        return None if seconds is None else max(0.0, seconds - waited)

    def watch(self, watcher: Callable[[feed.Report], None]) -> None:
        """A watcher must be quick. "flash" reaches it at the instant of a ring, from the ear's thread."""
        self._watchers.append(watcher)

    def run(self, ear: Hearing, *, live: bool, linger_s: float = math.inf) -> None:
        """Until the input ends, `stop` is called, or a finished game has been quiet for `linger_s`."""
        with self.lock:
            self._ear, self._live = ear, live
            self._open()
        for noticed in ear:
            while not live and self.speaking:  # Off line, the app's speech takes no table time.
                time.sleep(0.02)
            with self.lock:
                if self._stopped or (
                    self.state.phase is Phase.OVER and self._t > self._waiting_since + linger_s
                ):
                    return
                self._notice(noticed)
        while self.speaking and not (live or self._stopped):
            time.sleep(0.02)

    def stop(self) -> None:
        with self.lock:
            self._stopped = True

    def interrupt(self) -> None:
        """A ring cuts the reading short at once, though the rules hear of it in its turn."""
        if self.state.setup.bell:
            self._flash()
            if self.buzzers and self._ear.now - self._rang > ONE_RING_S:
                self.buzzers.hear_bell()

    def hush(self) -> None:
        """Cut the voice short, as a ring does."""
        if self._voice and self.state.variant.uses_bell:
            self._voice.cut()

    def _flash(self) -> None:
        self.hush()
        if m.Ring in rules.legal_moves(self.state):
            self._report({"t": self._ear.now, "event": "flash"})

    def ring(self) -> None:
        """Ring by hand, also in a game with no bell."""
        self._flash()
        self._by_hand(lambda: self._ring(self._t))
        self._rang_by_hand = True

    def type(self, line: str) -> None:
        """Take a typed line as if it had been heard."""
        noticed = typed.notice(line, self._ear.now)
        if isinstance(noticed, Ring):
            self.ring()
        else:
            self._by_hand(lambda: self._hear_typed(noticed))

    def play(self, move: m.Move) -> None:
        self._by_hand(lambda: self._play(move))

    def play_quietly(self, move: m.Move) -> None:
        """Play one seat's move without cutting short what the whole table is being told."""
        self._by_hand(lambda: self._play(move), cuts=False)

    def press(self, move: m.Move, ago: float) -> None:
        """Play the buzzer's `Ring`, or the card that stands for one, which was first so many seconds ago."""
        self._report({"t": self._ear.now, "event": "flash"})
        self._by_hand(lambda: self._count_ring(max(0, self._t - ago), move))

    def restart_clock(self) -> None:
        """Give the table its full time again."""
        with self.lock:
            self._waiting_since = max(self._waiting_since, self._ear.now)

    def fix_player(self, player: str) -> None:
        """The last answer, card or discard was this player's, and not whose it was taken for."""
        self.play(self.state.fix_move(player))

    def press_seat(self, player: str) -> None:
        """A player's key or score was pressed: `rules.seat_means` says what that does."""
        meaning = rules.seat_means(self.state)
        if meaning == "rang" and not self.state.ring:
            self.ring()
            self.hold_ring_open()
        if meaning:
            self.play(m.Claim(player) if meaning == "rang" else self.state.seat_move(player))

    def hold_ring_open(self) -> None:
        """Ring, unless a ring is open: its time may have run out while someone typed."""
        if not self.state.ring:
            self.play(m.Ring())
            self._rang_by_hand = True

    def answer(self, text: str, player: str | None = None) -> None:
        """Play an object, or after a ring in Kalifiko a qualifier, that is meant as one."""
        self._by_hand(lambda: self._play(self._conversation.written(text, player, self.state)))

    def correct(self, text: str) -> None:
        """Put this in place of the last answer."""
        self._by_hand(lambda: self._play(self._conversation.corrected(text, self.state)))

    def _by_hand(self, act: Callable[[], None], *, cuts: bool = True) -> None:
        with self.lock:
            if self._stopped:
                return
            if self._voice and cuts:
                self._voice.cut()
            self._t = max(self._t, self._ear.now)
            act()

    def _open(self) -> None:
        state = self.state
        self.journal.save()
        self._referee.speaker.warm_up(state)
        self._report_state()
        if self.journal.resumed:
            self._say([Line(reports.welcome_back(self._phrasing, state))])
            self._play(m.Resume())
        else:
            self._say(map(Line, reports.name_warnings(self._phrasing, state.players)))
            self._say(lines(rules.start(state.setup)[1], state, self._referee.speaker))
        self._get_ready()

    def _notice(self, noticed: Noticed) -> None:
        self._pass_time(noticed.t)
        match noticed:
            case Ring(t) if self.state.setup.bell:
                self._ring(t)
            case Speech() if not self._is_own(noticed):
                self._hear(noticed)
            case Unclear(_, end):
                self._t = max(self._t, end)
                self._play(m.Garbled())
            case Trouble(_, kind):
                self._trouble(kind)

    def _pass_time(self, until: float) -> None:
        """Play every Timeout that falls due by `until`. No clock runs while the app speaks."""
        while (seconds := rules.deadline(self.state)) is not None and not self._held():
            if self._waiting_since + seconds > until:
                break
            self._t = max(self._t, self._waiting_since + seconds)
            self._play(m.Timeout())
        self._held()
        self._t = max(self._t, until)

    def _held(self) -> bool:
        if held := self.speaking if self._live else self.replays_voice():
            self._waiting_since = max(self._waiting_since, self._ear.now)
            self._conversation.hold(self._ear.now, self.state)
        return held

    def _ring(self, t: float) -> None:
        is_new = abs(t - self._rang) > ONE_RING_S
        if is_new and not (self.buzzers and self.buzzers.beat_bell(self._ear.now - t)):
            self._count_ring(t)

    def _count_ring(self, t: float, pressed: m.Move | None = None) -> None:
        self._rang, self._rang_by_hand = t, False
        self._report({"t": t, "event": "bell"})
        after = None if self._read is None else round(max(0, t - self._read), 2)
        ring = m.Ring(after, self._conversation.rang(t, self.state), by=pressed.by if pressed else None)
        self._play(ring if pressed is None or isinstance(pressed, m.Ring) else pressed)

    def _is_own(self, speech: Speech) -> bool:
        """Whether the app has heard itself, in spite of the echo canceller."""
        began = time.monotonic() - (self._ear.now - speech.t)
        said = self._voice.said_between(began - _ECHO_S, began) if self._voice and self._live else []
        return overtalk.is_piece_of(speech.text, said, self.language)

    def _hear(self, speech: Speech) -> m.Move | None:
        readings = tuple(each.parsed(Parser(self.language, self.state.players)) for each in speech.hypotheses)
        if self._conversation.is_ring(readings, self.state):
            self._flash()
            self._count_ring(speech.t)
        before = self.state
        fields = feed.speech_fields(replace(speech, hypotheses=readings), before.players, self.language)
        self._report({"t": speech.t, "event": "speech", **fields})
        self._t = max(self._t, speech.end)
        move = self._conversation.understand(readings, before, speech.voice, speech.t, speech.end)
        interrupts = move and not isinstance(move, _NO_INTERRUPTION)
        if (
            self._voice
            and self._live
            and (interrupts or overtalk.is_lone_summons(speech.text, self.language))
        ):
            self._voice.cut()
        self._play(move)
        if before.ring and not before.ring.buzzed and self.state.turns > before.turns:
            # An answer shows the ear that the ring was the bell; with a name, also whose voice that is.
            named = readings[0].proposed(Parser(self.language, before.players)).player
            if named or before.awaited == "talk":
                self._ear.answered(speech, None if before.awaited == "talk" else named)
        return move

    def _hear_typed(self, speech: Speech) -> None:
        """Whatever is typed is meant for the referee: it needs no ring or summons, and gets a response."""
        before, text = self.state, speech.text
        said = Parser(self.language, before.players).parse(text)
        if (
            said.player
            and said.object
            and before.awaited == "command"
            and m.Ring in rules.legal_moves(before)
        ):
            self._count_ring(self._t)
        if self._hear(speech) in (None, m.Murmur()):
            summoned = Hypothesis(f"{self.language.heard.summons}, {text}", 1)
            self._play(self._conversation.understand([summoned], self.state, None, speech.t, speech.end))

    def _trouble(self, kind: str | None) -> None:
        self._report({"t": self._t, "event": "trouble", "kind": kind})
        self._say([Line(self._phrasing.line(f"trouble_{kind or 'over'}"))])
        if kind is None and self.state.paused == "microphone":
            self._play(m.Resume())
        elif kind not in (None, "slow"):
            self._play(m.Pause("microphone"))

    def _play(self, move: m.Move | None) -> None:
        if move is not None:
            self._make(self._as_meant(move))
            self._get_ready()

    def _as_meant(self, move: m.Move) -> m.Move:
        """What a move means now. The rules can't decide it, since a saved move must replay as it did."""
        state = self.state
        match move:
            case m.Undo() if state.ring and self._rang_by_hand and not state.question:
                return m.CancelRing()
            case m.Join(name):
                return m.Join(next((p for p in scoring.everyone(state) if same_name(p, name)), name))
            case m.WinRound(player) if player in state.out:
                return m.Suggest(move)
        return move

    def _make(self, move: m.Move) -> None:
        before = self.journal.game
        self.journal.game, events = before.play(move)
        if changed := self.journal.game is not before:
            self.journal.append(move)  # On disk before it is announced.
            if not isinstance(move, m.Murmur):
                self._waiting_since = self._t
        if self._voice and isinstance(move, m.Ask):
            self._voice.change(move.topic)
        self._say(lines(events, self.state, self._referee.speaker))
        if changed:
            self._memory.follow(self.state.rulings)
            self._report_state()
        if isinstance(move, m.Draw):
            self._read = self._t

    def _get_ready(self) -> None:
        if rules.wants_cards(self.state):
            self._make(self._referee.speaker.hand_cards(self.state))
        if rules.wants_draw(self.state):
            self._make(talk_of(self.state).draw(self._referee.speaker))
        state = self.state
        fitting = self._referee.speaker.fitting(state) if state.ring else frozenset()
        replies = expecting.replies(state, self.language)
        wanted, buzzed = expecting.wanted(state), bool(state.ring and state.ring.buzzed)
        self._ear.expect(Expectation(state.players, wanted, replies, fitting, self.language, buzzed))
        if self._voice and state.phase is Phase.OPEN and not state.ring:
            self._voice.prepare(likely_next(self._phrasing, state))

    def _say(self, said: Iterable[Line]) -> None:
        for line in said:
            if self._voice and line.text:
                self._voice.say(line.text, line.slow)
            elif self._voice:
                self._voice.tick()
            if line.text:
                self._report({"t": self._t, "event": "say", "text": line.text})
            if line.asks:
                self._report({"t": self._t, "event": "ask", "kind": line.asks.value})

    def _report_state(self) -> None:
        self._report(
            cast(feed.StateReport, {"t": self._t, "event": "state", **feed.state_fields(self.state)})
        )

    def _report(self, report: feed.Report) -> None:
        report["t"] = round(report["t"], 3)
        for watcher in self._watchers:
            watcher(report)


def new_table(setup: Setup, deck: Sequence[Card] = ()) -> Table:
    """A silent table with the game already open. The game is not saved. Raises Problem."""
    table = Table(Journal(None, Game(rules.start(setup)[0]), deck), referee_for(setup, deck))
    table.run(typed.PipedLines(()), live=False)
    return table
