"""Running a step of the set-up, with one line of progress in place of its log."""

import locale
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

_SECONDS_PER_DOT = 3


def run_step(title: str, *command: str | Path, cwd: Path | None = None) -> bool:
    """Tell whether the command worked. Its log is shown only if it did not."""
    _show(f"{title} ")
    with tempfile.TemporaryFile() as log:
        with subprocess.Popen(
            command, cwd=cwd, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        ) as child:
            while child.returncode is None:
                _show(".")
                with suppress(subprocess.TimeoutExpired):
                    child.wait(_SECONDS_PER_DOT)
        _show(" failed:\n" if child.returncode else " done\n")
        if child.returncode:
            log.seek(0)
            _show(log.read().decode(locale.getpreferredencoding(), "replace"))
    return not child.returncode


def _show(text: str) -> None:
    print(text, end="", file=sys.stderr, flush=True)
