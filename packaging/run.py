"""Run Assessor from a checkout. Each command sets up what it needs, given only Python 3.11.

usage: python3 packaging/run.py COMMAND [ARGUMENTS]

  demo        build the demo campaign and open it
  test        run the tests; arguments go to pytest
  lint        check style, types and layers
  benchmarks  run the benchmarks; arguments go to them
  portable    build the portable folder in dist/
  desktop     add Assessor to this user's menu and file types

Anything else goes to `assessor`. With no command, the window opens.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 - nothing has checked the version yet
    sys.exit("Assessor needs Python 3.11 or later.")

from environments import ROOT, peers_python, portable_python, project_python

HERE = ROOT / "packaging"


def call(*command: str | Path, cwd: Path | None = None) -> int:
    with subprocess.Popen(command, cwd=cwd) as child:
        # The child hears Ctrl+C too, and must be left to finish its own way.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        status = child.wait()
    signal.signal(signal.SIGINT, handler)
    return status if status >= 0 else 128 - status  # as a shell reports death by a signal


def lint() -> int:
    programs = project_python("lint").parent
    checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
    statuses = [call(programs / program, *options, cwd=ROOT) for program, *options in checks]
    return max(statuses)


def main(arguments: list[str]) -> int:
    command, rest = arguments[0] if arguments else "", arguments[1:]
    if command == "test":
        return call(project_python("test"), "-m", "pytest", *rest, cwd=ROOT)
    if command == "lint":
        return lint()
    if command == "benchmarks":
        python, peers = project_python(), peers_python()
        return call(python, "-m", "tests.benchmarks", "--peers", peers, *rest, cwd=ROOT)
    if command == "portable":
        os.environ.setdefault("PYI_LOG_LEVEL", "ERROR")  # it warns of much that is left out anyway
        spec = HERE / "portable.spec"
        return call(portable_python(), "-m", "PyInstaller", "--noconfirm", spec, *rest, cwd=ROOT)
    if command == "desktop":
        return call(project_python(), HERE / "desktop.py")
    if command in ("-h", "--help"):
        print(__doc__, flush=True)
    return call(project_python().with_name("assessor"), *arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
