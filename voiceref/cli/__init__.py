"""The commands. Each module offers `commands`, and imports what is slow only when it runs."""

import atexit
import io
import logging
import os
import signal
import sys
import threading
from contextlib import suppress
from typing import Annotated

import typer

from voiceref.cli import (
    deck,
    demo,
    doctor,
    erase,
    history,
    learn,
    listen,
    models,
    options,
    play,
    rulings,
    same,
    voices,
)
from voiceref.evening.failures import import_failure
from voiceref.problem import Problem

app = typer.Typer(pretty_exceptions_enable=False, rich_markup_mode=None)
for module in (play, demo, history, listen, learn, voices, same, rulings, deck, models, doctor, erase):
    app.add_typer(module.commands)


@app.callback(invoke_without_command=True)
def voiceref(
    context: typer.Context,
    port: options.Port = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """An offline voice referee for table games. With no command, set up and play on the table screen."""
    if version:
        from importlib import metadata

        print(f"voiceref {metadata.version('voiceref')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from voiceref.cli.screen import run_screen

        run_screen(port)


class _Stderr(logging.Handler):
    """Looks standard error up each time, since the terminal's board takes it over."""

    def emit(self, record: logging.LogRecord) -> None:
        print(f"voiceref: {self.format(record)}", file=sys.stderr)


def main() -> None:
    logging.basicConfig(format="%(message)s", handlers=[_Stderr()])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A pipe on Windows has no letters for Łukasz.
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
        app(prog_name="voiceref")
    except SystemExit as finished:
        status = finished.code if isinstance(finished.code, int) else 1
        raise
    except Problem as problem:
        print(f"voiceref: {problem}", file=sys.stderr)
        sys.exit(1)
    except (ImportError, OSError) as error:
        if not (failure := import_failure(error)):
            raise
        sys.exit(f"voiceref: {failure}")
