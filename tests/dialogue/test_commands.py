"""Real sentences, as recognisers spell them, beside what they mean."""

import string
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.meaning import move_meant
from support.referee import english_referee
from support.typed_game import Played

from voiceref.asr.heard import Hypothesis
from voiceref.game import moves as m
from voiceref.game import rules
from voiceref.game.proposal import Novelty, Proposal
from voiceref.game.records import Phase
from voiceref.game.setup import Setup

PLAYERS = ("Peter", "Sophie", "Rose", "Mark", "Mary Jane", "Zoë", "Łukasz", "Anna", "Hannah")
OPEN = rules.start(Setup(PLAYERS, speaker="table"))[0]
REFEREE = english_referee()


def meaning(*readings, state=OPEN, voice=None):
    readings = tuple(Hypothesis(*r) if isinstance(r, tuple) else Hypothesis(r, 1) for r in readings)
    return move_meant(REFEREE, readings, state, voice)


COMMANDS = {
    m.Challenge(): ["challenge", "I challenge that!", "objection", "let's vote"],
    m.Challenge("Mary Jane"): ["Mary Jane challenges", "challenge from Mary-Jane"],
    m.CloseVote(1, 0): ["it stands", "That stands.", "accepted", "it stance"],
    m.CloseVote(1, 1): ["it's a tie"],
    m.CloseVote(0, 1): ["rejected", "reject it", "it doesn't count", "that's rejected"],
    m.CloseVote(3, 2): [
        "three for, two against",
        "three four to against",
        "3 for 2 against",
        "342 against",
        "2 against, 3 for",
    ],
    m.CloseVote(4, 4): ["for for for against", "four for, four against"],
    m.CloseVote(0, 5): ["none for, five against", "nobody in favour and 5 against"],
    m.WinRound("Peter"): [
        "Peter wins",
        "Pete uh wins",
        "Peter won the round",
        "round to Peter",
        "the winner is Peter",
    ],
    m.WinRound("Sophie"): ["Sofie wins", "Sophy has won"],
    m.WinRound("Rose"): ["Rose wins"],
    m.WinRound("Zoë"): ["Zoe wins", "Zoey wins!"],
    m.WinRound("Łukasz"): ["Łukasz wins", "Lukasz wins", "Lukash wins"],
    m.WinRound("Hannah"): ["Hannah wins"],
    m.WinRound("Anna"): ["Anna wins"],
    m.SetCount("Mark", 4): ["Mark has four", "Mark has for", "Mark's got 4 cards", "Marc has four"],
    m.SetCount("Peter", 1): ["Peter has one", "Peter has 1 card left"],
    m.GivePoint("Rose"): [
        "point for Rose",
        "point four Rose",
        "give Rose a point",
        "add a point for Rose",
        "card to Rose",
    ],
    m.Correct(Proposal("kettle")): [
        "I said kettle",
        "I said a kettle.",
        "no, sorry, I meant kettle",
        "I said kettle not cattle",
        "that was a kettle",
        "said a kettle",
    ],
    m.Correct(Proposal("rose")): ["I said rose", "it was a rose"],
    m.ThatWas("Rose"): ["that was Rose", "it was Rose's", "no, that was Rose, not Mark"],
    m.Rule(False): ["that's different", "thats different", "that is not a repeat", "it's not the same thing"],
    m.Rule(True): ["that's a repeat", "it's the same thing", "we've had that already"],
    m.Undo(): ["undo", "Undo that, please", "can you undo that?", "and do", "take that back", "go back"],
    m.Skip(): ["skip", "new cards", "skip this one", "pass"],
    m.Ask("again"): ["again", "say that again", "repeat the cards", "one more time"],
    m.Ask("hint"): ["hint", "give us a clue", "we're stuck"],
    m.Ask("score"): ["score", "what's the score?", "who's winning"],
    m.Ask("rules"): ["rules", "how do we play?", "explain the rules"],
    m.Ask("named"): ["what's been named?", "what has been said", "read the list"],
    m.ShowCard("Hums loudly"): ["the card is Hums loudly", "we turned over Hums loudly."],
    m.Join("Priya"): ["add Priya", "add priya, please", "Priya joins", "deal Priya in"],
    m.Join("Mary Ann"): ["add Mary Ann"],
    m.Leave("Mark"): ["Mark is out", "Mark's out", "Mark is leaving", "remove Mark"],
    m.Pause(): ["pause", "paws", "hold on", "let's take a break"],
    m.Resume(): ["resume", "carry on", "we're back"],
    m.EndGame(): ["end the game", "and the game", "game over"],
    m.Ask("pardon"): [
        "that's not different",
        "Bob wins",
        "add some more",
    ],
    m.Ask("had_that"): ["that's a repeat?", "is that a repeat?", "haven't we had that one?"],
    m.Ask("play_on"): ["don't end the game", "don't undo", "never mind"],
}


