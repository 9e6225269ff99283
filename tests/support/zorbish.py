"""Zorbish, a made-up language: plurals end in -ok, the noun comes first, and accents tell words apart."""

import gzip
import re

from voiceref.languages import ENGLISH

GRAMMAR = """
from pathlib import Path
from voiceref.languages import Language

class Zorbish(Language):
    def dictionary_form(self, word):
        return word.removesuffix("ok")

    def with_article(self, name):
        return f"{name} ul"

LANGUAGE = Zorbish(Path(__file__).parent, decks=Path(__file__).parent / "decks")
"""
WORDS = {"articles": "ul", "indefinite_articles": "ul", "hesitations": "nng", "sample": "blim"}
WORDS["number_locale"] = "fr"
LISTS = {"things": "blim, tróg, trog, snarf, wug", "same": "wug, dax"}
LINES = {
    "card_won": "{text}! {player} zib {count}.",
    "repeat": "Dubo! {evidence} {player} nax {count}.",
    "evidence": "Ko {earlier}.",
    "evidence_other_word": "Ko {earlier}.",
    "undone": "Vek: {text}.",
}


def install(languages):
    """Write the package `zo` into this folder. What is not given here is English's, or empty."""
    folder = languages / "zo"
    for part in ("lists", "decks/zo", "messages"):
        (folder / part).mkdir(parents=True)
    files = {
        path.relative_to(ENGLISH.folder): path.read_text("utf-8") for path in ENGLISH.folder.rglob("*.toml")
    }
    files = {path.as_posix(): text for path, text in files.items()}
    files |= {f"decks/zo/{path.name}": path.read_text("utf-8") for path in ENGLISH.decks.glob("*.toml")}
    files["words.toml"] = re.sub(r'(?ms)^(?!cries)(\w+) = (""".*?"""|".*?")', _word_list, files["words.toml"])
    files["heard.toml"] = _set(files["heard.toml"], summons='"zorba"', undo='["vek"]')
    files["spoken.toml"] = _set(files["spoken.toml"], **{k: f'"{line}"' for k, line in LINES.items()})
    files |= {f"lists/{path.name}": LISTS.get(path.stem, "") for path in ENGLISH.folder.glob("lists/*.txt")}
    files |= {
        "decks/zo/qualifiers.txt": "Glimmy\nFrabby",
        "decks/zo/objects.ini": "[groups]\nALL: blim, snarf",
    }
    files |= {"decks/zo/fit.ini": "", "decks/zo/words.txt": "", "__init__.py": GRAMMAR}
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    (folder / "lists" / "lexicon.tsv.gz").write_bytes(gzip.compress(b"~"))


def _word_list(found):
    return f'{found[1]} = "{WORDS.get(found[1], "qqq")}"'


def _set(toml, **values):
    for key, value in values.items():
        toml = re.sub(rf"(?m)^{key} = .*(\n    .*)*", f"{key} = {value}", toml)
    return toml
