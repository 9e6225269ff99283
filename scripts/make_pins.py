# /// script
# requires-python = ">=3.11"
# dependencies = ["packaging"]
# ///
"""Renew constraints.txt from pyproject.toml, and record which wheels each pin has.

    uv run scripts/make_pins.py

Pins that still fit are kept. Any arguments go to `uv pip compile`: `--upgrade` moves them all, and
`--upgrade-package NAME` one. Nothing is written if a supported system would lack a wheel.
"""

import itertools
import json
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from urllib.parse import unquote

from packaging import tags
from packaging.requirements import Requirement
from packaging.utils import parse_wheel_filename
from systems import PYTHONS, System, dotted, refusal

ROOT = Path(__file__).resolve().parent.parent
PINS = ROOT / "constraints.txt"
WHEELS = ROOT / "tests" / "project" / "wheels.json"
HEADER = "# Written by: uv run scripts/make_pins.py\n"

# Later releases have no wheel for Intel Macs or macOS 13, and no safe marker tells macOS 13 from 14.
HELD_BACK = """
onnxruntime<1.24 ; sys_platform == 'darwin' and python_version < '3.14'
onnxruntime>=1.24 ; sys_platform != 'darwin' or python_version >= '3.14'
"""
PURE_SOURCE = {"srt"}  # It has no wheel, and needs no compiler.
MACHINES = [
    ("linux", "x86_64", (2, 28)),
    ("linux", "aarch64", (2, 28)),
    ("win32", "AMD64", ()),
    *itertools.product(["darwin"], ["arm64", "x86_64"], [(12, 0), (13, 0), (14, 0)]),
]
SYSTEMS = [System(*machine, python) for machine in MACHINES for python in PYTHONS]
SUPPORTED = [system for system in SYSTEMS if not refusal(system)]


def read_pins(text):
    return [Requirement(line) for line in text.splitlines() if not line.startswith("#")]


def applies(requirement, system):
    """Whether pip on `system` heeds `requirement`."""
    environment = {
        "sys_platform": system.name,
        "platform_system": {"linux": "Linux", "darwin": "Darwin", "win32": "Windows"}[system.name],
        "os_name": "nt" if system.name == "win32" else "posix",
        "platform_machine": system.machine,
        "python_version": dotted(system.python),
        "python_full_version": f"{dotted(system.python)}.0",
    }
    return not requirement.marker or requirement.marker.evaluate(environment)


def accepted_tags(system):
    """Return the tags of the wheels that pip installs on `system`."""
    if system.name == "darwin":
        platforms = list(tags.mac_platforms(system.release, system.machine))
    elif system.name == "linux":
        glibcs = ["1", "2010", "2014", *(f"_2_{minor}" for minor in range(5, system.release[1] + 1))]
        platforms = [f"manylinux{glibc}_{system.machine}" for glibc in glibcs]
    else:
        platforms = [f"win_{system.machine.lower()}"]
    interpreter = "cp{}{}".format(*system.python)
    compiled = tags.cpython_tags(system.python, [interpreter], platforms)
    return {str(tag) for tag in (*compiled, *tags.compatible_tags(system.python, interpreter, platforms))}


def without_wheel(pins, wheels, system):
    """Return the pins that `system` needs and that have no wheel for it, as "name==version"."""
    accepted = accepted_tags(system)
    needed = [pin for pin in pins if applies(pin, system) and pin.name not in PURE_SOURCE]
    releases = [f"{pin.name}{pin.specifier}" for pin in needed]
    return [release for release in releases if accepted.isdisjoint(wheels.get(release, "").split())]


def without_release_markers(text):
    """Drop each test of `platform_release`: pip 24.2 to 25.3 crash on Linux's, which is no version."""
    return re.sub(r"platform_release \S+ '[^']*' and ", "", text)


def compile_to(output, *arguments):
    command = ["uv", "pip", "compile", "--quiet", "--universal", "--python-version", dotted(PYTHONS[0])]
    if subprocess.call([*command, "--no-header", "--no-annotate", "-o", output, *arguments], cwd=ROOT):
        sys.exit("uv could not resolve the dependencies. Nothing was changed.")
    return output.read_text(encoding="utf-8")


def wheel_tags(lock):
    """Map each "name==version" of a pylock.toml to those tags of its wheels that one of SYSTEMS takes."""
    useful = set().union(*map(accepted_tags, SYSTEMS))
    wheels = {}
    for package in tomllib.loads(lock)["packages"]:
        names = [unquote(wheel["url"].rpartition("/")[2]) for wheel in package.get("wheels", [])]
        offered = {str(tag) for name in names for tag in parse_wheel_filename(name)[3]}
        wheels[f"{package['name']}=={package['version']}"] = " ".join(sorted(offered & useful))
    return wheels


def main():
    if not shutil.which("uv"):
        sys.exit("Renewing the pins needs uv. Install it with: pip install uv")
    with tempfile.TemporaryDirectory() as folder:
        draft, held, lock = (Path(folder, name) for name in ("draft.txt", "held.in", "pylock.toml"))
        shutil.copy(PINS, draft)
        held.write_text(HELD_BACK, encoding="utf-8")
        resolved = compile_to(draft, "pyproject.toml", held, "--all-extras", *sys.argv[1:])
        wheels = wheel_tags(compile_to(lock, draft, "--no-deps"))
    text = HEADER + without_release_markers(resolved)
    pins = read_pins(text)
    gaps = [f"{pin} on {system}" for system in SUPPORTED for pin in without_wheel(pins, wheels, system)]
    if gaps:
        sys.exit("\n".join(["No wheel for:", *gaps, "Nothing was changed. Add a limit to HELD_BACK."]))
    PINS.write_text(text, encoding="utf-8", newline="\n")
    WHEELS.write_text(json.dumps(wheels, indent=0, sort_keys=True) + "\n", encoding="utf-8", newline="\n")
    print(f"{len(pins)} pins, with wheels for all {len(SUPPORTED)} supported pairs of system and Python.")


if __name__ == "__main__":
    main()
