"""All wording, heard and spoken: one folder a language."""

import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from voiceref.problem import Problem


@cache
def language_file() -> dict[str, Any]:
    code = os.environ.get("VOICEREF_LANGUAGE") or "en"
    known = {file.parent.name: file.parent for file in Path(__file__).parent.glob("*/heard.toml")}
    if code not in known:
        raise Problem(f"There is no language {code!r}. Set VOICEREF_LANGUAGE to one of: {', '.join(known)}.")
    return {file.stem: tomllib.loads(file.read_text(encoding="utf-8")) for file in known[code].glob("*.toml")}
