"""Each command is given by voice, on the page, in the terminal and from a phone, and does the same."""

import json
from dataclasses import replace
from types import SimpleNamespace

import pytest
from support.typed_game import Played

from voiceref.asr.heard import Hypothesis, Speech
from voiceref.dialogue.commands import COMMANDS, SEAT_KEYS
from voiceref.game.proposal import Evidence
from voiceref.game.records import Question
from voiceref.game.variants import CHOICES
from voiceref.phones.messages import Act, command_for
from voiceref.screen.messages import carry_out
from voiceref.storage.home import home
from voiceref.table.typed import notice
from voiceref.terminal.keys import Keys

WON = "ding | Ida, a mop"
DOUBT = "ding | Ida, a dog | wait 3 | ding | Marco, a poodle"
REPEAT = f"{WON} | wait 3 | ding | Marco, a mop"
VOTE = f"{WON} | Referee, challenge"
KALIFIKO, KTO = {"game": "kalifiko-plus"}, {"game": "kto-z-kim"}
# The command, the game so far, what is said, and the command's fields.
CASES = [
    ("ring", "", "ding", {}, {}),
    ("type", "ding", "Marco, a tent", {"text": "Marco, a tent"}, {}),
    ("give_point", "", "Referee, point for Marco", {"player": "Marco"}, {}),
    ("win_round", "", "Referee, Marco wins", {"player": "Marco"}, KALIFIKO),
    ("show_card", "", "Referee, the card is has weels", {"text": "has weels"}, KALIFIKO),
    ("skip", "", "Referee, skip", {}, {}),
    ("pass", "", "Referee, pass", {}, {"turns": True}),
    ("challenge", WON, "Referee, challenge", {}, {}),
    ("yes", DOUBT, "Referee, yes", {}, {}),
    ("no", DOUBT, "Referee, no", {}, {}),
    ("yes", VOTE, "it stands", {}, {}),
    ("no", VOTE, "rejected", {}, {}),
    ("decide", VOTE, "Referee, you decide", {}, {}),
    ("undo", WON, "Referee, undo", {}, {}),
    ("correct", WON, "Referee, I said map", {"text": "map"}, {}),
    ("fix_player", WON, "Referee, that was Wendy", {"player": "Wendy"}, {}),
    ("different", REPEAT, "Referee, that's different", {}, {}),
    ("different", DOUBT, "Referee, that's different", {}, {}),
    ("repeat", WON, "Referee, that's a repeat", {}, {}),
    ("set_count", "", "Referee, Wendy has two", {"player": "Wendy", "count": 2}, {}),
    ("join", "", "Referee, add Ola", {"text": "Ola"}, {}),
    ("leave", "", "Referee, Wendy is leaving", {"player": "Wendy"}, {}),
    ("pause", "", "Referee, pause", {}, {}),
    ("resume", "Referee, pause", "Referee, resume", {}, {}),
    ("again", "", "Referee, again", {}, {}),
    ("hint", "", "Referee, hint", {}, {}),
    ("score", WON, "Referee, score", {}, {}),
    ("rules", "", "Referee, rules", {}, {}),
    ("named", WON, "Referee, what's been named", {}, {}),
    ("end", "", "Referee, end the game", {}, {}),
    ("choose", "Referee, Ida wins", "Objecto", {"text": "objecto"}, KALIFIKO),
    ("seat", "ding | a mop", "Marco", {"player": "Marco"}, {}),
]
OF_A_VIEW_ALONE = {"show_named", "put_away", "help"}


def by_voice(table, name, said, fields):
    t = table._clock.now
    table.notice(notice(said, t) if said == "ding" else Speech(t, t, (Hypothesis(said, 1),)))


def on_the_page(table, name, said, fields):
    message = {"do": "command", "name": name, "at": table.stamp, **fields}
    carry_out(json.dumps(message), SimpleNamespace(table=table))


def in_the_terminal(table, name, said, fields):
    seats, keys = dict(zip(table.state.players, SEAT_KEYS, strict=False)), Keys(None)
    typed = COMMANDS[name].keys[-1:] + seats.get(fields.get("player"), "")
    if table.state.question is Question.VARIANT:
        typed += SEAT_KEYS[CHOICES.index(fields["text"])]
    elif rest := str(fields.get("text") or fields.get("count") or ""):
        typed += f"{rest}\n"
    for key in typed:
        keys.press(key, table)


def outcome(view, name, script, said, fields, setup):
    for rulings in home().glob("rulings*"):  # of the last view
        rulings.unlink()
    played = Played(script, **setup)
    played.reports.clear()
    view(played.table, name, said, fields)
    return played.state, played.said


def but_for_evidence(state):
    """A typed answer was told, where a spoken one came after a ring."""
    return repr(state).replace(repr(Evidence.TOLD), repr(Evidence.AFTER_A_RING))


def test_every_command_with_a_key_has_a_case():
    assert {name for name, kind in COMMANDS.items() if kind.keys} - OF_A_VIEW_ALONE <= {c[0] for c in CASES}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_voice_page_and_terminal_agree(case):
    spoken = outcome(by_voice, *case)
    assert spoken != outcome(lambda *_: None, *case)
    assert outcome(on_the_page, *case) == spoken
    assert outcome(in_the_terminal, *case) == spoken


@pytest.mark.parametrize(
    ("script", "acts", "spoken", "setup"),
    [
        ("", [("Marco", Act("ring")), ("Marco", Act("answer", "a tent"))], ["ding", "Marco, a tent"], {}),
        (WON, [("Marco", Act("challenge"))], ["Referee, Marco challenges"], {}),
        (VOTE, [(player, Act("vote")) for player in ("Ida", "Marco", "Wendy")], ["rejected"], {}),
        ("Referee, Ida wins", [("Ida", Act("choose", "objecto"))], ["Objecto"], KALIFIKO),
    ],
)
def test_a_phone_agrees_with_the_voice(script, acts, spoken, setup):
    tapped, heard = (Played(script, **setup).table for _ in range(2))
    for player, act in acts:
        tapped.do(command_for(act, player))
    for said in spoken:
        by_voice(heard, "", said, {})
    unsigned = tapped.state.vote and replace(tapped.state.vote, by=None)
    assert but_for_evidence(replace(tapped.state, vote=unsigned)) == but_for_evidence(heard.state)
    assert heard.state != Played(script, **setup).state


@pytest.mark.parametrize("view", [by_voice, on_the_page, in_the_terminal])
@pytest.mark.parametrize("discard", [by_voice, on_the_page, in_the_terminal])
def test_a_challenge_that_the_last_discard_gave_is_not_won_twice(view, discard):
    table = Played("Ida | Referee, that was Marco", **KTO).table
    discard(table, "seat", "Referee, that was Wendy", {"player": "Wendy"})
    view(table, "win_round", "Referee, Ida wins", {"player": "Ida"})
    assert (table.state.cards, table.state.round) == ({"Ida": 1}, 2)


@pytest.mark.parametrize("view", [on_the_page, in_the_terminal])
def test_fixing_a_discard_replaces_it_and_several_names_are_several_players(view):
    table = Played("Ida | Referee, that was Marco", players=["Ida", "Marco", "Wendy", "Tom"], **KTO).table
    view(table, "fix_player", "", {"player": "Wendy"})
    assert table.state.out == ("Wendy",)
    view(table, "join", "", {"text": "Ola, Ma\u202erek"})
    assert table.state.players[4:] == ("Ola", "Marek")
