"""A game in which the app holds the cards, played step by step."""

from support.typed_game import PLAYERS

from voiceref import Setup, moves, new_table
from voiceref.game.card import Card
from voiceref.game.hands import PlayCard

THINGS = ["a mop", "a tent", "a flute", "a rake", "a map", "an anchor", "a walnut", "a giraffe", "a piano"]


class Dealt:
    def __init__(self, game="kalifiko", cards=0, **options):
        deck = [Card(f"Card {n}") for n in range(cards)]
        self.table = new_table(Setup(PLAYERS, game, hands=True, **options), deck)
        self.things, self.said = iter(THINGS), []
        self.table.watch(lambda report: self.said.append(report.get("text", "")))

    state = property(lambda self: self.table.state)
    sizes = property(lambda self: [len(self.state.hands.of(player)) for player in self.state.players])

    def do(self, *steps):
        """A step is a move, a typed line, or a kind of move with the player whose first card it uses."""
        for step in steps:
            if isinstance(step, tuple):
                step = step[0](self.state.hands.of(step[1])[0], by=step[1])
            (self.table.type if isinstance(step, str) else self.table.play)(step)
        return self

    def turn(self, player):
        return self.do(next(self.things), (PlayCard, player))

    def vote(self, challenger, *ballots):
        cast = (moves.Ballot(stands, by=player) for player, stands in zip(PLAYERS, ballots, strict=True))
        return self.do(moves.Challenge(challenger), *cast)

    def win_round(self):
        for player in ("Marco", "Wendy") * 3 + ("Marco",):
            self.turn(player)
        return self.do(moves.Timeout())
