"""Faults of input or environment, as opposed to bugs."""

import errno
import sqlite3
import time
import traceback
from contextlib import suppress
from pathlib import Path

from assessor import __version__
from assessor.support.i18n import N_, _

DAMAGED = N_("The file is damaged or cut short. Use a backup or a fresh copy.")


class AssessorError(Exception):
    """A fault that the user can mend. Its text is the whole message."""


class InputError(AssessorError):
    """A file says something that we cannot accept."""

    def __init__(self, path: Path, reason: str, line: int | None = None) -> None:
        super().__init__(path, reason, line)
        self.path, self.reason, self.line = path, reason, line

    def __str__(self) -> str:
        if self.line is None:
            return f"{self.path}: {self.reason}"
        return _("{file}, line {line}: {reason}").format(
            file=self.path, line=self.line, reason=self.reason
        )


class RefusedError(AssessorError):
    """The request would break a rule of the campaign."""


class WouldChangeError(RefusedError):
    """An import would change what is stored, and needs the user's word for it."""


class UnreadablePageError(AssessorError):
    """The collection lists a page but cannot give it."""


class CollectionAwayError(AssessorError):
    """The collection or its index has moved, is unplugged, or has changed since indexing."""


class CancelledError(AssessorError):
    def __str__(self) -> str:
        return _("Cancelled.")


def explain(error: BaseException) -> str | None:
    """The plain message for a fault of input or environment, or None for a bug."""
    if isinstance(error, AssessorError):
        return str(error)
    if isinstance(error, OSError):
        reason = _os_reason(error.errno) or error.strerror or str(error)
        return f"{error.filename}: {reason}" if error.filename else reason
    if isinstance(error, sqlite3.Error):
        if str(error).startswith("Could not decode"):  # Python's own, so it has no code
            return _(DAMAGED)
        return _database_reason(getattr(error, "sqlite_errorcode", 0))
    return None


def _os_reason(number: int | None) -> str | None:
    match number:
        case errno.ENOSPC | errno.EFBIG:
            return _("The disk is full. Free some space and try again.")
        case errno.EACCES | errno.EPERM | errno.EROFS:
            return _("The file or its folder is read-only, or another program holds it.")
        case errno.ENOENT:
            return _("There is no such file or folder.")
        case errno.EIO | errno.ENODEV:
            return _("The file cannot be read or written. Is its disk full, or unplugged?")
    return None


def _database_reason(code: int) -> str | None:
    if code == sqlite3.SQLITE_READONLY_DBMOVED:
        return _("The file was moved or deleted while it was open. Open it again.")
    match code & 0xFF:
        case sqlite3.SQLITE_FULL:
            return _os_reason(errno.ENOSPC)
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM | sqlite3.SQLITE_CANTOPEN:
            return _os_reason(errno.EACCES)
        case sqlite3.SQLITE_IOERR:
            return _os_reason(errno.EIO)
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return _("The file is locked by another program. Close that one and try again.")
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return _(DAMAGED)
    return None


def report_bug(error: BaseException) -> str:
    """Log an unexpected error, and give the message for it."""
    import click

    log = Path(click.get_app_dir("assessor")) / "errors.log"
    message = _("Something unexpected went wrong: {error}").format(error=repr(error))
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="replace") as file:
            print(f"{time.ctime()}, Assessor {__version__}", file=file)
            traceback.print_exception(error, file=file)
        return (
            message + "\n" + _("Stored work is safe. The details are in {file}.").format(file=log)
        )
    return message
