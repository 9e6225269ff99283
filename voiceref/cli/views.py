"""Running an evening with the views that the flags ask for."""

import json
import math
import os
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from voiceref.cli.output import Output
from voiceref.cli.phones import PhoneSwitch
from voiceref.evening.evening import Evening
from voiceref.evening.host import Equipment, Host
from voiceref.evening.settings import STORED, Settings
from voiceref.game.state import Phase
from voiceref.table.feed import Report
from voiceref.table.table import Table

LINGER_S = 15  # after the finale, in which the last card can still be challenged
TEXT_BROWSERS = {"www-browser", "links", "elinks", "lynx", "w3m"}


def run_setup(out: Output, port: int | None, record: Path | None = None, **tonight: object) -> None:
    """Set up and play on the page until Ctrl-C. `tonight` are fields of Settings."""
    remembered = STORED.load() or Settings()
    settings = remembered.changed({**tonight, "language": out.language.code})
    evening = Evening(Host(replace(settings, record=record)), remembered, settings)
    with (
        _on_page(evening, out, port),
        closing(evening),
        closing(PhoneSwitch(evening, out)),
        suppress(KeyboardInterrupt),
    ):
        evening.run()


def run_game(
    open_game: Callable[[Evening], Table],
    out: Output,
    *,
    no_screen: bool,
    port: int | None,
    as_json: bool,
    phones: bool = False,
    phone_address: str | None = None,
    **flags: Any,
) -> None:
    """Play one game at once, and any more that the page asks for. `flags` are fields of Equipment."""
    equipment = Equipment(**flags, language=out.language.code)
    # Piped text and recordings are over before a page could be read.
    page = not no_screen and (equipment.is_live or port is not None)
    alone = equipment.is_live and not page
    remembered = (page and STORED.load()) or Settings()
    tonight = replace(remembered, **vars(equipment))
    tonight = replace(tonight, phones=phones, phone_address=phone_address)
    evening = Evening(Host(tonight), remembered, tonight)
    with closing(evening.host), ExitStack() as views:
        table = open_game(evening)
        if page:
            evening.choose(players=table.state.players, hands=table.state.setup.hands)
            views.enter_context(_on_page(evening, out, port))
        switch = views.enter_context(closing(PhoneSwitch(evening, out, table, qr_in_terminal=not page)))
        if as_json:
            table.watch(_print_json)
        else:
            from voiceref.terminal import in_terminal

            views.enter_context(in_terminal(table, board=alone and equipment.listens, note=switch.link))
        left_early = True
        with closing(evening), suppress(KeyboardInterrupt):
            evening.run(LINGER_S if alone else math.inf)
            left_early = alone and equipment.listens
    saved = table.journal.path and table.journal.path.exists()
    if left_early and saved and evening.table is table and table.state.phase is not Phase.OVER:
        out.aside("game_is_saved")


def _print_json(report: Report) -> None:
    if report["event"] != "flash":
        print(json.dumps(report), flush=True)


@contextmanager
def _on_page(evening: Evening, out: Output, port: int | None) -> Iterator[None]:
    from voiceref.screen.server import serving

    with serving(evening, port) as address:
        out.aside("page_address", address=address)
        threading.Thread(target=_open_browser, args=(address,), name="browser", daemon=True).start()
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
