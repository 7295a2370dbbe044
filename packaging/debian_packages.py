"""Finding and installing missing system packages on Debian and its relatives."""

import ctypes
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from steps import run_step

_FONT = "fonts-wqy-microhei"


def is_debian() -> bool:
    return sys.platform == "linux" and shutil.which("apt-get") is not None


def missing_for_window(listing: Path) -> list[str]:
    if not is_debian():
        return []
    rows = [line.split() for line in listing.read_text("utf-8").splitlines() if line[0] != "#"]
    packages = [package for library, package in rows if not _loads(library)]
    if not _has_chinese_font():
        packages += ["fontconfig", _FONT]
    return list(dict.fromkeys(packages))


def missing_for_bundling() -> list[str]:
    """PyInstaller needs objdump, and the shared library that Debian's Python comes without."""
    if not is_debian():
        return []
    packages = [] if shutil.which("objdump") else ["binutils"]
    version = sysconfig.get_python_version()
    if sys.base_prefix == "/usr" and not _loads(f"libpython{version}.so.1.0"):
        packages.append(f"libpython{version}")
    return packages


def missing_for_compiling() -> list[str]:
    """On Linux, pytrec-eval-terrier has wheels for x86-64 alone."""
    if not is_debian() or platform.machine() == "x86_64":
        return []
    packages = [] if shutil.which("g++") else ["g++"]
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        packages.append(f"python{sysconfig.get_python_version()}-dev")
    return packages


def install(packages: list[str]) -> bool:
    """Say whether it worked. If not, print the command, since much runs without the packages."""
    if not packages or not is_debian():
        return not packages
    # One dead source fails this, while the others may still serve.
    _apt("Updating the list of system packages", "update")
    names = [_current_name(package) for package in packages]
    title = f"Installing system packages: {' '.join(names)}"
    if _apt(title, "install", "--yes", "--no-install-recommends", *names):
        return True
    print(f"Could not install them. Run:\n  sudo apt install {' '.join(names)}", file=sys.stderr)
    return False


def _apt(title: str, *arguments: str) -> bool:
    command = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-q", *arguments]
    if os.geteuid() != 0:
        if not shutil.which("sudo"):
            return False
        if sys.stdin.isatty():  # asks for the password now, and not among the dots
            subprocess.run(
                ["sudo", "--validate", "--prompt=Password, to install system packages: "]
            )
        command = ["sudo", "--non-interactive", *command]
    return run_step(title, *command)


def _current_name(package: str) -> str:
    """Debian 13 and Ubuntu 24.04 renamed some libraries; an old name can be ambiguous there."""
    renamed = f"{package}t64"
    return renamed if renamed in _output("apt-cache", "pkgnames", renamed).split() else package


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _has_chinese_font() -> bool:
    return bool(shutil.which("fc-list") and _output("fc-list", ":lang=zh-cn", "file"))


def _output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, errors="replace").stdout
