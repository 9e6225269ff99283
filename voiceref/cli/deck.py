"""`voiceref deck`: check a host's deck, keep it on the shelf, and print any deck."""

import logging
import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from voiceref.cards import builtin, shelf
from voiceref.cards.guide import print_guide
from voiceref.cards.printing import Design, print_deck
from voiceref.cards.reading import Deck, read_deck
from voiceref.cli import options
from voiceref.cli.output import Output
from voiceref.game.card import Card
from voiceref.game.setup import same_name
from voiceref.problem import Problem
from voiceref.storage.home import write_whole

commands = typer.Typer()
deck = typer.Typer(help="Check your own deck, keep it on the shelf, or print cards.", no_args_is_help=True)
commands.add_typer(deck, name="deck")

COLOURS = {"qualifiers": "#0f766e", "children": "#c2570c", "challenges": "#b4233c", "characters": "#5b3fa8"}

log = logging.getLogger(__name__)


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


deck.callback()(options.pass_language_on)


@deck.command()
def check(
    file: Annotated[Path, typer.Argument(help="A text, CSV, TSV or XLSX file.")],
    language: options.LanguageCode = None,
) -> None:
    """Show the cards of a deck file as they are read, one a line."""
    cards = _noted(read_deck(file, Output(language).language)).cards
    print("\n".join(f"{card.text} {card.picture}".rstrip() for card in cards))


@deck.command()
def add(
    file: Annotated[Path, typer.Argument(help="A text, CSV, TSV or XLSX file.")],
    language: options.LanguageCode = None,
) -> None:
    """Keep a deck on the shelf, under its file's name."""
    out = Output(language)
    shelved = shelf.named_for(file.name, _noted(read_deck(file, out.language)))
    if replaced := shelf.put(shelved):
        log.warning("%s", replaced)
    out.say("shelved", name=shelved.name)


@deck.command("list")
def list_decks(language: options.LanguageCode = None) -> None:
    """Show the decks on the shelf."""
    out, decks = Output(language), shelf.shelf()
    for each in decks:
        out.say("shelf_row", name=each.name, cards=len(each.deck.cards), objects=len(each.objects))
    if not decks:
        out.aside("shelf_empty")


@deck.command()
def remove(name: str, language: options.LanguageCode = None) -> None:
    """Take a deck off the shelf. Its file is left alone."""
    out = Output(language)
    out.say("unshelved", name=shelf.remove(name).name)


@deck.command("print")
def print_cards(
    which: Annotated[
        str,
        typer.Argument(
            metavar="DECK",
            help="qualifiers, children, challenges, characters, guide, a file, or a deck on the shelf.",
        ),
    ] = "qualifiers",
    *,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The PDF to write; DECK-cards.pdf by default.")
    ] = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The size of the sheets.")] = Paper.A4,
    small: Annotated[bool, typer.Option("--small", help="Sixteen cards a sheet instead of nine.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace the PDF if it exists.")] = False,
    language: options.LanguageCode = None,
) -> None:
    """Make a PDF of cards to cut out, or the guide: one page of what to say."""
    out = Output(language)
    if which.lower() == "guide":
        output = _free_name(output or Path("guide.pdf"), force)
        _save(output, print_guide(out.language, paper=paper))
        out.say("wrote_guide", path=output, paper=paper.title())
        return
    cards, design = _chosen(which, out)
    output = _free_name(output or Path(f"{Path(which).stem}-cards.pdf"), force)
    printout = print_deck(cards, design, paper=paper, small=small)
    _save(output, printout.pdf)
    for note in printout.notes:
        log.warning("%s", note)
    key = "wrote_sheets" if printout.sheets > 1 else "wrote_sheet"
    out.say(key, path=output, count=printout.sheets, paper=paper.title())


def _free_name(path: Path, force: bool) -> Path:
    if path.suffix.lower() != ".pdf":
        raise Problem("not_a_pdf_name", path=path)
    if os.path.lexists(path) and not force:
        raise Problem("pdf_exists", path=path)
    return path


def _save(path: Path, pdf: bytes) -> None:
    try:
        write_whole(path, pdf)
    except OSError as error:
        raise Problem("pdf_unwritable", path=path, cause=error.strerror) from error


def _chosen(which: str, out: Output) -> tuple[tuple[Card, ...], Design]:
    if (name := which.lower()) in COLOURS:
        design = Design(out.text(f"card_of_{name}"), COLOURS[name], captioned=name == "characters")
        return builtin.deck(name, out.language), design
    if not (os.path.lexists(which) or any(same_name(which, each.name) for each in shelf.shelf())):
        raise Problem("no_such_deck_or_file", name=which, choices=", ".join(COLOURS))
    return _noted(shelf.file_or_shelved(which, out.language)).cards, Design(
        Path(which).stem.replace("_", " ")
    )


def _noted(deck: Deck) -> Deck:
    for note in deck.messages:
        log.warning("%s", note)
    return deck
