"""Using the portable folder once, so that a build which cannot judge a page fails."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from assessor import Campaign
from assessor.demo import build_demo
from assessor.gui.launch import has_display
from assessor.support.portable import LAYOUTS

_SECONDS_FOR_A_STEP = 240
_KEPT_VARIABLES = (
    *("SYSTEMROOT", "TEMP", "TMP", "TMPDIR", "LANG", "QTWEBENGINE_DISABLE_SANDBOX"),
    *("DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"),
)
_NAME = "张三"


def try_out(program: Path, with_hands: Path) -> None:
    """Fill a stick from the demo, judge a page on it, and merge the answer.

    `with_hands` is `trial_assessor.py` as an executable, which loads the same files as `program`.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        home = Path(temporary)
        campaign, stick = build_demo(home / "demo"), home / "优盘"
        _run(home, program, "assign", campaign, _NAME)
        _run(home, program, "search", campaign, "大学")
        _run(home, program, "report", campaign, "-o", home / "report.html")
        packing = ["pack", campaign, "--assessor", _NAME, "-o", stick]
        if layout := LAYOUTS.get(sys.platform):
            _run(home, program, *packing, "--program", program.parent)
            program, opened = stick / layout.starter, []
        else:
            shutil.copytree(program.parent, stick, symlinks=True)
            _run(home, program, *packing)
            opened = [stick / f"{_NAME}.pack"]
        _run(home, shutil.copy(with_hands, stick), *opened)
        _run(home, program, "hand-in", stick / f"{_NAME}.pack", "-o", stick)
        with Campaign(campaign) as organizer:
            report = organizer.judgments.merge([stick / f"{_NAME}.handin"])
            if not any(each.new for each in report.merged):
                sys.exit("The portable folder failed to store an answer.")


def _run(home: Path, *command: str | Path) -> None:
    """Run it with none of the building machine's Python, and none of its user's settings."""
    environment = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    environment |= dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"), str(home))
    if not has_display():
        environment["QT_QPA_PLATFORM"] = "offscreen"
    try:
        subprocess.run(
            command, env=environment, timeout=_SECONDS_FOR_A_STEP, check=True, capture_output=True
        )
        faults = []
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        faults = [str(error), (error.stderr or b"").decode("utf-8", "replace")]
    if faults := faults + [log.read_text("utf-8") for log in home.rglob("errors.log")]:
        sys.exit("\n".join(["The portable folder failed:", *faults]))
