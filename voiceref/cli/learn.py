"""`voiceref learn`: teach the referee this table's bell and a player's voice."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from voiceref.problem import Problem

if TYPE_CHECKING:
    from voiceref.audio.sound import Source

commands = typer.Typer()
learn = typer.Typer(help="Teach the referee this table's bell, or a player's voice.", no_args_is_help=True)
commands.add_typer(learn, name="learn")

File = Annotated[Path | None, typer.Argument(help="A recording to learn from, instead of the microphone.")]
Device = Annotated[str | None, typer.Option(help="The microphone: its number, or part of its name.")]


@learn.command()
def bell(file: File = None, device: Device = None) -> None:
    """Learn this table's bell from three rings."""
    from voiceref.audio.bell import save_bell
    from voiceref.audio.lesson import learn_bell

    with closing(_open(file, device, "Ring the bell three times, two seconds apart.")) as source:
        learnt = learn_bell(source, lambda count: print(f"Ring {count}.", flush=True))
    if learnt:
        save_bell(learnt)
        tones = ", ".join(f"{hz:.0f}" for hz in sorted(learnt.partials_hz))
        print(f"The bell is learnt. It rings at {tones} Hz.")


@learn.command()
def voice(name: str, file: File = None, device: Device = None) -> None:
    """Learn a player's voice from a few seconds of their speech. No sound is kept."""
    from voiceref.asr.voices import Voices
    from voiceref.asr.voices.lesson import LISTENING_S, learn_voice
    from voiceref.game.setup import LONGEST_NAME, is_name

    name = " ".join(name.split())
    if not is_name(name) or "," in name:
        raise Problem(f"Give one player's name as you would in --players, in up to {LONGEST_NAME} letters.")
    voices = Voices.load()
    invitation = f"{name}, from your seat, name things that you can see, for {LISTENING_S} seconds."
    with closing(_open(file, device, invitation)) as source:
        learn_voice(voices, name, source)
    voices.save()
    print(f"{name}'s voice is learnt, from {voices.seconds(name):.0f} seconds of speech in all.")


def _open(file: Path | None, device: str | None, invitation: str) -> "Source":
    from voiceref.audio.microphone import Microphone
    from voiceref.audio.recording import Recording

    if file:
        return Recording(file)
    microphone = Microphone(device)
    print(invitation, flush=True)
    return microphone
