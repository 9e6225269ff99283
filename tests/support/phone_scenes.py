"""Every view of a phone, held still. A scene returns the seat to look from, and perhaps a button to tap."""

from contextlib import contextmanager
from types import SimpleNamespace

from support import scenes
from support.scenes import Stage

from voiceref.game import moves as m
from voiceref.game.hands import DiscardCard, PlayCard, SwapCard
from voiceref.phones.server import serving_phones

PHONE_SCENES = {}
DRAWN = """async (view) => {
    const { store } = await import("/phone/store.js");
    while (JSON.stringify(store.view) !== JSON.stringify(JSON.parse(view)))
        await new Promise((done) => setTimeout(done, 10));
}"""


class StagedEvening(Stage):
    """A stage as the phones' listener needs it. Their taps reach no game."""

    @contextmanager
    def room(self):
        evening = type("Evening", (SimpleNamespace,), {"snapshot": property(lambda _: self.snapshot)})
        settings = SimpleNamespace(phone_address="127.0.0.1", phone_port=0)
        with serving_phones(
            evening(settings=settings, listeners=self.listeners, inbox=self, play=None)
        ) as room:
            yield room

    def use(self, kind, seat):
        player = self.player(seat)
        self.play(kind(self.table.state.hands.of(player)[0], by=player))


def scene(function):
    PHONE_SCENES[function.__name__.replace("_", "-")] = function
    return function


def from_seat(seat, table_scene):
    PHONE_SCENES[table_scene.__name__.replace("_", "-")] = lambda stage: (table_scene(stage), seat)[1]


for each in (scenes.objecto_open, scenes.objecto_won, scenes.objecto_repeat, scenes.objecto_long_cards):
    from_seat(0, each)
for each in (scenes.objecto_ring, scenes.asks_whose, scenes.asks_repeat, scenes.asks_vote, scenes.paused):
    from_seat(1, each)
for each in (scenes.asks_variant, scenes.asks_count, scenes.asks_first, scenes.kalifiko_minus, scenes.a_draw):
    from_seat(0, each)


@scene
def seats(stage):
    return None


@scene
def waiting(stage):
    return 0


@scene
def leaving(stage):
    stage.begin()
    return 0, ".own-seat"


@scene
def rules(stage):
    stage.begin()
    return 0, ".ask"


@scene
def own_turn(stage):
    stage.begin(turns=True)
    return 0


def dealt(stage, game="kalifiko-minus"):
    stage.begin(game, hands=True)
    stage.name_object("lighthouse")


@scene
def hand(stage):
    dealt(stage)
    return 1


@scene
def swapping(stage):
    dealt(stage, "kalifiko")
    return 1, ".deeds [aria-pressed]"


@scene
def large_hand(stage):
    stage.begin("kalifiko-plus", hands=True)
    for thing in scenes.THINGS[:7]:
        stage.name_object(thing)
        stage.use(SwapCard, 1)
    stage.name_object("candle")
    return 1


@scene
def ballot(stage):
    dealt(stage)
    stage.use(PlayCard, 1)
    stage.play(m.Challenge(stage.player(0)), m.Ballot(False, by=stage.player(0)))
    return 0


@scene
def voted_down(stage):
    ballot(stage)
    stage.play(m.CloseVote(0, 1))
    return 1


@scene
def picking(stage):
    dealt(stage)
    stage.play(m.WinRound(stage.player(0)))
    return 0


@scene
def discarding(stage):
    picking(stage)
    stage.play(m.Choose("kalifiko"))
    return 1


@scene
def sending(stage):
    stage.begin("kto-z-kim", hands=True, rounds=2)
    stage.play(m.Claim(stage.player(0)))
    stage.use(PlayCard, 0)
    return 0


@scene
def choosing(stage):
    sending(stage)
    for seat in range(1, len(stage.table.state.players)):
        stage.use(PlayCard, seat)
    stage.play(DiscardCard(stage.table.state.hands.played[stage.player(1)], by=stage.player(0)))
    return 1


@scene
def round_won(stage):
    choosing(stage)
    stage.play(m.WinRound(stage.player(2)))
    return 1


@scene
def game_won(stage):
    round_won(stage)
    for seat in range(len(stage.table.state.players)):
        stage.use(PlayCard, seat)
    stage.play(m.WinRound(stage.player(2)))
    return 2
