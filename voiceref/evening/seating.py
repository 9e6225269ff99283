"""Seating the names that the host typed."""

from collections.abc import Sequence

from voiceref.game.setup import LONGEST_NAME, MOST_PLAYERS, is_name, names_in, same_name
from voiceref.problem import Problem


class NamesRefused(Problem):
    """Some of the typed names got no seat. It is worded as its first cause."""

    def __init__(self, names: Sequence[str], cause: Problem) -> None:
        super().__init__(cause.key, **cause.arguments)
        self.names = ", ".join(names)


def seat(players: Sequence[str], text: str, conjunction: str) -> tuple[tuple[str, ...], NamesRefused | None]:
    """The players with every name in the text that will do, and why the others won't."""
    seated, refused, standing, causes = list(players), [], [], []
    for name in names_in(text, conjunction):
        if not is_name(name):
            refused.append(name)
            causes.append(Problem("unfit_name", name=name[:LONGEST_NAME], longest=LONGEST_NAME))
        elif any(same_name(name, other) for other in seated):
            refused.append(name)
            causes.append(Problem("name_twice", name=name))
        elif len(seated) < MOST_PLAYERS:
            seated.append(name)
        else:
            standing.append(name)
    if standing:
        causes.insert(0, Problem("table_is_full", most=MOST_PLAYERS))
    return tuple(seated), NamesRefused(refused + standing, causes[0]) if causes else None
