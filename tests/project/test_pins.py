import json
import re
import tomllib

import pytest
from make_pins import (
    PINS,
    ROOT,
    SYSTEMS,
    WHEELS,
    applies,
    read_pins,
    without_release_markers,
    without_wheel,
)
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from systems import PYTHONS, refusal

PINNED = read_pins(PINS.read_text(encoding="utf-8"))
RECORDED = json.loads(WHEELS.read_text(encoding="utf-8"))
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
GROUPS = [PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()]
WANTED = [Requirement(line) for group in GROUPS for line in group]
RENEW = "Run: uv run scripts/make_pins.py"


def test_every_pip_can_evaluate_the_markers():
    """Some pips compare a marker as a version, and crash on a value such as Linux's "6.1.0-13-amd64"."""
    comparison = r'python_(full_)?version [<>=!]+ "[\d.*]+"|\w+ [=!]= "[A-Za-z]\w*"'
    for requirement in PINNED + WANTED:
        for term in re.split(" and | or ", str(requirement.marker)) if requirement.marker else []:
            assert re.fullmatch(comparison, term.strip("()")), requirement
            assert not re.search("platform_(release|version)", term), requirement


def test_release_markers_are_dropped_and_others_kept():
    line = "a==1 ; platform_release >= '9' and platform_release < '18.2' and sys_platform == 'darwin'"
    assert without_release_markers(line) == "a==1 ; sys_platform == 'darwin'"


def test_a_system_is_refused_exactly_when_it_lacks_a_wheel():
    assert {f"{pin.name}{pin.specifier}" for pin in PINNED} == set(RECORDED), RENEW
    for system in SYSTEMS:
        missing = without_wheel(PINNED, RECORDED, system)
        assert bool(missing) == bool(refusal(system)), (system, missing)


@pytest.mark.parametrize("system", [system for system in SYSTEMS if not refusal(system)], ids=str)
def test_each_dependency_has_one_pin_that_it_allows(system):
    versions = [(pin.name, str(pin.specifier).removeprefix("==")) for pin in PINNED if applies(pin, system)]
    pinned = dict(versions)
    assert len(pinned) == len(versions)
    for wanted in WANTED:
        if applies(wanted, system):
            name = canonicalize_name(wanted.name)
            assert name in pinned, RENEW
            assert pinned[name] in wanted.specifier, RENEW


def test_pip_and_the_scripts_allow_the_same_pythons():
    allowed = SpecifierSet(PROJECT["requires-python"])
    assert [(3, minor) for minor in range(30) if f"3.{minor}" in allowed] == PYTHONS
