"""Writing files whole or not at all, and never over something precious."""

import os
import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from assessor.support.errors import RefusedError
from assessor.support.i18n import _

SQLITE_MAGIC = b"SQLite format 3\0"
_UNSAFE_IN_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^[. ]|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def safe_name(name: str) -> str:
    """A person's or a run's name as a file name that stays in its folder on any system."""
    name = _UNSAFE_IN_NAME.sub("_", name[:60]) or "_"
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name


def draft_beside(path: Path) -> Path:
    """An unused name in the same folder, from which a rename to `path` is atomic."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".{secrets.token_hex(6)}.part")


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Give a draft to write, which takes the place of `path` only once it is complete."""
    draft = draft_beside(path)
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
        _sync_folder(path.parent)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a pulled stick, on the systems that offer that."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def export(path: Path, data: bytes, inputs: Iterable[Path] = ()) -> None:
    """Write a result, unless that would destroy one of our databases or of `inputs`."""
    if path.is_char_device() or path.is_fifo():
        path.write_bytes(data)
        return
    if path.exists() and (_is_database(path) or _is_within(path, inputs)):
        raise RefusedError(
            _("{file} is a campaign, a pack or an input. Choose another name.").format(file=path)
        )
    with whole_file(path) as draft:
        draft.write_bytes(data)


def _is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(SQLITE_MAGIC)) == SQLITE_MAGIC


def _is_within(path: Path, places: Iterable[Path]) -> bool:
    resolved = path.resolve()
    return any(resolved.is_relative_to(place) for place in places)
