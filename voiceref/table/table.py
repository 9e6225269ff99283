"""The one loop: what the ear notices becomes a move, the move is saved, and its events are spoken."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from voiceref.asr.heard import Expectation, Hypothesis, Noticed, Ring, Speech, Trouble, Unclear
from voiceref.audio import ONE_RING_S
from voiceref.dialogue import expecting, overtalk
from voiceref.dialogue.commands import COMMANDS, About, Command, Situation, move_for
from voiceref.dialogue.conversation import PARDON, Conversation, Meant
from voiceref.dialogue.lines import reports
from voiceref.dialogue.lines.announcing import Line, likely_next, lines
from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.dialogue.memory import Memory
from voiceref.dialogue.referee import Referee, referee_for
from voiceref.dialogue.talk import talk_of
from voiceref.game import moves as m
from voiceref.game import rules
from voiceref.game.card import Card
from voiceref.game.events import Asked
from voiceref.game.records import Phase, Question
from voiceref.game.setup import Setup, names_in, tidy
from voiceref.game.state import State
from voiceref.game.undo import Game
from voiceref.parsing.parser import Parser
from voiceref.parsing.speech import words_of
from voiceref.parsing.summons import summons_in
from voiceref.problem import Problem
from voiceref.storage.journal import Journal
from voiceref.table import feed, typed
from voiceref.table.announcer import Announcer
from voiceref.table.clock import Clock
from voiceref.table.guards import Guards, is_allowed
from voiceref.table.hearing import Hearing
from voiceref.table.race import is_ring

if TYPE_CHECKING:
    from voiceref.tts.voice import Voice

_NO_INTERRUPTION = (m.Murmur, m.Garbled, m.Guess, m.Unrung, m.ReadOut)


class Table:
    """One thread owns it, and alone may call anything but `cut_voice`."""

    def __init__(self, journal: Journal, referee: Referee, voice: "Voice | None" = None) -> None:
        self.journal, self.language, self._referee = journal, referee.language, referee
        self._phrasing, self._conversation = Phrasing(referee.language), Conversation(referee)
        self._memory = Memory(referee.rulings, self.state.rulings)
        self._out, self._guards = Announcer(voice), Guards()
        self._ear: Hearing = typed.PipedLines(())
        self._clock, self._live = Clock(self._ear), False
        self._rang = -math.inf
        self.on_phones: frozenset[str] | None = None  # who has taken a seat on one, if phones may join
        self._next: list[Command] = []  # asked for in one breath with the one that is being done
        self._read: float | None = None  # when the open pair was first read

    @property
    def state(self) -> State:
        return self.journal.game.state

    @property
    def stamp(self) -> str:
        """A command that carries this is refused once what it is about has changed."""
        return self._guards.stamp(self.state)

    @property
    def awaits_guests(self) -> bool:
        """Whether some have yet to take their seat on a phone."""
        return self.on_phones is not None and not self.on_phones.issuperset(self.state.players)

    @property
    def is_speaking(self) -> bool:
        return self._out.is_speaking

    @property
    def seconds_left(self) -> float | None:
        seconds = rules.deadline(self.state)
        if seconds is None or self._out.is_speaking:
            return seconds
        return max(0.0, self._clock.end_of(seconds) - self._clock.now)

    def watch(self, watcher: Callable[[feed.Report], None]) -> None:
        """A watcher must be quick."""
        self._out.watchers.append(watcher)

    def run(self, ear: Hearing, *, live: bool) -> None:
        """Play all that the ear notices."""
        for noticed in self.open(ear, live=live):
            self.notice(noticed)

    def open(self, ear: Hearing, *, live: bool) -> Iterator[Noticed]:
        """Begin or resume play. Returns what to `notice`, which another thread may wait for."""
        self._ear, self._clock, self._live = ear, Clock(ear), live
        state = self.state
        self.journal.save()
        self._referee.speaker.warm_up(state)
        self._out.show(state, 0)
        if self.journal.resumed:
            self._say([Line(reports.welcome_back(self._phrasing, state))])
            self._play(m.Resume())
        else:
            self._say(map(Line, reports.name_warnings(self._phrasing, state.players)))
            self._say(lines(rules.start(state.setup)[1], state, self._referee.speaker))
        self._get_ready()
        return iter(ear) if live else self._out.in_silences(ear)

    def notice(self, noticed: Noticed) -> None:
        self._pass_time(noticed.t)
        match noticed:
            case Ring(t) if self.state.setup.bell:
                self._ring(t)
            case Speech() if self._began_before_press(noticed):
                self._play(m.Garbled() if noticed.end > self._rang else None)
            case Speech() if not self._is_own(noticed):
                self._hear_spoken(noticed)
            case Unclear(_, end):
                self._clock.reach(end)
                self._play(m.Garbled())
            case Trouble(_, kind):
                self._trouble(kind)

    def do(self, command: Command) -> None:
        """The one way in for every view. Raises Problem if play has moved on from what it was meant for."""
        command = replace(command, text=tidy(command.text))
        if not is_allowed(command, self.state) or (command.name == "cancel_ring" and not self.state.ring):
            return
        self.refuse_if_stale(command)
        self._clock.reach(command.t)
        # One seat's move must not cut short what the whole table is being told.
        if (command.by is None and not command.follows) or command.name == "answer":
            self._out.cut()
        if command.name == "type":
            self._type(command.text)
        elif command.name == "join":
            for name in names_in(command.text, self.language.spoken.conjunction) or [command.text]:
                self._obey(replace(command, text=name))
        elif is_ring(command, self.state):
            self._ring_by_hand(command)
        else:
            self._obey(command)

    def type(self, line: str) -> None:
        """Take a typed line as if it had been heard."""
        self.do(Command("type", text=line))

    def play(self, move: m.Move) -> None:
        self._clock.reach()
        self._out.cut()
        self._play(move)

    def cut_voice(self) -> None:
        """A ring cuts the reading short at once, though the rules hear of it in its turn."""
        if self.state.variant.uses_bell and not self.state.takes_turns:
            self._out.cut()

    def flash(self) -> None:
        """Show at once that a ring will count."""
        if m.Ring in rules.legal_moves(self.state):
            self._out.report({"t": self._clock.now, "event": "flash"})

    def hold_clock(self) -> None:
        """Give the table its full time again."""
        self._clock.hold()

    @property
    def _parser(self) -> Parser:
        return Parser(self.language, self.state.players)

    def refuse_if_stale(self, command: Command) -> None:
        about, text = COMMANDS[command.name].about, command.text
        if command.name == "type" and summons_in(words_of(text, self.language), self.language):
            about = About.LAST_ANSWER
        if command.at is not None and self._guards.is_stale(about, command.at, self.state):
            was_typed = text and command.name != "choose" and not command.by
            raise Problem("stale_text", text=text) if was_typed else Problem("stale_action")

    def _obey(self, command: Command) -> None:
        state = self.state
        has_rung = command.name == "seat" and command.player and rules.seat_means(state) == "rang"
        if has_rung and not state.ring:
            self._ring_by_hand(Command("ring"))
        if has_rung or (command.name == "answer" and command.player):
            self._hold_ring_open()
        move = move_for(command, Situation(self.state, self._referee, self._conversation.rivals))
        self._play(move or (PARDON if command.text else None))

    def _hold_ring_open(self) -> None:
        """Its time may have run out while someone typed."""
        if not (self.state.ring or self.state.deal.order):
            self._play(m.Ring())
            self._guards.rang_by_hand = True

    def _ring_by_hand(self, command: Command) -> None:
        """By key, also in a game with no bell; or from a phone, whose card may stand for the ring."""
        self.cut_voice()
        if command.by:
            self._out.report({"t": self._clock.now, "event": "flash"})
            self._count_ring(self._clock.t, move_for(command, Situation(self.state, self._referee)))
        else:
            self.flash()
            self._ring(self._clock.t)
            self._guards.rang_by_hand = True

    def _ring(self, t: float) -> None:
        if abs(t - self._rang) > ONE_RING_S:
            self._count_ring(t)

    def _count_ring(self, t: float, pressed: m.Move | None = None) -> None:
        self._rang, self._guards.rang_by_hand = t, False
        self._out.report({"t": t, "event": "bell"})
        after = None if self._read is None else round(max(0, t - self._read), 2)
        ring = m.Ring(after, self._conversation.rang(t, self.state), by=pressed.by if pressed else None)
        self._play(ring if pressed is None or isinstance(pressed, m.Ring) else pressed)

    def _pass_time(self, until: float) -> None:
        """Play every Timeout that falls due by `until`. No clock runs while the app speaks."""
        while not self._is_held() and (seconds := rules.deadline(self.state)) is not None:
            if self._clock.end_of(seconds) > until:
                break
            self._clock.reach(self._clock.end_of(seconds))
            self._play(m.Timeout())
        self._clock.reach(until)

    def _is_held(self) -> bool:
        is_speaking = self._out.is_speaking if self._live else self._ear.replays_voice
        if is_held := is_speaking or (self.awaits_guests and self.state.question is Question.FIRST):
            self._clock.hold()
            self._conversation.hold(self._clock.now, self.state)
        return is_held

    def _began_before_press(self, speech: Speech) -> bool:
        """A bell parts the talk before it from the answer. A buzzer makes no sound, so time must."""
        is_early = bool(self.state.ring and self.state.ring.buzzed) and speech.t < self._rang
        return is_early and not summons_in(words_of(speech.text, self.language), self.language)

    def _is_own(self, speech: Speech) -> bool:
        """Whether the app has heard itself, in spite of the echo canceller."""
        said = self._out.said_at(self._clock.now - speech.t) if self._live else []
        return overtalk.is_piece_of(speech.text, said, self.language)

    def _hear_spoken(self, speech: Speech) -> None:
        """An answer shows the ear that the ring was the bell; with a name, also whose voice that is."""
        before, _ = self._hear(speech)
        if before.ring and not before.ring.buzzed and self.state.turns > before.turns:
            named = speech.hypotheses[0].proposed(self._parser).player
            if named or before.awaited == "talk":
                self._ear.answered(speech, None if before.awaited == "talk" else named)

    def _hear(self, speech: Speech, typed: bool = False) -> tuple[State, Meant]:
        """Returns the state that the speech met, and what it meant there."""
        readings = tuple(each.parsed(self._parser) for each in speech.hypotheses)
        if self._conversation.is_ring(readings, self.state):
            self.cut_voice()
            self.flash()
            self._count_ring(speech.t)
        if again := speech.reheard:
            self._referee.reheard[again.object, again.was] = again.confidence
        before = self.state
        fields = feed.speech_fields(replace(speech, hypotheses=readings), before.players, self.language)
        self._out.report({"t": speech.t, "event": "speech", **fields})
        self._clock.reach(speech.end)
        meant = self._conversation.understand(readings, before, speech.voice, speech.t, speech.end, typed)
        interrupts = meant and not isinstance(meant, _NO_INTERRUPTION)
        if self._live and (interrupts or overtalk.is_lone_summons(speech.text, self.language)):
            self._out.cut()
        self._act_on(meant)
        return before, meant

    def _act_on(self, meant: Meant) -> None:
        if isinstance(meant, Sequence):
            self._do_in_turn([replace(command, follows=i > 0) for i, command in enumerate(meant)])
        else:
            self._play(meant)

    def _do_in_turn(self, commands: Sequence[Command]) -> None:
        """If the app asks about one, the rest wait for the reply."""
        for done, command in enumerate(commands, 1):
            self.do(replace(command, t=self._clock.t))
            if commands[done:] and (self.state.suggested or self.state.ending):
                self._next = list(commands[done:])
                return

    def _type(self, line: str) -> None:
        """Whatever is typed is meant for the referee: it needs no ring or summons, and gets a response."""
        noticed, state = typed.notice(line, self._clock.now), self.state
        if isinstance(noticed, Ring):
            self._ring_by_hand(Command("ring"))
        elif line:
            said = self._parser.parse(line)
            may_ring = state.awaited == "command" and m.Ring in rules.legal_moves(state)
            if (said.player and said.object and may_ring) or self._conversation.plays_a_card(line, state):
                self._count_ring(self._clock.t)
            if self._hear(noticed, typed=True)[1] in (None, m.Murmur()):
                summoned = Hypothesis(f"{self.language.heard.summons}, {line}", 1)
                t = noticed.t
                self._act_on(self._conversation.understand([summoned], self.state, None, t, t))

    def _trouble(self, kind: str | None) -> None:
        self._out.report({"t": self._clock.t, "event": "trouble", "kind": kind})
        self._say([Line(self._phrasing.line(f"trouble_{kind or 'over'}"))])
        if kind is None and self.state.paused == "microphone":
            self._play(m.Resume())
        elif kind not in (None, "slow"):
            self._play(m.Pause("microphone"))

    def _play(self, move: m.Move | None) -> None:
        if move is not None:
            self._make(self._guards.as_meant(move, self.state, self._clock.t))
            self._get_ready()
            if not (self.state.suggested or self.state.ending):
                waiting, self._next = self._next, []
                self._do_in_turn(waiting if isinstance(move, m.Reply | m.Timeout) else ())

    def _make(self, move: m.Move) -> None:
        before, t = self.journal.game, self._clock.t
        self.journal.game, events = before.play(move)
        if changed := self.journal.game is not before:
            self.journal.append(move)  # On disk before it is announced.
            self._guards.follow(before.state, move, self.state, t)
            if not isinstance(move, m.Murmur):
                self._clock.restart()
        if self.journal.game.earlier is not before.earlier:
            self._conversation.stepped()
        if any(isinstance(event, Asked) for event in events):
            self._conversation.asked()
        if isinstance(move, m.Ask) and move.rule:
            self._clock.hold()  # With no voice, the answer has yet to be read.
        if self._out.voice and isinstance(move, m.Ask):
            self._out.voice.change(move.topic)
        self._say(lines(events, self.state, self._referee.speaker, bool(self.on_phones)))
        if changed:
            self._memory.follow(self.state.rulings)
            self._out.show(self.state, t)
        if isinstance(move, m.Draw):
            self._read = t

    def _get_ready(self) -> None:
        if rules.wants_cards(self.state):
            self._make(self._referee.speaker.hand_cards(self.state))
        if rules.wants_draw(self.state):
            self._make(talk_of(self.state).draw(self._referee.speaker))
        state = self.state
        self._ear.expect(self._expectation())
        if self._out.voice and state.phase is Phase.OPEN and not state.ring:
            self._out.voice.prepare(likely_next(self._phrasing, state))

    def _expectation(self) -> Expectation:
        """The cards count from their reading on, since an eager answer begins before its ring."""
        state, speaker = self.state, self._referee.speaker
        is_qualifier_due = state.ring and state.awaited == "talk"
        return Expectation(
            state.players,
            expecting.wanted(state),
            expecting.replies(state, self.language),
            frozenset(() if is_qualifier_due else speaker.fitting(state)),
            self.language,
            buzzed=bool(state.up or (state.ring and state.ring.buzzed)),
            answer_s=expecting.answer_seconds(state),
            named=tuple((entry.object, entry.confidence) for entry in state.named),
            possible=frozenset(() if is_qualifier_due else speaker.possible(state)),
        )

    def _say(self, said: Iterable[Line]) -> None:
        self._out.say(said, self._clock.t)


def new_table(setup: Setup, deck: Sequence[Card] = ()) -> Table:
    """A silent table with the game already open. The game is not saved. Raises Problem."""
    table = Table(Journal(None, Game(rules.start(setup)[0]), deck), referee_for(setup, deck))
    table.run(typed.PipedLines(()), live=False)
    return table