@pytest.mark.parametrize(
    ("said", "move"), [(s, move) for move, wordings in COMMANDS.items() for s in wordings]
)
def test_a_command_needs_its_summons(said, move):
    assert meaning(f"Referee, {said}") == move
    assert meaning(said) is None


@pytest.mark.parametrize(
    "said",
    [
        "referee undo",
        "REFEREE! Undo.",
        "Um, referee, undo",
        "No way! Referee, undo",
        "Refer e undo",
        "Refree undo",
    ],
)
def test_the_summons_in_any_spelling(said):
    assert meaning(said) == m.Undo()


@pytest.mark.parametrize(
    "said",
    [
        "the referee is drunk", "Referee is drunk", "I challenge the referee", "ask the referee again",
        "you have to say referee undo", 'He said "referee, undo"', "our referee rules",
        "Coffee, anyone?", "Referee's wrong", "Prefer to skip", "Really? Pause.", "Refill, skip",
        "Thanks, referee. Next!",
    ],
)  # fmt: skip
def test_ordinary_talk_is_no_command(said):
    assert meaning(said) is None


def test_a_second_reading_may_supply_the_command_but_not_the_summons():
    assert meaning(("Referee, a new", 0.5), ("Referee, undo", 0.4)) == m.Undo()
    assert meaning(("Jeffrey, undo", 0.5), ("Referee, undo", 0.4)) is None
    assert meaning(("Referee", 0.5), ("Referee, undo", 0.01)) == m.Ask("listening")
    assert meaning(("Referee", 0.2)) is None


VARIANTS = {
    "objecto": [
        "Objecto",
        "object oh",
        "Let's play Objecto!",
        "I'd like Objecto",
        "Referee, objecto",
        "same again",
        "the same",
    ],
    "objecto-plus-minus": ["Objecto Plus and Minus", "object oh plus minus"],
    "objecto-kids": ["Objecto for young children", "objecto kids", "children's Objecto"],
    "kalifiko": ["Kalifiko", "cally fico", "Califico.", "Kali Fiko", "calico"],
    "kalifiko-plus": ["Kalifiko Plus", "cally fico plus please", "Kalifiko +"],
    "kalifiko-minus": ["Kalifiko Minus", "Kalafiko minus"],
}


@pytest.mark.parametrize(("said", "variant"), [(s, v) for v, wordings in VARIANTS.items() for s in wordings])
def test_choosing_a_variant(said, variant):
    assert meaning(said, state=replace(OPEN, phase=Phase.CHOOSING_VARIANT)) == m.Choose(variant)


def test_a_yes_that_was_barely_heard_penalises_nobody():
    asking = Played("ding | Ida, a dog | wait 3 | ding | Marco, a spaniel").state
    assert meaning(("Yeah.", 0.9), state=asking) == m.Reply(True, overheard=True)
    assert meaning(("Yeah.", 0.2), state=asking) is None


def test_a_sure_voice_wins_a_card_but_never_loses_one():
    rung = Played("ding | Ida, a mop | wait 3 | ding").state
    assert meaning("a tent", state=rung, voice="Marco").proposal.player == "Marco"
    assert meaning("Wendy, a tent", state=rung, voice="Marco").proposal.player == "Wendy"
    assert meaning("a mop", state=rung, voice="Marco").proposal.player is None


def test_a_word_heard_badly_is_asked_about():
    rung = Played("ding | Ida, a mop | wait 3 | ding").state
    assert meaning(("Marco, a mop", 0.4), state=rung).proposal.novelty is Novelty.DOUBTFUL


FRAGMENTS = [
    "Referee,",
    "I said",
    "add",
    "the card is",
    "my object is",
    "Ida",
    "has",
    "{0}",
    "9" * 30,
    "’s",
    "ding",
    "|",
]


@pytest.mark.slow
@given(
    st.lists(
        st.sampled_from(FRAGMENTS) | st.text(max_size=8) | st.text(string.punctuation, max_size=3),
        max_size=30,
    )
)
def test_no_text_breaks_a_game(fragments):
    for game in ("objecto", "kalifiko-plus"):
        played = Played(f"ding | {' '.join(fragments)} | Referee, again", game=game)
        assert played.only("state")
