import io
from dataclasses import replace

import pytest
from rich.console import Console
from support.scenes import READY
from support.typed_game import Played

from voiceref.dialogue.commands import COMMANDS
from voiceref.evening.captions import Captions
from voiceref.evening.inbox import Progress
from voiceref.evening.snapshot import ModelStatus, Snapshot
from voiceref.game import moves, rules
from voiceref.problem import Message
from voiceref.terminal.board import Board
from voiceref.terminal.keys import Keys


def shown(table, *lines, size=(100, 30), keys="", **pulse):
    console, pressing, captions = (
        Console(file=io.StringIO(), width=size[0], height=size[1]),
        Keys(None),
        Captions(),
    )
    table.watch(lambda report: captions.note(report, rules.moment(table.state)))
    for line in lines:
        table.type(line)
    for key in keys:
        pressing.press(key, table)
    now = Snapshot(table.language, pulse.pop("lobby", READY), table.state, words=captions.words, **pulse)
    console.print(Board(pressing, console, table.language).render(now))
    return console.file.getvalue()


def test_the_board_shows_the_pair_large_and_what_was_heard_with_scores_and_level():
    table = Played("", players=["[red]Ida", "Marco"], deck=["Squeaks", "Floats"]).table
    text = shown(table, "ding", "Marco, a [b]mop")
    assert text.count("_") > 40
    for part in ("[red]Ida 0", "Marco 1", "heard: Marco, a [b]mop", "Marco has one", "Microphone ["):
        assert part in text


def test_the_board_says_when_sound_is_being_kept():
    table = Played("").table
    assert "RECORDING" not in shown(table)
    assert "RECORDING" in shown(table, recording=True)


def test_the_board_shows_a_model_that_is_on_its_way():
    coming = Progress(Message("embedder_downloading", mb=480), 0.4)
    assert "(480 MB): 40%" in shown(Played("").table, lobby=replace(READY, model=ModelStatus(True, coming)))


def test_a_prompt_that_play_has_overtaken_is_not_used():
    table, keys = Played("").table, Keys(None)
    keys.press("g", table)
    table.type("Referee, skip")
    keys.press("1", table)
    assert (table.state.cards, keys.refusal.key) == ({}, "stale_action")


@pytest.mark.parametrize("game", ["objecto-plus-minus", "kalifiko-minus"])
def test_a_small_window_still_shows_a_reversed_card(game):
    table = Played("Referee, the card is Zażółć", game=game, deck=["Zażółć", "Floats"]).table
    text = shown(table, size=(60, 16))
    assert "NOT " in text
    assert len(text.splitlines()) == 16


def pressed(table, keys):
    board = Keys(None)
    for key in keys:
        board.press(key, table)
    return table.state


def test_keys_give_a_card_and_take_it_back():
    table = Played("").table
    assert pressed(table, [" ", "g", "9", "\x1b[A", "2"]).cards == {"Marco": 1}
    assert pressed(table, "U").cards == {}


def test_a_seat_key_rings_for_that_player_whose_answer_can_be_typed_and_fixed():
    table = Played("").table
    state = pressed(table, ["2", "t", "a mob", "\x7f", "p", "\n"])
    assert ([entry.object for entry in state.named], state.cards) == (["mop"], {"Marco": 1})
    assert [entry.object for entry in pressed(table, "fladder\n").named] == ["ladder"]


def test_a_count_takes_a_seat_and_digits_and_escape_cancels():
    table = Played("").table
    assert pressed(table, "k2x2\n").cards_of("Marco") == 2
    assert pressed(table, "k23\x1b").cards_of("Marco") == 2


def test_keys_give_a_round_and_answer_for_a_hand():
    table = Played("", game="kalifiko", tournament=True).table
    state = pressed(table, "w2")
    assert state.results[-1].winner == "Marco"
    assert state.uncounted[0] not in pressed(table, "12\n").uncounted


def test_the_board_lists_the_keys_and_asks_for_what_a_command_needs():
    table = Played("").table
    sheet, labels = shown(table, keys="?"), table.language.screen_labels["commands"]
    assert all(labels[name]["name"] in sheet for name, command in COMMANDS.items() if command.group)
    assert "Who gets the card? 1 Ida   2 Marco" in shown(table, keys="g")


def test_a_key_pressed_twice_or_on_a_view_that_has_just_appeared_does_nothing():
    table, now = Played("Ida", players=["Ida", "Marco", "Wendy", "Tom"], game="kto-z-kim").table, [0]
    keys = Keys(None, lambda: now[0])
    table.watch(lambda report: keys.follow(table.stamp))
    keys.follow(table.stamp)
    for key in "223":
        keys.press(key, table)
    assert table.state.out == ("Marco",)
    now[0] += 1
    for key in "3pp":
        keys.press(key, table)
    assert (table.state.out, table.state.paused) == (("Marco", "Wendy"), "asked")


def test_the_board_tells_a_draw_the_last_round_and_the_count_and_q_leaves_a_finished_game():
    table, left = Played("Ida | Referee, Marco wins", game="kto-z-kim").table, []
    assert "Marco wins round 1!" in shown(table)
    assert "A DRAW" in shown(table, "Ida has one", "Wendy has one", "end the game", "yes", size=(60, 12))
    Keys(lambda: left.append(True)).press("q", table)
    assert left
    voting = Played("ding | Ida, a mop | Referee, challenge").table
    voting.play(moves.Ballot(False, by="Marco"))
    assert "0 for, 1 against" in shown(voting)
