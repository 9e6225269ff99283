"""The secret in the page's address, without which another user of the machine gets nothing."""

import hmac
import secrets
from contextlib import suppress
from typing import Annotated

from msgspec import Meta

from voiceref.problem import Problem
from voiceref.storage.home import Stored

Key = Annotated[str, Meta(min_length=32)]
STORED = Stored[str]("screen.json", 1, Key)
SECRET_LENGTH = 32  # hexadecimal digits


def secret_for(port: int) -> str:
    """The same each time, so that an open tab outlives a restart; and of no use on any other port."""
    key = secrets.token_hex(32)
    with suppress(Problem):  # Without a home that can be written, it lasts until exit.
        if kept := STORED.load():
            key = kept
        else:
            STORED.save(key)
    return hmac.new(key.encode(), str(port).encode(), "sha256").hexdigest()[:SECRET_LENGTH]
