from random import Random

import pytest

from voiceref.cards import builtin
from voiceref.cards.dealer import Dealer, Drawn
from voiceref.game.card import Card
from voiceref.judging.judge import Heard, Judge
from voiceref.judging.rulings import Ruling, Rulings
from voiceref.knowledge.fit import fit_table
from voiceref.languages import ENGLISH

TABLE = fit_table(ENGLISH)
DECK = builtin.deck("qualifiers", ENGLISH)
DEALER = Dealer(DECK, TABLE, Judge(ENGLISH))


def cards(*texts):
    return [Card(text) for text in texts]


def draw(dealer, count=2, seen=(), first_reversed=False, named=(), seed=0):
    return dealer.draw(count, seen=seen, first_reversed=first_reversed, named=named, rng=Random(seed))


def evening(dealer, turns, count=2, first_reversed=False, named=()):
    """Each draw's texts, the cards seen before it, and whether it reshuffled."""
    seen = set()
    for turn in range(turns):
        drawn = draw(dealer, count, seen, first_reversed, named, seed=turn)
        texts = [card.text for card in drawn.cards]
        yield texts, seen, drawn.reshuffled
        seen = set(texts) if drawn.reshuffled else seen.union(texts)


@pytest.mark.parametrize("first_reversed", [False, True])
def test_all_evening_each_pair_is_lively_new_and_has_three_unnamed_answers(first_reversed):
    named, reshuffles = [], []
    for texts, seen, reshuffled in evening(DEALER, 170, first_reversed=first_reversed, named=named):
        answers = DEALER.answers(texts[first_reversed:], texts[:first_reversed], named)
        first, second = map(TABLE.of, texts)
        assert len(answers) >= 3
        assert not (first.reversed() if first_reversed else first).is_dull_with(second)
        assert reshuffled or seen.isdisjoint(texts)
        reshuffles += [len(seen)] if reshuffled else []
        named.append(answers[0])
    assert len(reshuffles) == 2
    assert reshuffles[0] >= 0.75 * len(DECK)


def test_the_not_rules_out_a_good_share_of_the_obvious_answers():
    familiar, dealt = set(DEALER.answers([], [], [])[: round(len(TABLE.objects) / 2)]), set()
    for (forbidden, wanted), _, _ in evening(DEALER, 300, first_reversed=True):
        obvious = familiar.intersection(TABLE.names(TABLE.of(wanted).yes))
        assert len(obvious.intersection(TABLE.names(TABLE.of(forbidden).yes))) >= len(obvious) / 4 > 0
        dealt |= {forbidden, wanted}
    assert len(dealt) >= 0.95 * len(DECK)


def test_every_card_has_a_partner():
    def is_drawn_when_last(card):
        seen = {other.text for other in DECK} - {card.text}
        return draw(DEALER, seen=seen).cards[0] == card

    assert [card.text for card in DECK if not is_drawn_when_last(card)] == []


def test_children_get_every_card_once_before_the_reshuffle():
    deck = builtin.deck("children", ENGLISH)
    *before, last = evening(Dealer(deck, TABLE, Judge(ENGLISH)), len(deck) + 1, count=1)
    assert sorted(texts[0] for texts, _, _ in before) == sorted(card.text for card in deck)
    assert not any(reshuffled for _, _, reshuffled in before)
    assert last[2]


def test_a_card_whose_answers_are_named_is_passed_over():
    dealer = Dealer(cards("You can drink it", "An animal"), TABLE, Judge(ENGLISH))
    named = dealer.answers(["You can drink it"], [], [])[2:]
    assert {draw(dealer, 1, named=named, seed=seed).cards[0].text for seed in range(20)} == {"An animal"}


def test_a_dull_last_pair_brings_the_reshuffle_forward():
    seen = {card.text for card in DECK} - {"Has a battery", "Uses electricity"}
    drawn = draw(DEALER, seen=seen)
    assert drawn.reshuffled
    assert [card.text in seen for card in drawn.cards] == [False, True]


def test_with_every_object_named_play_goes_on_through_the_deck():
    named = [
        *TABLE.objects,
        *(f"{size} {name}" for size in ("big", "small", "old") for name in TABLE.objects),
    ]
    assert len(named) > 2000
    assert DEALER.answers([], [], named) == []
    for texts, seen, reshuffled in evening(DEALER, 40, named=named):
        assert not reshuffled
        assert seen.isdisjoint(texts)
        assert len(DEALER.answers(texts, [], [])) >= 3


