"""The commands. Each module offers `commands`."""

import atexit
import io
import logging
import os
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module, metadata
from typing import Annotated

import typer

from voiceref.cli import options
from voiceref.cli.output import STANDARD_ERROR, Output
from voiceref.problem import Problem, import_failure
from voiceref.storage.game_files import make_private

MODULES = (
    "play",
    "history",
    "listen",
    "learn",
    "voices",
    "same",
    "fits",
    "rulings",
    "deck",
    "models",
    "doctor",
    "erase",
)
_IN_PLAY = ("resume", "demo")


def app_for(arguments: Sequence[str]) -> typer.Typer:
    """With only the module that the arguments need, since the others are slow to load, or may not."""
    app = typer.Typer(pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(voiceref)
    named = ["play" if word in _IN_PLAY else word for word in arguments if word in MODULES + _IN_PLAY]
    sets_up = "--help" not in arguments and all(word.startswith("-") for word in arguments[:1])
    for module in named[:1] or (["play"] if sets_up else MODULES):
        app.add_typer(import_module(f"{__name__}.{module}").commands)
    return app


def voiceref(
    context: typer.Context,
    port: options.Port = None,
    language: options.LanguageCode = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """An offline voice referee for table games. With no command, set up and play on the table screen."""
    if version:
        print(f"voiceref {metadata.version('voiceref')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from voiceref.cli.views import run_setup

        run_setup(Output(language), port, {})
    options.pass_language_on(context, language)


def main() -> None:
    logging.basicConfig(handlers=[STANDARD_ERROR])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="replace")  # Windows' own has no letters for Łukasz.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    status = 1

    @atexit.register  # early, so that it runs after the other clean-ups
    def leave() -> None:
        # Python's own shutdown aborts if a background thread is in C++ code, or is reading standard input.
        if threading.active_count() > 1:
            with suppress(OSError):
                sys.stdout.flush()
            os._exit(status)

    try:
        make_private()
        app_for(sys.argv[1:])(prog_name="voiceref")
    except SystemExit as finished:
        status = finished.code if isinstance(finished.code, int) else 1
        raise
    except (Problem, ImportError, OSError) as error:
        if not (problem := error if isinstance(error, Problem) else import_failure(error)):
            raise
        logging.getLogger(__name__).error("%s", problem)
        sys.exit(1)
