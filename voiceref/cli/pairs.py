"""The two arguments of `same` and of `fits`, or a file of them."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from voiceref.languages import Language
from voiceref.problem import Message, Problem
from voiceref.storage.text import decode

MAX_BYTES = 5_000_000
MAX_NAME = 200

File = Annotated[
    str | None,
    typer.Option("--pairs", metavar="FILE", help="One tab-separated pair a line; - for standard input."),
]
Why = Annotated[bool, typer.Option("--why", help="Give the reason after each verdict.")]


def read_pairs(source: str, language: Language, complaint: str) -> list[tuple[str, str]]:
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
        checked(line.strip().split("\t"), Message("line_of_pairs", line=n, source=label), complaint)
        for n, line in lines
        if line.strip()
    ]


def checked(names: list[str], place: Message, complaint: str) -> tuple[str, str]:
    """`complaint` is the message for anything but two names."""
    names = [name for name in names if name.strip()]
    if len(names) != 2:
        raise Problem(complaint, place=place)
    if max(map(len, names)) > MAX_NAME:
        raise Problem("pair_too_long", place=place, longest=MAX_NAME)
    return names[0], names[1]
