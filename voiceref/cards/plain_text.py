"""The text of a deck file, or a refusal that names the kind of file that it is instead."""

import regex

from voiceref.problem import Problem
from voiceref.text import CODE_PAGES, decode

_SAVE_AS = "Save the cards as plain text, CSV or XLSX."
_OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
}
_LINE_END = regex.compile(r"\r\n|[\r\f\x85\u2028\u2029]")
# A terminal's colours, a database's padding, and the end-of-file mark of `copy` on Windows.
_LEFTOVERS = regex.compile(r'\x1b\[[\d;]{0,20}m|(?<=[^\0])\0++(?=[\n\t,;"]|\Z)|\x1a\Z')
_CONTROL = regex.compile(r"(?V1)[\p{Cc}--\t\n\v]")
_MARKUP = regex.compile(r'(?i)\s*+(?:<(?:\?xml|!doctype|html|table)|\[\s*+["{]|\{\s*+")')


def plain_text(data: bytes, notes: list[str]) -> str:
    """Return the text with plain line ends, noting a guessed code page. Raise Problem if it is no text."""
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise Problem(f"this is {kind}. {_SAVE_AS}")
    text, encoding = decode(data)
    text = _LEFTOVERS.sub("", _LINE_END.sub("\n", text))
    if found := _CONTROL.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise Problem(f"line {line}: this is binary data, not text. {_SAVE_AS}")
    if _MARKUP.match(text):
        raise Problem(f"line 1: this is HTML, XML or JSON. {_SAVE_AS}")
    if encoding in CODE_PAGES and not text.isascii():
        notes.append(f"Read as {CODE_PAGES[encoding]}. If a letter is wrong, save the file as UTF-8 or XLSX.")
    return text
