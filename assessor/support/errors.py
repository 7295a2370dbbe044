"""Faults of input or environment, as opposed to bugs."""

import errno
import sqlite3
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from assessor.support.i18n import N_, _
from assessor.support.version import __version__

_DAMAGED = N_("The file is damaged or cut short. Use a backup or a fresh copy.")
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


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


class DamagedFileError(InputError):
    """One of our own files does not hold what was written to it."""

    def __init__(self, path: Path, reason: str = "", line: int | None = None) -> None:
        super().__init__(path, reason or _(_DAMAGED), line)


class ReadOnlyError(InputError):
    """Answers cannot be stored in a file, or in its folder."""


class FileReplacedError(InputError):
    """Another file has taken the place of an open one, so it must be opened again."""


class RefusedError(AssessorError):
    """The request would break a rule of the campaign."""


class TaskError(RefusedError):
    """A task's definition has a fault in one field."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(field, reason)
        self.field, self.reason = field, reason

    def __str__(self) -> str:
        return f"{self.field}: {self.reason}"


class WhichTaskError(RefusedError):
    """No task was named, and there is more than one to choose from."""


class WouldChangeError(RefusedError):
    """An import would change what is stored, and needs the user's word for it."""


class UnreadablePageError(AssessorError):
    """The collection lists a page but cannot give it."""


class CollectionAwayError(AssessorError):
    """The collection or its index has moved, is unplugged, or has changed since indexing."""


class CancelledError(AssessorError):
    def __str__(self) -> str:
        return _("Cancelled.")


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Make the faults of a disk or a database say which file they are about."""
    try:
        yield
    except OSError as error:
        if not error.filename or ".part" in str(error.filename):
            error.filename = str(path)
        raise
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0)
        if not (reason := _database_reason(code)):
            raise
        if code == sqlite3.SQLITE_READONLY_DBMOVED:
            raise FileReplacedError(path, reason) from error
        if code & 0xFF in _DAMAGE_CODES:
            raise DamagedFileError(path) from error
        raise InputError(path, reason) from error


def explain(error: BaseException) -> str | None:
    """Return the plain message for a fault of input or environment, or None for a bug."""
    if isinstance(error, AssessorError):
        return str(error)
    if isinstance(error, OSError):
        reason = _os_reason(error.errno) or error.strerror or str(error)
        return f"{error.filename}: {reason}" if error.filename else reason
    if isinstance(error, sqlite3.Error):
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
    return _(_DAMAGED) if code & 0xFF in _DAMAGE_CODES else None


@contextmanager
def reading_untrusted(path: Path) -> Iterator[None]:
    """Call every failure to read a database damage, unless the disk or a lock is the cause."""
    try:
        with naming(path):
            yield
    except sqlite3.ProgrammingError:
        raise
    except (sqlite3.Error, UnicodeDecodeError, MemoryError) as error:
        raise DamagedFileError(path) from error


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
