"""The text of a deck file, or a refusal that names the kind of file that it is instead."""

import regex

from voiceref.languages import Language
from voiceref.problem import Message, Problem
from voiceref.storage.text import decode

_OTHER_FORMATS = {
    b"%PDF-": "deck_is_pdf",
    b"{\\rtf": "deck_is_rtf",
    b"\xd0\xcf\x11\xe0": "deck_is_old_office",
}
_LINE_END = regex.compile(r"\r\n|[\r\f\x85\u2028\u2029]")
# A terminal's colours, a database's padding, and the end-of-file mark of `copy` on Windows.
_LEFTOVERS = regex.compile(r'\x1b\[[\d;]{0,20}m|(?<=[^\0])\0++(?=[\n\t,;"]|\Z)|\x1a\Z')
_CONTROL = regex.compile(r"(?V1)[\p{Cc}--\t\n\v]")
_MARKUP = regex.compile(r'(?i)\s*+(?:<(?:\?xml|!doctype|html|table)|\[\s*+["{]|\{\s*+")')


def plain_text(data: bytes, language: Language, notes: list[Message]) -> str:
    """Return the text with plain line ends, noting a guessed code page. Raise Problem if it is no text."""
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise Problem(kind)
    text, encoding = decode(data, language.writing.code_pages)
    text = _LEFTOVERS.sub("", _LINE_END.sub("\n", text))
    if found := _CONTROL.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise Problem("deck_is_binary", line=line)
    if _MARKUP.match(text):
        raise Problem("deck_is_markup")
    if encoding in language.writing.code_pages and not text.isascii():
        notes.append(Message("read_as", encoding=encoding))
    return text
