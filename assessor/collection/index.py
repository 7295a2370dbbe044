"""The index of a collection that stays where it is, and reading pages through it."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from stat import S_ISDIR
from typing import NamedTuple

from sqlite_utils import Database, Migrations

from assessor.collection.source import Entry, PageSource
from assessor.collection.spool import Spool, open_spool
from assessor.formats.archives import Archive
from assessor.formats.archives.records import DamagedRecordError
from assessor.formats.archives.warc import WARC, Revisit
from assessor.pages.page import NOT_MODIFIED, Page
from assessor.support.database import FileKind, value
from assessor.support.errors import CollectionAwayError, UnreadablePageError, reading_untrusted
from assessor.support.i18n import N_, _
from assessor.support.output import path_from_bytes
from assessor.support.progress import Progress, silent

_migrations = Migrations("index")


@_migrations()
def create_tables(db: Database) -> None:
    """This is version 1 of the index, and is frozen."""
    # The key's columns come first, or SQLite 3.40's integrity check reports false faults.
    db.executescript("""
        CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
        CREATE TABLE entries (
            family TEXT NOT NULL, archive INTEGER NOT NULL, position NOT NULL, url TEXT NOT NULL,
            docno TEXT NOT NULL, redirect TEXT NOT NULL,
            PRIMARY KEY (family, archive, position, url)
        ) WITHOUT ROWID;
        CREATE TABLE archives (
            id INTEGER PRIMARY KEY, path BLOB NOT NULL, format TEXT NOT NULL,
            zipped_whole INTEGER NOT NULL, fingerprint TEXT NOT NULL, modified INTEGER NOT NULL,
            pages INTEGER NOT NULL
        );
        CREATE TABLE damage (
            archive INTEGER NOT NULL, offset INTEGER NOT NULL, reason TEXT NOT NULL
        );
    """)


INDEX = FileKind(
    b"ASix", _migrations, N_("This is not a collection index. Delete it and import again.")
)
ONCE_EACH = "(docno = '' OR family < '!')"
"""This condition leaves out the second row of a page that has both a docno and a URL."""
_SELECT = "SELECT url, docno, redirect, archive, position FROM entries"
_FINGERPRINTED_BYTES = 2**16
_MOST_OPEN_FILES = 100  # macOS allows 256
_MOST_OPEN_GZIPPED = 8  # each remembers 2 MB


class Indexed(NamedTuple):
    archive: Archive
    fingerprint: str
    modified: int
    pages: int


def fingerprint(path: Path) -> str:
    """What a file keeps when it moves or is copied: its size and its two ends."""
    status = path.stat()
    return (
        path.name
        if S_ISDIR(status.st_mode)
        else _fingerprint(path, status.st_size, status.st_mtime_ns)
    )


@lru_cache(maxsize=4096)
def _fingerprint(path: Path, size: int, _modified: int) -> str:
    with path.open("rb") as file:
        start = file.read(_FINGERPRINTED_BYTES)
        file.seek(max(0, size - _FINGERPRINTED_BYTES))
        return f"{size}-{hashlib.sha256(start + file.read()).hexdigest()[:24]}"


def read_archives(db: Database, folder: Path) -> dict[int, Indexed]:
    """A path within the index's `folder` is stored relative to it, so both can move together."""
    return {
        number: Indexed(Archive(folder / path_from_bytes(path), kind, bool(zipped)), *rest)
        for number, path, kind, zipped, *rest in db.execute("SELECT * FROM archives")
    }


