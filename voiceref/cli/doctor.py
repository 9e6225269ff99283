"""`voiceref doctor`: try everything that a game needs, and give the cure for what fails."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

import typer

from voiceref.home import home
from voiceref.problem import Problem

if TYPE_CHECKING:
    from voiceref.audio.sound import Samples, Source

LISTENING_S = 3
GATE_S = 15  # for a sound loud enough to open a noise gate
FULL_RATE = 32_000  # Below it, a bell's upper partials are lost.
FAINT_DB, LOUD_DB = -45, -35
SAMPLE = "This is your referee."

commands = typer.Typer()


class Finding(NamedTuple):
    mark: Literal["ok", "note", "FAIL"]
    text: str


@commands.command()
def doctor(
    device: Annotated[str | None, typer.Option(help="The microphone's name or number.")] = None,
    voice: Annotated[str | None, typer.Option(help="The voice to try.")] = None,
    engine: Annotated[str, typer.Option(help="auto, whisper or vosk.")] = "auto",
    model: Annotated[str | None, typer.Option(help="The speech model to try.")] = None,
) -> None:
    """Check the microphone, speaker, voice and models, and say how to mend each."""
    checks: dict[str, Callable[[], Iterator[Finding]]] = {
        "microphone": lambda: _microphone(device),
        "speaker": _speaker,
        "voice": lambda: _voice(voice),
        "model": lambda: _model(engine, model),
        "bell": _bell,
        "players": _players,
        "data": _data,
    }
    failed = []
    for part, check in checks.items():
        for mark, text in _findings(check):
            print(f"{mark:4}  {part:10}  {text}", flush=True)
            failed += [part] * (mark == "FAIL")
    print(f"To mend: {', '.join(dict.fromkeys(failed))}." if failed else "Ready to play.")
    raise typer.Exit(bool(failed))


def _findings(check: Callable[[], Iterator[Finding]]) -> Iterator[Finding]:
    try:
        yield from check()
    except Problem as problem:
        yield Finding("FAIL", str(problem))


def _microphone(wanted: str | None) -> Iterator[Finding]:
    from voiceref.audio.devices import list_microphones
    from voiceref.audio.microphone import Microphone

    with closing(Microphone(wanted)) as microphone:
        device = microphone.device
        yield Finding("ok", f"{device.number} {device.name}, at {device.rate} Hz")
        if others := [f"{other.number} {other.name}" for other in list_microphones() if other != device]:
            yield Finding("note", f"--device also takes: {'; '.join(others)}")
        if device.rate < FULL_RATE:
            yield Finding("note", "At this rate it misses rings. Use the laptop's own, not a headset's.")
        yield Finding("note", f"Listening for {LISTENING_S} seconds: say something.")
        yield from _listen(microphone)


def _listen(microphone: "Source") -> Iterator[Finding]:
    import numpy as np

    from voiceref.audio.health import SILENCE_CURE, is_dead
    from voiceref.audio.lesson import sound_from
    from voiceref.audio.sound import RATE

    blocks = sound_from(microphone, LISTENING_S + GATE_S)
    sound = np.zeros(0, np.float32)
    while len(sound) < LISTENING_S * RATE:
        sound = np.append(sound, next(blocks))
    if not is_dead(sound):
        yield _level(sound)
        return
    yield Finding("note", "Nothing yet. It may have a noise gate: ring the bell, or speak up.")
    if all(map(is_dead, blocks)):
        raise Problem(f"It gives only silence. {SILENCE_CURE}")
    yield Finding("ok", "It hears. If it misses soft words, turn its noise gate off.")


def _level(sound: "Samples") -> Finding:
    import numpy as np

    from voiceref.audio.health import is_clipped
    from voiceref.audio.sound import RATE, decibels, frames

    if is_clipped(sound):
        return Finding("FAIL", "It is overloaded. Lower the input volume in the system's sound settings.")
    room, loudest = np.percentile(decibels(frames(sound, RATE // 10, RATE // 10).var(axis=1)), [10, 100])
    if loudest < FAINT_DB:
        return Finding("note", f"It heard {loudest:.0f} dB at most. If you spoke, raise the input volume.")
    if room > LOUD_DB:
        return Finding("note", f"The room never fell below {room:.0f} dB. Turn any music down.")
    return Finding("ok", f"It heard up to {loudest:.0f} dB.")


def _speaker() -> Iterator[Finding]:
    from voiceref.audio.speaker import Speaker

    with closing(Speaker()) as speaker:
        yield Finding("ok", speaker.name)


def _voice(name: str | None) -> Iterator[Finding]:
    from voiceref.tts.catalogue import NATURAL_CURE, has_piper, list_voices, open_synthesiser

    if names := [f"{choice.name}{'' if choice.installed else ' (to download)'}" for choice in list_voices()]:
        yield Finding("note", f"--voice takes: {'; '.join(names)}")
    if not has_piper():
        yield Finding("note", NATURAL_CURE)
    with closing(open_synthesiser(name)) as synthesiser:
        sound = synthesiser.render(SAMPLE)
    yield Finding("ok", f"{name or 'The system voice'} works.{_play(sound)}")


def _play(sound: "Samples") -> str:
    from voiceref.audio.speaker import Speaker

    try:
        speaker = Speaker()
    except Problem:  # The speaker's own check has said why.
        return ""
    with closing(speaker):
        speaker.play(sound)
        while speaker.audible:
            time.sleep(0.05)
    return f' If you did not hear "{SAMPLE}", turn the volume up.'


def _model(engine: str, model: str | None) -> Iterator[Finding]:
    from voiceref.asr.engines import choose_model, open_recognizer
    from voiceref.asr.store import Offer

    chosen = choose_model(engine, model)
    if isinstance(chosen, Offer):
        cure = f"`voiceref models {chosen.name}` downloads its {chosen.download_mb} MB."
        raise Problem(f"{chosen.folder} is not installed. {cure}")
    open_recognizer(engine, model)
    yield Finding("ok", f"{chosen.name} loads, from {chosen.path.parent}")


def _bell() -> Iterator[Finding]:
    from voiceref.audio.bell import load_bell

    if load_bell():
        yield Finding("ok", "Learnt. For another bell, run `voiceref learn bell`.")
    else:
        yield Finding("note", "Not learnt, so a glass may pass for it at first. Run `voiceref learn bell`.")


def _players() -> Iterator[Finding]:
    from voiceref.asr.voices import Voices

    voices = Voices.load()
    if learnt := [name for name in voices.names if voices.is_learnt(name)]:
        yield Finding("ok", f"Voices learnt: {', '.join(learnt)}")
    else:
        yield Finding("note", "No voice is learnt yet. Every answer given with a name teaches one.")


def _data() -> Iterator[Finding]:
    try:
        home().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=home(), buffering=0) as file:
            file.write(b"trial")
    except OSError as error:
        raise Problem(
            f"Can't write in {home()}: {error.strerror}. Free some space, or set VOICEREF_HOME."
        ) from error
    yield Finding("ok", f"Games are saved in {home()}")
