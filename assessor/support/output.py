"""Writing files and folders whole or not at all, and never over something precious."""

import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from assessor.support.errors import RefusedError, naming
from assessor.support.i18n import _

SQLITE_MAGIC = b"SQLite format 3\0"
_UNSAFE_IN_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^[. ]|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_LEFT_BY_SYSTEMS = {"lost+found", "System Volume Information", "Thumbs.db", "desktop.ini"}


def safe_name(name: str) -> str:
    """Turn a person's or a run's name into a file name that stays in its folder on any system."""
    name = _UNSAFE_IN_NAME.sub("_", name[:60]) or "_"
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name


def path_from_bytes(name: bytes) -> Path:
    """Decode a stored path. Unlike `os.fsdecode`, this also takes another system's on Windows."""
    return Path(name.decode(sys.getfilesystemencoding(), "surrogateescape"))


def distinct_names(names: Iterable[str]) -> list[str]:
    """Apply `safe_name` to each name, and number those that a file system would confuse."""
    taken: dict[str, str] = {}
    for name in map(safe_name, names):
        unused, number = name, 1
        while unused.casefold() in taken:
            number += 1
            unused = f"{name}-{number}"
        taken[unused.casefold()] = unused
    return list(taken.values())


def refuse_existing(path: Path) -> None:
    if path.exists():
        raise RefusedError(_("{file} exists already. Choose another name.").format(file=path))


def draft_in(folder: Path) -> Path:
    """Return an unused hidden name in a folder, which is created if need be."""
    _make_folder(folder)
    return folder / f".{secrets.token_hex(6)}.part"


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Give a draft to write, which takes the place of `path` once it is complete and on disk."""
    with naming(path):
        draft = draft_in(path.parent)
        try:
            yield draft
            _sync_file(draft)
            draft.replace(path)
            _sync_folder(path.parent)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def whole_folder(folder: Path) -> Iterator[Path]:
    """Give a draft folder, whose contents fill a new or empty `folder` once they are on disk.

    An existing folder is filled and not replaced, since it may be a disk's root or in use.
    """
    existed = folder.exists()
    if not (folder.is_dir() and all(map(is_left_by_system, folder.iterdir()))):
        refuse_existing(folder)
    with naming(folder):
        draft = draft_in(folder if existed else folder.parent)
        moved: list[Path] = []
        try:
            draft.mkdir()
            yield draft
            for path in (*draft.rglob("*"), draft):
                _sync_folder(path) if path.is_dir() else _sync_file(path)
            if existed:
                # Folders go first, so that a manifest never appears before what it lists.
                for path in sorted(draft.iterdir(), key=lambda path: (path.is_file(), path.name)):
                    moved.append(path.rename(folder / path.name))
                draft.rmdir()
            else:
                draft.rename(folder)
            _sync_folder(draft.parent)
        except BaseException:
            for path in moved:
                path.rename(draft / path.name)
            raise
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def is_left_by_system(path: Path) -> bool:
    return path.name.startswith((".", "$RECYCLE", "__MACOSX")) or path.name in _LEFT_BY_SYSTEMS


def export(path: Path, data: bytes, inputs: Iterable[Path] = ()) -> None:
    """Write a result, unless that would destroy one of our databases or of `inputs`."""
    if path.is_char_device() or path.is_fifo():
        with naming(path):
            path.write_bytes(data)
        return
    if path.exists() and (_is_database(path) or _is_within(path, inputs)):
        raise RefusedError(
            _("{file} is a campaign, a pack or an input. Choose another name.").format(file=path)
        )
    with whole_file(path) as draft:
        draft.write_bytes(data)


def _make_folder(folder: Path) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        _sync_folder(folder.parent)


def _sync_file(path: Path) -> None:
    with path.open("rb+") as written:
        os.fsync(written.fileno())


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a pulled stick, on the systems that offer that."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(SQLITE_MAGIC)) == SQLITE_MAGIC


def _is_within(path: Path, places: Iterable[Path]) -> bool:
    resolved = path.resolve()
    return any(resolved.is_relative_to(place) for place in places)
