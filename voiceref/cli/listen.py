"""`voiceref listen`: the ear alone, with no game."""

import json
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from voiceref.asr.ear import Ear
from voiceref.asr.engines.choosing import open_recognizer
from voiceref.asr.heard import Expectation, Ring, Speech, Trouble
from voiceref.asr.recognizer import Recognizer
from voiceref.asr.voices import Voices
from voiceref.audio.bell.detector import BellDetector, load_bell
from voiceref.audio.devices.microphone import Microphone
from voiceref.audio.recording import Recording
from voiceref.audio.sound import Fault, Recovered, Source
from voiceref.cli import options
from voiceref.cli.output import Output
from voiceref.cli.progress import progress_bar
from voiceref.problem import Problem
from voiceref.table.feed import Report, speech_fields

commands = typer.Typer()


@commands.command()
def listen(
    file: Annotated[Path | None, typer.Argument(help="A recording. Without one, the microphone.")] = None,
    bell_only: Annotated[bool, typer.Option("--bell-only", help="Rings alone; needs no model.")] = False,
    players: Annotated[str, typer.Option(help="Names to listen for, such as Anna,Peter,Sophie.")] = "",
    engine: options.Engine = "auto",
    model: options.Model = None,
    device: options.Device = None,
    as_json: options.Json = False,
    language: options.LanguageCode = None,
) -> None:
    """Print the rings and words in a recording, or from the microphone."""
    out = Output(language)
    if file is not None and device is not None:
        raise Problem("recording_or_device")
    names = tuple(dict.fromkeys(name.strip() for name in players.split(",") if name.strip()))
    with closing(open_source(file, device)) as source:
        with progress_bar(out) as progress:
            recognizer = None if bell_only else open_recognizer(engine, model, progress, out.language)
        events = _everything(source, recognizer, names, out) if recognizer else _rings(source)
        if source.live:
            out.aside("listening")
        for event in events:
            print(
                json.dumps(event) if as_json else f"{event['t']:8.2f} s  {_in_words(event, out)}", flush=True
            )


def open_source(recording: Path | None, device: str | None) -> Source:
    """The recording, or without one the microphone. Raises Problem."""
    return Recording(recording) if recording else Microphone(device)


def _rings(source: Source) -> Iterator[Report]:
    detector = BellDetector(load_bell())
    for block in source.blocks():
        if not isinstance(block, Fault | Recovered):
            for t in detector.feed(block):
                yield {"t": round(t, 3), "event": "bell"}


def _everything(
    source: Source, recognizer: Recognizer, players: tuple[str, ...], out: Output
) -> Iterator[Report]:
    ear = Ear(source, recognizer, bell=load_bell(), voices=Voices.load())
    ear.expect(Expectation(players, language=out.language))
    for noticed in ear:
        t = round(noticed.t, 3)
        if isinstance(noticed, Ring):
            yield {"t": t, "event": "bell"}
        elif isinstance(noticed, Speech):
            yield {"t": t, "event": "speech", **speech_fields(noticed, players, out.language)}
        elif isinstance(noticed, Trouble):
            yield {"t": t, "event": "trouble", "kind": noticed.kind}


def _in_words(event: "Report", out: Output) -> str:
    if event["event"] == "speech":
        meant = {"heard_object": event["object"], "heard_player": event["player"]}
        facts = [out.text(key, name=name) for key, name in meant.items() if name]
        return f"{event['text']}  ({', '.join([*facts, out.text('heard_sure', part=event['confidence'])])})"
    if event["event"] == "trouble":
        return out.text("heard_trouble" if event["kind"] else "heard_again", kind=event["kind"])
    return out.text("heard_bell")
