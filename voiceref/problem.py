"""The one error that reaches the host, and the messages that it and other notices are worded from."""

import tomllib
from functools import cache
from pathlib import Path

_ENGLISH = Path(__file__).parent / "languages" / "en"


class Message:
    """A key into a language's messages/ folder, with its arguments. As a string it is in English.

    An argument may be another message. A key that no language has stands for itself.
    """

    def __init__(self, key: str = "", /, **arguments: object) -> None:
        self.key, self.arguments = key, arguments

    def worded(self, language_folder: Path) -> str:
        template = _templates(language_folder).get(self.key) or _templates(_ENGLISH).get(self.key)
        facts = {
            k: v.worded(language_folder) if isinstance(v, Message) else v for k, v in self.arguments.items()
        }
        return template.format(**facts) if template else str(self.key)

    def __str__(self) -> str:
        return self.worded(_ENGLISH)


class Problem(Message, Exception):
    """Something the host can put right. The message names the cause, then the cure."""


@cache
def _templates(language_folder: Path) -> dict[str, str]:
    files = language_folder.glob("messages/*.toml")
    return {key: text for file in files for key, text in tomllib.loads(file.read_text("utf-8")).items()}
