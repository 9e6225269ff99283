"""Telling a card's picture, an emoji, from its text."""

import regex

from voiceref.game.card import Card

MAX_EMOJI = 3

# One emoji with its skin tone and joined parts, a flag or a keycap. ©, ® and ™ belong to the text.
_EMOJI = r"(?:(?=(?![©®™])\p{Extended_Pictographic}|\p{Regional_Indicator}|[\d#*]\ufe0f?\u20e3)\X)"
_PICTURE = regex.compile(rf"{_EMOJI}(?: ?{_EMOJI}){{0,{MAX_EMOJI - 1}}}")
_EDGE = " ,;|"


def is_picture(text: str) -> bool:
    return bool(_PICTURE.fullmatch(text))


def split_picture(text: str) -> Card:
    """An emoji before or after the words is the card's picture."""
    if found := _PICTURE.match(text):
        return Card(text[found.end() :].lstrip(_EDGE), found[0])
    for found in _PICTURE.finditer(text):
        if found.end() == len(text):
            return Card(text[: found.start()].rstrip(_EDGE), found[0])
    return Card(text)
