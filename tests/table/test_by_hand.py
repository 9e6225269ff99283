"""What keys and boxes mean at the table, whichever view they come from."""

from support.typed_game import Played

from voiceref import moves
from voiceref.dialogue.commands import Command
from voiceref.game import rules, scoring

MOP = "ding | Ida, a mop | wait 3"


def test_undo_after_a_ring_by_key_takes_only_that_ring():
    table = Played(MOP).table
    table.do(Command("seat", "Marco"))
    table.play(moves.Undo())
    assert (table.state.ring, table.state.cards) == (None, {"Ida": 1})


def test_an_answer_with_no_word_is_refused_like_a_spoken_one():
    table = Played("", speaker="table").table
    for player in ("Ida", "Marco"):
        table.do(Command("seat", player))
        table.do(Command("answer", player))
    assert table.state.cards == {"Marco": 1}


def test_a_typed_line_needs_no_ring_or_summons_and_gets_a_response():
    played = Played("")
    for line in ("Marco, a tent", "challenge", "rejected", "zibble frob"):
        played.table.type(line)
    assert (played.outcome["named"], played.outcome["cards"]) == (["tent"], {})
    assert played.said.endswith("Sorry, I didn't catch that.")


def test_a_player_who_comes_back_in_another_case_has_their_cards():
    played = Played(f"{MOP} | Referee, Ida is leaving")
    played.table.play(moves.Join("IDA"))
    assert played.outcome["cards"] == {"Ida": 1}


def test_a_discard_is_corrected_and_a_discarded_winner_asked_about():
    played = Played(
        "Ida | Referee, that was Marco", game="kto-z-kim", players=["Ida", "Marco", "Wendy", "Tom"]
    )
    played.table.do(Command("fix_player", "Wendy"))
    played.table.play(moves.WinRound("Wendy"))
    assert (played.state.out, played.outcome["asks"][-1]) == (("Wendy",), "confirm")


def test_the_moment_changes_with_the_question_but_not_with_a_ring():
    table = Played("Referee, Ida wins", game="kalifiko", tournament=True).table
    before = rules.moment(table.state)
    table.play(moves.SetCount("Marco", 3))
    assert rules.moment(table.state) != before
    assert rules.moment(Played("ding").state) == rules.moment(Played("").state)


def test_when_the_only_round_winner_has_left_the_cards_decide():
    script = (
        "Referee, Ida has four | wait 3 | same again | Referee, Ida is leaving | Referee, Marco has three"
    )
    state = Played(f"{script} | Referee, end the game | yes").state
    assert (scoring.winners(state), scoring.everyone(state)) == (["Marco"], ("Marco", "Wendy", "Ida"))


def test_nobody_is_blamed_for_a_tie_in_repeats():
    played = Played(f"{MOP} | ding | Marco, a mop | wait 1 | ding | Wendy, a mop")
    assert (len(played.state.penalties), scoring.most_repeats(played.state)) == (2, None)
