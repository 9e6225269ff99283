"""How the small files of earlier releases are read. A journal's older versions need no change."""

from typing import Any


def settings(version: int, fields: dict[str, Any]) -> dict[str, Any]:
    """The fields of any version, as the latest has them."""
    fields = dict(fields)
    if version < 2:
        fields["device"] = fields.pop("microphone", None)
        fields["deaf"], fields["mute"] = (fields.pop(name, True) is False for name in ("listen", "speak"))
    if version < 3 and (voice := fields.pop("voice", None)):
        fields["voices"] = {str(fields.get("language", "en")): voice}
    return fields
