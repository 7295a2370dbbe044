"""The virtual environments that run.py makes. Their set-up writes only to standard error."""

import hashlib
import os
import sys
import tomllib
import venv
from importlib.util import find_spec
from pathlib import Path

import debian_packages
from steps import run_step

ROOT = Path(__file__).resolve().parents[1]
_VENV = ROOT / ".venv"
_PYPROJECT = ROOT / "pyproject.toml"
_LIBRARIES = ROOT / "resources" / "system-libraries.txt"


def project_python(extra: str = "", folder: Path = _VENV) -> Path:
    debian_packages.install(debian_packages.missing_for_window(_LIBRARIES))
    return prepare(folder, "--editable", f".[{extra}]" if extra else ".")


def portable_python() -> Path:
    """Apart, so that no test library finds its way into the bundle."""
    debian_packages.install(debian_packages.missing_for_bundling())
    return project_python("portable", _VENV / "portable")


def peers_python() -> Path:
    """Apart, because sqlite-utils imports pandas wherever it is, which slows our start."""
    project = tomllib.loads(_PYPROJECT.read_text("utf-8"))["project"]
    debian_packages.install(debian_packages.missing_for_compiling())
    return prepare(_VENV / "peers", *project["optional-dependencies"]["peers"])


def prepare(folder: Path, *requirements: str) -> Path:
    """The Python of `folder`. Pip runs once for each request and version of pyproject.toml."""
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    # A moved checkout counts as a change, since an environment holds absolute paths.
    stamp = folder / f"installed-{_digest(str(ROOT), _PYPROJECT.read_text('utf-8'))}.txt"
    installed = stamp.read_text("utf-8").splitlines() if stamp.exists() else []
    if not (python.exists() and python.with_stem("pip3").exists()):
        _create(folder, python)
        installed = []
    if not set(requirements) <= set(installed):
        title = "Installing the libraries, which can take a few minutes"
        _run(title, python, "-m", "pip", "install", *requirements)
        _point_to_checkout(folder)
        for old in folder.glob("installed-*.txt"):
            old.unlink()
        # Any extra brings the project itself with it.
        stamp.write_text("\n".join(sorted({".", *installed, *requirements})), "utf-8")
    return python


def _create(folder: Path, python: Path) -> None:
    venv.create(folder, symlinks=sys.platform != "win32")
    # Debian moves ensurepip into a package of its own.
    package = f"python3.{sys.version_info.minor}-venv"
    title = f"Creating {os.path.relpath(folder, ROOT)}"
    if find_spec("ensurepip") or debian_packages.install([package]):
        _run(title, python, "-m", "ensurepip")
    elif find_spec("pip"):
        _run(title, sys.executable, "-m", "pip", "--python", python, "install", "pip")
    else:
        sys.exit(f"This Python has neither ensurepip nor pip. Install {package} and try again.")


def _point_to_checkout(folder: Path) -> None:
    """Python 3.11 reads this file in the system's code page, so it gets a path in ASCII."""
    for pointer in folder.glob("[Ll]ib*/**/site-packages/*assessor.pth"):
        pointer.write_text(os.path.relpath(ROOT, pointer.parent.resolve()), "utf-8")


def _digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:16]


def _run(title: str, *command: str | Path) -> None:
    if not run_step(title, *command, cwd=ROOT):
        sys.exit(f"Set-up failed at: {' '.join(map(os.fspath, command))}")
