"""`voiceref erase`: delete everything that was stored, and nothing else."""

import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from voiceref.asr.engines.store import ALL_OFFERS
from voiceref.cards import shelf
from voiceref.cli import options
from voiceref.cli.output import Output
from voiceref.embedding import model_folder
from voiceref.languages import ENGLISH, language_codes
from voiceref.problem import Problem
from voiceref.storage.game_files import games_folder, is_journal
from voiceref.storage.home import cache, home
from voiceref.storage.summaries import INDEX_NAME

commands = typer.Typer()

# By name, since VOICEREF_HOME and VOICEREF_CACHE may be folders that hold other things too.
STORED = (
    "bell.json",
    "voices.json",
    "rulings.json",
    "settings.json",
    "phones.json",
    "phones.json.lock",
    "screen.json",
)
SPEECH = r"[0-9a-f]{32}\.flac"
PIPER_VOICE = r"(\w+)/(\1_\w+)/(\w+)/(\w+)/\2-\3-\4\.onnx(\.json)?(\.part|\.part\.lock)?"


@commands.command()
def erase(
    yes: Annotated[bool, typer.Option("--yes", help="Don't ask first.")] = False,
    models: Annotated[
        bool, typer.Option("--models", help="Delete downloaded models and voices too.")
    ] = False,
    language: options.LanguageCode = None,
) -> None:
    """Delete all that is stored: games, decks, bell, voices, rulings, settings, seats and speech."""
    out = Output(language)
    found = _stored() | (_downloaded() if models else {})
    doomed = {folder: paths for folder, paths in found.items() if paths}
    if not doomed:
        out.say("nothing_stored")
        return
    if not yes:
        folders = "".join(f"  {folder}\n" for folder in doomed)
        typer.confirm(out.text("confirm_erase", folders=folders), abort=True)
    for folder, paths in doomed.items():
        for path in paths:
            _delete(path, folder)
    out.say("all_erased")


def _stored() -> dict[Path, list[Path]]:
    rulings = [f"rulings-{code}.json" for code in language_codes() if code != ENGLISH.code]
    games = [
        path
        for path in _files(games_folder(), r".+\.jsonl(\.lock)?")
        if is_journal(path) or (path.suffix == ".lock" and is_journal(path.with_suffix("")))
    ]
    return {
        home(): _files(home(), "|".join(map(re.escape, (*STORED, *rulings)))),
        games_folder(): games + _files(games_folder(), re.escape(INDEX_NAME)),
        home() / shelf.FOLDER: _files(home() / shelf.FOLDER, shelf.FILE_NAME),
        cache() / "speech": _files(cache() / "speech", SPEECH),
    }


def _files(folder: Path, name: str) -> list[Path]:
    """The files whose names match, with their damaged copies and the drafts that a crash left."""
    pattern = re.compile(rf"({name})(\.damaged-\d+)?|\.({name})\.\w{{8}}\.draft")
    return [path for path in folder.glob("*") if pattern.fullmatch(path.name) and path.is_file()]


def _downloaded() -> dict[Path, list[Path]]:
    folder, piper = cache() / "models", cache() / "piper"
    forms = ("{}", ".{}.download", ".{}.lock")
    models = [folder / form.format(offer.folder) for offer in ALL_OFFERS for form in forms]
    voices = [
        path
        for path in piper.glob("*/*/*/*/*")
        if re.fullmatch(PIPER_VOICE, path.relative_to(piper).as_posix())
    ]
    voices += piper.glob(".cache/huggingface")
    meaning = [model_folder().with_name(form.format(model_folder().name)) for form in forms]
    return {
        folder: list(filter(Path.exists, models)),
        model_folder().parent: list(filter(Path.exists, meaning)),
        piper: voices,
    }


def _delete(path: Path, top: Path) -> None:
    """Also removes the folders below `top` that this empties. Of a link, only the link goes."""
    try:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise Problem("erase_failed", path=path, cause=error.strerror) from error
    with suppress(OSError):
        for folder in path.relative_to(top).parents[:-1]:
            (top / folder).rmdir()
