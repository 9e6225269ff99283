"""Every view of the table screen, held still: the real rules, on a clock that only scenes move."""

from concurrent.futures import Future
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import reduce
from itertools import count
from operator import getitem
from types import SimpleNamespace

from voiceref.cards.shelf import Shelved
from voiceref.dialogue.commands import Command
from voiceref.dialogue.referee import Referee
from voiceref.dialogue.speaker import AppSpeaker
from voiceref.evening.captions import Captions
from voiceref.evening.inbox import Progress
from voiceref.evening.settings import Settings
from voiceref.evening.snapshot import Choice, Lobby, MicrophoneStatus, ModelStatus, Snapshot, VoiceStatus
from voiceref.game import moves as m
from voiceref.game import rules
from voiceref.game.card import Card
from voiceref.game.proposal import Proposal
from voiceref.game.setup import Setup
from voiceref.game.undo import Game
from voiceref.judging.judge import Judge
from voiceref.languages import find_language
from voiceref.problem import Message, Problem
from voiceref.screen.wording import labels
from voiceref.storage.journal import Journal
from voiceref.storage.summaries import summarise
from voiceref.table.table import Table
from voiceref.table.typed import PipedLines

LONGEST_NAME = "Maximiliana Featherstonehaugh-Cholmondel"
GROUPS = {
    2: (LONGEST_NAME, "Bo"),
    4: ("Anna", "Peter", "Sophie", "Łukasz"),
    6: ("Christopher", "Anna", "Mary Jane", "Grandma Josephine", "Bo", "Priya"),
    12: (
        *("Wolfgang Amadeus", LONGEST_NAME, "Anna", "Hannah", "Zoë", "Łukasz", "Mary Jane", "Priya"),
        *("<img src=x onerror=alert(1)>", "=1+1", "Bartholomew", "Grandma Josephine"),
    ),
    "alike": (
        *("Christopher Richardson", "Christopher Robertson", "Christopher Robinson", "Christophe Richard"),
        *(
            "Aleksandra Wiśniewska",
            "Aleksandra Wiśniewiecka",
            "Marie-Françoise Dubois",
            "Marie-Françoise Dupont",
        ),
        *("Grandma Josephine", "Grandma Joséphine-Anne", LONGEST_NAME, LONGEST_NAME[:-2] + "ay"),
    ),
}
THINGS = ["sofa", "kettle", "bicycle", "umbrella", "teaspoon", "trombone", "ladder", "lighthouse", "pillow"]
THINGS += ["anchor", "toothbrush", "cactus", "passport", "snowman", "wheelbarrow", "magnet", "candle"]
# Another word for a sofa, and a thing with one of its kinds.
COUCH = {"en": "couch", "fr": "canapé", "pl": "kanapa"}
DOG_AND_POODLE = {"en": ("dog", "poodle"), "fr": ("chien", "caniche"), "pl": ("pies", "pudel")}
LONG_CARD = "Something that you would not want to find in your grandmother's handbag " * 2 + "on a Sunday"
EVENING = datetime(2025, 11, 14, 20, 30, tzinfo=UTC)
MODELS = (Choice(None, True), Choice("tiny", False, megabytes=154))
READY = Lobby(
    Settings(),
    MicrophoneStatus(("USB microphone",), hears=True),
    ModelStatus(ready=True),
    MODELS,
    VoiceStatus((Choice("en-gb", True),)),
)
SETTLED = """Promise.all([...document.images].map((image) => image.decode()))
    .then(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))))"""

CAUGHT_UP = """async (mark) => {
    const { store, update } = await import("./js/store.js");
    while (!store.lobby?.microphone.names.includes(mark)) await new Promise((done) => setTimeout(done, 5));
    update({ step: "players", history: null, dialog: null, showsNamed: false });
}"""

SCENES = {}


def scene(function):
    SCENES[function.__name__.replace("_", "-")] = function
    return function


