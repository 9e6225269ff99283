"""Running an evening with the views that the flags ask for."""

import json
import math
import os
import sys
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from voiceref.cli import options
from voiceref.cli.output import Output, remembered_settings
from voiceref.cli.phones import PhoneListener
from voiceref.cli.progress import downloads_of
from voiceref.evening.evening import Evening
from voiceref.evening.inbox import Task
from voiceref.evening.settings import Settings, load_settings
from voiceref.game.records import Phase
from voiceref.table.feed import Report
from voiceref.table.table import Table

LINGER_S = 15  # after the finale, in which the last card can still be challenged
TEXT_BROWSERS = {"www-browser", "links", "elinks", "lynx", "w3m"}


def run_setup(out: Output, port: int | None, flags: dict[str, Any]) -> None:
    """Set up and play on the page until Ctrl-C. The flags that were given stand in for its last choices."""
    remembered = load_settings()
    tonight = replace(remembered, record=flags.get("record")).changed(flags | {"language": out.language.code})
    evening = Evening(tonight, remembered, PhoneListener(out, qr_in_terminal=False))
    with _on_page(evening, out, port), closing(evening), suppress(KeyboardInterrupt):
        evening.switch_phones()
        evening.run()


def run_game(
    open_game: Callable[[Evening], Table], settings: Settings, out: Output, views: dict[str, Any]
) -> None:
    """Play one game at once, and any more that the page asks for. `views` are the flags of that name."""
    # Piped text and recordings are over before a page could be read.
    has_page = not views["no_screen"] and (settings.is_live or views["port"] is not None)
    is_alone = settings.is_live and not has_page
    has_board = is_alone and not settings.typed and not views["as_json"]
    remembered = remembered_settings()
    flags = {*options.INPUT, *options.SOUND, *options.PHONES, "voices", "deaf", "language"}
    tonight = replace(remembered, **{name: value for name, value in vars(settings).items() if name in flags})
    tonight = replace(tonight, remember_voices=settings.remember_voices or remembered.remember_voices)
    evening = Evening(tonight, remembered, PhoneListener(out, qr_in_terminal=not has_page))
    left_early = True
    with ExitStack() as shown, closing(evening):
        with downloads_of(evening, out, with_bar=True):
            table = open_game(evening)
        evening.switch_phones(table.journal)
        if has_page:
            players = (table.journal.resumed and tonight.players) or table.state.players
            evening.choose(players=players, hands=table.state.setup.hands)
            shown.enter_context(_on_page(evening, out, views["port"]))
        if views["as_json"]:
            evening.watch(_print_json)
        else:
            from voiceref.terminal import in_terminal

            shown.enter_context(in_terminal(evening, table.language, has_board))
        if not (has_board and sys.stdout.isatty()):
            shown.enter_context(downloads_of(evening, out, with_bar=False))
        with suppress(KeyboardInterrupt):
            evening.run(LINGER_S if is_alone else math.inf)
            left_early = is_alone and not settings.typed
    saved = table.journal.path and table.journal.path.exists()
    if left_early and saved and table.state.phase is not Phase.OVER:
        out.aside("game_is_saved")


def _print_json(report: Report) -> None:
    if report["event"] != "flash":
        print(json.dumps(report), flush=True)


@contextmanager
def _on_page(evening: Evening, out: Output, port: int | None) -> Iterator[None]:
    from voiceref.screen.server import serving

    with serving(evening, port) as address:
        out.aside("page_address", address=address)
        Task("browser", lambda _: _open_browser(address))
        yield


def _open_browser(address: str) -> None:
    """Only for someone at a terminal with a desktop. A text browser would take that terminal over."""
    desktop = (
        sys.platform in ("darwin", "win32") or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    )
    if desktop and sys.stdout.isatty() and sys.stderr.isatty():
        with suppress(webbrowser.Error):
            browser = webbrowser.get()
            if Path(browser.name).name not in TEXT_BROWSERS:
                browser.open(address)
