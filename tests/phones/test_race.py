"""Who was first. The clock is the test's, so that no outcome depends on this machine."""

from random import Random
from types import SimpleNamespace

import pytest

from voiceref import Setup, moves, new_table
from voiceref.asr.heard import Hypothesis, Ring, Speech
from voiceref.dialogue.commands import Command
from voiceref.evening import play
from voiceref.evening.inbox import Inbox
from voiceref.phones.clock import PhoneClock
from voiceref.table.race import BELL_DELIVERED_S, COLLECTING_S
from voiceref.table.typed import PipedLines

AHEAD = 5_000  # seconds by which the phones' clocks are wrong


class Racing(PipedLines):
    """An ear whose time is the laptop's, and that hears what it is given."""

    def __init__(self, monkeypatch, game="objecto", opening=None, **options):
        super().__init__(())
        monkeypatch.setattr(play, "time", SimpleNamespace(monotonic=lambda: self.now))
        self.table, self.inbox = (
            new_table(Setup(("Ida", "Marco", "Wendy"), game, **options)),
            Inbox(lambda: None),
        )
        self.play, self.expected = play.Play(self.table, self.inbox), []
        self.hearing = self.play.begin(self, live=True, has_phones=True)
        if opening:
            self.table.type(opening)

    def expect(self, expectation):
        self.expected.append(expectation.buzzed)

    def press(self, player, at, takes=0.0, round_trip=0.14, card=""):
        clock, self.now = PhoneClock(), max(self.now, at + takes)
        clock.note(0, AHEAD + round_trip / 2, round_trip)
        command = Command("play" if card else "ring", text=card, by=player)
        self.play.press(command, *clock.times(at + AHEAD, at + takes))

    def strike(self):
        self.play.on_ring()
        self.inbox.serve_until(self.inbox.post(lambda: None).done)

    def deliver(self, struck):
        self.play._notice(Ring(struck), self.play._ears_zero(self) + struck, self.hearing)

    def winner(self, *presses, after_s=COLLECTING_S + 0.01):
        for press in presses:
            self.press(*press)
        self.now += after_s
        self.play.advance()
        return self.table.state.ring and (self.table.state.ring.player or "the bell")


@pytest.fixture
def game(monkeypatch):
    return Racing(monkeypatch)


def test_the_earlier_press_wins_though_it_arrives_later(game):
    assert game.winner(("Ida", 0.05, 0.0), after_s=0.05) is None
    assert game.winner(("Marco", 0.01, 0.14)) == "Marco"


def test_a_stamp_from_before_the_cards_earns_nothing(game):
    assert game.winner(("Marco", -0.1, 0.12), ("Ida", 0.1, 0.0)) == "Ida"


@pytest.mark.parametrize(("takes", "round_trip"), [(0.15, 0.004), (0.3, 5)])
def test_a_stamp_that_the_network_does_not_explain_counts_from_its_arrival(game, takes, round_trip):
    assert game.winner(("Marco", 0.01, takes, round_trip), ("Ida", takes - 0.01, 0.0)) == "Ida"


def test_a_press_does_not_outlive_its_pair(game):
    game.press("Marco", 0.001)
    game.table.play(moves.Skip())
    assert game.winner(("Ida", 0.05)) == "Ida"


def test_a_press_before_the_bell_wins_and_the_bell_is_no_second_ring(game):
    reports = []
    game.table.watch(reports.append)
    game.press("Wendy", 1, 0.1)
    game.deliver(struck=1.05)
    assert game.winner() == "Wendy"
    assert [report["event"] for report in reports].count("bell") == 1


def test_a_bell_before_the_press_wins(game):
    game.press("Wendy", 1)
    game.deliver(struck=0.95)
    assert game.winner() == "the bell"


def test_a_bell_that_the_microphone_delivers_late_still_beats_a_later_press(game):
    game.latency_s = 0.15
    assert game.winner(("Wendy", 1.1)) is None
    game.deliver(struck=1.15)  # In the room, at 1.
    assert game.winner() == "the bell"


def test_talk_that_began_before_a_press_is_not_its_answer(game):
    game.winner(("Ida", 2))
    game.table.notice(Speech(1, 2.5, (Hypothesis("a biscuit", 1),)))
    game.table.notice(Speech(3, 3.5, (Hypothesis("a mop", 1),)))
    assert [(entry.player, entry.object) for entry in game.table.state.named] == [("Ida", "mop")]


def test_a_press_waits_for_an_earlier_bell_that_is_held_up_but_not_for_ever(game):
    game.now = 1
    game.strike()
    assert game.winner(("Wendy", 1), after_s=1) is None
    assert game.winner(after_s=BELL_DELIVERED_S) == "Wendy"


def test_the_ear_awaits_an_answer_after_a_press(game):
    game.winner(("Ida", 0.01))
    game.table.type("Ida, a mop")
    assert (game.table.state.cards, game.expected[-2:]) == ({"Ida": 1}, [True, False])


def test_cards_race_as_buzzers_do_and_the_loser_keeps_theirs(monkeypatch):
    game = Racing(monkeypatch, "kalifiko", "a mop", hands=True)
    cards = {player: game.table.state.hands.of(player)[0] for player in ("Marco", "Wendy")}
    game.press("Marco", 0.05, card=cards["Marco"])
    game.press("Wendy", 0.01, 0.1, card=cards["Wendy"])
    game.winner()
    assert game.table.state.qualifier.text == cards["Wendy"]
    assert cards["Marco"] in game.table.state.hands.of("Marco")


@pytest.mark.parametrize("seed", range(20))
def test_a_clock_is_set_closely_through_a_slow_network_and_again_after_sleeping(seed):
    chance, clock = Random(seed), PhoneClock()
    for began, ahead in ((0, AHEAD), (100, AHEAD - 60)):
        for ping in range(60):
            sent, out, back = began + ping / 10, chance.uniform(0, 0.15), chance.uniform(0, 0.15)
            clock.note(sent, sent + out + ahead, sent + out + back)
        assert clock.times(began + 7 + ahead, began + 8)[0] == pytest.approx(began + 7, abs=0.01)
