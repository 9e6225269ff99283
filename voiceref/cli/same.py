"""`voiceref same`: what the referee would say of two objects."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from voiceref.cli import options
from voiceref.cli.output import Output
from voiceref.judging.judge import Heard, Judge
from voiceref.judging.rulings import Rulings
from voiceref.judging.verdicts import Reason, Verdict
from voiceref.languages import Language
from voiceref.problem import Message, Problem
from voiceref.storage.text import decode

commands = typer.Typer()

MAX_BYTES = 5_000_000
MAX_NAME = 200


@commands.command()
def same(
    earlier: Annotated[str | None, typer.Argument(help="The object named first.")] = None,
    later: Annotated[str | None, typer.Argument(help="The object named after it.")] = None,
    pairs: Annotated[
        str | None, typer.Option(metavar="FILE", help="One tab-separated pair a line; - for standard input.")
    ] = None,
    why: Annotated[bool, typer.Option("--why", help="Give the reason after each verdict.")] = False,
    language: options.LanguageCode = None,
) -> None:
    """Say whether two objects are the same, different, or for the table to decide (unsure)."""
    out = Output(language)
    if pairs is not None and earlier is None:
        questions = _read_pairs(pairs, out.language)
    elif pairs is None and earlier is not None and later is not None:
        questions = [_checked([earlier, later], Message("the_command"))]
    else:
        raise Problem("two_objects_or_pairs")
    rulings = Rulings.load(out.language)
    judge = Judge(out.language, rulings)
    for first, second in questions:
        repeat = judge.find_repeat(Heard(second), [Heard(first)])
        why_not = Reason.UNRELATED if rulings.get(first, second) is None else Reason.RULING
        verdict, reason = (repeat.verdict, repeat.reason) if repeat else (Verdict.DIFFERENT, why_not)
        print(f"{verdict}\t{reason}" if why else verdict)


def _read_pairs(source: str, language: Language) -> list[tuple[str, str]]:
    """All are checked before any is judged, so that output never stops half way."""
    label = Message("standard_input") if source == "-" else source
    try:
        with nullcontext(sys.stdin.buffer) if source == "-" else Path(source).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Problem("pairs_unreadable", source=label, cause=error.strerror) from error
    if len(data) > MAX_BYTES:
        raise Problem("too_many_pairs", megabytes=MAX_BYTES // 1_000_000, source=label)
    lines = enumerate(decode(data, language.writing.code_pages).text.splitlines(), 1)
    return [
        _checked(line.strip().split("\t"), Message("line_of_pairs", line=n, source=label))
        for n, line in lines
        if line.strip()
    ]


def _checked(names: list[str], place: Message) -> tuple[str, str]:
    names = [name for name in names if name.strip()]
    if len(names) != 2:
        raise Problem("not_a_pair", place=place)
    if max(map(len, names)) > MAX_NAME:
        raise Problem("pair_too_long", place=place, longest=MAX_NAME)
    return names[0], names[1]
