"""The referee's opinion, its casting vote, and printed cards that are read aloud."""

import pytest
from support.typed_game import Played

from voiceref.dialogue.commands import Command
from voiceref.dialogue.speaker import AppSpeaker
from voiceref.judging.judge import Judge
from voiceref.knowledge.opinions import knowledge
from voiceref.languages import ENGLISH
from voiceref.phones.view import public_view
from voiceref.storage.journal import read_game

DECK = ("Made of metal", "Found in a kitchen")
TWO = ("Ida", "Marco")


@pytest.fixture(autouse=True)
def no_model(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEREF_CACHE", str(tmp_path))


def challenged(thing, then, **setup):
    return Played(f"ding | Ida, {thing} | Referee, challenge | {then}", deck=DECK, **setup)


@pytest.mark.parametrize("tie", ["one for, one against", "it's a tie", "Referee, you decide"])
def test_between_two_players_nonsense_loses(tie):
    played = challenged("a cloud", tie, players=TWO)
    assert played.said.startswith("With two players, I have the casting vote.")
    assert "I'd say no: cloud doesn't fit" in played.said
    assert (played.outcome["cards"], played.state.vote) == ({}, None)


def test_between_two_players_sense_wins_and_what_they_agree_on_holds():
    assert challenged("a saucepan", "it's a tie", players=TWO).outcome["cards"] == {"Ida": 1}
    assert challenged("a saucepan", "rejected", players=TWO).outcome["cards"] == {}
    assert challenged("a cloud", "it stands", players=TWO).outcome["cards"] == {"Ida": 1}


def test_the_casting_vote_is_announced_when_the_third_player_leaves():
    assert Played("Referee, Wendy is leaving").said.endswith("With two players, I have the casting vote.")


def test_two_ballots_that_differ_are_a_tie():
    table = challenged("a cloud", "wait 1", players=TWO, hands=False).table
    table.journal.append = lambda move: None
    table.do(Command("stands", by="Ida"))
    table.do(Command("rejected", by="Marco"))
    assert (table.state.cards_of("Ida"), table.state.vote) == (0, None)


@pytest.mark.parametrize(
    ("card", "penalties"),
    [("Made of metal", ["Marco lost_vote"]), ("Edible", ["Ida failed_challenge"]), ("Brings luck", [])],
)
def test_in_kalifiko_the_casting_vote_costs_nothing_if_it_does_not_know(card, penalties):
    script = f"My object is a banana | ding | Marco, {card} | Referee, Ida challenges | one for, one against"
    played = Played(script, players=TWO, game="kalifiko")
    assert (played.outcome["penalties"], played.state.vote) == (penalties, None)


@pytest.mark.parametrize("result", ["one for, one against", "it's a tie"])
def test_at_a_larger_table_it_never_rules_unasked(result):
    played = challenged("a cloud", result)
    assert played.outcome["cards"] == {"Ida": 1}
    assert "I'd say" not in played.said
    assert "casting" not in played.said


def test_you_decide_closes_a_vote_and_can_be_undone():
    assert challenged("a cloud", "You decide, ref").outcome["cards"] == {}
    undone = challenged("a cloud", "You decide, ref | Referee, undo")
    assert undone.state.vote
    assert undone.outcome["cards"] == {"Ida": 1}


def test_with_no_opinion_the_vote_stays_open():
    played = challenged("a flugelhorn mute", "You decide, ref")
    assert "I don't know that one." in played.said
    assert played.state.vote


def test_with_no_vote_open_it_only_says_what_it_thinks():
    played = Played("ding | Ida, a cloud | You decide, ref", deck=DECK)
    assert "I'd say no" in played.said
    assert played.outcome["cards"] == {"Ida": 1}


def test_the_opinion_is_shown_beside_the_vote_once_it_is_asked_for_and_while_it_holds():
    def shown(then):
        return public_view(challenged("a cloud", then).state)["question"]["opinion"]

    assert shown("wait 1") is None
    assert shown("Referee, what do you think?").startswith("I'd say no")
    assert shown("Referee, can a duck fly?") is None
    assert shown("Referee, what do you think? | Referee, I said spoon") is None


def test_a_decided_game_replays():
    played = challenged("a cloud", "Referee, what do you think? | it's a tie", players=TWO)
    assert read_game(played.table.journal.path).game.state == played.state


def test_the_reversed_card_is_failed_by_matching_it():
    script = (
        "Not made of metal, but noisy | ding | Marco, a trumpet | Referee, challenge | Referee, you decide"
    )
    played = Played(script, game="objecto-plus-minus", speaker="table")
    assert "trumpet fits “made of metal”, and mustn't" in played.said
    assert played.outcome["cards"] == {}


@pytest.mark.parametrize(
    ("language", "question", "reply"),
    [
        ("en", "Referee, is a cloud made of metal?", "I'd say no: cloud doesn't fit “made of metal”."),
        ("en", "Ref, can a penguin fly?", "I'd say no"),
        ("en", "Does a fire engine have wheels, ref?", "I'd say yes."),
        ("en", "Referee, can you eat a shoe?", "I'd say no."),
        ("en", "Referee, is a horse heavier than a cat?", "I'd say yes."),
        ("en", "Referee, is a snorgle made of wood?", "I don't know that one."),
        ("fr", "Arbitre, est-ce qu'un nuage est en métal ?", "Je dirais non"),
        ("fr", "Arbitre, un aigle vole-t-il ?", "Je dirais oui."),
        ("fr", "Arbitre, peut-on manger une pomme ?", "Je dirais oui."),
        ("pl", "Sędzio, czy chmura jest z metalu?", "Moim zdaniem nie"),
        ("pl", "Sędzio, czy orzeł lata?", "Moim zdaniem tak."),
    ],
)
def test_a_question_gets_an_opinion_and_changes_nothing(language, question, reply):
    played = Played(question, language=language)
    assert reply in played.only("say")[-1]["text"]
    assert played.state == Played("", language=language).state


@pytest.mark.parametrize(
    ("language", "script"),
    [
        (
            "fr",
            "En métal et lourd | ding | Marco, un nuage | Arbitre, je conteste | Arbitre, tranche",
        ),
        ("pl", "Jest z metalu i ma koła | ding | Marco, chmura | Sędzio, sprzeciw | Sędzio, zdecyduj"),
    ],
)
def test_it_decides_on_printed_cards_in_french_and_polish(language, script):
    played = Played(script, language=language, speaker="table")
    assert (played.outcome["named"] != [], played.outcome["cards"], played.state.vote) == (True, {}, None)


def test_a_round_of_printed_cards_is_shown_reread_hinted_at_and_listened_for():
    cards = ("Made of leather", "You can wear it")
    reading = "Made of leather and you can wear it"
    played = Played(f"{reading} | Referee, again | Referee, hint", speaker="table")
    assert played.state.shown.cards == cards
    assert "Made of leather … and you can wear it." in played.said
    speaker = AppSpeaker(Judge(ENGLISH))
    hinted = speaker.objects(played.state, cards)
    assert any(f"begins with {name[0].upper()}" in played.said for name in hinted)
    assert {knowledge(ENGLISH).opinion(card, name).answer for card in cards for name in hinted} == {"yes"}
    assert {"boot", "moccasin"} <= set(speaker.fitting(played.state)) < set(speaker.possible(played.state))
    assert "banana" not in speaker.possible(played.state)

    won = Played(f"{reading} | ding | Marco, a boot | wait 4", speaker="table", cards_to_win=1)
    assert won.outcome["rounds_won"] == {"Marco": 1}


@pytest.mark.parametrize(
    ("script", "cards"),
    [
        ("Flies | And it's noisy", ("Flies", "It's noisy")),
        ("Flies. Noisy. | Cheap", ("Flies", "Noisy")),
        ("Flies and noisy | Edible and cheap", ("Edible", "Cheap")),
        ("Flies and brings good luck", ("Flies", "Brings good luck")),
        ("Has a lid or a cap", ("Has a lid or a cap",)),
        ("Pass me the crisps | An orange | Is it heavy?", ()),
    ],
)
def test_only_cards_are_taken_from_the_talk(script, cards):
    assert Played(script, speaker="table").state.deal.cards == cards


@pytest.mark.parametrize("reading", ["Made of metal", "Made of metal and brings good luck"])
def test_with_half_a_pair_it_gives_no_hint_and_no_yes(reading):
    played = Played(
        f"{reading} | Referee, hint | ding | Marco, a fork | Referee, what do you think?", speaker="table"
    )
    assert "I have no hint" in played.said
    assert played.said.endswith("I don't know that one.")


@pytest.mark.parametrize("seed", range(3))
def test_in_minus_what_is_not_slower_than_a_runner_is_faster(seed):
    script = "wait 1 | ding | Marco, Slower than a runner | wait 4"
    _, second = Played(script, game="kalifiko-minus", speaker="app", seed=seed).state.named
    assert knowledge(ENGLISH).opinion("Faster than a runner", second.object).answer == "yes"


def test_the_ear_is_told_what_obeys_the_governing_card():
    def fitting(game):
        state = Played("Referee, the card is has wings", game=game).state
        return set(AppSpeaker(Judge(ENGLISH)).fitting(state))

    assert "eagle" in fitting("kalifiko-plus") - fitting("kalifiko-minus")
    assert "spoon" in fitting("kalifiko-minus") - fitting("kalifiko-plus")
    assert fitting("kalifiko") == set()
