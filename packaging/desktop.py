"""Registering the window, its icon and its file types for the current user."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
ICON = HERE.parent / "resources" / "icon.svg"
FILE_TYPES = {"campaign": "Assessor campaign", "pack": "Assessor pack"}


def draw_icon(path: Path) -> Path:
    """The icon as a bitmap, in the format that `path` names."""
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(256, 256))
    if not reader.read().save(str(path)):
        sys.exit(f"Could not write {path}")
    return path


def quote_for_exec(program: Path) -> str:
    """A desktop file's Exec is unescaped twice: as a string, then as a command line."""
    escaped = re.sub(r'(["`$\\])', r"\\\1", str(program))
    return '"' + escaped.replace("\\", "\\\\").replace("%", "%%") + '"'


def register_on_linux(program: Path, data: Path) -> None:
    entry = (HERE / "assessor.desktop").read_text("utf-8")
    files = {
        "applications/assessor.desktop": entry.replace("assessor-window", quote_for_exec(program)),
        "mime/packages/assessor.xml": (HERE / "assessor.xml").read_text("utf-8"),
        "icons/hicolor/scalable/apps/assessor.svg": ICON.read_text("utf-8"),
    }
    for name, text in files.items():
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_text(text, "utf-8")
        print(f"Wrote {data / name}")
    for kind, folder in (("mime", "mime"), ("desktop", "applications")):
        if shutil.which(tool := f"update-{kind}-database"):
            subprocess.run([tool, data / folder], check=True)
        else:
            print(f"{tool} is missing, so a double click may not work.", file=sys.stderr)


def register_on_windows(program: Path) -> None:
    import ctypes
    import winreg

    icon = draw_icon(program.with_name("assessor.ico"))
    for kind, title in FILE_TYPES.items():
        name = f"Assessor.{kind}"
        values = {
            f".{kind}": name,
            name: title,
            rf"{name}\DefaultIcon": str(icon),
            rf"{name}\shell\open\command": f'"{program}" "%1"',
        }
        for key, value in values.items():
            place = rf"Software\Classes\{key}"
            winreg.SetValue(winreg.HKEY_CURRENT_USER, place, winreg.REG_SZ, value)
        print(f"Registered .{kind} files")
    associations_changed = 0x08000000
    ctypes.windll.shell32.SHChangeNotify(associations_changed, 0, None, None)


def main() -> None:
    program = Path(sys.executable).with_name("assessor-window")
    if sys.platform == "win32":
        register_on_windows(program.with_suffix(".exe"))
    elif sys.platform == "darwin":
        sys.exit("On macOS, file types come with the application that `portable` builds.")
    else:
        data = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"
        register_on_linux(program, Path(data))


if __name__ == "__main__":
    main()
