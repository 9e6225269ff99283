"""How many requests in free words are understood, and what the matcher by meaning costs.

    python benchmarks/requests_heard.py [LANGUAGE] [fresh|tuned]

Each line of benchmarks/requests/LANGUAGE-SET.tsv is a situation, what is said, and the move that it means.
The examples were tuned on `tuned`, and never on `fresh`. Both are model-labelled.
"""

import statistics
import sys
import time
from pathlib import Path

from voiceref import Hypothesis, Setup, moves, new_table
from voiceref.dialogue.conversation import Conversation
from voiceref.dialogue.referee import referee_for
from voiceref.embedding import fetch_embedder
from voiceref.game.proposal import Proposal

PLAYERS = ("Ida", "Marco", "Wendy", "Tom")
HARMLESS = (moves.Ask, moves.Pause, moves.Resume, moves.Challenge, moves.EndGame, moves.Suggest, moves.Murmur)


def situations(language):
    answer = [moves.Ring(), moves.Answer(Proposal("mop", "Ida"))]
    played = [moves.Answer(Proposal("mop")), moves.Ring(), moves.Qualify("x")]
    scripts = {
        "answered": ("objecto", answer),
        "vote": ("objecto", [*answer, moves.Challenge()]),
        "paused": ("objecto", [moves.Pause()]),
        "played": ("kalifiko-plus", played),
        "count": ("kalifiko", [moves.WinRound("Ida")]),
        "variant": ("kalifiko-plus", [moves.WinRound("Ida")]),
        "arguing": ("kto-z-kim", [moves.Claim("Ida")]),
    }
    for name, (game, script) in scripts.items():
        table = new_table(Setup(PLAYERS, game, tournament=name == "count", language=language))
        for move in script:
            table.play(move)
        yield name, table.state


def described(move):
    match move:
        case moves.Suggest(guess):
            return described(guess)
        case None | moves.Murmur() | moves.Ask("pardon"):
            return "nothing"
        case moves.CloseVote():
            return "stands" if move.stands else "rejected"
        case moves.Correct(proposal):
            return f"Correct {proposal.object}"
    words = [str(value) for value in vars(move).values() if value not in (None, "asked")]
    return " ".join(words if isinstance(move, moves.Ask) else [type(move).__name__, *words])


def main(language="en", which="fresh"):
    fetch_embedder(lambda *_: None)
    states = dict(situations(language))
    referee = referee_for(Setup(PLAYERS, language=language))
    lines = (Path(__file__).parent / "requests" / f"{language}-{which}.tsv").read_text("utf-8").splitlines()
    right = harmful = 0
    took = []
    for situation, text, meant in (line.split("\t") for line in lines):
        began = time.process_time()
        move = Conversation(referee).understand([Hypothesis(text, 1)], states[situation])
        took.append(time.process_time() - began)
        is_right = described(move).casefold() in meant.casefold().split(" | ")
        right += is_right
        harmful += not (is_right or move is None or isinstance(move, HARMLESS))
        if not is_right:
            print(f"  {text}: {described(move)}, not {meant}")
    print(f"{right} of {len(lines)} understood; {harmful} wrongly changed the game unasked")
    print(f"processor time: median {1000 * statistics.median(took):.0f} ms, 95th percentile", end=" ")
    print(f"{1000 * statistics.quantiles(took, n=20)[-1]:.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
