"""The Pythons and systems that have a wheel of every dependency. Run alone, it fails on any other.

Old Pythons import this to be told that they are too old, so it keeps to their syntax.
"""

import platform
import re
import sys
import sysconfig
from typing import NamedTuple

PYTHONS = [(3, 11), (3, 12), (3, 13), (3, 14)]


class System(NamedTuple):
    """`name` is as `sys.platform`. `release` is the version of macOS or of glibc, or () if there is none."""

    name: str
    machine: str
    release: tuple
    python: tuple
    build: str = "CPython"


def this_system():
    machine, release = platform.machine(), ""
    if sys.platform == "win32":  # An x64 Python also runs on Arm, so ask about Python, not the processor.
        machine = sysconfig.get_platform().replace("win-", "").upper()
    elif sys.platform == "darwin":
        release = platform.mac_ver()[0]
    elif platform.libc_ver()[0] == "glibc":
        release = platform.libc_ver()[1]
    build = platform.python_implementation()
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        build = "free-threaded"
    if sys.maxsize < 2**32:
        build = "32-bit"
    numbers = tuple(int(number) for number in re.findall(r"\d+", release)[:2])
    return System(sys.platform, machine, numbers, sys.version_info[:2], build)


def refusal(system):
    """Return why voiceref can't be installed on `system`, and the cure; or None if it can."""
    oldest, newest = dotted(PYTHONS[0]), dotted(PYTHONS[-1])
    launcher = "py -3.13" if system.name == "win32" else "python3.13"
    use_another = f"Install Python 3.13, and run: {launcher} scripts/play"
    if system.python not in PYTHONS:
        return f"voiceref needs Python {oldest} to {newest}, not {dotted(system.python)}. {use_another}"
    if system.build != "CPython":
        return f"voiceref needs the standard 64-bit Python, not a {system.build} one. {use_another}"
    if system.name == "darwin":
        if system.release == (10, 16):  # What every macOS from 11 tells a Python built for an older one.
            system = system._replace(release=(13, 0))
        if system.release < (13,):
            return f"voiceref needs macOS 13 or later, not {dotted(system.release)}. Update macOS."
        if system.python >= (3, 14) and (system.machine != "arm64" or system.release < (14,)):
            return f"ONNX Runtime has no wheel for Python 3.14 on Intel Macs or macOS 13. {use_another}"
    elif system.name == "win32":
        if system.machine != "AMD64":
            return "voiceref needs the x64 build of Python, which Windows on Arm also runs. Install that one."
    elif system.name != "linux" or system.machine not in ("x86_64", "aarch64"):
        return (
            f"voiceref's dependencies have no wheels for {system.name} on {system.machine}. "
            "Use Linux, macOS or Windows, on x64 or 64-bit Arm."
        )
    elif system.release < (2, 28):
        return "voiceref needs a Linux with glibc 2.28 or later, such as Debian 10 or Ubuntu 20.04 onwards."
    return None


def dotted(version):
    return ".".join(map(str, version))


if __name__ == "__main__":
    sys.exit(refusal(this_system()))
