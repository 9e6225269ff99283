import pytest
from hypothesis import given
from hypothesis import strategies as st

from voiceref.languages import ENGLISH
from voiceref.languages.folding import fold
from voiceref.languages.language import THING_LISTS
from voiceref.parsing.parser import Parser

OBJECTS = {
    "A knife.": "knife",
    "um, a bicycle": "bicycle",
    "It's, uh, an umbrella!": "umbrella",
    "Ooh, how about a ladder?": "ladder",
    "I'll go with the kettle, I think": "kettle",
    "My object is a kettle": "kettle",
    "well a spoon maybe": "spoon",
    "A knife?": "knife",
    "a, um, knife": "knife",
    "a big, red ball": "big red ball",
    "Tooth. Brush.": "tooth",
    "a tooth, um, brush": "tooth brush",
    "Tree. Tree. Tree": "tree",
    "tree tree tree": "tree",
    "a knife a knife": "knife",
    "a k-knife": "knife",
    "a yo-yo": "yo yo",
    "a hot-air balloon": "hot air balloon",
    "a can of beans": "can of beans",
    "a ship in a bottle": "ship in a bottle",
    "salt & pepper": "salt and pepper",
    "a T.V.": "tv",
    "a T-shirt": "t shirt",
    "a no-entry sign": "no entry sign",
    "a thank-you card": "thank you card",
    "washing-up liquid": "washing up liquid",
    "a very big dog": "very big dog",
    "a dog's bowl": "dogs bowl",
    "my phone": "phone",
    "a corn": "corn",
    "a well": "well",
    "a mine": "mine",
    "a bomb": "bomb",
    "a see-saw": "see saw",
    "a run-down house": "run down house",
    "a wash basket": "wash basket",
    "an iPhone 12": "iphone 12",
    "chess set": "chess set",
    "Could it be a plunger?": "plunger",
    "I was thinking a metronome": "metronome",
    "Would a crowbar count?": "crowbar",
    "One of those snow globe things": "snow globe",
    "Watch.": "watch",
    "Light": "light",
    "Saw.": "saw",
    "can": "can",
    "an orange": "orange",
    "Crème brûlée": "creme brulee",
    "a flibbertigizmo": "flibbertigizmo",
    "Zorblax": "zorblax",
    "cat, no, tiger": "tiger",
    "cat no tiger": "tiger",
    "A cat. No, wait, a tiger!": "tiger",
    "a cup, I mean a mug": "mug",
    "a fork, sorry, spoon": "spoon",
    "no a tiger": "tiger",
    "a knife, actually": "knife",
    "a knife or a fork": "knife",
    "a knife because it's metal": "knife",
    "A knife, it's made of metal": "knife",
    "A knife. No, I was first!": "knife",
    "Me! Me! A drum!": "drum",
    "Ha ha, a toilet": "toilet",
    "[BELL] a lamp (laughs)": "lamp",
}

TALK = """
Me! | Mine! | Ow! | Ouch, my hand! | I was first! | No way! | I object! | Wait, wait | Oh my God | Oh man
Yes! | Hahaha | Ha ha ha! | Hehe | Aaaargh | Nooo | Mm-hmm | Uh-huh | Uh-oh | Shhh | Um... | Okay.
Well... | Right. | Come on! | Hurry up | Nice one | Nice try | Good job | Well done | Too slow | So close
My turn | Your turn | That's not fair
Does that count?
Can I have a beer? | I think the dog is out | That's a lie | That's ridiculous | That's a good point
It's easy | I have no pen | There's no milk | We've got no chairs | That's no knife
I don't know | I know this one | Hang on a second | Pass the salt | Give me a card | Open the window
Eat cake | Can you repeat that? | Is that a knife? | Who rang? | Whose turn is it?
Does anyone want a beer? | The dog is barking | I saw it | I can | We had sofa | Watch out!
the referee is drunk | Referee, skip | Challenge! | Repeat! | Pass | Priya | One, two, three | 42 | a
the | a cat, no | Thank you. | Thanks for watching! | you | Bye. | Subtitles by the Amara.org community
www.example.com | The end. | [BLANK_AUDIO] | (bell dings) | *laughs* | ♪ la la la ♪ | Ding!
Ding ding ding | ... | Applause
"""
SMALL_WORDS = "a the no um of cat can big , . it's wait or and I mean well"


@pytest.mark.parametrize(("said", "meant"), OBJECTS.items())
def test_the_object_is_found(said, meant):
    assert Parser(ENGLISH).object_in(said) == meant


@pytest.mark.parametrize("said", [s.strip() for line in TALK.strip().splitlines() for s in line.split("|")])
def test_talk_proposes_nothing(said):
    assert Parser(ENGLISH).object_in(said) is None


def test_every_listed_thing_can_be_proposed():
    assert [
        name
        for name in sorted(ENGLISH.written(*THING_LISTS))
        if Parser(ENGLISH).object_in(f"a {name}") != name
    ] == []


def test_a_flood_of_text_is_talk():
    assert Parser(ENGLISH).object_in("a knife, " * 100_000) is None


@given(st.text())
def test_any_text_gives_a_folded_object_or_none(text):
    found = Parser(ENGLISH).object_in(text)
    assert found is None or found == fold(found) != ""


@given(st.lists(st.sampled_from(SMALL_WORDS.split())))
def test_any_jumble_of_small_words_gives_only_words_that_were_said(words):
    assert set((Parser(ENGLISH).object_in(" ".join(words)) or "").split()) <= set(
        fold(" ".join(words)).split()
    )
