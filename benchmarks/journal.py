"""Resuming a long journal, listing many, and whether killing the app ever loses an announced move.

python benchmarks/journal.py [KILLS]

One kill in four is of a game with hands. There this script takes the phones' part, in the app's process.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from threading import Timer

from voiceref.dialogue.referee import referee_for
from voiceref.game.hands import DiscardCard, PlayCard, SwapCard
from voiceref.game.moves import Answer, Ballot, Challenge, Choose, Timeout, Undo
from voiceref.game.proposal import Proposal
from voiceref.game.setup import Setup
from voiceref.knowledge.fit import fit_table
from voiceref.languages import ENGLISH
from voiceref.screen import results
from voiceref.storage.journal import Journal, last_unfinished, listed_games
from voiceref.table.feed import state_fields
from voiceref.table.table import Table
from voiceref.table.typed import PipedLines

PLAYERS = ("Anna", "Peter", "Sophie")
MANY_GAMES = 2_000
USUAL_ANSWERS = 60  # A game of three rounds has about half as many.


def script(answers, rng):
    for _ in range(answers):
        yield from ("ding", f"{rng.choice(PLAYERS)}, a {rng.choice(fit_table(ENGLISH).objects)}", "wait 9")
        if rng.random() < 0.1:
            yield "Referee, undo"


def best_of_five(act):
    def once():
        began = time.perf_counter()
        act()
        return time.perf_counter() - began

    return min(once() for _ in range(5))


def resume_and_undo(answers):
    journal = Journal.create(Setup(PLAYERS, cards_to_win=9_999))
    Table(journal, referee_for(Setup(PLAYERS))).run(PipedLines(script(answers, Random(0))), live=False)
    journal.close()
    resuming = best_of_five(lambda: Journal.reopen(last_unfinished().path).close())
    undoing = best_of_five(lambda: journal.game.play(Undo()))
    print(f"{answers} answers: resume {1000 * resuming:.0f} ms, undo {1000 * undoing:.3f} ms")
    return resuming


def list_many_games():
    journal = Journal.create(Setup(PLAYERS, cards_to_win=9_999))
    Table(journal, referee_for(Setup(PLAYERS))).run(
        PipedLines(script(USUAL_ANSWERS // 2, Random(0))), live=False
    )
    journal.close()
    for number in range(1, MANY_GAMES):
        journal.path.with_stem(f"{journal.path.stem}{number}").write_bytes(journal.path.read_bytes())

    def history(*arguments):
        began = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "voiceref", "history", *arguments], check=True, capture_output=True
        )
        return time.perf_counter() - began

    one, first, later = history("1"), history(), history()
    page = best_of_five(lambda: json.dumps(results.history([summary for _, summary in listed_games()])))
    print(f"{MANY_GAMES} games: show one {one:.2f} s, list {later:.2f} s, the page's list {page:.2f} s")
    print(f"with no summaries yet, the list takes {first:.1f} s, {first / later:.0f} times as long")


def play_with_hands(seed):
    """Tap at random for ever, and report as `--json` does."""
    rng = Random(seed)
    setup = Setup(PLAYERS, rng.choice(["kalifiko", "kto-z-kim"]), rounds=64, hands=True, seed=seed)
    table = Table(Journal.create(setup), referee_for(setup, ()))
    table.watch(lambda report: print(json.dumps(report), flush=True))
    table.run(PipedLines(()), live=False)
    while True:
        player, hands = rng.choice(PLAYERS), table.state.hands
        card = rng.choice([*hands.of(player), *dict(hands.shown), ""])
        taps = [kind(card, by=player) for kind in (PlayCard, PlayCard, SwapCard, DiscardCard)]
        others = [Challenge(player), Ballot(rng.random() < 0.5, by=player), Timeout(), Choose("kalifiko")]
        move = rng.choice([*taps, *others, Answer(Proposal(rng.choice(fit_table(ENGLISH).objects)))])
        game = table.journal.game
        if game.play(move)[0] is not game:  # A refusal is spoken, and yet is no move.
            table.play(move)


def survives_a_kill(seed):
    """The journal must hold every state that was announced, and the verdict that was being spoken."""
    rng = Random(seed)
    command = [sys.executable, "-m", "voiceref", "play", "--players", ",".join(PLAYERS), "--seed", str(seed)]
    flags = ["--cards-to-win", "9999", "--typed", "--mute", "--json"]
    command = [*command, *flags] if seed % 4 else [sys.executable, __file__, "hands", str(seed)]
    with tempfile.TemporaryFile("w+") as lines:
        print(*script(2_000, rng), sep="\n", file=lines, flush=True)
        lines.seek(0)
        with subprocess.Popen(command, stdin=lines, stdout=subprocess.PIPE, text=True) as app:
            output = [app.stdout.readline() for _ in range(rng.randint(1, 200))]
            Timer(rng.uniform(0, 0.02), app.kill).start()
            output += app.stdout
    reports = []
    for line in output:
        with suppress(ValueError):
            reports.append(json.loads(line))
    last = max(i for i, report in enumerate(reports) if report["event"] == "state")
    unreported = any(report["event"] == "say" for report in reports[last:] if last > 0)
    announced = sum(report["event"] == "state" for report in reports) - 1 + unreported
    saved = last_unfinished()
    on_disk = len(saved.path.read_bytes().split(b"\n")) - 2
    agrees = (
        on_disk > announced or unreported or state_fields(saved.game.state).items() <= reports[last].items()
    )
    return not saved.damaged and on_disk >= announced and agrees


if sys.argv[1:2] == ["hands"]:
    play_with_hands(int(sys.argv[2]))
with tempfile.TemporaryDirectory() as folder:
    os.environ["VOICEREF_HOME"] = str(Path(folder) / "many")
    list_many_games()
    os.environ["VOICEREF_HOME"] = str(Path(folder) / "home")
    usual, long = resume_and_undo(USUAL_ANSWERS), resume_and_undo(10 * USUAL_ANSWERS)
    print(f"ten times the journal takes {long / usual:.1f} times as long to resume")
    kills = int(sys.argv[1]) if sys.argv[1:] else 200
    lost = [seed for seed in range(kills) if not survives_a_kill(seed)]
    print(f"of {kills} kills, {len(lost)} lost an announced move", *lost)
