"""Runs pip with its output in a log, shows how far it is, and names the cause if it fails."""

import contextlib
import re
import subprocess
import sys
import time

# What pip prints, and what it means. The first match wins: a lost network also prints the later ones.
CAUSES = {
    r"No space left|not enough space|quota exceeded": "The disk is full. Free 2 GB, and retry.",
    r"Long Path|WinError 206": "A path is too long for Windows. Move this folder nearer the drive's root.",
    r"Permission denied|Access is denied|Read-only file system|WinError 32": (
        "A file can't be written. Close any running voiceref, check that this folder is yours, and retry."
    ),
    r"CERTIFICATE_VERIFY_FAILED|SSL verification|ssl-verification": (
        "The package index's certificate is not trusted. Check the clock, sign in to the Wi-Fi, "
        "or set PIP_CERT to your proxy's certificate."
    ),
    r"Retry\(total=0|Max retries exceeded|^\S*(ReadTimeout|Protocol)Error|incomplete-download": (
        "The package index can't be reached. The first run needs the network: check it, and retry."
    ),
    r"HTTP error \d+|too many \d+ error": "The package index refused a download. Retry later.",
    r"DO NOT MATCH THE HASHES": "A download was damaged. Run `pip cache purge`, and retry.",
    r"from versions: none": (
        "The package index offered no release of a package: it is down, or is a mirror that lacks it. "
        "Retry later, and see `pip config list` for a mirror."
    ),
    r"No matching distribution|ResolutionImpossible": (
        "pip found no release that fits both the pins and this system. "
        "If it is set to use a mirror or constraints of its own (`pip config list`), try without them."
    ),
    r"subprocess-exited-with-error|Failed building": "A package could not be built, for the reason above.",
    r"^Traceback": "pip itself crashed. Delete .venv, and retry with another Python.",
}
FETCHING = re.compile(r"^ *(?:Collecting|Downloading) (?:\S*/)?([\w.-]+?)(?:-\d|[^\w./:-])", re.MULTILINE)


def install(python, arguments, log, folder):
    """Run `pip install` in `folder`. If it fails, exit with its last words and their cause."""
    command = [python, "-m", "pip", "install", "--disable-pip-version-check", "--no-input", *arguments]
    with log.open("wb") as output:
        pip = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    show_progress(pip, log)
    if pip.returncode:
        printed = log.read_text(encoding="utf-8", errors="replace")
        last_words = [f"  pip: {line}" for line in printed.splitlines() if line.strip()][-8:]
        sys.exit("\n".join([*last_words, f"Not installed. {cause(printed)} The whole log is {log}"]))


def show_progress(pip, log):
    """Report until `pip` ends: on one line of a terminal, or elsewhere with a line every five seconds."""
    on_terminal = sys.stderr.isatty()
    started = time.monotonic()
    while pip.poll() is None:
        line = f"  {time.monotonic() - started:3.0f} s  {stage(log.read_text('utf-8', 'replace'))}"
        sys.stderr.write(f"\r{line:79.79}" if on_terminal else f"{line}\n")
        sys.stderr.flush()
        with contextlib.suppress(subprocess.TimeoutExpired):
            pip.wait(0.5 if on_terminal else 5)
    if on_terminal:
        sys.stderr.write("\n")


def stage(printed):
    """Say what pip is doing, from what it has printed so far."""
    unpacking = re.search(r"^Installing collected packages: (.*)", printed, re.MULTILINE)
    if unpacking:
        return f"Unpacking {len(unpacking[1].split(','))} package(s)"
    if "Retrying" in printed.strip().rpartition("\n")[2]:
        return "Waiting for the network"
    steps = FETCHING.findall(printed)
    return f"Fetching {steps[-1]}" if steps else "Preparing"


def cause(printed):
    """Return the cause and cure of the failure that pip printed. An unknown one is not guessed at."""
    for sign, meaning in CAUSES.items():
        if re.search(sign, printed, re.MULTILINE):
            return meaning
    return "pip failed, for the reason above."
