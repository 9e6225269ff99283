"""The table's clock and its pauses, with an ear whose every word the test chooses."""

from support.referee import english_referee

from voiceref.asr.heard import Hypothesis, Ring, Speech, Tick, Trouble, Unclear
from voiceref.game.setup import Setup
from voiceref.storage.journal import Journal
from voiceref.table.table import Table
from voiceref.table.typed import PipedLines


class Scripted(PipedLines):
    def __init__(self, *noticed):
        super().__init__(noticed)
        self.taught = []

    def __iter__(self):
        for noticed in self._lines:
            self.now = noticed.t
            yield noticed

    def answered(self, speech, player):
        self.taught.append(player)


def said(t, text, end=None):
    return Speech(t, end or t + 1, (Hypothesis(text, 1.0),))


def played(ear):
    table = Table(Journal.create(Setup(("Ida", "Marco"), cards_to_win=2, rounds=1)), english_referee())
    table.run(ear, live=True)
    return table


def test_speech_begun_before_a_deadline_holds_it():
    assert played(Scripted(Ring(1), said(6.9, "Ida, a mop", end=9))).state.cards == {"Ida": 1}
    assert played(Scripted(Ring(1), said(7.1, "Ida, a mop"))).state.cards == {}


def test_an_answer_that_was_not_made_out_is_asked_for_at_once_and_the_ring_stays_open():
    assert played(Scripted(Ring(1), Unclear(2, 3))).state.ring.garbled
    assert played(Scripted(Ring(1), Unclear(5, 6), said(10, "Ida, a mop"))).state.cards == {"Ida": 1}


def test_chatter_restarts_no_clock():
    assert played(Scripted(Ring(1), said(5, "Pass the crisps"), Tick(6))).seconds_left == 1


def test_a_failed_microphone_pauses_the_game_until_it_is_back():
    assert played(Scripted(Trouble(1, "unplugged"), Tick(500))).state.deal.number == 1
    assert played(
        Scripted(Trouble(1, "frozen"), Trouble(9, None), Ring(10), said(11, "Ida, a mop"))
    ).state.cards


def test_its_return_does_not_end_a_pause_that_was_asked_for():
    assert played(Scripted(said(1, "Referee, pause"), Trouble(3, "slept"), Trouble(9, None))).state.paused


def test_only_a_named_answer_teaches_a_voice():
    ear = Scripted(Ring(1), said(2, "Ida, go on"), said(3, "Marco, a mop"), Ring(9), said(10, "a tent"))
    played(ear)
    assert ear.taught == ["Marco"]
