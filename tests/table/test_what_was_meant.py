"""Votes, seats, counts and typed lines do what the table meant, whichever view they come from."""

import json

import pytest
from support.app import free_port, run
from support.typed_game import PLAYERS, Played

from voiceref.dialogue.commands import Command
from voiceref.evening.settings import Settings, load_settings, save_settings
from voiceref.game import moves, rules
from voiceref.game.records import Phase
from voiceref.game.setup import names_in
from voiceref.languages import find_language
from voiceref.phones.view import public_view
from voiceref.problem import Message
from voiceref.storage.journal import Journal, read_game
from voiceref.table.typed import PipedLines

FOUR = (*PLAYERS, "Tom")


@pytest.mark.parametrize(
    ("ballots", "said", "stands"),
    [
        ((False, False, False), "one for", False),
        ((False, False, False), "one for, zero against", False),
        ((True, False), "one for, one against", True),
        ((False, False), "two for", True),
        ((True, True), "one for, three against", False),  # The whole table's count.
        ((False, False, False), "it stands", True),
    ],
)
def test_raised_hands_add_to_the_ballots(ballots, said, stands):
    table = Played("ding | Ida, a mop | Referee, challenge", players=FOUR).table
    for player, ballot in zip(FOUR, ballots, strict=False):
        table.play(moves.Ballot(ballot, by=player))
    table.type(said)
    assert (table.state.vote, table.state.question, table.state.cards_of("Ida")) == (None, None, stands)


@pytest.mark.parametrize(
    ("script", "game", "told"),
    [
        ("ding | Ida, a mop", "objecto", "Vote on mop, on your phones."),
        ("a kettle | ding", "kalifiko", "Vote on your phones."),
    ],
)
def test_nobody_is_told_to_raise_a_hand_for_a_ballot(script, game, told):
    played = Played(script, game=game)
    played.table.on_phones = frozenset(PLAYERS)
    played.table.play(moves.Challenge())
    assert played.said.endswith(told)


def test_a_vote_shows_the_pair_that_was_answered():
    table = Played("").table
    answered = table.state.deal.cards
    for line in ("ding", "Ida, a mop"):
        table.type(line)
    table.play(moves.Timeout())
    table.play(moves.Challenge())
    assert public_view(table.state)["deal"]["cards"] == table.state.shown.cards == answered
    table.type("it stands")
    assert table.state.shown.cards == table.state.deal.cards != answered


def test_a_vote_on_a_card_shows_the_card_that_governed_its_object():
    script = "a kettle | ding | Marco, shiny | My object is a rope | ding | Ida, bends | Referee, challenge"
    table = Played(script, game="kalifiko-minus").table
    seen = public_view(table.state)
    assert (seen["governing"].lower(), seen["qualifier"].text.lower()) == ("shiny", "bends")
    table.type("it stands")
    assert public_view(table.state)["governing"].lower() == "bends"


def test_fixing_a_discard_passes_over_a_latecomer():
    script = "Ida | Referee, that was Marco | Referee, add Zoe"
    played = Played(script, players=FOUR, game="kto-z-kim")
    assert played.said.endswith("Zoe plays from the next round.")
    table = played.table
    table.do(Command("fix_player", "Wendy"))
    assert table.state.out == ("Wendy",)
    for player in ("Zoe", "Ida", "Tom"):
        table.do(Command("seat", player))
    assert table.state.cards == {"Marco": 1}
    assert "Marco wins the round!" in played.said


@pytest.mark.parametrize("card", ["flies", "smells of the sea", "sparkles"])
def test_a_typed_name_and_card_need_no_ring(card):
    table = Played("a kettle | wait 5", game="kalifiko").table
    table.type(f"Marco, {card}")
    laid = table.state.qualifier
    assert (laid.player, laid.text.lower(), table.state.deal.object) == ("Marco", card, "kettle")


def test_a_typed_name_and_thing_or_command_is_no_card():
    table = Played("a kettle | wait 5", game="kalifiko").table
    table.type("Marco, a ladder")
    assert (table.state.qualifier, table.state.deal.object) == (None, "ladder")
    table.type("Marco wins")
    assert table.state.results[0].winner == "Marco"


@pytest.mark.parametrize("speaker", ["table", "app"])
def test_fixing_the_word_after_a_card_fixes_the_card(speaker):
    table = Played("a kettle | ding | Marco, xqzt", game="kalifiko", speaker=speaker).table
    named = table.state.named
    table.do(Command("correct", text="Bubbles", at=table.stamp))
    assert (table.state.qualifier.text, table.state.named) == ("Bubbles", named)


@pytest.mark.parametrize("game", ["kalifiko", "kalifiko-plus"])
def test_a_card_that_was_not_caught_is_spoken_of_in_whole_lines(game):
    asks = "Referee, again | Referee, what was the last answer | it stands | Referee, again | Referee, undo"
    said = Played(f"a kettle | ding | Referee, challenge | {asks}", game=game).said
    assert "I didn't catch that card." in said
    assert " ." not in said


def test_there_is_time_to_type_a_challenge_before_the_app_names_its_next_object():
    setup = Settings(PLAYERS, "kalifiko", "app", deaf=True).setup()
    assert rules.deadline(Played("ding | Marco, flies", Journal.create(setup)).state) == 15


@pytest.mark.parametrize("count", [0, 500])
def test_a_hand_count_that_nobody_can_have_is_asked_for_again(count):
    played = Played("Referee, Ida wins", game="kalifiko", tournament=True)
    played.table.do(Command("set_count", "Marco", count=count))
    assert played.said.endswith("That can't be anyone's hand. Marco, how many cards?")
    assert played.state.uncounted == ("Marco", "Wendy")


def test_seats_change_during_a_pause_which_goes_on():
    state = Played("Referee, pause | Referee, add Zoe and Tom | Referee, Ida is leaving").state
    assert (state.players, state.paused) == (("Marco", "Wendy", "Zoe", "Tom"), "asked")


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        ("en", "Sandy, Ian and Etta"),
        ("en", "Sandy\r\nIan\tEtta\n"),
        ("fr", "Sandy ; Ian et Etta"),
        ("pl", "Sandy & Ian i Etta"),
    ],
)
def test_a_list_of_names_is_parted_as_it_is_written(code, typed):
    assert names_in(typed, find_language(code).spoken.conjunction) == ["Sandy", "Ian", "Etta"]


def test_who_starts_is_not_drawn_while_guests_are_joining():
    table = Played("", game="kto-z-kim").table
    table.on_phones = frozenset({"Ida"})
    table.run(PipedLines(["wait 60"]), live=False)
    assert table.state.phase is Phase.CHOOSING_FIRST


def test_a_game_of_the_first_edition_replays_by_its_own_rules():
    journal = Played("Referee, Ida wins", game="kalifiko", tournament=True).table.journal
    header, *rest = journal.path.read_text().splitlines()
    rest.append('{"move":"SetCount","player":"Marco","count":500}\n')
    for version, points in ((2, 500), (3, None)):
        journal.path.write_text("\n".join([json.dumps(json.loads(header) | {"version": version}), *rest]))
        assert read_game(journal.path).game.state.results[0].points.get("Marco") == points


def test_resume_speaks_the_games_language_and_keeps_tonights_names():
    Played("", language="fr")
    save_settings(Settings(("Ola", "Marek")))
    done = run("resume", "--typed", "--mute", "--port", free_port())
    assert (done.returncode, load_settings().players) == (0, ("Ola", "Marek"))
    assert done.stderr.startswith(
        Message("page_address", address="\0").worded(find_language("fr").folder).split("\0")[0]
    )
