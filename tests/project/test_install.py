import os
import socket
import sys

import environment
import pip_install
import pytest
from systems import System, refusal, this_system

LINUX = System("linux", "x86_64", (2, 36), (3, 13))
MAC = System("darwin", "arm64", (15, 1), (3, 14))
WINDOWS = System("win32", "AMD64", (), (3, 12))


@pytest.mark.parametrize(
    "system", [this_system(), LINUX, MAC, WINDOWS, MAC._replace(release=(10, 16), python=(3, 12))]
)
def test_a_supported_system_is_let_through(system):
    assert refusal(system) is None


@pytest.mark.parametrize(
    ("system", "said"),
    [
        (LINUX._replace(python=(3, 9)), "3.11 to 3.14, not 3.9"),
        (WINDOWS._replace(python=(3, 15)), "py -3.13"),
        (LINUX._replace(build="free-threaded"), "not a free-threaded one"),
        (LINUX._replace(release=()), "glibc 2.28"),
        (LINUX._replace(machine="riscv64"), "no wheels for linux on riscv64"),
        (WINDOWS._replace(machine="ARM64"), "x64 build"),
        (MAC._replace(machine="x86_64"), "Install Python 3.13"),
        (MAC._replace(release=(12, 7)), "macOS 13 or later, not 12.7"),
    ],
)
def test_another_is_told_why_before_anything_is_installed(system, said, monkeypatch, tmp_path, capfd):
    monkeypatch.setattr(environment, "this_system", lambda: system)
    monkeypatch.setattr(environment, "VENV", tmp_path / ".venv")
    with pytest.raises(SystemExit, match=said):
        environment.prepare({})
    assert not (tmp_path / ".venv").exists()
    assert capfd.readouterr() == ("", "")


@pytest.fixture
def failure(tmp_path, monkeypatch):
    """Run the real pip, without the user's settings, and return the message that it ends in."""
    for name in [name for name in os.environ if name.upper().startswith("PIP_") or "PROXY" in name.upper()]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            pip_install.install(sys.executable, ["--dry-run", *arguments], tmp_path / "install.log", tmp_path)
        return str(stopped.value)

    return run


def test_an_index_that_does_not_answer_is_blamed_on_the_network(failure, capsys):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        message = failure("--retries=1", f"--index-url=http://127.0.0.1:{deaf.getsockname()[1]}", "absent")
    assert "needs the network" in message
    shown = capsys.readouterr()
    assert " s  Preparing" in shown.err
    assert not shown.out


def test_a_missing_release_is_not(failure):
    message = failure("--no-index", "absent==1")
    assert "offered no release" in message
    assert "absent==1" in message
    assert "network" not in message


@pytest.mark.parametrize(
    ("printed", "said"),
    [
        ("ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device", "disk"),
        ("Retrying (Retry(total=0)) after SSLError: CERTIFICATE_VERIFY_FAILED", "certificate"),
        ("Retrying (Retry(total=4))\nTraceback (most recent call last):\nInvalidVersion", "pip itself"),
        ("ERROR: ResolutionImpossible: for help visit", "fits both the pins and this system"),
        ("ERROR: something new", "reason above"),
    ],
)
def test_other_causes(printed, said):
    assert said in pip_install.cause(printed)


@pytest.mark.parametrize(
    ("printed", "shown"),
    [
        ("Collecting rich>=13 (from voiceref)\nCollecting soxr\n", "Fetching soxr"),
        ("  Downloading https://example.org/a/ml_dtypes-0.7-py3-none-any.whl (5 MB)\n", "Fetching ml_dtypes"),
        ("Collecting rich\nWARNING: Retrying (Retry(total=4))\n", "Waiting for the network"),
        ("Collecting rich\nInstalling collected packages: mdurl, rich\n", "Unpacking 2 package(s)"),
    ],
)
def test_progress_follows_pip(printed, shown):
    assert pip_install.stage(printed) == shown
