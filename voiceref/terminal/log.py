"""The game as a running log."""

from rich.console import Console

from voiceref.languages import Language
from voiceref.table.feed import Report


def print_report(console: Console, language: Language, report: Report) -> None:
    if style := {"bell": "yellow", "speech": "cyan", "say": "bold"}.get(report["event"]):
        line = language.terminal_labels[report["event"]].format(text=plain(str(report.get("text", ""))))
        console.print(line, style=style, soft_wrap=True)


def plain(text: str) -> str:
    """The text without control characters: nothing that was typed or heard may steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