class Stage:
    """An evening for the page to show. A scene returns a key to press, or a label to click."""

    def __init__(self, language="en"):
        self.lobby, self.table, self.level = READY, None, 0.6
        self.language, self.sound_check = find_language(language), SimpleNamespace(check=lambda what: None)
        self.players, self.past, self.listeners, self.flashes = (), [], set(), 0
        self.inbox, self._marks, self._captions = self, count(), Captions()

    @property
    def snapshot(self):
        table, words = self.table, self._captions.words
        game = (table.state, table.stamp, words) if table else (None, None, words)
        return Snapshot(
            self.language, self.lobby, *game, self.flashes, self.level, table and table.seconds_left
        )

    def post(self, job):
        """As an inbox does, but at once."""
        done = Future()
        try:
            done.set_result(job())
        except Problem as problem:
            done.set_exception(problem)
        self.wake()
        return done

    def wake(self):
        for wake in tuple(self.listeners):
            wake()

    def _note(self, report):
        self._captions.note(report, rules.moment(self.table.state))
        self.flashes += report["event"] == "flash"
        self.wake()

    def settings(self, *players, **options):
        return Settings(players, language=self.language.code, **options)

    def label(self, path):
        return reduce(getitem, path.split("."), labels(self.language))

    def past_games(self):
        return self.past

    def seat(self, players):
        self.table, self.players, self.past = None, players, []
        self.lobby = replace(READY, settings=self.settings(*players))

    def show(self, name, players, page, address):
        self.seat(players)
        action = SCENES[name](self)
        self._catch_up(page, address)
        if action and len(action) == 1:
            page.keyboard.press(action)
        elif action:
            page.get_by_role("button", name=self.label(action), exact=True).first.click()
            page.mouse.move(0, 0)
        page.evaluate(SETTLED)

    def _catch_up(self, page, address):
        """Wait until the page shows the stage as it stands. Loading it afresh would take far longer."""
        mark = f"Microphone {next(self._marks)}"
        microphone = self.lobby.microphone
        self.set_up(microphone=replace(microphone, names=(*microphone.names, mark)))
        self.wake()
        if page.url != address:
            page.goto(address)
        page.evaluate(CAUGHT_UP, mark)

    def set_up(self, **changes):
        self.lobby = replace(self.lobby, **changes)

    def begin(self, game="objecto", deck=(), **options):
        setup = Setup(
            Settings(self.players, game).playable.players,
            game,
            seed=11,
            language=self.language.code,
            **options,
        )
        self.table = Table(
            Journal(None, Game(rules.start(setup)[0]), deck), Referee(AppSpeaker(Judge(self.language), deck))
        )
        self._clock, self._things = PipedLines(()), iter(THINGS)
        self._captions = Captions()
        self.table.watch(self._note)
        self.table.run(self._clock, live=False)

    def pass_time(self):
        self._clock.now += 2

    def play(self, *moves):
        for move in moves:
            self.pass_time()
            self.table.type(move) if isinstance(move, str) else self.table.play(move)

    def player(self, seat):
        return self.table.state.players[seat % len(self.table.state.players)]

    def answer(self, seat, thing=None):
        player, thing = self.player(seat), thing or next(self._things)
        said = f"{player}, {self.language.with_article(thing)}" if len(player) < 8 else thing
        self.play(m.Ring(1.4 + seat), m.Claim(player), said)

    def name_object(self, thing):
        self.pass_time()
        self.table.do(Command("answer", text=thing))

    def win_cards(self, *seats):
        for seat in seats:
            self.answer(seat)
            self.play(m.Timeout())


@scene
def setup_empty(stage):
    stage.set_up(
        settings=stage.settings(),
        model=ModelStatus(progress=Progress("Downloading whisper-small (970 MB)", 0.4)),
    )


@scene
def setup_players(stage):
    stage.begin()
    stage.win_cards(0, 1, 1)
    stage.set_up(unfinished=tuple((name, summarise(EVENING, stage.table.state)) for name in "ab"))
    stage.table = None


@scene
def setup_game(stage):
    return "game.step"


@scene
def setup_options(stage):
    note = Message("left_out_heading", row="Office party", place=Message("file_line", number=1))
    cards = tuple(map(Card, ("Noisy", LONG_CARD, "Has a lid", "Sticky", "Blue")))
    stage.set_up(
        deck=Shelved("Office party", cards, ("stapler", "mug")),
        deck_notes=(note,),
        shelf=("Animals", "Office party"),
        settings=stage.settings(*stage.players, speaker="table"),
    )
    return "options.step"


