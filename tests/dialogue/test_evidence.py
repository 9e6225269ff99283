"""Talk that is only overheard costs nobody a card, and teaches the judge nothing."""

from random import Random

import pytest
from support.typed_game import Played

from voiceref.cards import builtin
from voiceref.dialogue.commands import Command
from voiceref.dialogue.conversation import Conversation
from voiceref.dialogue.referee import referee_for
from voiceref.game.moves import Murmur
from voiceref.judging.rulings import Rulings
from voiceref.languages import ENGLISH, find_language
from voiceref.parsing.hypothesis import Hypothesis
from voiceref.storage.journal import read_game

# Sentences, scraps that are just a thing (and so repeat each other), and agreement.
TALK = {
    "en": (
        "I've got a blister Ida | did you feed the dog? | we had a spaniel once | Marco, your sleeve"
        " | she left it on the bus | Wendy wants a biscuit | who moved my mug? | Mummy! | oh fudge | not now",
        "the dog | a spaniel | dogs | toast | some toast | a mug | the cup | it's a mug",
        "yes | yeah | exactly | of course | no",
    ),
    "fr": (
        "j'ai une ampoule Ida | tu as sorti le chien ? | on avait un caniche | Marco, ta manche | j'ai froid"
        " | elle l'a laissé dans le bus | Wendy veut un biscuit | qui a pris ma tasse ? | Maman !",
        "le chien | un caniche | des chiens | du pain | le pain | une tasse | le bol | c'est une tasse",
        "oui | ouais | exactement | bien sûr | non",
    ),
    "pl": (
        "mam odcisk Ida | nakarmiłeś psa? | mieliśmy pudla | Marco, twój rękaw | zimno mi | kotku"
        " | ona to zostawiła w autobusie | Wendy chce ciastko | kto wziął mój kubek? | Mamo! | o kurczę",
        "pies | pudel | psy | chleb | kubek | filiżanka | to jest kubek",
        "tak | no tak | dokładnie | jasne | nie",
    ),
}
DOUBTED = "ding | Ida, a dog | wait 3 | ding | Marco, a spaniel"


def overheard(language, rng, ring_chance):
    """It opens with a sentence, since a game that opens with just things is being played."""
    kinds = [kind.split("|") for kind in TALK[language]]
    yield rng.choice(kinds[0])
    for kind in rng.choices(kinds, weights=(2, 1, 1), k=40):
        if rng.random() < ring_chance:
            yield "ding"
        yield f"{rng.choice(kind)} | wait {rng.choice((0, 1, 5))}"


@pytest.mark.parametrize("language", TALK)
@pytest.mark.parametrize("game", ["kalifiko", "kalifiko-plus", "objecto"])
@pytest.mark.parametrize(("bell", "ring_chance"), [(True, 0), (True, 0.25), (False, 0)])
def test_no_run_of_overheard_talk_penalises_anyone_or_stores_a_ruling(language, game, bell, ring_chance):
    for seed in range(3):
        script = list(overheard(language, Random(f"{seed} {game} {bell}"), ring_chance))
        played = Played(script, game=game, language=language, bell=bell, times={"idle": 3600})
        assert (played.outcome["penalties"], played.outcome["cards"]) == ([], {}), script
        assert not list(Rulings.load(find_language(language))), script


@pytest.mark.parametrize(
    ("reply", "stored"),
    [("yes", None), ("no", None), ("Referee, yes", True), ("that's different, ref", False)],
)
def test_a_spoken_ruling_outlasts_the_game_only_if_it_was_addressed(reply, stored):
    assert Played([DOUBTED, reply]).state.rulings
    assert Rulings.load(ENGLISH).get("dog", "spaniel") is stored


@pytest.mark.parametrize("command", [Command("yes"), Command("type", text="yes")])
def test_a_ruling_by_key_or_typing_outlasts_the_game(command):
    table = Played(DOUBTED).table
    table.do(command)
    table.journal.close()
    assert Rulings.load(ENGLISH).get("dog", "spaniel") is True


def test_undoing_a_lasting_ruling_does_not_store_the_passing_one_before_it():
    Played([DOUBTED, "yes | Referee, that's different | Referee, undo"])
    assert not list(Rulings.load(ENGLISH))


def test_a_saved_game_keeps_its_evidence():
    played = Played("A mop | wait 6 | a rake | I'm cold | wait 6 | My object is a tent", game="kalifiko")
    saved = read_game(played.table.journal.path).game.state
    assert saved == played.state
    assert [entry.evidence for entry in saved.named] == ["on_cue", "overheard", "told"]


@pytest.mark.parametrize("language", TALK)
def test_no_built_in_card_is_an_object_when_it_is_read_aloud(language):
    table = Played("", game="kalifiko", language=language).table
    referee = referee_for(table.state.setup)
    for card in builtin.deck("qualifiers", referee.language):
        move = Conversation(referee).understand([Hypothesis(card.text, 1)], table.state)
        assert isinstance(move, Murmur), card.text
