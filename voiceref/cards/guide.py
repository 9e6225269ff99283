"""The page of what to say, as a PDF. Typst sets it, from the layout in guide.typ."""

import json
from importlib import resources

import typst

from voiceref.cards.printing import PAPERS
from voiceref.languages import Language


def print_guide(language: Language, *, paper: str = "a4") -> bytes:
    job = language.guide | {"paper": PAPERS[paper], "language": language.code}
    layout = (resources.files("voiceref.cards") / "guide.typ").read_bytes()
    return typst.compile(layout, ignore_system_fonts=True, sys_inputs={"job": json.dumps(job)})
