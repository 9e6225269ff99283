"""Whole games on phones in Chromium. The speaker's words and the passing of time are typed."""

import re

from playwright.sync_api import expect
from support.app import free_port
from support.page import MARKUP, button
from support.phone_pages import ON_LOOPBACK

from voiceref.evening.settings import Settings, save_settings
from voiceref.game.records import Phase

NAMES = ("Anna", "Peter", "Sophie")
TYPED = ("--typed", "--mute")


def begin(party, game, *flags):
    """Returns the table screen, the three phones, and a function that kills the app and resumes."""
    shared = (*TYPED, "--port", free_port())
    party.launch("play", game, "--players", ",".join(NAMES), "--seed", 5, *flags, *shared, *ON_LOOPBACK)
    screen = party.screen()
    expect(screen.get_by_role("img", name="QR code for joining")).to_be_visible()
    phones = party.seat(*NAMES)
    expect(screen.get_by_role("dialog")).to_be_hidden()

    def kill_and_resume():
        party.app.process.kill()
        for page in phones:
            expect(page.get_by_role("alert")).to_have_text("Looking for the table …")
        party.look(f"{game}-lost", phones[0])
        party.launch("resume", *shared)
        for page in phones:
            expect(page.get_by_role("alert")).to_be_empty()
        expect(button(screen, "Phones")).to_contain_text("3/3")

    return screen, phones, kill_and_resume


def news(page):
    return expect(page.get_by_role("status"))


def cards(page):
    return page.get_by_role("group", name="Your cards").get_by_role("button")


def vote(phones, *ballots):
    for page, ballot in zip(phones, ballots, strict=True):
        button(page, ballot).tap()


def texts(value):
    """Every string in a frame, keys included."""
    if isinstance(value, dict):
        return texts([*value, *value.values()])
    if isinstance(value, list):
        return {text for item in value for text in texts(item)}
    return {value} if isinstance(value, str) else set()


def test_objecto_by_buzzer(party):
    screen, phones, kill_and_resume = begin(party, "objecto", "--rounds", 2, "--cards-to-win", 1)
    anna, peter, sophie = phones
    party.look("objecto-open", *phones, screen)
    button(peter, "Buzz").tap()
    news(peter).to_contain_text("You’re first")
    news(anna).to_have_text("Peter was first")
    expect(screen.locator(".banner")).to_contain_text("Peter, your answer")
    party.look("objecto-buzzed", anna, peter)
    peter.get_by_role("textbox").fill("a cloud")
    button(peter, "Send").tap()
    news(sophie).to_have_text("Cloud · Peter +1")

    button(sophie, "Challenge").tap()
    vote([anna, peter], "Rejected", "It stands")
    expect(screen.get_by_role("img", name="voted")).to_have_count(2)
    party.look("objecto-vote", *phones, screen)
    anna.reload()
    expect(button(anna, "Rejected")).to_have_attribute("aria-pressed", "true")
    kill_and_resume()
    vote([sophie], "Rejected")
    expect(button(anna, "Buzz")).to_be_enabled()
    expect(button(peter, "Buzz")).to_be_disabled()

    button(anna, "Buzz").tap()
    news(anna).to_contain_text("You’re first")
    party.type("a kettle", "wait 4")  # said aloud, with no name
    news(anna).to_have_text("Pick the next game")
    party.look("objecto-choosing", anna, peter)
    button(anna, "Objecto Plus and Minus").tap()
    expect(button(anna, "Buzz")).to_be_enabled()
    party.type("ding")
    news(anna).to_have_text("The bell was first")
    party.look("objecto-bell", anna)
    party.type("Anna, a spoon", "wait 4")
    news(anna).to_have_text("You win!")
    news(peter).to_have_text("Well played, Anna!")
    party.look("objecto-over", anna, peter)
    assert [(named.player, named.object) for named in party.state.named] == [
        ("Peter", "cloud"),
        ("Anna", "kettle"),
        ("Anna", "spoon"),
    ]


