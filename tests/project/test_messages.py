"""The source and the English messages agree, and a message keeps its key wherever it goes."""

import ast
import pickle
import re
import tomllib
from pathlib import Path
from string import Formatter

import pytest

import voiceref
from voiceref.cards.reading import parse_deck
from voiceref.languages import ENGLISH
from voiceref.problem import Message, Problem

MESSAGES = [
    item
    for file in ENGLISH.folder.glob("messages/*.toml")
    for item in tomllib.loads(file.read_text("utf-8")).items()
]
BUILT_KEYS = (
    "doctor_part_",
    "page_",
    "penalty_",
    "card_of_",
    "kind_",
    "heard_",
    "past_game_",
    "ruled_",
)  # made of a prefix and a name
ROW_METHODS = {"problem": {"place"}, "note": {"row", "place"}}  # with the arguments that they add


def keys_in(node):
    if isinstance(node, ast.IfExp):
        return keys_in(node.body) + keys_in(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and re.fullmatch(r"[\w.]+", str(node.value)) else []


def uses():
    """Each literal key in the source, with the names of its arguments."""
    files = Path(voiceref.__file__).parent.rglob("*.py")
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))]
    makers = {"Message"}
    for _generation in range(2):
        classes = (node for node in nodes if isinstance(node, ast.ClassDef))
        makers |= {node.name for node in classes if makers & set(map(ast.unparse, node.bases))}
    for call in nodes:
        if not (isinstance(call, ast.Call) and call.args):
            continue
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        added = ROW_METHODS.get(name) if re.search(r"\b[Rr]ows?\b", ast.unparse(call.func)) else None
        is_printed = re.fullmatch(r"(.*\.)?(_?out|Output\(.*\))\.(text|say|aside)", ast.unparse(call.func))
        if name in makers or added or is_printed:
            for key in keys_in(call.args[name == "Finding"]):
                yield key, frozenset({keyword.arg for keyword in call.keywords} | (added or set()))


def fields(text):
    return frozenset(re.match(r"\w*", field)[0] for _, field, _, _ in Formatter().parse(text) if field)


def test_every_key_is_worded_once_and_given_its_arguments_and_every_message_is_used():
    assert len(dict(MESSAGES)) == len(MESSAGES)
    needed, used = {key: fields(text) for key, text in MESSAGES}, set(uses())
    assert [key for key, given in used if not (key in needed and needed[key] <= given)] == []
    source = "".join(file.read_text("utf-8") for file in Path(voiceref.__file__).parent.rglob("*.py"))
    assert [key for key in needed if f'"{key}"' not in source and not key.startswith(BUILT_KEYS)] == []


@pytest.mark.parametrize("kind", [Message, Problem])
def test_a_message_crosses_to_another_process(kind):
    sent = kind("line_not_spoken", problem=Problem("unknown_voice", name="{Zed}"))
    received = pickle.loads(pickle.dumps(sent))
    assert (type(received), received.key, str(received)) == (kind, "line_not_spoken", str(sent))
    assert "{Zed}" in str(received)


def test_a_note_is_in_english_until_another_language_words_in_full(tmp_path):
    (tmp_path / "messages").mkdir()
    (tmp_path / "messages" / "decks.toml").write_text(
        'left_out_duplicate = "{place} = {first}: {row}"\nfile_line = "L{number}"\nquoted = "<{text}>"'
    )
    [note] = parse_deck(b"Is round\nIs soft\nIs round\n", "deck.txt", ENGLISH).messages
    assert str(note) == "Left out “Is round” (line 3): it is a duplicate of line 1."
    assert note.worded(tmp_path) == "L3 = L1: <Is round>"


def test_an_unknown_key_does_not_stand_for_itself():
    with pytest.raises(KeyError):
        str(Message("no_such_key"))
