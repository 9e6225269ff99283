"""A typed game through the real table, with no sound and no process."""

from voiceref.dialogue.referee import referee_for
from voiceref.game.card import Card
from voiceref.game.setup import Setup, Times
from voiceref.storage.journal import Journal
from voiceref.table.table import Table
from voiceref.table.typed import PipedLines

PLAYERS = ("Ida", "Marco", "Wendy")


class Played:
    """Plays one or more scripts whose lines are parted by "|", and keeps what was reported."""

    def __init__(self, script, journal=None, players=PLAYERS, deck=(), times=None, **setup):
        setup = Setup(tuple(players), times=Times(**times or {}), **setup)
        journal = journal or Journal.create(setup, [Card(text) for text in deck])
        self.table = Table(journal, referee_for(journal.game.state.setup, journal.deck))
        self.reports = []
        self.table.watch(self.reports.append)
        parts = [script] if isinstance(script, str) else script
        lines = (line.strip() for part in parts for line in part.split("|"))
        self.table.run(PipedLines(filter(None, lines)), live=False)
        journal.close()

    def only(self, event):
        return [report for report in self.reports if report["event"] == event]

    @property
    def state(self):
        return self.table.state

    @property
    def said(self):
        return " ".join(report["text"] for report in self.only("say"))

    @property
    def outcome(self):
        """The last state event without its zeros, and some counts of the others."""
        last = self.only("state")[-1]
        counts = {key: {p: n for p, n in last[key].items() if n} for key in ("cards", "rounds_won", "points")}
        return (
            last
            | counts
            | {
                "players": list(last["cards"]),
                "penalties": [
                    f"{penalty['player'] or '?'} {penalty['reason']}" for penalty in last["penalties"]
                ],
                "rings": len(self.only("bell")),
                "asks": [report["kind"] for report in self.only("ask")],
                "deals": self.state.deal.number,
                "governing": getattr(self.state, "governing", None),
                "guess": self.state.shown.guess or "",
                "speaker": self.state.speaker,
            }
        )
