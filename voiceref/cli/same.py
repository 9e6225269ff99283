"""`voiceref same`: what the referee would say of two objects."""

from typing import Annotated

import typer

from voiceref.cli import options
from voiceref.cli.output import Output
from voiceref.cli.pairs import File, Why, checked, read_pairs
from voiceref.judging.judge import Heard, Judge
from voiceref.judging.rulings import Rulings
from voiceref.judging.verdicts import Reason, Verdict
from voiceref.problem import Message, Problem

commands = typer.Typer()


@commands.command()
def same(
    earlier: Annotated[str | None, typer.Argument(help="The object named first.")] = None,
    later: Annotated[str | None, typer.Argument(help="The object named after it.")] = None,
    pairs: File = None,
    why: Why = False,
    language: options.LanguageCode = None,
) -> None:
    """Say whether two objects are the same, different, or for the table to decide (unsure)."""
    out = Output(language)
    if pairs is not None and earlier is None:
        questions = read_pairs(pairs, out.language, "not_a_pair")
    elif pairs is None and earlier is not None and later is not None:
        questions = [checked([earlier, later], Message("the_command"), "not_a_pair")]
    else:
        raise Problem("two_objects_or_pairs")
    rulings = Rulings.load(out.language)
    judge = Judge(out.language, rulings)
    for first, second in questions:
        repeat = judge.find_repeat(Heard(second), [Heard(first)])
        why_not = Reason.UNRELATED if rulings.get(first, second) is None else Reason.RULING
        verdict, reason = (repeat.verdict, repeat.reason) if repeat else (Verdict.DIFFERENT, why_not)
        print(f"{verdict}\t{reason}" if why else verdict)
