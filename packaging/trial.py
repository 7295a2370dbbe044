"""Starting the portable folder once, so that a build which cannot run fails."""

import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

_WINDOW_SECONDS = 15
_KEPT_VARIABLES = ("SYSTEMROOT", "TEMP", "TMP", "TMPDIR", "QTWEBENGINE_DISABLE_SANDBOX")


def try_out(program: Path) -> None:
    """Run it on the demo, with none of the building machine's Python on its path."""
    from assessor.demo import build_demo

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        campaign = build_demo(Path(home, "demo"))
        environment = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
        environment |= dict.fromkeys(("HOME", "USERPROFILE", "APPDATA"), home)
        environment["QT_QPA_PLATFORM"] = "offscreen"

        def run(*arguments: str | Path, timeout: float | None = None) -> None:
            if subprocess.run([program, *arguments], env=environment, timeout=timeout).returncode:
                sys.exit(f"The portable folder failed at: assessor {arguments[0]}")

        run("assign", campaign, "trial")
        run("pack", campaign, "--assessor", "trial", "-o", home)
        run("report", campaign, "-o", Path(home, "report.html"))
        with suppress(subprocess.TimeoutExpired):  # a sound window stays open
            run("open", Path(home, "trial.pack"), timeout=_WINDOW_SECONDS)
        for log in Path(home).rglob("errors.log"):
            sys.exit(f"The portable folder's window failed:\n{log.read_text('utf-8')}")
