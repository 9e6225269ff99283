"""A card of any deck."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Card:
    """The text that is read aloud, and an emoji for players who can't read yet."""

    text: str
    picture: str = ""
