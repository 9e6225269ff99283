"""Bytes into text, for every file and stream that a user gives."""

from collections.abc import Iterable
from typing import NamedTuple

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes, code_pages: Iterable[str]) -> Decoded:
    """Return the text, without a byte-order mark, and its codec. A stray byte becomes U+FFFD."""
    import chardet  # Slow to load, and most games read no text.

    encodings = (*UNICODE, *code_pages)
    found = chardet.detect(data, include_encodings=encodings, max_bytes=len(data) + 1, compat_names=False)
    encoding = found["encoding"] or "utf-8"  # chardet names none for what it takes to be binary.
    return Decoded(data.decode(encoding, "replace"), encoding)
