"""Take pictures of every view of the table screen, played by the real rules.

python scripts/screenshots.py FOLDER [PATTERN]    each group, size, theme and language
python scripts/screenshots.py docs/pictures       those that the manual shows
"""

import os
import re
import shutil
import sys
import tempfile
from itertools import product
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.scenes import GROUPS, SCENES, Stage

from voiceref.languages import find_language, language_codes
from voiceref.screen.server import serving

SIZES = {"laptop": (1280, 720), "television": (1920, 1080)}
IN_THE_MANUAL = {
    "setup-players.4.laptop.light.en": "players",
    "setup-game.4.laptop.light.en": "games",
    "setup-sound.4.laptop.light.en": "sound",
    "objecto-repeat.4.laptop.light.en": "screen",
}


def pictures(pattern):
    """The name and the PNG of each picture whose name matches."""
    stage = Stage()
    with serving(stage) as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        kinds = product(language_codes(), SCENES, GROUPS, SIZES, ("light", "dark"))
        for code, scene, group, size, theme in kinds:
            name = f"{scene}.{group}.{size}.{theme}.{code}"
            if re.search(pattern, name):
                stage.language = find_language(code)
                page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
                page.emulate_media(color_scheme=theme, reduced_motion="reduce")
                stage.show(scene, GROUPS[group], page, address)
                yield name, page.screenshot()


def main(target, pattern=""):
    with tempfile.TemporaryDirectory() as os.environ["VOICEREF_HOME"]:
        names = IN_THE_MANUAL if Path(target).match("docs/pictures") else {}
        Path(target).mkdir(parents=True, exist_ok=True)
        for name, picture in pictures("|".join(names) or pattern):
            Path(target, f"{names.get(name, name)}.png").write_bytes(picture)


if __name__ == "__main__":
    main(*sys.argv[1:3]) if sys.argv[1:] else sys.exit(__doc__)
