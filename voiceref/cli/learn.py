"""`voiceref learn`: teach the referee this table's bell and a player's voice."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from voiceref.asr.voices import Voices
from voiceref.asr.voices.lesson import LISTENING_S, learn_voice
from voiceref.audio.bell.detector import save_bell
from voiceref.audio.bell.lesson import learn_bell
from voiceref.audio.sound import Source
from voiceref.cli import options
from voiceref.cli.listen import open_source
from voiceref.cli.output import Output
from voiceref.game.setup import LONGEST_NAME, is_name, tidy
from voiceref.problem import Problem

commands = typer.Typer()
learn = typer.Typer(help="Teach the referee this table's bell, or a player's voice.", no_args_is_help=True)
commands.add_typer(learn, name="learn")
learn.callback()(options.pass_language_on)

File = Annotated[Path | None, typer.Argument(help="A recording to learn from, instead of the microphone.")]


@learn.command()
def bell(file: File = None, device: options.Device = None, language: options.LanguageCode = None) -> None:
    """Learn this table's bell from three rings."""
    out = Output(language)
    with closing(_open(file, device, out.text("ring_three_times"))) as source:
        learnt = learn_bell(source, lambda count: out.say("ring_counted", count=count))
    if learnt:
        save_bell(learnt)
        tones = ", ".join(f"{hz:.0f}" for hz in sorted(learnt.partials_hz))
        out.say("bell_learnt", tones=tones)


@learn.command()
def voice(
    name: str, file: File = None, device: options.Device = None, language: options.LanguageCode = None
) -> None:
    """Learn a player's voice from a few seconds of their speech. No sound is kept."""
    out, name = Output(language), tidy(name)
    if not is_name(name) or "," in name:
        raise Problem("one_name_to_learn", longest=LONGEST_NAME)
    voices = Voices.load()
    invitation = out.text("name_things", name=name, seconds=LISTENING_S)
    with closing(_open(file, device, invitation)) as source:
        learn_voice(voices, name, source)
    voices.save()
    out.say("voice_learnt", name=name, seconds=voices.seconds(name))


def _open(file: Path | None, device: str | None, invitation: str) -> Source:
    source = open_source(file, device)
    if source.live:
        print(invitation, flush=True)
    return source
