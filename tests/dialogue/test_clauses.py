"""Corrections, negations, questions and several requests in a breath. None needs the sentence model."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.typed_game import Played

PLAYERS = {"en": ("Ida", "Marco", "Wendy"), "fr": ("Ida", "Marco", "Wendy"), "pl": ("Ida", "Marek", "Kasia")}
DOUBT = {
    "en": "ding | Ida, a dog | wait 4 | ding | Marco, a spaniel",
    "fr": "ding | Ida, un chien | wait 4 | ding | Marco, un caniche",
    "pl": "ding | Ida, pies | wait 4 | ding | Marek, pudel",
}


def play(script, code="en", **setup):
    return Played(script, players=PLAYERS[code], language=code, seed=1, **setup)


@pytest.mark.parametrize(
    ("code", "script", "cards"),
    [
        ("en", "hang on ref point for Wendy", {"Wendy": 1}),
        ("en", "no no ref Wendy has two", {"Wendy": 2}),
        ("en", "give Wendy a point ref", {"Wendy": 1}),
        ("en", "Ref, point for Marco, sorry, Wendy", {"Wendy": 1}),
        ("en", "ref give marco no wait wendy a point", {"Wendy": 1}),
        ("en", "Ref, a card for Marco. Wendy, I mean.", {"Wendy": 1}),
        ("en", "Ref, point for Ida, no, Marco, no, sorry, Wendy", {"Wendy": 1}),
        ("en", "ref point for wendy not marco", {"Wendy": 1}),
        ("en", "Ref, Marco doesn't have two, he has three", {"Marco": 3}),
        ("en", "Ref, Marco has two and Wendy three", {"Marco": 2, "Wendy": 3}),
        ("en", "Ref, point for Ida | Ref, undo that and give Marco a point", {"Marco": 1}),
        ("en", "Ref, point for Ida | Ref, no, sorry, Marco | Ref, I mean Wendy", {"Wendy": 1}),
        ("en", "Ref, point for Ida | wait 4 | Ref, and a point for Marco", {"Ida": 1, "Marco": 1}),
        ("en", "ding | Ida, a mop | Ref, go back, that was Marco", {"Marco": 1}),
        ("en", "Ref, point for Ida | Hang on, ref, point for Marco", {"Ida": 1, "Marco": 1}),
        ("en", "Ref, Ida has two | Sorry, ref, Marco has three", {"Ida": 2, "Marco": 3}),
        ("en", "Ref, Ida has two | No, ref, three", {"Ida": 3}),
        ("en", "Ref, Ida has one | Ref, Ida has two | Ref, Ida has three | Ref, undo twice", {"Ida": 1}),
        ("fr", "attends arbitre un point pour Wendy", {"Wendy": 1}),
        ("fr", "Dis, l'arbitre, un point pour Marco, enfin, pour Wendy", {"Wendy": 1}),
        ("fr", "Arbitre, Marco en a deux et Wendy trois", {"Marco": 2, "Wendy": 3}),
        ("fr", "Arbitre, point pour Ida | Arbitre, non, pardon, pour Marco", {"Marco": 1}),
        ("pl", "czekaj sędzio punkt dla Kasi", {"Kasia": 1}),
        ("pl", "Sędzio, punkt dla Marka, nie, dla Kasi", {"Kasia": 1}),
        ("pl", "Sędzio, punkt dla Marka, nie dla Kasi", {"Marek": 1}),
        ("pl", "Sędzio, Marek ma dwie, a Kasia trzy", {"Marek": 2, "Kasia": 3}),
    ],
)
def test_what_was_meant_in_the_end_is_done(code, script, cards):
    assert play(script, code).outcome["cards"] == cards


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("en", "Ref, point for Ida. Actually no, never mind."),
        ("en", "Ref, don't give Ida a point"),
        ("en", "Ref, no point for Ida"),
        ("en", "Ref, nobody is challenging"),
        ("en", "Ref, Ida has three?"),
        ("en", "Ref, Ida has three, right?"),
        ("en", "Ref, did Ida get a point"),
        ("en", 'Ref, the box says "point for Ida"'),
        ("en", 'Marco shouted "Ref, point for Ida"'),
        ("en", "Ref said point for Ida"),
        ("fr", "Arbitre, un point pour Ida, non, laisse tomber"),
        ("fr", "Arbitre, Ida ne part pas"),
        ("fr", "Arbitre, Ida en a trois ?"),
        ("pl", "Sędzio, punkt dla Idy, a nie, nieważne"),
        ("pl", "sędzio nie pomijaj"),
        ("pl", "Sędzio, czy Ida ma trzy"),
    ],
)
def test_what_is_taken_back_negated_quoted_or_asked_changes_nothing(code, said):
    assert play(said, code).state == play("", code).state


def test_the_second_request_may_answer_the_question_that_the_first_raises():
    played = play("Ref, Marco, sorry, Wendy wins, and let's play Objecto", game="kalifiko")
    assert (played.outcome["rounds_won"], played.state.variant.name) == ({"Wendy": 1}, "objecto")


def test_a_request_waits_while_the_one_before_it_is_asked_about():
    asked = "Ref, point for Ida | Ref, undo? And Marco has two"
    assert play(asked).outcome["cards"] == {"Ida": 1}
    assert play(f"{asked} | yes").outcome["cards"] == {"Marco": 2}
    assert play(f"{asked} | no").outcome["cards"] == {"Ida": 1, "Marco": 2}


def test_a_hand_is_counted_aloud_and_corrected_with_no_summons():
    played = play(
        "Ref, Ida wins | one, two, three | no, sorry, four | five no wait two",
        game="kalifiko",
        tournament=True,
    )
    assert played.outcome["points"] == {"Ida": 1, "Marco": 4, "Wendy": 2}


@pytest.mark.parametrize(
    ("code", "script"),
    [
        ("en", "ding | Ida, a mop | Ref, challenge | so one of us says yes and two say no"),
        ("fr", "ding | Ida, un balai | Arbitre, je conteste | deux qui disent non, un qui dit oui"),
        ("pl", "ding | Ida, miotła | Sędzio, sprzeciw | jeden na tak, dwa na nie"),
    ],
)
def test_a_votes_two_numbers_are_its_result_in_any_words(code, script):
    played = play(script, code)
    assert (played.state.vote, played.outcome["cards"], played.outcome["asks"]) == (None, {}, [])


def test_a_challenge_with_its_reason_does_not_close_its_own_vote():
    assert play("ding | Ida, a mop | Ref, challenge, that doesn't count").state.vote


@pytest.mark.parametrize("said", ["forget the challenge", "never mind", "nobody is challenging"])
def test_a_withdrawn_challenge_costs_nobody(said):
    played = play(f"A mop | ding | Ida, wet | Ref, Marco challenges | Ref, {said}", game="kalifiko")
    assert not played.state.vote
    assert not played.state.penalties
    assert "The challenge is withdrawn." in played.said


@pytest.mark.parametrize(
    ("code", "said"),
    [
        *(
            ("en", each)
            for each in ("yeah, yeah, same thing", "no, wait, yes", "Hmm | I'm afraid so, sorry Marco")
        ),
        ("en", "Who wants tea? | Ref, yes"),
        *(("fr", each) for each in ("en effet", "je suis d'accord", "non, enfin si, oui")),
        *(("pl", each) for each in ("no tak, to to samo", "nie, znaczy tak")),
    ],
)
def test_agreement_is_a_yes(code, said):
    assert len(play(f"{DOUBT[code]} | {said}", code).state.penalties) == 1


@pytest.mark.parametrize(
    ("code", "said"),
    [
        *(("en", each) for each in ("yes and no", "yes, no wait, no", "yeah, sure, if you say so", "yes?")),
        *(("en", each) for each in ("yes, pass the salt", "Who wants tea? | Yes", "I went on Sunday, yeah")),
        *(("fr", each) for each in ("oui, enfin non", "oui mais pas vraiment", "si tu veux du gâteau")),
        *(("pl", each) for each in ("tak, jasne, akurat", "i tak, i nie", "tak mi się chce spać")),
    ],
)
def test_mixed_signals_and_other_talk_are_no_yes(code, said):
    played = play(f"{DOUBT[code]} | {said}", code)
    assert "repeat" in played.outcome["asks"]
    assert not played.state.penalties


@settings(max_examples=15, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(PLAYERS["en"]), min_size=1, max_size=4),
    st.sampled_from([", sorry, ", " no wait ", ", I mean ", ". No, ", ", or rather "]),
)
def test_only_the_last_of_any_corrections_stands(names, joint):
    assert play(f"Ref, point for {joint.join(names)}").outcome["cards"] == {names[-1]: 1}


@pytest.mark.parametrize(
    ("code", "script"),
    [
        ("en", "Ref, point for Ida | Ref, point for Ida | Ref, undo | and the previous one too, ref"),
        (
            "fr",
            "Arbitre, un point pour Ida | Arbitre, un point pour Ida | Arbitre, annule"
            " | Arbitre, et celui d'avant",
        ),
        ("pl", "Sędzio, punkt dla Idy | Sędzio, punkt dla Idy | Sędzio, cofnij | Sędzio, i poprzedni też"),
    ],
)
def test_an_undo_can_be_carried_further(code, script):
    assert play(script.rpartition("|")[0], code).outcome["cards"] == {"Ida": 1}
    assert play(script, code).outcome["cards"] == {}


@pytest.mark.parametrize(
    ("code", "said", "meant"),
    [
        ("en", "we've had bus so let's say tram", "tram"),
        ("en", "not a dog but a wolf", "wolf"),
        ("en", "I was going to say spoon but I'll say ladle", "ladle"),
        ("en", "the thing you wipe your feet on, a doormat", "doormat"),
        ("fr", "on a déjà eu chat alors un tigre", "tigre"),
        ("pl", "świeczka już była więc powiem latarka", "latarka"),
    ],
)
def test_an_answer_is_what_the_speaker_settles_on(code, said, meant):
    assert play(f"ding | Ida, {said}", code).outcome["named"] == [meant]


@pytest.mark.parametrize(
    ("code", "script", "cards"),
    [
        ("en", "ding | Ida, a mop | Ref, challenge | most of us are against", {}),
        ("en", "ding | Ida, a mop | Ref, challenge | the majority says yes", {"Ida": 1}),
        ("en", "Ref, Wendy has one, correction, two", {"Wendy": 2}),
        ("fr", "ding | Ida, un balai | Arbitre, je conteste | la plupart sont contre", {}),
        ("fr", "Dis donc l'arbitre, un point pour Wendy", {"Wendy": 1}),
        ("pl", "ding | Ida, miotła | Sędzio, sprzeciw | większość na nie", {}),
    ],
)
def test_a_majority_a_correction_and_a_hail(code, script, cards):
    played = play(script, code)
    assert (played.outcome["cards"], played.state.vote) == (cards, None)
