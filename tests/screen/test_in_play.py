"""In play, an action does what the host saw that it would, and the page says what is so."""

import re

import pytest
from playwright.sync_api import expect
from support.page import button, enter, press, seat
from support.scenes import GROUPS

from voiceref.game import moves as m
from voiceref.game.records import Phase


def texts(page, selector):
    return expect(page.locator(selector))


def by_hand(stage, game="objecto", **options):
    stage.level = None
    stage.begin(game, **options)


@pytest.mark.parametrize(("microphone", "way_out"), [(None, "Escape"), (0.5, "Escape"), (0.5, "u")])
def test_a_ring_made_by_mistake_is_taken_back_alone(page, stage, microphone, way_out):
    stage.level = microphone
    stage.begin()
    stage.answer(1, "sofa")
    stage.play(m.Timeout())
    stage.open()
    page.keyboard.press("3")
    texts(page, ".banner").to_contain_text("Sophie, your answer!")
    page.keyboard.press(way_out)
    texts(page, ".banner").to_have_text("Got one? Ring the bell!")
    press(page, "f", "Fix word")
    enter(page, "couch")
    page.keyboard.press("l")
    texts(page, ".named li").to_have_text(["couch"])
    assert (stage.table.state.cards, stage.table.state.penalties) == ({"Peter": 1}, ())


def test_enter_gives_no_card_to_the_speaker_or_to_one_who_has_tried(page, stage):
    by_hand(stage, speaker="table")
    stage.answer(1, "sofa")
    stage.play(m.Challenge(), m.CloseVote(0, 1))
    stage.open()
    for key, player in (("1", "Anna"), ("2", "Peter")):
        page.keyboard.press(key)
        texts(page, ".banner").to_contain_text(f"{player}, your answer!")
        page.keyboard.press("Enter")
        texts(page, ".banner").not_to_contain_text("your answer")
        texts(page, ".said").to_contain_text(player)
    assert not any(stage.table.state.cards.values())


def test_a_double_click_answers_one_question(page, stage):
    stage.begin("kalifiko", tournament=True)
    stage.play(m.WinRound("Anna"))
    stage.open()
    button(page, "3").dblclick(delay=60)
    texts(page, ".question header").to_contain_text("Sophie")
    page.keyboard.type("12\n")
    texts(page, ".question header").to_contain_text("Anna wins")
    assert stage.table.state.results[0].points == {"Anna": 1, "Peter": 3, "Sophie": 12}

    stage.begin("kto-z-kim")
    page.locator(".question").get_by_role("button", name="Peter").wait_for()
    seat(page, "Peter").dblclick(delay=60)
    texts(page, ".banner").to_have_text("Peter chooses who goes")
    seat(page, "Anna").click()
    texts(page, ".card.out .words").to_have_text("Anna")
    seat(page, "Sophie").dblclick(delay=60)
    texts(page, ".rounds").to_contain_text("Round 2")
    seat(page, "Anna").click()
    texts(page, ".card.out .words").to_have_text("Anna")


def test_an_answer_for_a_pair_that_has_gone_is_dropped_with_a_word(page, stage):
    by_hand(stage)
    stage.open()
    page.keyboard.press("2")
    texts(page, ".banner").to_contain_text("Peter, your answer!")
    stage.play(m.Timeout(), m.Skip())
    texts(page, ".card .words").to_have_text(list(stage.table.state.deal.cards))
    enter(page, "kettle")
    texts(page, "#page .alert").to_have_text("Play had moved on, so “kettle” was not used.")
    assert stage.table.state.named == ()

    notice = page.locator(".notice").bounding_box()
    assert notice["y"] >= sum(page.locator(".stage").bounding_box()[side] for side in ("y", "height"))
    page.keyboard.press("h")
    texts(page, ".notice").to_have_count(0)


def test_a_correction_outlasts_the_next_deal_but_not_the_next_answer(page, stage):
    stage.begin()
    stage.answer(0, "cattle")
    stage.open()
    page.keyboard.press("f")
    stage.play(m.Timeout())
    texts(page, ".banner").to_contain_text("Got one?")
    enter(page, "kettle")
    texts(page, ".said").to_contain_text(re.compile("kettle", re.I))
    page.keyboard.press("f")
    stage.answer(1, "lamp")
    texts(page, ".banner").to_contain_text("Peter +1")
    enter(page, "teapot")
    texts(page, ".notice").to_contain_text("teapot")
    assert [entry.object for entry in stage.table.state.named] == ["kettle", "lamp"]


def test_the_card_that_won_governs_the_next_object(page, stage):
    stage.begin("kalifiko-plus")
    stage.play(m.ShowCard("Flies"), "My object is a kite", m.Ring(), m.Qualify("Has a string", "Sophie"))
    stage.open()
    texts(page, ".card.gold .words").to_have_text("Has a string")
    texts(page, ".banner").to_have_text("Sophie, name an object")


def test_a_typed_object_is_listed_and_the_next_key_is_a_ring(page, stage):
    by_hand(stage, "kalifiko")
    stage.play("My object is a kite", m.Ring(), m.Qualify("Flies", "Peter"))
    stage.open()
    page.keyboard.press("t")
    enter(page, "a sofa")
    texts(page, ".card.major .words").to_have_text("Sofa")
    page.keyboard.press("3")
    enter(page, "Soft")
    expect(page.locator(".card").last).to_have_text("SophieSoft")
    assert [entry.object for entry in stage.table.state.named] == ["kite", "sofa"]


