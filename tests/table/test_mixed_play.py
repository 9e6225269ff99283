"""Seeded play by speech, keys, clicks and phones at once, with double presses, ends every game."""

import json
from contextlib import suppress
from random import Random
from types import SimpleNamespace

import pytest
from support.typed_game import PLAYERS, Played

from voiceref.asr.heard import Hypothesis, Speech, Tick
from voiceref.dialogue.commands import SEAT_KEYS
from voiceref.game.player_view import player_view
from voiceref.game.records import Phase
from voiceref.game.variants import CHOICES, VARIANTS
from voiceref.phones.messages import Act, command_for
from voiceref.problem import Problem
from voiceref.screen.messages import carry_out
from voiceref.storage.journal import read_game
from voiceref.table.typed import notice
from voiceref.terminal.keys import Keys

MOST_STEPS = 2_000
NAMES = (*PLAYERS, "Tom")
GAMES = [(name, False) for name in VARIANTS] + [(n, True) for n, v in VARIANTS.items() if v.hand_size]


class Party:
    """Each way of acting returns what it did, as a press that can be made again from the same view."""

    def __init__(self, table, rng):
        self.table, self.rng, self.t = table, rng, table._clock.now
        self.keys = Keys(None, lambda: self.t)
        self.things = sorted(table._referee.speaker.objects(table.state, ()))

    def thing(self):
        """Now and then a repeat."""
        return self.rng.choice(self.things)

    def wait(self):
        self.t += self.rng.choice([1, 4, 6, 12])
        self.table._ear.now = self.t
        self.table.notice(Tick(self.t))

    def speak(self):
        state, who, what = self.table.state, self.rng.choice(NAMES), self.thing()
        lines = ["ding", f"{who}, a {what}", f"My object is a {what}", who, "no", "four", "same again"]
        lines += [
            "Referee, resume",
            "one for, two against",
            f"Referee, add {who}",
            f"Referee, {who} is leaving",
        ]
        lines += [f"Referee, {who} wins"] * (not state.has_hands)
        is_due = state.phase in (Phase.NAMING, Phase.WON) and state.awaited == "talk"
        line = self.rng.choice(lines + [f"My object is a {what}"] * 12 * is_due)
        heard = Speech(self.t, self.t, (Hypothesis(line, 1),))
        self.table.notice(notice(line, self.t) if line == "ding" else heard)

    def press_a_key(self):
        key = self.rng.choice([*SEAT_KEYS[:4], *" cynu.pr"])
        self.keys.asking = None
        return lambda: self.keys.asking or self.keys.press(key, self.table)

    def click(self):
        player = self.rng.choice(self.table.state.players)
        name = self.rng.choice(["seat", "seat", "give_point", "hand_for", "hand_against", "choose", "yes"])
        sent = {"do": "command", "name": name, "player": player, "at": self.table.stamp, "text": ""}
        sent["text"] = self.rng.choice(CHOICES) if name == "choose" else ""
        return lambda: carry_out(json.dumps(sent), SimpleNamespace(table=self.table))

    def tap(self):
        player = self.rng.choice(self.table.state.players)
        own = player_view(self.table.state, player)
        eager = sorted(own.actions & {"play", "answer", "eliminate", "ring"}) * 30
        action = self.rng.choice([*eager, *sorted(own.actions), *["keep"] * 5])
        texts = {"choose": CHOICES, "answer": [self.thing()], "eliminate": [card for card, _ in own.table]}
        text = self.rng.choice(texts.get(action, own.hand) or [""])
        act = Act(action, text, stands=self.rng.random() < 0.7, seen=self.table.stamp)
        return lambda: self.table.do(command_for(act, player))

    def step(self):
        self.t += 1
        self.table._ear.now = self.t
        ways = [self.wait, self.speak, self.press_a_key, self.click, self.tap]
        if press := self.rng.choices(ways, [2, 4, 1, 1, 6])[0]():
            press()
            once = self.table.state
            with suppress(Problem):
                press()
            assert self.table.state == once


@pytest.mark.parametrize(("game", "hands"), GAMES)
def test_a_second_press_does_nothing_and_the_game_comes_to_its_end(game, hands):
    rng = Random(f"{game} {hands}")
    options = {"speaker": rng.choice(["app", "table"]), "tournament": VARIANTS[game].uses_bell and not hands}
    table = Played("", players=NAMES, game=game, hands=hands, rounds=2, cards_to_win=2, **options).table
    party = Party(table, rng)
    for _ in range(MOST_STEPS):
        if table.state.phase is not Phase.OVER:
            party.step()
    assert (table.state.phase, len(table.state.results)) == (Phase.OVER, 2)
    assert read_game(table.journal.path).game.state == table.state
