"""Who was first. Presses are entered while the table is held, so that no outcome depends on this machine."""

import time
from random import Random

import pytest
from support.virtual_table import wait_until

from voiceref import Setup, moves, new_table
from voiceref.game.hands import PlayCard
from voiceref.phones.clock import PhoneClock
from voiceref.phones.race import BELL_NOTICED_S, Race
from voiceref.table.typed import PipedLines

AHEAD = 5_000  # seconds by which the phones' clocks are wrong


def clock_with(round_trip):
    clock = PhoneClock()
    clock.note(0, AHEAD + round_trip / 2, round_trip)
    return clock


class Racing:
    def __init__(self, game="objecto", opening=None, **options):
        self.table = new_table(Setup(("Ida", "Marco", "Wendy"), game, **options))
        self.table.buzzers = self.race = Race(self.table)
        if opening:
            self.table.type(opening)
        self.shown = time.monotonic()

    def press(self, player, at, takes=0.0, round_trip=0.14, move=None):
        pressed = self.shown + at
        move = move or moves.Ring(by=player)
        self.race.press(move, pressed + AHEAD, clock_with(round_trip), pressed + takes)

    def winner(self, *presses):
        with self.table.lock:
            for press in presses:
                self.press(*press)
        return wait_until(lambda: self.table.state.ring).player


def test_the_earlier_press_wins_though_it_arrives_later():
    assert Racing().winner(("Ida", 0.05, 0.0), ("Marco", 0.01, 0.14)) == "Marco"


def test_a_stamp_from_before_the_cards_earns_nothing():
    assert Racing().winner(("Marco", -0.1, 0.12), ("Ida", 0.1, 0.0)) == "Ida"


@pytest.mark.parametrize(("takes", "round_trip"), [(0.15, 0.004), (0.3, 5)])
def test_a_stamp_that_the_network_does_not_explain_counts_from_its_arrival(takes, round_trip):
    assert Racing().winner(("Marco", 0.01, takes, round_trip), ("Ida", takes - 0.01, 0.0)) == "Ida"


def test_a_press_does_not_outlive_its_pair():
    game = Racing()
    with game.table.lock:
        game.press("Marco", 0.001)
        game.table.play(moves.Skip())
        game.shown = time.monotonic()
        game.press("Ida", 0.05)
    assert game.winner() == "Ida"


def test_a_press_before_the_bell_wins_and_the_bell_is_no_second_ring():
    game, reports = Racing(), []
    game.table.watch(reports.append)
    with game.table.lock:
        game.press("Wendy", 0.0001)
        time.sleep(0.002)
        game.table.ring()
    assert game.table.state.ring.player == "Wendy"
    assert [report["event"] for report in reports].count("bell") == 1


def test_a_bell_before_the_press_wins():
    game = Racing()
    with game.table.lock:
        game.press("Wendy", 60)
        game.table.ring()
    assert game.winner() is None


def test_a_press_waits_for_an_earlier_bell_that_is_held_up_but_not_for_ever(monkeypatch):
    monkeypatch.setattr("voiceref.phones.race.BELL_DELIVERED_S", 1)
    game = Racing()
    began = time.monotonic()
    game.table.interrupt()
    game.shown = time.monotonic()
    assert game.winner(("Wendy", 0)) == "Wendy"
    assert time.monotonic() - began >= 1 - BELL_NOTICED_S


def test_the_ear_awaits_an_answer_after_a_press_and_learns_no_bell_from_it(monkeypatch):
    game, expected, answered = Racing(), [], []
    monkeypatch.setattr(PipedLines, "expect", lambda _, expectation: expected.append(expectation.buzzed))
    monkeypatch.setattr(PipedLines, "answered", lambda *facts: answered.append(facts))
    game.winner(("Ida", 0.01))
    game.table.type("Ida, a mop")
    assert (game.table.state.cards, expected, answered) == ({"Ida": 1}, [True, False], [])


def test_cards_race_as_buzzers_do_and_the_loser_keeps_theirs():
    game = Racing("kalifiko", "a mop", hands=True)
    cards = {player: game.table.state.hands.of(player)[0] for player in ("Marco", "Wendy")}
    with game.table.lock:
        game.press("Marco", 0.05, move=PlayCard(cards["Marco"], by="Marco"))
        game.press("Wendy", 0.01, 0.1, move=PlayCard(cards["Wendy"], by="Wendy"))
    assert wait_until(lambda: game.table.state.qualifier).text == cards["Wendy"]
    assert cards["Marco"] in game.table.state.hands.of("Marco")


@pytest.mark.parametrize("seed", range(20))
def test_a_clock_is_set_closely_through_a_slow_network_and_again_after_sleeping(seed):
    chance, clock = Random(seed), PhoneClock()
    for began, ahead in ((0, AHEAD), (100, AHEAD - 60)):
        for ping in range(60):
            sent, out, back = began + ping / 10, chance.uniform(0, 0.15), chance.uniform(0, 0.15)
            clock.note(sent, sent + out + ahead, sent + out + back)
        assert clock.when(began + 7 + ahead, began + 8) == pytest.approx(began + 7, abs=0.01)
