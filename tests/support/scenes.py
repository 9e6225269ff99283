"""Every view of the table screen, held still: the real rules, on a clock that only scenes move."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from voiceref.cards.card import Card
from voiceref.cards.reading import Deck
from voiceref.dialogue.referee import Referee
from voiceref.dialogue.speaker import Speaker
from voiceref.evening.lobby import Choice, Lobby, MicrophoneStatus, VoiceStatus
from voiceref.evening.settings import Settings
from voiceref.game import moves as m
from voiceref.game import rules
from voiceref.game.setup import Setup
from voiceref.game.undo import Game
from voiceref.host import ModelStatus
from voiceref.journal import Journal
from voiceref.languages import ENGLISH
from voiceref.summaries import summarise
from voiceref.table import Table
from voiceref.typed import PipedLines
from voiceref.words import with_article

LONGEST_NAME = "Maximiliana Featherstonehaugh-Cholmondel"
GROUPS = {
    2: (LONGEST_NAME, "Bo"),
    4: ("Anna", "Peter", "Sophie", "Łukasz"),
    6: ("Christopher", "Anna", "Mary Jane", "Grandma Josephine", "Bo", "Priya"),
    12: (
        *("Wolfgang Amadeus", LONGEST_NAME, "Anna", "Hannah", "Zoë", "Łukasz", "Mary Jane", "Priya"),
        *("<img src=x onerror=alert(1)>", "=1+1", "Bartholomew", "Grandma Josephine"),
    ),
}
THINGS = ["sofa", "kettle", "bicycle", "umbrella", "teaspoon", "trombone", "ladder", "lighthouse", "pillow"]
THINGS += ["anchor", "toothbrush", "cactus", "passport", "snowman", "wheelbarrow", "magnet", "candle"]
LONG_CARD = "Something that you would not want to find in your grandmother's handbag " * 2 + "on a Sunday"
EVENING = datetime(2025, 11, 14, 20, 30, tzinfo=UTC)
MODELS = (Choice(None, True), Choice("tiny", False, megabytes=154))
READY = Lobby(
    Settings(),
    MicrophoneStatus(("USB microphone",), hears=True),
    ModelStatus(ready=True),
    MODELS,
    VoiceStatus((Choice("en-gb", True),)),
    deck=None,
    unfinished=None,
    starting=False,
)
SETTLED = """Promise.all([...document.images].map((image) => image.decode()))
    .then(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))))"""

SCENES = {}


def scene(function):
    SCENES[function.__name__.replace("_", "-")] = function
    return function


class Stage:
    """An evening for the page to show. A scene returns the keys to press, or the button to click."""

    def __init__(self):
        self.lobby, self.table, self.level = READY, None, 0.6
        self.language, self.sound_check = ENGLISH, SimpleNamespace(check=lambda what: None)
        self.players, self.past, self._watchers = (), [], []

    def watch(self, watcher):
        self._watchers.append(watcher)

    def summaries(self):
        return self.past

    def show(self, name, players, page, address):
        self.table, self.players, self.past = None, players, []
        self.lobby = replace(READY, settings=Settings(players))
        action = SCENES[name](self)
        page.goto(address)
        page.wait_for_selector(".view")
        if action and len(action) == 1:
            page.keyboard.press(action)
        elif action:
            page.get_by_role("button", name=action).first.click()
            page.mouse.move(0, 0)
        page.evaluate(SETTLED)

    def set_up(self, **changes):
        self.lobby = replace(self.lobby, **changes)

    def begin(self, game="objecto", deck=(), **options):
        setup = Setup(Settings(self.players, game).seated, game, seed=11, **options)
        self.table = Table(Journal(None, Game(rules.start(setup)[0]), deck), Referee(Speaker(deck)))
        self._clock, self._things = PipedLines(()), iter(THINGS)
        for watcher in self._watchers:
            watcher({"event": "opened"})
            self.table.watch(watcher)
        self.table.run(self._clock, live=False)

    def play(self, *moves):
        for move in moves:
            self._clock.now += 2
            self.table.type(move) if isinstance(move, str) else self.table.play(move)

    def player(self, seat):
        return self.table.state.players[seat % len(self.table.state.players)]

    def answer(self, seat, thing=None):
        player, thing = self.player(seat), thing or next(self._things)
        self.play(
            m.Ring(1.4 + seat),
            m.Claim(player),
            f"{player}, {with_article(thing)}" if len(player) < 8 else thing,
        )

    def win_cards(self, *seats):
        for seat in seats:
            self.answer(seat)
            self.play(m.Timeout())


@scene
def setup_empty(stage):
    stage.set_up(settings=Settings(), model=ModelStatus(doing="Downloading whisper-small (970 MB)", part=0.4))


@scene
def setup_players(stage):
    stage.begin()
    stage.set_up(unfinished=summarise(EVENING, stage.table.state))
    stage.table = None


@scene
def setup_game(stage):
    return "Game"


@scene
def setup_options(stage):
    notes = ("“Noisy” (line 7) was left out: it is a duplicate of line 2.",)
    stage.set_up(
        deck=(
            "Office party.xlsx",
            Deck(tuple(map(Card, ("Noisy", LONG_CARD, "Has a lid", "Sticky", "Blue"))), notes),
        )
    )
    return "Options"


@scene
def setup_sound(stage):
    stage.set_up(microphone=replace(READY.microphone, check="bell", rings=2))
    return "Sound"


@scene
def setup_no_sound(stage):
    stage.set_up(
        microphone=MicrophoneStatus(problem="No microphone was found. Plug one in or pick another."),
        model=ModelStatus(problem="Can't download the speech model. Connect to the internet. " * 3),
        voice=VoiceStatus(problem="No sound: captions only."),
    )
    return "Sound"


@scene
def setup_rules(stage):
    return "Teach us the rules"


@scene
def starting(stage):
    stage.set_up(starting=True, model=ModelStatus(doing="Downloading whisper-small (970 MB)", part=0.7))


@scene
def objecto_open(stage):
    stage.begin()
    stage.win_cards(0, 1, 1, 2, 1)


@scene
def objecto_ring(stage):
    stage.begin("objecto-plus-minus", winner_sits_out=True)
    stage.win_cards(0)
    stage.play(m.Ring(), m.Claim(stage.player(1)), "Me, me!")


@scene
def objecto_won(stage):
    stage.begin("objecto-kids")
    stage.answer(0, "teddy bear")


@scene
def objecto_repeat(stage):
    stage.begin("objecto-plus-minus")
    stage.win_cards(0, 2, 2, 2, 2)
    stage.play(m.Choose("objecto-plus-minus"))
    stage.win_cards(0, 1, 2, 1, 1, 0)
    stage.answer(1, "couch")


@scene
def objecto_long_cards(stage):
    stage.begin(deck=(Card(LONG_CARD), Card("Donaudampfschifffahrtsgesellschaftskapitänsmütze")))
    stage.play(m.Ask("rules"))


@scene
def objecto_table_reads(stage):
    stage.begin("objecto-plus-minus", speaker="table")
    stage.win_cards(1, 0, 1, 0)
    return "l"


@scene
def asks_whose(stage):
    stage.begin()
    stage.play(m.Ring(), "A knife")


@scene
def asks_repeat(stage):
    stage.begin("objecto-plus-minus")
    stage.answer(0, "dog")
    stage.play(m.Timeout())
    stage.answer(1, "poodle")


@scene
def asks_vote(stage):
    stage.begin()
    stage.answer(1, "vacuum cleaner")
    stage.play("Referee, challenge")


@scene
def asks_variant(stage):
    stage.begin(cards_to_win=2)
    stage.win_cards(1, 0, 0)


@scene
def asks_count(stage):
    stage.begin("kalifiko", tournament=True)
    stage.play(m.WinRound(stage.player(1)))


@scene
def asks_first(stage):
    stage.begin("kto-z-kim")


@scene
def paused(stage):
    stage.begin()
    stage.play(m.Pause("microphone"))


@scene
def keys(stage):
    objecto_won(stage)
    return "?"


@scene
def picking_a_player(stage):
    stage.begin()
    return "g"


@scene
def fixing_a_word(stage):
    objecto_won(stage)
    return "f"


@scene
def kalifiko_guess(stage):
    stage.begin("kalifiko-plus")
    stage.play("My object is a spoon", m.Ring(), "Made of metal", "A kettle!")


@scene
def kalifiko_minus(stage):
    stage.begin("kalifiko-minus")
    stage.play("Referee, the card is Flies", "My object is a lighthouse", m.Ring())
    stage.play(m.Qualify("Taller than a house", stage.player(1)))


@scene
def kalifiko_repeat(stage):
    stage.begin("kalifiko-plus")
    stage.play("My object is a sofa", m.Ring(), "Soft", "My object is a couch")


@scene
def kto_z_kim(stage):
    stage.begin("kto-z-kim", speaker="app")
    stage.play(m.Claim(stage.player(0)), m.WinRound(stage.player(1)))
    stage.play(*(m.ThatWas(player) for player in stage.table.state.players[2:6]))


@scene
def the_end(stage):
    stage.begin(cards_to_win=3)
    stage.win_cards(0, 1, 1, 0, 0)
    stage.play(m.Choose("objecto"))
    stage.answer(1, "couch")
    stage.play(m.Skip())
    stage.win_cards(0, 1, 1, 1)
    stage.play(m.Choose("objecto"))
    stage.win_cards(1, 1, 0, 0, 0)


@scene
def past_games(stage):
    for day, game in enumerate(["kalifiko", "kalifiko-minus", "kalifiko-plus"] * 3):
        stage.begin(game, rounds=1)
        stage.play(m.WinRound(stage.player(day * day)))
        stage.past.append(summarise(EVENING - timedelta(days=7 * day), stage.table.state))
    stage.table = None
    return "Past games"