def test_kalifiko_with_hands(party):
    screen, phones, kill_and_resume = begin(party, "kalifiko", "--hands", "--rounds", 1)
    anna, peter, sophie = phones
    held, public = {player: set() for player in NAMES}, set()

    def note_hands():
        for player in NAMES:
            held[player] |= set(party.state.hands.of(player))

    def play(page, thing=None):
        note_hands()
        if thing:
            party.type(thing)
        news(page).to_have_text("Tap a card that fits!")
        count = cards(page).count()
        cards(page).first.tap()
        expect(cards(page)).to_have_count(count - 1)
        public.add(party.state.qualifier.text)

    party.type("a mop")
    news(peter).to_have_text("Tap a card that fits!")
    party.look("kalifiko-open", *phones, screen)
    note_hands()
    button(sophie, "Swap for two").tap()
    cards(sophie).first.tap()
    expect(cards(sophie)).to_have_count(6)
    button(peter, "Pass").tap()
    button(anna, "Discard").tap()  # Nobody played.
    party.look("kalifiko-discarding", anna)
    cards(anna).first.tap()
    expect(cards(anna)).to_have_count(4)

    play(peter, "a tent")
    button(sophie, "Challenge").tap()
    vote(phones, "It stands", "It stands", "Rejected")
    expect(cards(sophie)).to_have_count(8)
    expect(screen.get_by_role("img", name="8 cards in hand")).to_be_visible()
    party.look("kalifiko-played", *phones, screen)

    hand = cards(sophie).all_inner_texts()
    sophie.reload()
    expect(cards(sophie)).to_have_text(hand)
    kill_and_resume()
    expect(cards(sophie)).to_have_text(hand)
    turns = zip(
        [anna, peter] * 2 + [anna], ["a flute", "a rake", "a map", "an anchor", "a piano"], strict=True
    )
    for page, thing in turns:
        play(page, thing)
    party.type("wait 6")
    news(anna).to_have_text("You win!")
    assert party.state.phase is Phase.OVER

    secrets = (held["Anna"] | held["Sophie"]) - public
    assert len(secrets) >= 10
    assert texts(party.frames["Peter"]) >= held["Peter"]
    assert texts(party.frames["Peter"]).isdisjoint(secrets | set(party.state.hands.deck))


def test_kto_z_kim_with_hands(party):
    screen, phones, kill_and_resume = begin(party, "kto-z-kim", "--hands", "--rounds", 2)
    anna, peter, sophie = phones
    party.type("Anna")
    plays, held = {}, set()

    def play(*players):
        for player in players:
            page = party.phones[player]
            news(page).to_have_text("Tap the character to send")
            held.update(party.state.hands.of(player) if player != "Sophie" else ())
            cards(page).first.tap()
            news(page).not_to_have_text("Tap the character to send")
        plays.update({card: player for player, card in party.state.hands.played.items()})

    def discard(page, owner):
        card = party.state.hands.played[owner]
        page.get_by_role("button", name=re.compile(f"^{re.escape(card)}", re.IGNORECASE)).tap()

    play("Anna", "Peter")
    expect(screen.get_by_role("img", name="played")).to_have_count(2)
    party.look("kto-playing", *phones, screen)
    peter.reload()
    news(peter).to_have_text("Face down: 2 of 3")
    kill_and_resume()
    news(sophie).to_have_text("Tap the character to send")
    assert texts(party.frames["Sophie"]).isdisjoint(plays)
    play("Sophie")
    discard(anna, "Peter")
    expect(screen.locator(".characters .gone")).to_contain_text("Peter")
    news(peter).to_contain_text("Your choice")
    party.look("kto-choosing", *phones, screen)
    discard(peter, "Anna")

    play(*NAMES)
    discard(sophie, "Anna")
    news(anna).to_contain_text("Your choice")
    discard(anna, "Peter")
    news(sophie).to_have_text("You win!")
    assert party.state.cards == {"Sophie": 2}

    views = [frame["view"] for frame in party.frames["Sophie"] if frame.get("view", {}).get("game")]
    others = {card for card, player in plays.items() if player != "Sophie"}
    assert texts(party.frames["Sophie"]) & held == others
    for view in views:
        table = view["own"].pop("table")
        assert all(owner is None or owner in view["game"]["discarded"] for _, owner in table)
    assert texts(party.frames["Sophie"]).isdisjoint(held)  # They were nowhere but on the table.


