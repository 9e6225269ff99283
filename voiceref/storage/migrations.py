"""How the files of earlier releases are read."""

from dataclasses import replace
from typing import Any

from voiceref.game.setup import Setup


def setup(version: int, read: Setup) -> Setup:
    """A journal's set-up of any version, as the latest has it."""
    if version >= 3:
        return read
    # Only a game with no microphone was given these times unasked.
    return replace(read, edition=1, by_hand=read.times.reply == read.times.no_ring == 15)


def settings(version: int, fields: dict[str, Any]) -> dict[str, Any]:
    """The fields of any version, as the latest has them."""
    fields = dict(fields)
    if version < 2:
        fields["device"] = fields.pop("microphone", None)
        fields["deaf"], fields["mute"] = (fields.pop(name, True) is False for name in ("listen", "speak"))
    if version < 3 and (voice := fields.pop("voice", None)):
        fields["voices"] = {str(fields.get("language", "en")): voice}
    return fields