@scene
def setup_sound(stage):
    stage.set_up(microphone=replace(READY.microphone, check="bell", rings=2))
    return "sound.step"


@scene
def setup_no_sound(stage):
    stage.set_up(
        microphone=MicrophoneStatus(problem="No microphone was found. Plug one in or pick another."),
        model=ModelStatus(problem="Can't download the speech model. Connect to the internet. " * 3),
        voice=VoiceStatus(problem="No sound: captions only."),
    )
    return "sound.step"


@scene
def setup_rules(stage):
    return "setup.teach"


@scene
def starting(stage):
    stage.set_up(
        starting=True, model=ModelStatus(progress=Progress("Downloading whisper-small (970 MB)", 0.7))
    )


@scene
def objecto_open(stage):
    stage.begin()
    stage.win_cards(0, 1, 1, 2, 1)


@scene
def objecto_downloading(stage):
    stage.set_up(model=ModelStatus(True, Progress("Downloading parakeet-tdt-0.6b-v3 (2510 MB)", 0.3)))
    stage.begin()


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
def objecto_in_turns(stage):
    stage.begin("objecto-kids", turns=True)
    stage.play(m.Pass())


@scene
def objecto_repeat(stage):
    stage.begin("objecto-plus-minus")
    stage.win_cards(0, 2, 2, 2, 2)
    stage.play(m.Choose("objecto-plus-minus"))
    stage.win_cards(0, 1, 2, 1, 1, 0)
    stage.answer(1, COUCH[stage.language.code])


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
    stage.play(m.Ring())
    stage.name_object("knife")


@scene
def asks_repeat(stage):
    stage.begin("objecto-plus-minus")
    dog, poodle = DOG_AND_POODLE[stage.language.code]
    stage.answer(0, dog)
    stage.play(m.Timeout())
    stage.answer(1, poodle)


@scene
def asks_vote(stage):
    stage.begin()
    stage.answer(1, "vacuum cleaner")
    stage.play(m.Challenge())


@scene
def asks_to_confirm(stage):
    stage.begin()
    stage.play(m.Suggest(m.GivePoint(stage.player(-1))))


@scene
def unanswered(stage):
    asks_variant(stage)
    stage.play(m.Timeout(), m.Timeout(), m.Timeout())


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
    stage.name_object("spoon")
    stage.play(m.Ring(), m.Qualify("Made of metal"), m.Guess(Proposal("kettle")))


@scene
def kalifiko_minus(stage):
    stage.begin("kalifiko-minus")
    stage.play(m.ShowCard("Flies"))
    stage.name_object("lighthouse")
    stage.play(m.Ring(), m.Qualify("Taller than a house", stage.player(1)))


@scene
def kalifiko_repeat(stage):
    stage.begin("kalifiko-plus")
    stage.name_object("sofa")
    stage.play(m.Ring(), m.Qualify("Soft", stage.player(1)))
    stage.name_object(COUCH[stage.language.code])


@scene
def kto_z_kim(stage):
    stage.set_up(settings=stage.settings(*stage.players, argument_s=30))
    stage.begin("kto-z-kim", speaker="app")
    stage.play(m.Claim(stage.player(0)), m.WinRound(stage.player(1)))
    stage.play(*(m.ThatWas(player) for player in stage.table.state.players[2:11]))
    return " "


@scene
def the_end(stage):
    stage.begin(cards_to_win=3)
    stage.win_cards(0, 1, 1, 0, 0)
    stage.play(m.Choose("objecto"))
    stage.answer(1, COUCH[stage.language.code])
    stage.play(m.Skip())
    stage.win_cards(0, 1, 1, 1)
    stage.play(m.Choose("objecto"))
    stage.win_cards(1, 1, 0, 0, 0)


@scene
def a_draw(stage):
    stage.begin()
    stage.play(m.Leave(stage.player(-1)), m.EndGame(), m.Reply(yes=True))


@scene
def past_games(stage):
    for day, game in enumerate(["kalifiko", "kalifiko-minus", "kalifiko-plus"] * 3):
        stage.begin(game, rounds=1)
        stage.play(m.WinRound(stage.player(day * day)))
        stage.past.append(summarise(EVENING - timedelta(days=7 * day), stage.table.state))
    stage.table = None
    return "history.title"
