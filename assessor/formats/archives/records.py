"""What every kind of collection file gives the index."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import BinaryIO, NamedTuple

from assessor.pages.page import Page

Record = tuple[str, str, int | bytes, str]
"""(docno, url, position, redirect). All but the position may be empty.

The position is an offset in the file, or the name of a file in a mirror. A plain tuple,
since there are millions.
"""


class Damage(NamedTuple):
    offset: int
    reason: str
    """Untranslated, since it is found in another process and stored."""


class DamagedRecordError(Exception):
    """No record starts at the position that the index gives."""


@dataclass(frozen=True)
class Container:
    name: str
    signature: bytes
    """A pattern for the first bytes."""
    scan: Callable[..., Iterator[Record | Damage]]
    """This takes a file, and perhaps the offsets at which to start and to stop."""
    read: Callable[[BinaryIO, int], Page]
    start_after: Callable[[BinaryIO, int], int | None]
    """This finds a record from which another process can scan."""


def title_of(raw: bytes) -> str:
    """Return a title that is kept apart from its text, or nothing unless it is UTF-8."""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return ""
