"""`voiceref voices`: list and delete the players' learnt voices."""

from typing import Annotated

import typer

from voiceref.asr.voices import Voices
from voiceref.cli import options
from voiceref.cli.output import Output
from voiceref.problem import Problem

commands = typer.Typer()
group = typer.Typer()
commands.add_typer(group, name="voices")


@group.callback(invoke_without_command=True)
def voices(context: typer.Context, language: options.LanguageCode = None) -> None:
    """List the players whose voices are learnt."""
    options.pass_language_on(context, language)
    if context.invoked_subcommand:
        return

    out, known = Output(language), Voices.load()
    for name in known.names:
        out.say(
            "voice_row" if known.is_learnt(name) else "short_voice_row",
            name=name,
            seconds=known.seconds(name),
        )
    if not known.names:
        out.say("no_voice_learnt")


@group.command()
def forget(
    name: Annotated[str | None, typer.Argument(help="The player.")] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Delete every voice.")] = False,
    language: options.LanguageCode = None,
) -> None:
    """Delete a player's learnt voice, or all of them."""
    out = Output(language)
    if everyone == (name is not None):
        raise Problem("name_or_all")
    known = Voices.load()
    if name is not None and not known.seconds(name):
        raise Problem("voice_not_learnt", name=name)
    known.forget(name)
    known.save()
    out.say("voices_deleted" if everyone else "voice_deleted", name=name)
