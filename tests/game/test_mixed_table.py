"""Whole games in turns, and settings that change in play."""

from collections import Counter
from random import Random

import pytest
from support.meaning import move_meant
from support.referee import english_referee
from support.typed_game import PLAYERS, Played

from voiceref.evening.settings import Settings
from voiceref.game import moves, rules
from voiceref.game.player_view import player_view
from voiceref.game.proposal import Proposal
from voiceref.game.records import Phase
from voiceref.game.setup import Setup, Times
from voiceref.parsing.hypothesis import Hypothesis
from voiceref.problem import Problem
from voiceref.storage.journal import Journal, last_unfinished

CHILDREN = {
    "en": "a teddy | wait 3 | I dunno | a teddy | it's a tractor | wait 3 | wait 16 | Ida, a cat | wait 3",
    "fr": "un nounours | wait 3 | je sais pas | un nounours | un tracteur"
    "| wait 3 | wait 16 | Ida, un chat | wait 3",
    "pl": "miś | wait 3 | nie wiem | miś | traktor | wait 3 | wait 16 | Ida, kot | wait 3",
}
SETTINGS = {
    "en": "Referee, let's take turns | Referee, give Marco more time | Referee, twenty seconds to answer"
    "| Referee, we'll read the cards ourselves",
    "fr": "Arbitre, on joue chacun son tour | Arbitre, laisse plus de temps à Marco"
    "| Arbitre, vingt secondes pour répondre | Arbitre, on joue avec nos cartes",
    "pl": "Sędzio, gramy po kolei | Sędzio, daj Marco więcej czasu | Sędzio, dwadzieścia sekund na odpowiedź"
    "| Sędzio, gramy naszymi kartami",
}


@pytest.mark.parametrize("code", CHILDREN)
def test_a_childrens_game_in_turns(code):
    played = Played(CHILDREN[code], game="objecto-kids", turns=True, cards_to_win=2, rounds=1, language=code)
    assert played.outcome["cards"] == {"Ida": 2, "Wendy": 1}
    assert played.outcome["winners"] == ["Ida"]
    assert not (played.outcome["penalties"] or played.outcome["asks"] or played.outcome["rings"])


@pytest.mark.parametrize("code", SETTINGS)
def test_resume_keeps_what_was_set_by_voice(code):
    Played(SETTINGS[code], language=code)
    state = Played("", Journal.reopen(last_unfinished().path)).state
    changed = {"turns": True, "extra_time": ("Marco",), "times": Times(turn=20), "speaker": "table"}
    assert state.setup == Setup(PLAYERS, language=code, **changed)
    assert (state.shown.speaker, state.up) == ("Ida", "Marco")


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("sitting_out", [{}, {"winner_sits_out": True}, {"speaker": "table"}], ids=str)
def test_everyone_gets_as_many_first_tries(seed, sitting_out):
    rng = Random(seed)
    players = tuple("ABCDE"[: rng.randint(2, 5)])
    state, firsts = rules.start(Setup(players, turns=True, cards_to_win=3, rounds=64, **sitting_out))[0], {}
    while len(firsts) < 60:
        move = moves.Timeout()
        if state.phase is Phase.DRAWING:
            move = moves.Draw(("Hums", "Floats"))
        elif state.phase is Phase.CHOOSING_VARIANT:
            move = moves.Choose("objecto")
        elif state.up:
            firsts.setdefault(state.deal.number, state.up)
            move = rng.choice([moves.Pass(), moves.Answer(Proposal(f"thing {state.turns}"))])
        state = rules.apply(state, move)[0]
    had = Counter(firsts.values())
    owed = Counter([*state.first_tries, *state.deal.order[: state.deal.number not in firsts]])
    assert len({had[player] + owed[player] for player in players}) == 1
    assert max(owed.values(), default=0) <= (3 if sitting_out else 1)


def test_only_the_phone_whose_turn_it_is_may_answer_or_pass():
    state = Played("pass", turns=True).state
    assert [player_view(state, player).actions for player in PLAYERS] == [set(), {"answer", "pass"}, set()]


def test_extra_time_is_for_players_however_their_names_are_typed():
    assert Settings(PLAYERS, extra_time=("wendy", "Wendy")).setup().extra_time == ("Wendy",)
    with pytest.raises(Problem, match="Gran isn't playing"):
        Settings(PLAYERS, extra_time=("Gran",)).setup()
    assert Settings(PLAYERS, extra_time=("Gran", "Ida")).playable.setup().extra_time == ("Ida",)


@pytest.mark.parametrize("times", [{"lunch": 5}, {"reply": 0}, {"reply": "long"}])
def test_the_page_cannot_choose_a_time_that_there_is_not(times):
    with pytest.raises(Problem):
        Settings().changed({"times": times})


@pytest.mark.parametrize(
    ("text", "voice", "meant"),
    [
        ("I like tractors", "Ida", moves.Answer),
        ("Is it a cat?", None, moves.Answer),
        ("pass", "Ida", moves.Pass),
        ("I like tractors", None, None),
        ("Shall we have rice or pasta tonight?", None, None),
        ("a mop", "Marco", None),
        ("I don't know", "Marco", None),
    ],
)
def test_on_a_turn_another_voice_neither_answers_nor_passes(text, voice, meant):
    move = move_meant(english_referee(), [Hypothesis(text, 1)], Played("", turns=True).state, voice)
    assert (move and type(move)) == meant
