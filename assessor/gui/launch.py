"""Starting the window, after checking what would make Qt abort. This module imports no Qt."""

import ctypes
import os
import sys
from pathlib import Path

from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.support.resources import RESOURCES

# The interceptor never sees preconnects or DNS prefetches. With no host resolving, not even an
# IP address, and no proxy to resolve for it, Chromium has nowhere to connect.
_CHROMIUM_FLAGS = (
    '--host-resolver-rules="MAP * ~NOTFOUND" --no-proxy-server --disable-gpu --log-level=3'
)
_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY")
_UOI_FLAGS = _WSF_VISIBLE = 1  # as winuser.h names them


def has_display() -> bool:
    if sys.platform == "win32":
        return _has_desktop()
    return not sys.platform.startswith("linux") or any(map(os.environ.get, _DISPLAY_VARIABLES))


if sys.platform == "win32":

    def _has_desktop() -> bool:
        """A service or an SSH session has a desktop that nobody sees, or can make no window."""
        user32, flags = ctypes.windll.user32, (ctypes.c_uint32 * 3)()
        station = user32.GetProcessWindowStation()
        user32.GetUserObjectInformationW(station, _UOI_FLAGS, flags, ctypes.sizeof(flags), None)
        window = user32.CreateWindowExW(0, "STATIC", None, 0, 0, 0, 0, 0, None, None, None, None)
        return bool(window and user32.DestroyWindow(window) and flags[2] & _WSF_VISIBLE)


def missing_packages() -> list[str]:
    """Return the Debian packages of the system libraries that Qt needs and cannot load."""
    if not sys.platform.startswith("linux"):
        return []
    missing = []
    for line in (RESOURCES / "system-libraries.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            library, package = line.split()
            try:
                ctypes.CDLL(library)
            except OSError:
                missing.append(package)
    return list(dict.fromkeys(missing))


def configure_qt() -> None:
    """Set the environment that Qt reads, before its web engine is imported."""
    flags = os.environ.get("QTWEBENGINE_CHROMIUM_FLAGS", "")
    os.environ["QTWEBENGINE_CHROMIUM_FLAGS"] = f"{flags} {_CHROMIUM_FLAGS}".strip()
    os.environ.setdefault("QT_QUICK_BACKEND", "software")
    # PySide6 has no plugin for fcitx, which also serves programs as ibus.
    if os.environ.get("QT_IM_MODULE", "").startswith("fcitx"):
        os.environ["QT_IM_MODULE"] = "ibus"
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # Chromium's sandbox refuses to run as root
        os.environ["QTWEBENGINE_DISABLE_SANDBOX"] = "1"


def launch(path: Path | None = None, assessor: str | None = None, guest: str | None = None) -> None:
    """With `assessor`, show their desk alone. With `guest`, show theirs in the whole window."""
    if not has_display() and not os.environ.get("QT_QPA_PLATFORM"):
        raise RefusedError(_("There is no display to open the window on."))
    if missing := missing_packages():
        reason = _("The window needs system libraries that are missing. On Debian or Ubuntu, run:")
        raise RefusedError(f"{reason}\n  sudo apt install {' '.join(missing)}")
    configure_qt()
    from assessor.gui.application import run

    run(path, assessor, guest)
