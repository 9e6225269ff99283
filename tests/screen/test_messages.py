"""Whatever the page sends, in whatever order, the game goes on and can be drawn."""

import json
from contextlib import suppress
from random import Random
from typing import get_args

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.scenes import Stage

from voiceref.dialogue.commands import COMMANDS, offered
from voiceref.evening.evening import Evening
from voiceref.evening.settings import STORED, Settings
from voiceref.game import moves as m
from voiceref.game.variants import VARIANTS
from voiceref.languages import ENGLISH
from voiceref.problem import Problem
from voiceref.screen import messages
from voiceref.screen.game_view import game_view
from voiceref.screen.lobby_view import lobby_view

PLAYERS = ("Anna", "Peter", "=1+1")
WORDS = [
    "sofa",
    "couch",
    "dog",
    "poodle",
    "My object is a hat",
    "hat",
    "",
    "\x00",
    "{x}",
    *VARIANTS,
    *PLAYERS,
]

scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(WORDS)
values = scalars | st.lists(scalars, max_size=14)
changes = st.dictionaries(st.sampled_from([*vars(Settings()), "voice"]), values, max_size=2)


def shaped_like(action):
    fields = [name for name in messages.Sent.__struct_fields__ if name not in ("do", "changes")]
    others = st.dictionaries(st.sampled_from(fields), values, max_size=2)
    return st.builds(lambda some, more: {"do": action, "changes": some, **more}, changes, others)


def send(evening, **message):
    messages.carry_out(json.dumps(message), evening)


def set_up(*players):
    return Evening(Settings(players))


def playing(game, **options):
    stage = Stage()
    stage.players = PLAYERS
    stage.begin(game, **options)
    return stage


@settings(max_examples=300)
@given(st.one_of(*map(shaped_like, [*get_args(messages.Action), "choose"])))
def test_any_message_during_set_up_is_carried_out_or_refused(message):
    evening = set_up("Anna")
    with suppress(Problem):
        send(evening, **message)
    assert msgspec.json.encode(lobby_view(evening._take_snapshot().lobby), enc_hook=str)
    assert evening.settings in (Settings(("Anna",)), STORED.load())


@pytest.mark.parametrize("game", VARIANTS)
def test_any_run_of_keys_leaves_a_view_with_a_way_on(game):
    for seed in range(6):
        chance = Random(seed)
        speaker = chance.choice(["app", "table"])
        stage = playing(
            game, speaker=speaker, cards_to_win=2, tournament=seed % 2 == 1 and game != "kto-z-kim"
        )
        for _ in range(120):
            stage.play(m.Timeout() if chance.random() < 0.2 else m.Resume())
            send(stage, **any_key(chance))
            view = json.loads(msgspec.json.encode(game_view(stage.table.state)))
            assert view["possible"]
            assert {player["role"] for player in view["players"]} <= {None, *ENGLISH.screen_labels["roles"]}
            assert view["seat_means"] in (None, *ENGLISH.screen_labels["seats"])


def any_key(chance):
    player, text = chance.choice([*PLAYERS, "Nobody"]), chance.choice(WORDS)
    name = chance.choice([*COMMANDS, "yes", "no", "choose", "unknown"])
    command = {"do": "command", "name": name, "player": player, "text": text, "count": chance.randrange(4)}
    others = [
        {"do": "command", "name": "seat", "player": player},
        {"do": "command", "name": "answer", "player": player, "text": text},
        {"do": "command", "name": "ring"},
    ]
    return chance.choice(
        [
            command,
            command,
            *others,
            {"do": "command", "name": chance.choice(["type", "correct"]), "text": text},
        ]
    )


def test_only_commands_that_would_do_something_are_offered():
    stage = playing("objecto")
    assert {"ring", "skip", "give_point"} <= set(offered(stage.table.state))
    assert not {"challenge", "win_round", "correct", "yes", "resume"} & set(offered(stage.table.state))
    stage.answer(0)
    assert {"challenge", "correct", "repeat"} <= set(offered(stage.table.state))
    stage.play(m.Pause())
    assert offered(stage.table.state) == ["join", "leave", "resume"]


def test_a_qualifier_typed_after_its_time_ran_out_is_not_taken_for_an_object():
    stage = playing("kalifiko")
    stage.play("My object is a kettle", m.Ring(), m.Timeout())
    send(stage, do="command", name="answer", text="Made of metal", player="Peter")
    assert [entry.object for entry in stage.table.state.named] == ["kettle"]
    assert stage.table.state.qualifier.player == "Peter"


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ("ANNA", "Two players are called"),
        ("x" * 41, "won't do as a name"),
    ],
)
def test_a_bad_name_is_refused_and_the_group_stays(names, cause):
    evening = set_up("Anna")
    with pytest.raises(Problem, match=cause):
        send(evening, do="add", names=names)
    assert evening.settings.players == ("Anna",)


def test_names_beyond_the_last_seat_are_handed_back():
    evening = set_up("Anna")
    with pytest.raises(Problem, match="seats 12") as refused:
        send(evening, do="add", names=",".join("bcdefghijklmn"))
    assert (len(evening.settings.players), refused.value.names) == (12, "m, n")


def test_the_page_cannot_make_the_app_read_a_file_or_standard_input():
    evening = set_up()
    send(evening, do="choose", changes={"recording": "diary.wav", "typed": True, "mute": True})
    assert evening.settings == Settings(mute=True)


def test_pasted_names_are_tidied():
    evening = set_up()
    send(evening, do="add", names=" Mary\u00a0 Jane ,, Zoë\tOla\n")
    assert STORED.load().players == ("Mary Jane", "Zoë", "Ola")


def test_drawing_lots_keeps_the_order_round_the_table():
    evening, orders = set_up("a", "b", "c"), set()
    for _ in range(60):
        send(evening, do="draw_lots")
        orders.add("".join(evening.settings.players))
    assert orders == {"abc", "bca", "cab"}
