"""Makes a checkout ready to run, with nothing but Python: .venv, pinned dependencies, system libraries."""

import ctypes.util
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pip_install
from systems import dotted, refusal, this_system

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")

# Each Debian package, and how to tell that it is there.
TO_PLAY = {
    "libportaudio2": lambda: ctypes.util.find_library("portaudio"),
    "espeak-ng": lambda: ctypes.util.find_library("espeak-ng"),
}
TO_TEST = {
    **TO_PLAY,
    "pulseaudio": lambda: shutil.which("pulseaudio"),
    "pulseaudio-utils": lambda: shutil.which("paplay"),
    "libasound2-plugins": lambda: any(Path("/usr").glob("lib*/**/alsa-lib/libasound_module_pcm_pulse.so")),
    "chromium": lambda: shutil.which("chromium"),
    "webkit2gtk-driver": lambda: shutil.which("WebKitWebDriver"),
    "xvfb": lambda: shutil.which("Xvfb"),
    "npm": lambda: shutil.which("npm"),
    "fonts-noto-color-emoji": lambda: any(Path("/usr/share/fonts").rglob("*ColorEmoji*")),
}


def tell(message):
    print(message, file=sys.stderr, flush=True)


def run(*command, **options):
    """Standard input and output are the game's, so set-up keeps off them."""
    return (
        subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr, **options).returncode
        == 0
    )


def prepare(packages, extras=""):
    """Install what is missing of the system's `packages`, and of voiceref with `extras`; or exit with why."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"installed-{hashlib.sha256(pins + bytes(ROOT) + extras.encode()).hexdigest()[:12]}"
    installed = stamp.exists() and shutil.which("python", path=BIN)
    reason = refusal(this_system())
    if reason and not installed:
        sys.exit(reason)
    if sys.platform == "linux":
        install_system([name for name, present in packages.items() if not present()])
    if installed:
        return
    try:
        install_python(extras)
        stamp.touch()
    except OSError as error:
        sys.exit(f"Can't set up {VENV}: {error.strerror}. Use a folder that can be written, with 2 GB free.")
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run this again to finish installing.")


def install_system(missing):
    if not missing:
        return
    if not shutil.which("apt-get"):
        tell(f"Missing: {', '.join(missing)} (Debian's names). Install them with your package manager.")
        return
    tell(f"Installing system packages with apt-get: {', '.join(missing)}.")
    apt = [
        *([] if os.geteuid() == 0 else ["sudo"]),
        "env",
        "DEBIAN_FRONTEND=noninteractive",
        "apt-get",
        "-q",
    ]
    if shutil.which(apt[0]):
        run(*apt, "update")
        if run(*apt, "install", "-y", "--no-install-recommends", *missing):
            return
    tell(f"That failed, so some sound may not work. As root, run: apt-get install {' '.join(missing)}")


def install_python(extras):
    tell("Installing voiceref and its dependencies in .venv. This happens once, and takes a few minutes.")
    if not shutil.which("pip", path=BIN):
        make_venv()
    if not shutil.which("python", path=BIN) or not run(BIN / "python", ROOT / "scripts" / "systems.py"):
        sys.exit(f"The Python that made {VENV} is gone or won't do. Delete that folder, and retry.")
    arguments = ["--constraint", "constraints.txt", "--editable", f".{extras}"]
    pip_install.install(BIN / "python", arguments, VENV / "install.log", ROOT)
    # Before 3.13, Windows' Python reads this in the system's code page, and dies of C:\Users\Łukasz.
    for pointer in VENV.glob("Lib/site-packages/*voiceref.pth"):
        pointer.write_text(os.path.relpath(ROOT, pointer.parent), encoding="ascii")


def make_venv():
    VENV.mkdir(exist_ok=True)
    if sys.platform == "linux" and not importlib.util.find_spec("ensurepip"):  # Debian packages it apart.
        install_system([f"python{dotted(sys.version_info[:2])}-venv"])
    if not run(sys.executable, "-m", "venv", VENV):
        sys.exit("Python's venv module could not make .venv, for the reason above.")
