"""Make the demo game and the tests' recordings, from Piper voices and a modelled bell.

Run it with the `natural` extra installed: .venv/bin/python scripts/make_audio.py
"""

import runpy
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DEMO = ROOT / "voiceref" / "demo"
FIXTURES = ROOT / "tests" / "fixtures" / "audio"
Scene = runpy.run_path(str(ROOT / "tests" / "support" / "sounds.py"))["Scene"]

FIRST_TURN_S, TURN_S, LAST_PAUSE_S = 5, 9, 5

# Each pair of qualifiers, and its answers. One round, three cards to win.
GAME = (
    (("Made of metal", "Found in a kitchen"), [("Anna", "a kettle")]),
    (("Has buttons", "Makes a noise"), [("Anna", "a television")]),
    (("Yellow", "Good to eat"), [("Sophie", "a lemon")]),
    (("Heavy", "Found in a living room"), [("Sophie", "a TV"), ("Peter", "a piano")]),
    (("Has wheels", "Has a seat"), [("Anna", "a bicycle")]),
)


def make_demo():
    scene = Scene()
    for turn, (player, thing) in enumerate(answer for _, answers in GAME for answer in answers):
        scene.pause(FIRST_TURN_S + turn * TURN_S - scene.t).answer(f"{player}, {thing}.", player)
    scene.pause(LAST_PAUSE_S).save(DEMO / "game.ogg", rate=32_000)
    cards = "".join("\t".join(pair) + "\n" for pair, _ in GAME)
    (DEMO / "cards.txt").write_text(cards, encoding="utf-8", newline="\n")


def make_fixtures():
    rings = Scene().pause(0.5).ring().pause(2).ring().pause(2).ring().pause(1.5)
    rings.save(FIXTURES / "three-rings.ogg", rate=44_100)
    answer = Scene().pause(0.5).answer("Anna, a kettle.", "Anna").pause(1.5)
    answer.save(FIXTURES / "anna-a-kettle.flac", rate=32_000)
    talk = Scene().pause(0.3).say("My name is Peter, and I am going to win this game by a mile.", "Peter")
    talk.pause(0.3).say("Would somebody please pass me the orange juice?", "Peter").pause(0.3)
    talk.save(FIXTURES / "peter-talks.mp3", rate=22_050)


if __name__ == "__main__":
    make_demo()
    make_fixtures()