@pytest.mark.parametrize("fit", [None, TABLE])
@pytest.mark.parametrize("size", [1, 2, 3, 8])
def test_a_hosts_deck_of_any_size_is_dealt_out_before_each_reshuffle(size, fit):
    dealer = Dealer(cards(*(f"Card {number}" for number in range(size))), fit, Judge(ENGLISH))
    for texts, seen, reshuffled in evening(dealer, 12):
        assert len(set(texts)) == len(texts) == min(size, 2)
        assert reshuffled == (size - len(seen) < len(texts))
        assert len(seen.intersection(texts)) == max(0, len(texts) - (size - len(seen)))


def test_two_cards_that_nothing_fits_are_still_dealt():
    deck = cards("Fits in a pocket", "Heavier than a piano")
    assert set(draw(Dealer(deck, TABLE, Judge(ENGLISH))).cards) == set(deck)


def test_one_card_is_all_that_a_deck_of_one_gives():
    assert draw(Dealer(cards("Round"), TABLE, Judge(ENGLISH)), first_reversed=True) == Drawn(
        (Card("Round"),), False
    )


def test_a_draw_depends_on_its_arguments_alone():
    named, seen = list(TABLE.objects[::3]), [card.text for card in DECK[::2]]
    used, fresh = Dealer(DECK, TABLE, Judge(ENGLISH)), Dealer(DECK, TABLE, Judge(ENGLISH))
    used.warm_up(TABLE.objects)
    draw(used, named=TABLE.objects)
    for seed in range(10):
        again = draw(fresh, seen=seen[::-1], named=set(named), seed=seed)
        assert draw(used, seen=seen, named=named, seed=seed) == again
    assert len({draw(used, seed=seed) for seed in range(10)}) > 5


def test_answers_fit_the_one_card_and_clearly_not_the_other():
    answers = DEALER.answers(["Has legs"], ["Alive"], [])
    assert {"table", "chair", "trousers"} <= set(answers)
    assert not {"dog", "snake", "kettle"} & set(answers)


def test_the_most_familiar_answer_comes_first():
    answers = DEALER.answers(["Has wheels"], [], [])
    assert answers.index("car") < answers.index("unicycle")


def test_no_answer_would_be_called_or_questioned():
    named = ["couch", "knives", "a big red bus", "poodle", "flower", "fruit", "pair", "soccer ball"]
    answers = DEALER.answers([], [], named)
    heard = [Heard(name) for name in named]
    assert set(answers) == {
        name for name in TABLE.objects if Judge(ENGLISH).find_repeat(Heard(name), heard) is None
    }
    assert not {"sofa", "knife", "bus", "dog", "flour", "apple", "pear"} & set(answers)


def test_no_answer_is_a_repeat_by_the_tables_own_ruling():
    dealer = Dealer(DECK, TABLE, Judge(ENGLISH, Rulings(ENGLISH, [Ruling("toad", "lizard", same=True)])))
    assert "lizard" in dealer.answers(["Alive"], [], ["kettle"])
    assert "lizard" not in dealer.answers(["Alive"], [], ["toads"])


@pytest.mark.parametrize("dealer", [DEALER, Dealer(cards("Gaudy", "Damp"), None, Judge(ENGLISH))])
def test_the_app_as_speaker_never_repeats_an_object(dealer):
    named, rng = [], Random(1)
    for _ in range(150):
        name = rng.choice(dealer.answers([], [], [heard.name for heard in named]))
        assert Judge(ENGLISH).find_repeat(Heard(name), named) is None
        named.append(Heard(name))


def test_in_plus_and_minus_the_object_follows_the_last_qualifier():
    fit = TABLE.of("Has wheels")
    assert set(DEALER.answers(["Has wheels"], [], [])) == set(TABLE.names(fit.yes))
    assert set(DEALER.answers([], ["Has wheels"], [])) == set(TABLE.names(fit.no))


def test_the_app_guesses_no_object_for_a_card_that_it_does_not_know():
    dealer = Dealer(cards("Gaudy", "Damp"), None, Judge(ENGLISH))
    assert dealer.answers(["Gaudy"], [], []) == []
    assert dealer.answers([], ["Gaudy"], []) == []
    assert dealer.answers(["Gaudy", "Damp"], [], []) == []
