"""The portable folder: what it holds, and copying its program to a stick."""

import filecmp
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from assessor.support.errors import InputError
from assessor.support.i18n import LANGUAGES, _, in_language
from assessor.support.output import whole_file
from assessor.support.progress import Progress

READ_ME = "Read me 使用说明.txt"


class Layout(NamedTuple):
    """The names differ between systems, so that one stick can hold a program for each."""

    system: str
    window: str
    """This executable opens the window."""
    starter: str
    """This is its name on a stick."""
    contents: str
    """This folder holds all that it loads."""


LAYOUTS = {
    "win32": Layout("Windows", "assessor-window.exe", "Start Assessor.exe", "_assessor-windows"),
    "linux": Layout("Linux", "assessor", "Start Assessor", "_assessor-linux"),
}


def own_folder() -> Path | None:
    """Return the folder of the portable program that is running, if it is one."""
    is_portable = getattr(sys, "frozen", False) and sys.platform in LAYOUTS
    return Path(sys.executable).parent if is_portable else None


def programs_in(folder: Path) -> dict[Layout, Path]:
    """Return the executables of a portable folder, or of a stick that was filled from one."""
    found = {
        layout: folder / name
        for layout in LAYOUTS.values()
        for name in (layout.starter, layout.window)
        if (folder / name).is_file() and (folder / layout.contents).is_dir()
    }
    if not found:
        reason = _("This is not a portable folder of Assessor for Windows or Linux.")
        raise InputError(folder, reason)
    return found


def copy_program(portable: Path, stick: Path, progress: Progress) -> None:
    """Put a portable folder's program on a stick, with a read-me. Only what differs is written."""
    for layout, executable in programs_in(portable).items():
        for inner, outer in ((stick, portable), (portable, stick)):
            if inner.resolve().is_relative_to((outer / layout.contents).resolve()):
                raise InputError(inner, _("This folder is part of the program. Choose another."))
        _mirror(portable / layout.contents, executable, stick / layout.starter, progress)
    with whole_file(stick / READ_ME) as draft:
        # Older versions of Notepad need the byte order mark and these line ends.
        draft.write_text(_read_me(stick), "utf-8-sig", newline="\r\n")


def _mirror(contents: Path, executable: Path, starter: Path, progress: Progress) -> None:
    """The starter goes first and comes back last, so that half a program never starts."""
    copied = starter.with_name(contents.name)
    sources = {copied / file.relative_to(contents): file for file in _files_in(contents)}
    sources[starter] = executable
    stale = [file for file in _files_in(copied) if file not in sources and not _is_work(file)]
    changed = {}
    for done, (copy, source) in enumerate(sources.items()):
        progress(_("Checking the program"), done, len(sources))
        if not (copy.is_file() and _is_same(source, copy)):
            changed[copy] = source
    if not (changed or stale):
        return
    changed[starter] = executable
    stale += filter(Path.is_file, changed)
    total, done = _size(list(changed.values())), 0
    _require_space(starter.parent, total - _size(stale))
    for file in [starter, *stale]:
        file.unlink(missing_ok=True)
    for copy, source in changed.items():
        progress(_("Copying the program"), done, total)
        with whole_file(copy) as draft:
            shutil.copyfile(source, draft)
            with suppress(OSError):  # FAT and exFAT keep no permissions
                shutil.copymode(source, draft)
        done += source.stat().st_size


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _is_work(file: Path) -> bool:
    """Someone may have saved their work among the program's files."""
    return any(ending in file.name.lower() for ending in (".campaign", ".pack", ".handin"))


def _is_same(source: Path, copy: Path) -> bool:
    filecmp.clear_cache()  # FAT's times are too coarse to tell that a file has changed
    return filecmp.cmp(source, copy, shallow=False)


def _size(files: list[Path]) -> int:
    return sum(file.stat().st_size for file in files)


def _require_space(stick: Path, needed: int) -> None:
    existing = next(filter(Path.exists, (stick.absolute(), *stick.absolute().parents)))
    if needed > (free := shutil.disk_usage(existing).free):
        reason = _("The program needs {needed} MB here, and only {free} MB are free.")
        raise InputError(stick, reason.format(needed=needed // 10**6 + 1, free=free // 10**6))


def _read_me(stick: Path) -> str:
    """The organizer need not know which language each assessor reads, so it has them all."""
    starters = [layout for layout in LAYOUTS.values() if (stick / layout.starter).exists()]
    sections = []
    for language, name in LANGUAGES.items():
        with in_language(language):
            names = " / ".join(f"{layout.starter} ({layout.system})" for layout in starters)
            steps = [
                _("Double-click {program}. You need no network and install nothing."),
                _("If a list of names appears, choose yours."),
                _("Read the topic, and judge its pages. F1 lists the keys."),
                _("Every answer is stored at once. Stop when you like, and go on the same way."),
                _("When you are done, press Ctrl+S to hand in, and give the stick back."),
                _("Always close the window before you take the stick out."),
            ]
            lines = [f"{n}. {step.format(program=names)}" for n, step in enumerate(steps, 1)]
        sections.append("\n".join([name, "", *lines]))
    return "\n\n\n".join(sections) + "\n"
