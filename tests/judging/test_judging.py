from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voiceref.judging.verdicts import Index, Judgement, Reason, Verdict, judge
from voiceref.languages import ENGLISH

NAMES = st.sampled_from(sorted(ENGLISH.written("same", "kinds", "close", "things")))

JUDGED = {
    (Verdict.SAME, Reason.IDENTICAL): """
        A knife. = um, the knife; tea pot = teapot; zorblax = a Zorblax; scarf = a scarf that's woolly;
        drum = this drum""",
    (Verdict.SAME, Reason.PLURAL): """
        car = cars; knife = knives; mouse = mice; bus = buses; cactus = cacti; bookshelf = bookshelves;
        can of beans = cans of beans; zorblax = zorblaxes; wine glass = wine glasses""",
    (Verdict.SAME, Reason.SPELLING): """
        colouring book = coloring book; tyre = tire; metre rule = meter rule; six pack = 6-pack;
        ten pound note = £10 note; 12V battery = twelve volt battery; Xbox 360 = Xbox three sixty;
        Mark II Jaguar = Mark 2 Jaguar; cup and saucer = saucer and cup; Mr Whippy = Mister Whippy;
        Henry VIII = Henry the eighth; 35mm film = thirty five millimetre film;
        1st aid kit = first aid kit""",
    (
        Verdict.SAME,
        Reason.SYNONYM,
    ): """
        sofa = couch; lorry = trucks; fridge = refrigerator; hoover = vacuum cleaner;
        big sofa = red couch; paint tin = paint can; leather sofa = leather couch; amulet = talisman;
        toy fire engine = toy fire truck; film star = movie star;
        chocolate biscuit = choccy biccy; hoover vacuum = vacuum cleaner""",
    (
        Verdict.SAME,
        Reason.DODGE,
    ): """
        car = red car; piano = a beat-up old piano; sofa = a chocolate brown sofa;
        bike = Peter's bike; hat = an absurdly big hat;
        blue car = very big red car; cat = black cat; car = a car in red;
        scissors = a pair of scissors; spoon = two spoons; soup = a bowl of soup; poodle = poodle dog;
        hat = orange hat; black and white cow = cow; brick = twenty five bricks;
        ladder = a ten foot ladder; tea = three cups of tea; car = silver car; hat = peach coloured hat;
        monopoly = monopoly game; castanet = a pair of castanets""",
    (Verdict.UNSURE, Reason.KIND): """
        omelette = egg white omelette; dog = poodle;
        ship = schooner; jam = a smidgen of jam;
        animal = poodle; knife = cheese knife; wine = red wine; spoon = wooden spoon;
        jar = jar of jam; cake = orange cake; bird = nuthatch; cart = a mine cart; couch = leather sofa;
        knife = the blade of a knife; iron = nine iron;
        lens = soft lens; flag = the Black Flag; hook = fishhook;
        drill = wet drill; kite = red kite; spoon = silver spoon""",
    (Verdict.UNSURE, Reason.HOMOPHONE): """
        flour = flower; pear = pair; night = knight; tuna = tuner""",
    (
        Verdict.UNSURE,
        Reason.OTHER_MEANING,
    ): """
        glass = glasses; wood = woods; glass case = glasses case; big glass = big glasses""",
    (
        Verdict.UNSURE,
        Reason.CLOSE_MEANING,
    ): """
        cup = mug; broom = broomstick; fishing tackle = tackle;
        rug = carpet; bungalow = cottage; scrabble = scribble; wine bottle = bottle of wine;
        book case = book cover; garden hut = garden cabin; desk lamp = reading lamp;
        ham and egg pie = egg and ham pie""",
    (Verdict.UNSURE, Reason.SPELLING): """
        kettle = kettel; giraffe = girafe; penguin = pengiun; hammer = hamner; wolf = wlof;
        gorilla = gorrila""",
    (
        Verdict.DIFFERENT,
        Reason.UNRELATED,
    ): """
        mother's day card = father's day card; horse = hose;
        car = card; pen = pencil; car = carpet; bra = brass; toothbrush = hairbrush;
        dog = hot dog; pig = guinea pig; houseboat = boathouse; race horse = horse race; cat = dog;
        fork = spoon; hat = lid; car = machine; hedgehog = porcupine; red wine = white wine;
        house = greenhouse; bull = red bull; glass = sheet of glass; sweet corn = candy corn;
        roller coaster = beer mat; kiwi bird = kiwi fruit; sticker = thorn; five pound note = 50 pound note;
        turtle = shirt; 6 iron = 7 iron; Dr. Who mug = Dr. Pepper;
        cloth = clothes; cola = colon; glass of milk = glass of water; zorblax = flibbet; 猫 = 犬; ! = ?""",
}


@pytest.mark.parametrize(
    ("pair", "judgement"),
    [(pair.strip(), Judgement(*key)) for key, pairs in JUDGED.items() for pair in pairs.split(";")],
)
def test_verdict_and_reason(pair, judgement):
    a, b = pair.split(" = ")
    assert judge(a, b) == judge(b, a) == judgement


def test_every_listed_synonym_is_a_repeat():
    pairs = [pair for line in ENGLISH.lines("same") for pair in combinations(line, 2)]
    assert [pair for pair in pairs if judge(*pair).verdict is not Verdict.SAME] == []


def test_no_listed_kind_or_neighbour_goes_unnoticed():
    pairs = [(general, kind) for general, *kinds in ENGLISH.lines("kinds") for kind in kinds]
    pairs += [pair for line in ENGLISH.lines("close") for pair in combinations(line, 2)]
    assert [pair for pair in pairs if judge(*pair).verdict is Verdict.DIFFERENT] == []


def test_nothing_listed_as_apart_is_called():
    pairs = [(name, other) for name, *others in ENGLISH.lines("apart") for other in others]
    assert [pair for pair in pairs if judge(*pair).verdict is Verdict.SAME] == []


@given(st.text() | NAMES, st.text() | NAMES)
def test_order_makes_no_difference_and_anything_repeats_itself(a, b):
    assert judge(a, b) == judge(b, a)
    assert judge(a, a).verdict is Verdict.SAME


def test_an_index_agrees_with_the_judge():
    names = sorted(ENGLISH.written("kinds"))
    index = Index(names, ENGLISH)
    for earlier in ("dog", "a red couch", "flour", "kettel", "jar of jam", "zorblax"):
        judged = {i for i, name in enumerate(names) if judge(earlier, name).verdict is not Verdict.DIFFERENT}
        assert index.clashes(earlier) == judged
