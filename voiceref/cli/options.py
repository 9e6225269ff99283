"""The flags that several commands share."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Context, Option

Typed = Annotated[bool, Option("--typed", help="Read lines in place of sound: 'ding' rings, 'wait 5' waits.")]
Recording = Annotated[Path | None, Option(metavar="FILE", help="Referee a WAV, FLAC, OGG or MP3 file.")]
Record = Annotated[Path | None, Option(metavar="FILE", help="Keep the microphone's sound in a new WAV file.")]
RememberVoices = Annotated[
    bool, Option("--remember-voices", help="Keep the players' voices that are learnt in play.")
]
Device = Annotated[str | None, Option(metavar="NAME", help="The microphone's name or number.")]
Engine = Annotated[str, Option(metavar="NAME", help="auto, whisper or vosk.")]
Model = Annotated[
    str | None, Option(metavar="NAME|DIR", help="tiny, base, small, or a model's name or folder.")
]
Mute = Annotated[bool, Option("--mute", help="Show the lines, and don't speak them.")]
Voice = Annotated[str | None, Option(metavar="NAME", help="One of those that `voiceref doctor` lists.")]
Rate = Annotated[float | None, Option(metavar="X", help="Speed of speech, 0.5 to 2.")]
NoScreen = Annotated[bool, Option("--no-screen", help="Use the terminal, and no web page.")]
Port = Annotated[int | None, Option(min=1, max=65535, metavar="N", help="For the page; else a free one.")]
Json = Annotated[bool, Option("--json", help="Print JSON Lines, and nothing else.")]
Phones = Annotated[bool, Option("--phones", help="Let phones on your Wi-Fi join, as buzzers and ballots.")]
PhoneAddress = Annotated[
    str | None, Option(metavar="IP", help="This laptop's address for the phones; else the likeliest.")
]
PhonePort = Annotated[
    int | None, Option(min=0, max=65535, metavar="N", help="For the phones; else 8473. 0 takes a free one.")
]
LanguageCode = Annotated[
    str | None, Option(metavar="CODE", help="Such as en. Else VOICEREF_LANGUAGE, else the page's.")
]

INPUT = {"typed": (Typed, False), "recording": (Recording, None), "device": (Device, None)}
INPUT |= {"record": (Record, None), "remember_voices": (RememberVoices, False)}
SOUND = {
    "engine": (Engine, "auto"),
    "model": (Model, None),
    "mute": (Mute, False),
    "voice": (Voice, None),
    "rate": (Rate, None),
}
PHONES = {"phones": (Phones, False), "phone_address": (PhoneAddress, None), "phone_port": (PhonePort, None)}
VIEWS = {"no_screen": (NoScreen, False), "port": (Port, None), "as_json": (Json, False)}


def taking(flags: dict[str, Any]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command these flags, each a type and a default, in place of its last parameter, `**flags`."""

    def extend(command: Any) -> Any:
        *own, _ = inspect.signature(command).parameters.values()
        shared = (
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=kind, default=default)
            for name, (kind, default) in flags.items()
        )
        command.__signature__ = inspect.Signature([*own, *shared])
        return command

    return extend


def pass_language_on(context: Context, language: LanguageCode = None) -> None:
    # No docstring: it would become the help of a group of commands.
    if language and context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"language": language}}
