"""How many requests in free words are understood, and what the matcher by meaning costs.

    python benchmarks/requests_heard.py [LANGUAGE] [fresh|tuned|clauses]...

Each line of benchmarks/requests/LANGUAGE-SET.tsv is a situation, what is said, and the moves that it means,
joined by " + "; " | " parts the readings that are right. The examples were tuned on `tuned`, and never on
`fresh`. Corrections, negations and several requests were developed on `clauses`. All are model-labelled.
"""

import statistics
import sys
import time
from pathlib import Path

from voiceref import Hypothesis, Setup, moves, new_table
from voiceref.dialogue.commands import Situation, move_for
from voiceref.dialogue.conversation import Conversation
from voiceref.dialogue.referee import referee_for
from voiceref.dialogue.requests.meaning import examples
from voiceref.embedding import fetch_embedder
from voiceref.game.proposal import Likeness, Novelty, Proposal
from voiceref.game.undo import Game

PLAYERS = ("Ida", "Marco", "Wendy", "Tom")
HARMLESS = (moves.Ask, moves.Pause, moves.Resume, moves.Challenge, moves.EndGame, moves.Suggest, moves.Murmur)


def situations(language, players):
    answer = [moves.Ring(), moves.Answer(Proposal("mop", "Ida"))]
    played = [moves.Answer(Proposal("mop")), moves.Ring(), moves.Qualify("x")]
    poodle = Proposal("poodle", "Ida", Novelty.DOUBTFUL, Likeness("dog", 1, "kind"))
    scripts = {
        "answered": ("objecto", answer),
        "vote": ("objecto", [*answer, moves.Challenge()]),
        "confirm": ("objecto", [*answer, moves.Suggest(moves.Undo())]),
        "whose": ("objecto", [moves.Ring(), moves.Answer(Proposal("mop"))]),
        "same": ("objecto", [moves.Ring(), moves.Answer(poodle)]),
        "paused": ("objecto", [moves.Pause()]),
        "played": ("kalifiko-plus", played),
        "count": ("kalifiko", [moves.WinRound("Ida")]),
        "variant": ("kalifiko-plus", [moves.WinRound("Ida")]),
        "arguing": ("kto-z-kim", [moves.Claim("Ida")]),
    }
    for name, (game, script) in scripts.items():
        table = new_table(Setup(players, game, tournament=name == "count", language=language))
        for move in script:
            table.play(move)
        yield name, table.state


def described(move):
    match move:
        case moves.Suggest(guess):
            return described(guess)
        case None | moves.Murmur() | moves.Ask("pardon" | "play_on") | moves.Ask(rule="unknown" | "cannot"):
            return "nothing"
        case moves.Reply(yes):
            return "yes" if yes else "no"
        case moves.CloseVote():
            return "stands" if move.stands else "rejected"
        case moves.Correct(proposal):
            return f"Correct {proposal.object}"
    words = [str(value) for value in vars(move).values() if value not in (None, "asked")]
    return " ".join(words if isinstance(move, moves.Ask) else [type(move).__name__, *words])


def moves_meant(meant, state, referee):
    """Each command's move, as it would be made once the one before it was."""
    if not isinstance(meant, list):
        return [meant]
    made = []
    for command in meant:
        made.append(move := move_for(command, Situation(state, referee)))
        state = Game(state).play(getattr(move, "guess", move))[0].state if move else state
    return made


def measure(language, which):
    text = (Path(__file__).parent / "requests" / f"{language}-{which}.tsv").read_text("utf-8")
    lines = [line.split("\t") for line in text.splitlines()]
    players = tuple(lines.pop(0)[1].split(",")) if lines[0][0] == "players" else PLAYERS
    states = dict(situations(language, players))
    referee = referee_for(Setup(players, language=language))
    examples(referee.language)
    right = harmful = 0
    took = []
    for situation, text, wanted in lines:
        began = time.process_time()
        meant = Conversation(referee).understand([Hypothesis(text, 1)], states[situation])
        took.append(time.process_time() - began)
        made = moves_meant(meant, states[situation], referee)
        got = " + ".join(map(described, made))
        is_right = got.casefold() in wanted.casefold().split(" | ")
        right += is_right
        harmful += not (is_right or all(move is None or isinstance(move, HARMLESS) for move in made))
        if not is_right:
            print(f"  {text}: {got}, not {wanted}")
    print(
        f"{language}-{which}: {right} of {len(lines)} understood; {harmful} wrongly changed the game unasked"
    )
    print(f"processor time: median {1000 * statistics.median(took):.0f} ms, 95th percentile", end=" ")
    print(f"{1000 * statistics.quantiles(took, n=20)[-1]:.0f} ms")


def main(language="en", *sets):
    fetch_embedder(lambda *_: None)
    for which in sets or ["fresh"]:
        measure(language, which)


if __name__ == "__main__":
    main(*sys.argv[1:])
