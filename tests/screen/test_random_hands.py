"""Whatever is clicked, double-clicked and pressed, the banner never contradicts the game."""

import re
from random import Random

import msgspec
import pytest
from support.virtual_table import wait_until

from voiceref.game import moves as m
from voiceref.game import rules
from voiceref.game.records import Phase
from voiceref.game.variants import VARIANTS
from voiceref.screen import live
from voiceref.screen.game_view import game_view

STEPS = 40
KEYS = [*"1234123412ucfoyn.gwdzmtpre", "Space", "Escape", "Enter"]
WORDS = ["sofa", "couch", "kite", "dog", "poodle", "lamp", "Flies", "Anna, a hat", ""]
TARGETS = "#dialog button, body:not(:has(dialog[open])) :is(.table button, [aria-keyshortcuts=u]):enabled"

COUNT_SENT = """
window.sent = 0;
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { window.sent += 1; send.call(this, data); };
"""
# What the page shows, once it has drawn this view of the game.
LOOK = """async ([view, targets]) => {
    const { store } = await import("./js/store.js");
    const wanted = JSON.stringify(JSON.parse(view));
    for (const until = Date.now() + 60000; JSON.stringify({ ...store.game, at: undefined }) !== wanted; ) {
        if (Date.now() > until) throw Error("The page never showed this view.");
        await new Promise((done) => setTimeout(done, 2));
    }
    const text = (selector) => document.querySelector(selector)?.textContent;
    const centre = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
    return {
        banner: [...document.querySelectorAll(".banner > .fit, .ruling .fit")].map((one) => one.textContent),
        question: text(".question header"),
        typing: Boolean(document.querySelector("dialog[open] input")),
        targets: [...document.querySelectorAll(targets)].map((one) => centre(one.getBoundingClientRect())),
    };
}"""


def is_true(banner, state):
    """Whether the words of a banner hold, by the rules' own state and by what the voice would say."""
    ring, turn = state.ring, state.turn
    called_on = [event.player for event in state.reading() if hasattr(event, "player")]
    if not state.setup.bell and re.search(r"\bring\b|bell", banner, re.I):
        return False
    claims = {
        r"Got .*": lambda: not ring and m.Ring in rules.legal_moves(state),
        r"Your name, and your answer!|Read your qualifier!": lambda: ring and not ring.player,
        r"(\w+), (?:your answer|read your qualifier)!": lambda player: ring and ring.player == player,
        r"(?:(\w+), n|N)ame an object": lambda player: not ring and called_on == [player],
        r"(\w+) chooses who goes": lambda player: called_on == [player],
        r"Get ready …": lambda: not ring and state.phase in (Phase.WON, Phase.DRAWING),
        r".*\|(\w+) \+1": lambda player: turn.proposal.player == player and turn.cards > 0,
        r".*\|Rejected": lambda: turn.rejected,
        r"Repeat!(?:\|(\w+) [−d].*|\|Draw.*)?": lambda player: (
            state.penalties[-1].turn == turn.number and player in (None, state.penalties[-1].player)
        ),
        r"We’ve had it": lambda: turn.proposal.likeness or turn.proposal.novelty == "repeat",
    }
    return any(
        holds(*said.groups()) for words, holds in claims.items() if (said := re.fullmatch(words, banner))
    )


@pytest.fixture
def carried_out(monkeypatch):
    done, carry_out = [], live.carry_out

    def counted(data, evening):
        try:
            carry_out(data, evening)
        finally:
            done.append(data)

    monkeypatch.setattr(live, "carry_out", counted)
    return done


def test_the_banner_is_true_in_every_game(page, stage, carried_out):
    page.add_init_script(COUNT_SENT)
    stage.seat(("Anna", "Peter", "Sophie", "Ola"))
    stage.level = None
    stage.open()
    for seed, game in enumerate(VARIANTS):
        chance, banners = Random(seed), set()
        stage.begin(game, speaker=("app", "table")[seed % 2], bell=seed % 3 > 0, cards_to_win=3)
        for step in range(STEPS):
            sent = page.evaluate("sent")
            wait_until(lambda sent=sent: len(carried_out) == sent, 60)
            state = stage.table.state
            shown = page.evaluate(LOOK, [msgspec.json.encode(game_view(state)).decode(), TARGETS])
            is_held_up = bool(state.question or state.vote or state.paused)
            assert bool(shown["question"]) == is_held_up, (game, step)
            if not (is_held_up or state.phase is Phase.OVER):
                banners.add(banner := "|".join(shown["banner"]))
                assert is_true(banner, state), (game, step, banner)
            act(page, stage, shown, chance)
        assert len(banners) > 1, game
        page.keyboard.press("Escape")


def act(page, stage, shown, chance):
    state, luck = stage.table.state, chance.random()
    stage.pass_time()
    if state.phase is Phase.OVER or (state.paused and luck < 0.7):
        stage.play(m.Resume() if state.paused else m.Undo())
    elif luck < 0.15:
        stage.play(m.Timeout())
    elif shown["typing"]:
        page.keyboard.insert_text(chance.choice(WORDS))
        page.keyboard.press("Enter" if luck < 0.9 else "Escape")
    elif luck < 0.3 and state.awaited == "talk":
        stage.play(chance.choice(WORDS[:6]))
    elif luck < 0.6:
        page.mouse.click(*chance.choice(shown["targets"]), click_count=chance.choice([1, 2]))
    else:
        page.keyboard.press(chance.choice(KEYS))