class Collection(PageSource):
    """Between reads no file is open, so that a disk can be unplugged, except in `reading_many`."""

    def __init__(self, path: Path, language: str = "") -> None:
        super().__init__(INDEX.open(path), path, language)
        self.spool: Spool | None = None
        """This is there within `reading_many`, if any file is gzipped as a whole."""
        self.keeps_spool = False
        """With this, the spool serves the next `reading_many` too."""
        self._is_reading_many = False
        self._open_files, self._open_spool = ExitStack(), ExitStack()
        self._readers: dict[int, Callable[[int | bytes], Page]] = {}
        with reading_untrusted(path):
            self.archives = read_archives(self.db, path.resolve().parent)
            self.size = int(value(self.db, "SELECT value FROM meta WHERE key = 'pages'") or 0)

    def close(self) -> None:
        self._close_spool()
        super().close()

    @property
    def signature(self) -> str:
        """The same for any index of the same files, wherever they lie."""
        contents = sorted((each.fingerprint, each.pages) for each in self.archives.values())
        return hashlib.sha256(ascii(contents).encode()).hexdigest()[:24]

    def damage(self) -> Iterator[tuple[Path, int, str]]:
        for number, offset, reason in self.db.execute("SELECT * FROM damage ORDER BY 1, 2"):
            yield self.archives[number].archive.path, offset, _(reason)

    def problem(self, number: int) -> str | None:
        """Why a file cannot be read from, if it cannot."""
        indexed = self.archives[number]
        path = indexed.archive.path
        try:
            is_same = fingerprint(path) == indexed.fingerprint
        except (FileNotFoundError, NotADirectoryError):
            return _(
                "{file} is not there. "
                "Plug in its disk, or import the collection from its new place."
            ).format(file=path)
        return None if is_same else _changed(path)

    @contextmanager
    def reading_many(self, spool: Path | None = None) -> Iterator[None]:
        """Keep files open. A worker process names the `spool` that its parent has filled."""
        if self._is_reading_many:
            yield
            return
        if not self.spool and any(each.archive.zipped_whole for each in self.archives.values()):
            self.spool = self._open_spool.enter_context(open_spool(spool))
        # Within one transaction, a look-up need not lock the index, and is four times faster.
        self.db.begin()
        self._is_reading_many = True
        try:
            yield
        finally:
            self._is_reading_many = False
            self._close_files()
            if not self.keeps_spool:
                self._close_spool()
            self.db.conn.rollback()

    def gather(self, references: Iterable[str], progress: Progress = silent) -> None:
        if self.spool:
            from assessor.collection.gathering import gather

            gather(self, self.spool, references, progress)

    def entries_in(self, archives: Iterable[int]) -> Iterator[Entry]:
        """Yield all entries of some files, in the order in which they lie."""
        where = f"archive IN ({','.join(map(str, archives))}) AND {ONCE_EACH}"
        with reading_untrusted(self.path):
            sql = f"{_SELECT} WHERE {where} ORDER BY archive, position"
            yield from map(Entry._make, self.db.conn.execute(sql))

    def _select(self, where: str, parameters: Sequence[object]) -> list[Entry]:
        sql = f"{_SELECT} WHERE {where}"
        try:
            return list(map(Entry._make, self.db.conn.execute(sql, parameters)))
        except sqlite3.Error:
            with reading_untrusted(self.path):  # entering it for every look-up would be slow
                raise

    def _load(self, entry: Entry) -> Page:
        page = self.read_record(entry)
        is_warc = self.archives[entry.archive].archive.format == WARC.name
        if is_warc and page.status == NOT_MODIFIED and page.location:
            return replace(self._revisited(entry, page.location), id=page.id, url=page.url)
        return page

    def read_record(self, entry: Entry) -> Page:
        """Return what one record holds, even if it only names a page that it repeats."""
        if self.spool and (page := self.spool.get(entry)):
            return page
        with self._reading(entry) as archive:
            page = self._readers[entry.archive](entry.position)
        if page.id not in (entry.id, entry.redirect):
            raise CollectionAwayError(_changed(archive.path))
        return page

    def _revisited(self, entry: Entry, url: str) -> Page:
        """Return the page that a revisit repeats. It is sought under its URL, then in its file."""
        with self._reading(entry) as archive, archive.open() as file:
            revisit = Revisit(file, int(entry.position))
        for earlier in self.look_up(url)[0]:
            if (page := self.read_record(earlier)).status != NOT_MODIFIED:
                with self._reading(earlier) as other:
                    if other.format != WARC.name:
                        return page
                    with other.open() as file:
                        if revisit.may_repeat(file, int(earlier.position)):
                            return page
        with self._reading(entry) as archive, archive.open() as file:
            if (position := revisit.find_in(file)) is not None:
                return archive.read(position)
        raise UnreadablePageError(
            _("The crawl noted this page as a repeat of one that the collection lacks.")
        )

    @contextmanager
    def _reading(self, entry: Entry) -> Iterator[Archive]:
        archive = self.archives[entry.archive].archive
        try:
            if entry.archive not in self._readers:
                self._open(entry.archive)
            yield archive
        except FileNotFoundError as error:
            raise CollectionAwayError(_changed(archive.path)) from error
        except DamagedRecordError as error:
            raise UnreadablePageError(
                _("The record at byte {offset} of {file} is damaged.").format(
                    offset=entry.position, file=archive.path
                )
            ) from error
        finally:
            if not self._is_reading_many:
                self._close_files()

    def _open(self, number: int) -> None:
        if problem := self.problem(number):
            raise CollectionAwayError(problem)
        if len(self._readers) >= (_MOST_OPEN_GZIPPED if self.spool else _MOST_OPEN_FILES):
            self._close_files()
        archive = self.archives[number].archive
        self._readers[number] = self._open_files.enter_context(archive.reading())

    def _close_files(self) -> None:
        self._readers.clear()
        self._open_files.close()

    def _close_spool(self) -> None:
        self.spool = None
        self._open_spool.close()


def _changed(path: Path) -> str:
    return _("{file} has changed since it was indexed. Import the collection again.").format(
        file=path
    )
