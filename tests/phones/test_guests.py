"""A guest's phone does what they meant and says what happened. The evening runs in this process."""

import json

from playwright.sync_api import expect
from support.evenings import in_turn
from support.page import button, in_a_hurry
from support.phones import BarePhone, room_for
from support.virtual_table import wait_until

from voiceref import Setup, moves
from voiceref.game.setup import Times
from voiceref.screen.messages import carry_out
from voiceref.screen.server import serving

NAMES = ("Ida", "Marco", "Wendy")
SLOW = Times(answer=600, idle=600, next_card=600, guess=600, reply=600, no_ring=600)


def play(room, *steps):
    table = room.evening.table
    for step in steps:
        in_turn(room.evening, table.type if isinstance(step, str) else table.play, step)


def news(page):
    return expect(page.get_by_role("status"))


def said(page):
    return expect(page.get_by_role("log"))


def test_an_answer_a_question_a_vote_and_a_draw(party):
    with room_for(Setup(NAMES, times=SLOW)) as room, serving(room.evening) as address:
        ida, marco = party.seat("Ida", "Marco", link=room.link)
        button(ida, "Buzz").tap()
        ida.get_by_role("textbox").fill("?")
        button(ida, "Send").tap()
        said(ida).to_contain_text("didn't catch that")
        expect(ida.get_by_role("textbox")).to_have_value("?")
        ida.get_by_role("textbox").fill("a do")
        play(room, moves.Timeout())
        news(ida).to_have_text("Time ran out. Buzz again to send “a do”.")
        button(ida, "Buzz").tap()
        expect(ida.get_by_role("textbox")).to_have_value("a do")
        ida.get_by_role("textbox").fill("a dog")
        button(ida, "Send").tap()
        news(marco).to_have_text("Dog · Ida +1")

        play(room, moves.Timeout(), moves.Ring(), "Wendy, a poodle")
        news(marco).to_have_text("Poodle · Dog. Same thing?")
        answered = room.evening.table.state.deal.cards
        play(room, "no", moves.Timeout(), moves.Challenge())
        screen = party.screen(address)
        expect(screen.locator(".note")).to_contain_text("Vote on your phones")
        said(ida).to_have_text("Vote on poodle, on your phones.")
        for page in (screen, ida):
            expect(page.locator(".card .words")).to_have_text(list(answered))
        for page in (ida, marco):
            button(page, "Rejected").tap()
        expect(screen.locator(".note")).to_have_text("So far: 0 for, 2 against")
        expect(screen.locator(".raised")).to_contain_text("Wendy")
        button(screen, "For").click()
        said(ida).to_contain_text("Rejected. Wendy gives the card back.")

        play(room, *(moves.SetCount(name, 1) for name in NAMES), moves.EndGame(), moves.Reply(True))
        news(ida).to_have_text("It’s a draw")
        party.leave()


def test_a_second_tap_and_a_tap_on_a_new_view_do_nothing(party):
    with room_for(Setup(NAMES, "kalifiko", hands=True, times=SLOW)) as room:
        (marco,) = party.seat("Marco", link=room.link)
        cards = marco.locator("button.held")
        with in_a_hurry(marco):
            play(room, "a mop")
            cards.first.tap()
        button(marco, "Pass").tap()
        news(marco).to_have_text("You’ve had your go at this one.")
        play(room, moves.WinRound("Ida"))
        button(marco, "Discard").tap()
        news(marco).to_have_text("Tap a card to discard it")
        with in_a_hurry(marco):
            cards.first.tap()
            expect(cards).to_have_count(4)
            cards.first.tap()
        play(room, moves.Choose("kalifiko"))
        button(marco, "Ready").tap()
        news(marco).to_have_text("The others are still discarding.")
        expect(cards).to_have_count(4)
        party.leave()


def test_a_guest_can_put_a_name_or_a_seat_right(party):
    with room_for() as room:
        page, evening = party.phone("guest", f"{room.link}/"), room.evening
        for name in ("Mraco", "Marko"):
            page.get_by_role("textbox").fill(name)
            button(page, "Join").tap()
            expect(page.locator(".own-name")).to_have_text(name)
            if name == "Mraco":
                button(page, "That’s not me").tap()
        change = {"do": "change", "player": "Marko", "text": "Marco", "seat": 0}
        in_turn(evening, carry_out, json.dumps(change), evening)
        expect(page.locator(".own-name")).to_have_text("Marco")
        assert evening.settings.players == ("Marco",)

        in_turn(evening, evening.choose, players=NAMES, game="kalifiko", hands=True)
        in_turn(evening, evening.start)
        button(page, "Marco").tap()
        button(page, "That’s not me").tap()
        button(page, "Wendy").tap()
        expect(page.locator(".own-seat")).to_have_text("Wendy")

        short = party.phone("another", room.link[:-1])
        expect(short.get_by_text("That isn’t tonight’s code.")).to_be_visible()
        party.leave()


def test_a_seated_phone_stays_on_until_the_game_is_over(party):
    with room_for(Setup(NAMES, times=SLOW)) as room:
        page = party.phone("Ida", room.link)
        film = page.locator("video")
        expect(film).to_have_js_property("paused", True)
        button(page, "Ida").tap()
        page.wait_for_function("() => document.querySelector('video').currentTime > 0")
        expect(film).to_have_js_property("muted", False)  # A muted one keeps no phone awake.
        film.evaluate("film => { film.currentTime = 9; }")
        page.wait_for_function("() => document.querySelector('video').currentTime < 5")
        expect(film).to_have_js_property("paused", False)
        play(room, moves.EndGame(), moves.Reply(True))
        expect(film).to_have_js_property("paused", True)
        assert film.evaluate("film => film.ended") is False
        party.leave()


def test_a_tap_for_a_view_that_has_gone_is_refused_with_a_word():
    with room_for(Setup(NAMES, times=SLOW)) as room:
        ida = BarePhone(room.link).sit("Ida")
        seen = ida.last("view")["at"]
        play(room, moves.Skip())
        ida.send("act", action="ring", at=ida.now(), seen=seen)
        assert "moved on" in ida.last("notice")
        assert not room.evening.table.state.ring


def test_the_first_question_waits_until_every_guest_has_a_seat():
    with room_for(Setup(NAMES, "kto-z-kim", times=SLOW)) as room:
        wait_until(lambda: room.evening.table.awaits_guests)
        for name in NAMES:
            BarePhone(room.link).sit(name)
        wait_until(lambda: not room.evening.table.awaits_guests)


def test_a_guest_passes_their_turn():
    with room_for(Setup(NAMES, turns=True, times=SLOW)) as room:
        BarePhone(room.link).sit("Ida").send("act", action="pass")
        wait_until(lambda: room.evening.table.state.up == "Marco")


def test_a_guest_looks_up_a_rule_until_a_vote_needs_them(party):
    with room_for(Setup(NAMES, times=SLOW, cards_to_win=7)) as room:
        (marco,) = party.seat("Marco", link=room.link)
        button(marco, "Look up a rule").tap()
        marco.get_by_role("searchbox").fill("How many to WIN a round?")
        expect(marco.get_by_role("definition").first).to_contain_text("seven cards")
        play(room, moves.Ring(), "Ida, a mop")
        expect(marco.get_by_role("searchbox")).to_have_value("How many to WIN a round?")
        play(room, moves.Challenge("Wendy"))
        expect(button(marco, "It stands")).to_be_visible()
