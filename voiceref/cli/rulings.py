"""`voiceref rulings`: list and forget what the table decided about pairs of objects."""

from typing import Annotated

import typer

from voiceref.cli import options
from voiceref.cli.output import Output
from voiceref.judging.rulings import Rulings
from voiceref.problem import Problem

commands = typer.Typer()
rulings = typer.Typer()
commands.add_typer(rulings, name="rulings")


@rulings.callback(invoke_without_command=True)
def list_by_default(context: typer.Context, language: options.LanguageCode = None) -> None:
    """List or forget the table's remembered rulings on repeats."""
    if context.invoked_subcommand is None:
        list_rulings(language)
    options.pass_language_on(context, language)


@rulings.command("list")
def list_rulings(language: options.LanguageCode = None) -> None:
    """Show each remembered ruling, oldest first."""
    out = Output(language)
    stored = Rulings.load(out.language)
    lines = [
        f"{r.earlier}\t{r.later}\t{out.text('ruled_same' if r.same else 'ruled_different')}" for r in stored
    ]
    if lines:
        typer.echo("\n".join(lines).encode(errors="replace"))  # UTF-8, whatever the system's code page.
    else:
        out.aside("no_rulings")


@rulings.command()
def forget(
    earlier: Annotated[str | None, typer.Argument(help="One object of the ruling.")] = None,
    later: Annotated[str | None, typer.Argument(help="The other.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Forget every ruling.")] = False,
    language: options.LanguageCode = None,
) -> None:
    """Forget a ruling, so that the pair is judged afresh."""
    out = Output(language)
    if everything and earlier is None:
        count = Rulings.load(out.language).forget_all()
        out.say("forgot_one_ruling" if count == 1 else "forgot_rulings", count=count)
    elif everything or earlier is None or later is None:
        raise Problem("two_objects_or_all")
    elif Rulings.load(out.language).forget(earlier, later):
        out.say("forgot_that_ruling")
    else:
        raise Problem("no_such_ruling", earlier=earlier, later=later)
