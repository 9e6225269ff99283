"""A card of any deck."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["qualifiers", "challenges", "characters"]


@dataclass(frozen=True)
class Card:
    """The text that is read aloud, and an emoji for players who can't read yet."""

    text: str
    picture: str = ""
    answers: tuple[str, ...] = ()  # objects that the host says fit it
    kind: Kind | None = None  # if the host's file says
