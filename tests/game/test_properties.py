"""What holds after any sequence of utterances, rings and waits, in every game."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from support.referee import english_referee
from support.typed_game import PLAYERS, Played

from voiceref.game import moves, rules, scoring
from voiceref.game.events import Asked, GotThereFirst, Refused, Reminded
from voiceref.game.proposal import Proposal
from voiceref.game.records import Phase
from voiceref.game.setup import Setup
from voiceref.game.undo import Game
from voiceref.game.variants import VARIANTS
from voiceref.storage.journal import Journal, read_game
from voiceref.table.table import Table

SEEDS = 6
LINES = 150
OBJECTS = (
    "mop",
    "mops",
    "dog",
    "spaniel",
    "couch",
    "settee",
    "tent",
    "flute",
    "rake",
    "map",
    "flour",
    "flower",
)
TALK = (
    *["ding | {who}, a {what}", "wait {seconds}", "ding", "My object is a {what}", "ding | Gets wet"] * 4,
    *["a {what}", "{who}", "yes", "no", "{count}", "same again", "{variant}"] * 2,
    "pass", "{who}, a {what}",
    "ding | a {what}", "ding | {who}, has wheels", "Me!", "{who}, my object is a {what}",
)  # fmt: skip
COMMANDS = (
    *["challenge", "it stands", "rejected", "undo", "resume"] * 3,
    "{who} challenges", "{count} for, {count} against", "{who} wins", "{who} has {count}", "point for {who}",
    "I said {what}", "{who} said {what}", "that was {who}", "that's different", "that's a repeat", "again",
    "skip", "hint", "score", "rules", "what's been named", "the card is Flies", "add {who}", "{who} is out",
    "pause", "end the game", "{who} starts", "{who} was first", "chalk one up for {who}", "rewind that",
    "let's take turns", "let's race", "give {who} more time", "usual time for {who}",
    "{count} seconds to answer", "you do the reading", "let's use the printed cards",
)  # fmt: skip
GAMES = [pytest.param(game, seed, id=f"{game}-{seed}") for game in VARIANTS for seed in range(SEEDS)]


def any_setup(game, rng):
    return Setup(
        PLAYERS,
        game,
        speaker=rng.choice([None, "app", "table"]),
        rounds=rng.randint(1, 6),
        cards_to_win=rng.randint(1, 3),
        tournament=game != "kto-z-kim" and rng.random() < 0.5,
        winner_sits_out=rng.random() < 0.3,
        seed=rng.randrange(100),
        bell=rng.random() < 0.8,
        turns=game != "kto-z-kim" and rng.random() < 0.4,
        extra_time=tuple(rng.sample(PLAYERS, rng.randint(0, 2))),
    )


def any_script(rng, journal):
    for _ in range(LINES):
        template = rng.choice(TALK) if rng.random() < 0.6 else f"Referee, {rng.choice(COMMANDS)}"
        if rng.random() < 0.5:
            template = rng.choice(ways_on(journal.game.state) or [template])
        yield template.format(
            who=rng.choice([*PLAYERS, "Tom"]),
            what=rng.choice(OBJECTS),
            count=rng.randint(0, 4),
            seconds=rng.choice([1, 3, 3, 6, 25, 90]),
            variant=rng.choice(list(VARIANTS)),
        )


def ways_on(state):
    """Or most of a script would go unheard by a game that is paused or waiting."""
    if state.paused:
        return ["Referee, resume"]
    if state.vote:
        return ["Referee, {count} for, {count} against"]
    if state.is_round_over:
        return ["Referee, undo", "{count}", "{variant}", "Referee, challenge"]
    return ["yes", "no", "{who}"] if state.doubt else []


class Watched(Journal):
    """Keeps each move with the game that it led to."""

    def append(self, move):
        super().append(move)
        self.steps.append((move, self.game))


def play(game, seed):
    rng = Random(f"{game} {seed}")
    journal = Watched.create(any_setup(game, rng))
    journal.steps = [(None, journal.game)]
    Played(any_script(rng, journal), journal)
    return journal


def check_counts(state):
    assert all(count >= 0 for count in state.cards.values())
    assert state.variant.fewest_players <= len(state.players) == len(set(state.players))
    assert len(state.results) in (state.round - 1, state.round)
    assert state.round <= state.setup.last_round
    assert {state.speaker, state.shown.speaker} <= {None, *state.players} - set(state.latecomers)
    assert bool(scoring.winners(state)) == (state.phase is Phase.OVER)
    assert not (state.deal.order and state.ring)
    assert state.up in (None, *state.players)
    assert len({entry.turn for entry in state.named}) == len(state.named)


def check_legal_moves(state):
    """Against trying each kind of move."""
    player = next(p for p in state.players if p not in state.out)
    trials = [
        moves.Ring(), moves.Reply(False), moves.Challenge(), moves.CloseVote(1, 0), moves.WinRound(player),
        moves.SetCount(player, 2), moves.GivePoint(player), moves.Correct(Proposal("oboe")), moves.Rule(True),
        moves.ShowCard("Hums"), moves.Skip(), moves.Leave(player), moves.Pause(), moves.EndGame(),
        moves.Choose("objecto"), moves.Pass(), moves.TakeTurns(not state.setup.turns),
        moves.ExtraTime(player, True), moves.SetTime("reply", 9),
        moves.SetSpeaker("app"), moves.SetSpeaker("table"),
    ]  # fmt: skip
    for move in () if state.ending or state.suggested or state.paused else trials:
        after, events = rules.apply(state, move)
        acts = after is not state or any(
            not isinstance(event, Refused | Reminded | Asked | GotThereFirst) for event in events
        )
        assert acts == (type(move) in rules.legal_moves(state)), move


def check_undo(steps):
    """Against a plain stack of the states that the steps began from."""
    stack = []
    for (_, before), (move, game) in pairwise(steps):
        is_confirmed = move == moves.Reply(True) and before.state.suggested == moves.Undo() and stack
        if (move == moves.Undo() and not before.state.ending) or is_confirmed:
            assert game.state == stack.pop()
        elif game.earlier is not before.earlier:
            stack.append(replace(before.state.at_rest(), paused=None))
    game = steps[-1][1].play(moves.Resume())[0]
    for state in reversed(stack):
        game = game.play(moves.Undo())[0]
        assert game.state == state
    assert game.earlier is None
    assert not (game.state.results or game.state.penalties or any(game.state.cards.values()))


def check_way_forward(game):
    """An ordinary table can play any game to its end, without undoing or ending it."""
    table = Table(Journal(None, Game(game.state), ()), english_referee())
    for _ in range(60):
        state = table.state
        if state.phase is Phase.OVER:
            return
        first = state.players[0]
        count = (
            moves.SetCount(state.uncounted[0], 3) if state.phase is Phase.COUNTING else moves.GivePoint(first)
        )
        unblocking = (moves.Resume(), moves.Reply(False), moves.CloseVote(1, 0), moves.Choose("objecto"))
        for move in (*unblocking, count, moves.WinRound(first), moves.Timeout()):
            table.play(move)
    pytest.fail(f"stuck in {table.state}")


@pytest.mark.parametrize(("game", "seed"), GAMES)
def test_any_talk(game, seed):
    journal = play(game, seed)
    for _, reached in journal.steps:
        state = reached.state
        check_counts(state)
        check_legal_moves(state)
        if rules.deadline(state) is not None:
            assert rules.apply(state, moves.Timeout())[0] != state
    check_undo(journal.steps)
    for _, reached in journal.steps[::25]:
        check_way_forward(reached)
    assert read_game(journal.path).game.state == journal.game.state


@pytest.mark.parametrize(("game", "seed"), GAMES[::3])
def test_undo_restores_the_state_before_any_answer_or_command(game, seed):
    steps = ("ding | Marco, a {}", "My object is a {}", "Referee, Wendy has three", "Referee, Ida wins")
    steps += ("Referee, skip", "Referee, add Zoe", "Referee, challenge", "Referee, point for Ida")
    steps += ("Referee, let's take turns", "Referee, pass", "Referee, let's use the printed cards")
    rng, undone = Random(seed), 0
    for _, reached in play(game, seed).steps:
        state = reached.state
        if state != state.at_rest() or state.paused or state.doubt or rules.wants_draw(state):
            continue
        journal = Journal(None, Game(state), ())
        table = Table(journal, english_referee())
        for line in rng.choice(steps).format(rng.choice(OBJECTS)).split(" | "):
            table.type(line)
        if journal.game.earlier:
            for move in (moves.Timeout(), moves.Timeout(), moves.Resume(), moves.Undo()):
                table.play(move)
            assert table.state == state
            undone += 1
    assert undone
