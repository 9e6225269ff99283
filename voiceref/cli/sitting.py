"""Playing one game from the command line, with whichever views were asked for."""

import json
import math
import sys
from contextlib import ExitStack, closing
from dataclasses import dataclass

from voiceref.feed import Report
from voiceref.game.state import Phase
from voiceref.host import Equipment, Host
from voiceref.journal import Journal, close_all
from voiceref.table import Hearing, Table

LINGER_S = 15  # after the finale, in which the last card can still be challenged


@dataclass(frozen=True)
class Display:
    as_json: bool = False
    screen: bool = False
    port: int | None = None


def sit(journal: Journal, equipment: Equipment, display: Display) -> None:
    with closing(Host(equipment)) as host:
        table = host.open_table(journal)
        play_out(host, table, host.open_ear(table), display)


def play_out(host: Host, table: Table, ear: Hearing, display: Display) -> None:
    live = host.equipment.is_live
    # Piped text and recordings are over before a page could be read.
    screen = display.screen and (live or display.port is not None)
    try:
        with ExitStack() as views:
            if screen:
                from voiceref.cli.screen import showing

                views.enter_context(showing(host, table, display.port))
            if display.as_json:
                table.watch(_print_json)
            else:
                from voiceref.terminal import in_terminal

                views.enter_context(in_terminal(table, board=live and host.equipment.listens and not screen))
            host.run(table, ear, LINGER_S if live and not screen else math.inf)
    except KeyboardInterrupt:
        close_all([table.journal])
        if table.journal.path and table.journal.path.exists() and table.state.phase is not Phase.OVER:
            print("\nThe game is saved. `voiceref resume` goes on with it.", file=sys.stderr)
    else:
        close_all([table.journal])


def _print_json(report: Report) -> None:
    if report["event"] != "flash":
        print(json.dumps(report), flush=True)