def test_banner_and_voice_ask_the_same_player_and_the_caption_goes_with_the_turn(page, stage):
    stage.begin("kalifiko-minus", speaker="app")
    stage.play(m.Ring(), m.Qualify("Zxqv grumbly", "Sophie"), m.Timeout())
    stage.open()
    texts(page, ".banner").to_have_text("Sophie, name an object")
    texts(page, ".card.major .words").to_have_text("Sophie names an object")
    texts(page, ".said").to_contain_text("Sophie")
    stage.play("My object is a spade")
    texts(page, ".card.major .words").to_have_text("Spade")
    texts(page, ".said").to_have_text("")


def test_discards_are_shown_corrected_and_not_made_winners_unasked(page, stage):
    stage.seat(("Anna", "Peter", "Sophie", "Ola"))
    stage.begin("kto-z-kim")
    stage.play(m.Claim("Anna"))
    stage.open()
    page.keyboard.press("3")
    texts(page, ".card .words").to_have_text(["Argue for your character!", "Sophie"])
    texts(page, ".seat.is-out bdi").to_have_text(["Sophie"])
    texts(page, ".banner").to_have_text("Sophie chooses who goes")
    page.keyboard.press("o")
    page.keyboard.press("2")
    texts(page, ".seat.is-out bdi").to_have_text(["Peter"])
    page.keyboard.press("w")
    page.keyboard.press("2")
    texts(page, ".asks-confirm").to_contain_text("Peter")
    assert stage.table.state.results == ()


def test_the_argument_timer_runs_down_and_stops_at_a_discard(page, stage):
    stage.set_up(settings=stage.settings(argument_s=20))
    stage.begin("kto-z-kim")
    stage.play(m.Claim("Anna"))
    page.clock.install(time=0)
    stage.open()
    page.clock.pause_at(3600)
    page.keyboard.press("Space")
    page.clock.run_for(5000)
    expect(page.get_by_role("timer")).to_have_text("15")
    page.clock.run_for(15_000)
    texts(page, ".timer").to_contain_text("Time’s up!")
    page.keyboard.press("Space")
    expect(page.get_by_role("timer")).to_have_text("20")
    page.keyboard.press("2")
    texts(page, ".timer").to_contain_text("Time an argument")


def test_typed_lines_work_as_they_stand(page, stage):
    stage.seat(("Anna", "Rose"))
    by_hand(stage)
    stage.open()
    page.keyboard.press("t")
    enter(page, "Anna, a knife")
    texts(page, ".banner").to_have_text("KnifeAnna +1")
    page.keyboard.press("c")
    texts(page, ".asks-vote").to_be_visible()
    page.keyboard.press("t")
    enter(page, "rejected")
    texts(page, ".banner").to_have_text("KnifeRejected")
    page.keyboard.press("2")
    enter(page, "rose")
    texts(page, ".banner").to_have_text("RoseRose +1")


def test_twelve_seats_bear_their_keys_and_stay_in_sight_beside_the_named_objects(page, stage):
    stage.seat(GROUPS["alike"])
    stage.begin()
    stage.open()
    page.keyboard.press("l")
    texts(page, ".named").to_be_visible()
    texts(page, ".seat .token").to_have_text(list("1234567890-="))
    for score in page.locator(".seat").all():
        expect(score).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("=")
    texts(page, ".seat.is-rang bdi").to_have_text(GROUPS["alike"][-1])


def test_several_join_at_once_and_one_who_returns_has_their_cards(page, stage):
    stage.begin()
    stage.win_cards(1)
    stage.play(m.Leave("Peter"))
    stage.open()
    page.keyboard.press("j")
    enter(page, "Ola, Marek, peter")
    texts(page, ".seat bdi").to_have_text(["Anna", "Sophie", "Ola", "Marek", "Peter"])
    expect(seat(page, "Peter").locator(".count")).to_have_text("1 card")


def test_keys_that_are_harmless_in_the_terminal_are_harmless_here(page, stage):
    stage.begin()
    stage.answer(0)
    before = stage.table.state
    stage.open()
    for key in "rs", "k", "x":
        for letter in key:
            page.keyboard.press(letter)
        page.keyboard.press("Escape")
    page.keyboard.press("p")
    texts(page, ".asks-paused").to_be_visible()
    page.keyboard.press("r")
    texts(page, ".banner").to_be_visible()
    page.keyboard.press("e")
    texts(page, ".asks-end").to_be_visible()
    page.keyboard.press("n")
    texts(page, ".banner").to_be_visible()
    assert stage.table.state == before


def test_a_pause_for_want_of_a_reply_keeps_its_buttons(page, stage):
    stage.begin()
    stage.answer(0)
    stage.play(m.Challenge(), m.Timeout(), m.Timeout(), m.Timeout())
    stage.open()
    texts(page, ".question").to_contain_text("Nobody replied")
    button(page, "Rejected").click()
    texts(page, ".banner").to_contain_text("Rejected")
    assert (stage.table.state.paused, stage.table.state.phase) == (None, Phase.OPEN)
