"""A language's files as they are written."""

import tomllib


def toml(folder, name):
    return tomllib.loads((folder / f"{name}.toml").read_text("utf-8"))
