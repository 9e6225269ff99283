"""A question about the rules gets a true answer, and changes nothing."""

import re
from functools import cache
from itertools import product

import pytest
from support.dealt import THINGS, Dealt
from support.typed_game import PLAYERS, Played

from voiceref import Problem, Setup, moves, new_table
from voiceref.dialogue.lines import rulebook
from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.game.hands import SwapCard
from voiceref.game.rules import deadline
from voiceref.game.setup import Times
from voiceref.game.variants import VARIANTS
from voiceref.languages import ENGLISH, find_language, language_codes

# No two are alike, nor any the usual, so a number that was written into an answer shows.
TIMES = Times(answer=11, child_answer=13, turn=14, reply=16, next_card=17, idle=18, guess=19, no_ring=30)
OPTIONS = {"times": TIMES, "cards_to_win": 7, "rounds": 8}
QUOTED = re.compile(r"\{(\w+)")
NOT_NUMBERS = {"slow", "left", *ENGLISH.rulebook.rules}
OTHER_WAYS = ({}, {"turns": True}, {"hands": True}, {"speaker": "app"}, {"speaker": "table"})


def seats(game):
    def takes(number):
        try:
            return Setup(tuple(f"Guest {chr(65 + n)}" for n in range(number)), game)
        except Problem:
            return None

    return [number for number in range(20) if takes(number)]


def won(game, things, **options):
    table = new_table(Setup(PLAYERS, game, **OPTIONS, **options))
    for thing in things:
        table.play(moves.Ring())
        table.type(f"Ida, {thing}")
        table.play(moves.Timeout())
    return table


def rounds_played(game):
    table = new_table(Setup(PLAYERS, game, **OPTIONS))
    for _ in range(20):
        table.type("Ida" if table.state.question == "first" else "same again")
        table.type("Referee, Ida has seven" if game.startswith("objecto") else "Referee, Ida wins")
        table.play(moves.Timeout())
    return len(table.state.results)


def in_objecto(game, turns):
    first = new_table(Setup(PLAYERS, game, turns=turns, **OPTIONS))
    answered = won(game, [])
    numbers = {"idle": deadline(answered.state)}
    answered.play(moves.Ring())
    answered.type("Ida, a mop")
    numbers["next_card"] = deadline(answered.state)
    if not turns:
        first.play(moves.Ring())
    target = next(n for n in range(9) if won(game, THINGS[:n]).state.is_round_over)
    lost = 5 - won(game, [*THINGS[:5], THINGS[0]]).state.cards_of("Ida")
    return numbers | {"answer": deadline(first.state), "target": target, "repeat_costs": lost}


def in_kalifiko(game):
    def dealt():
        return Dealt(game, **OPTIONS)

    size = dealt().sizes[0]
    lost = dealt().turn("Marco").vote("Wendy", False, True, False).sizes[1] - (size - 1)
    failed = dealt().turn("Marco").vote("Wendy", True, True, False).sizes[2] - size
    assert lost == failed
    last_card = dealt()
    for player in ("Marco", "Wendy") * (size - 2) + ("Marco",):
        last_card.turn(player)
    return {
        "hand_size": size,
        "vote_costs": lost,
        "repeat_costs": dealt().turn("Marco").do(f"my object is {THINGS[0]}").sizes[1] - (size - 1),
        "swapped_for": dealt().do("a mop", (SwapCard, "Marco")).sizes[1] - (size - 1),
        "no_ring": deadline(dealt().do("a mop", moves.Timeout()).state),
        "reply": deadline(last_card.state),
    }


@cache
def played_numbers(game, turns):
    """Found by playing, and not read from where the answers read them."""
    numbers = {"fewest": min(seats(game)), "most": max(seats(game)), "last_round": rounds_played(game)}
    if game.startswith("objecto"):
        return numbers | in_objecto(game, turns)
    return numbers | (
        in_kalifiko(game) if game.startswith("kalifiko") else {"hand_size": Dealt(game).sizes[0]}
    )


def states(game, **options):
    for way in OTHER_WAYS:
        try:
            yield new_table(Setup(PLAYERS, game, **way, **options)).state
        except Problem:
            continue  # The game has no such way.


@pytest.mark.parametrize("game", VARIANTS)
def test_each_answers_numbers_are_those_that_the_game_plays_by(game):
    say, checked = Phrasing(ENGLISH), set()
    for state, (topic, rule) in product(states(game, **OPTIONS), ENGLISH.rulebook.topics.items()):
        numbers = played_numbers(game, state.takes_turns)
        for name in set(QUOTED.findall(rulebook.template(rule, rulebook.holding_in(state)))) - NOT_NUMBERS:
            assert re.search(rf"\b{say.number(numbers[name])}\b", rulebook.answer(say, topic, state)), topic
            checked.add(name)
    assert len(checked) >= 4


def test_no_answer_spells_out_a_time():
    answers = [text for rule in ENGLISH.rulebook.topics.values() for text in rule.says.values()]
    assert [text for text in answers if "seconds" in re.sub(r"\{.*?\}", "", text)] == []


@pytest.mark.parametrize("code", language_codes())
def test_each_language_has_the_same_answers_with_the_same_numbers(code):
    def shapes(language):
        topics = language.rulebook.topics.items()
        return [
            (topic, when, set(QUOTED.findall(text)))
            for topic, rule in topics
            for when, text in rule.says.items()
        ]

    assert shapes(find_language(code)) == shapes(ENGLISH)


@pytest.mark.parametrize("game", VARIANTS)
@pytest.mark.parametrize("code", language_codes())
def test_every_topic_is_answered_in_every_game(code, game):
    say = Phrasing(find_language(code))
    for state, topic in product(states(game, language=code), say.language.rulebook.topics):
        assert re.fullmatch(r"[^{}]{12,}[.!?»”]", rulebook.answer(say, topic, state)), topic


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "game", "question", "answer"),
    [
        ("en", "objecto", "Ref, and if the vote comes out level?", "the answer stands"),
        ("en", "kalifiko", "Referee, am I allowed to trade in a useless card?", "draw two new ones"),
        ("en", "objecto", "Ref, how does Kalifiko Plus go?", "must match the last winning card"),
        ("en", "objecto", "Ref, how many cards are dealt in Kalifiko?", "five cards"),
        ("en", "objecto", "Referee, who's left?", "Ida, Marco and Wendy"),
        ("en", "objecto", "Referee, I won!", "four cards"),
        ("en", "kalifiko", "Referee, I've run out of cards!", "with your name"),
        ("en", "kalifiko", "Referee, that was my last card", "with your name"),
        ("en", "objecto", "Referee, I rang first!", "The table decides"),
        ("en", "objecto", "Referee, can you call me a taxi?", "can't do that"),
        ("fr", "kalifiko", "Arbitre, on distribue combien de cartes ?", "cinq cartes"),
        ("fr", "objecto", "Arbitre, ça coûte quoi de répéter un objet ?", "deux cartes"),
        ("pl", "objecto", "Sędzio, ile kart trzeba, żeby wygrać rundę?", "cztery karty"),
        ("pl", "kalifiko", "Sędzio, czy mogę wymienić trudną kartę?", "dwie"),
    ],
)
def test_a_question_is_answered_and_is_no_move(code, game, question, answer):
    options = {"game": game, "language": code, "seed": 1}
    played = Played(question, **options)
    assert answer in played.only("say")[-1]["text"]
    assert played.state == Played("", **options).state
