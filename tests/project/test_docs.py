import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import voiceref

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("*/README.md")]
CONSOLE = "".join(re.findall(r"```console\n(.*?)```", PAGES[0].read_text(encoding="utf-8"), re.DOTALL))
EXAMPLES = [example.split("\n", 1) for example in re.split(r"^\$ ", CONSOLE, flags=re.MULTILINE)[1:]]


@pytest.mark.skipif(sys.platform == "win32", reason="they are written for sh")
@pytest.mark.parametrize(("command", "output"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_readmes_examples(command, output):
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(command, shell=True, env=env, capture_output=True, encoding="utf-8", check=True)
    assert done.stdout == output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_the_python_example_runs_and_uses_only_what_is_exported(tmp_path, monkeypatch):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL)
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    assert set(re.findall(r"voiceref\.([A-Za-z]\w+)", example)) <= set(voiceref.__all__)
    assert all(getattr(voiceref, name) for name in voiceref.__all__)