def test_from_the_set_up_page_in_polish(party):
    save_settings(Settings(("Kasia",), deaf=True, mute=True, language="pl"))
    party.launch("play", "kalifiko", *ON_LOOPBACK)
    screen = party.screen()
    party.look("setup", screen)
    button(screen, "Telefony").click()
    screen.get_by_role("switch", name="Karty w telefonach").click()
    expect(screen.locator(".address")).to_contain_text(party.link.rpartition(":")[2])

    typist = party.phone(MARKUP, party.link[:-6])
    typist.get_by_role("textbox").fill(party.link[-6:].lower())
    button(typist, "Dołącz").tap()
    typist.get_by_role("textbox", name="Twoje imię").fill(MARKUP)
    party.look("setup-seats", typist)
    button(typist, "Dołącz").tap()
    expect(typist.locator(".own-name")).to_have_text(MARKUP)
    expect(screen.locator(".guests .is-connected")).to_contain_text(MARKUP)
    screen.get_by_text("Nie można dołączyć?").click()
    party.look("setup-joined", typist, screen)

    button(screen, f"Zwolnij miejsce: {MARKUP}").click()
    button(typist, "Kasia").tap()
    expect(screen.locator(".guests .is-connected")).to_contain_text("Kasia")
    switch = screen.get_by_role("switch", name="Graj z telefonami")
    switch.click()
    expect(typist.get_by_role("alert")).not_to_be_empty()
    expect(switch).not_to_be_checked()
    switch.click()
    expect(typist.get_by_role("alert")).to_be_empty()
    screen.keyboard.press("Escape")
    screen.locator(".launch .tomato").click()
    expect(typist.locator(".held")).to_have_count(5)
    expect(screen.get_by_role("dialog")).to_contain_text(f"Jeszcze bez telefonu: {MARKUP}")
    assert [text.casefold() for text in typist.locator(".held").all_inner_texts()] == [
        card.casefold() for card in party.state.hands.of("Kasia")
    ]
    party.look("setup-dealt", typist, screen)


def test_names_stay_text_and_are_no_keys(party):
    players = "constructor,__proto__,Ida\u202e"
    party.launch(
        "play", "kalifiko", "--players", players, "--hands", *TYPED, "--port", free_port(), *ON_LOOPBACK
    )
    screen = party.screen()
    expect(screen.locator(".guests .is-none")).to_have_count(3)
    party.seat("constructor", "__proto__", "Ida")
    expect(screen.locator(".phone-mark.in-hand")).to_have_text(["5"] * 3)
    assert "\u202e" not in screen.locator("body").text_content()


def test_the_opinion_shows_beside_the_vote_once_it_is_asked_for(party, tmp_path):
    (deck := tmp_path / "deck.txt").write_text("Made of metal\nMade of steel or iron\n")
    screen, phones, _ = begin(party, "objecto", "--deck", deck)
    party.type("ding", "Anna, a cloud", "Referee, challenge")
    button(phones[1], "Rejected").tap()
    for page in (screen, phones[0]):
        expect(button(page, "Rejected")).to_be_visible()
        expect(page.locator(".opinion")).to_have_count(0)
    party.type("Referee, what do you think?")
    for page in (screen, *phones):
        expect(page.locator(".opinion")).to_contain_text("I'd say no: cloud doesn't fit")
    expect(button(screen, "Referee decides")).to_be_in_viewport(ratio=1)
    party.look("opinion", screen, *phones)
    button(screen, "Referee decides").click()
    expect(screen.locator(".opinion")).to_have_count(0)
    assert (party.state.vote, party.state.cards_of("Anna")) == (None, 0)
