"""Our SQLite files: telling their kinds apart, creating them, and opening them safely."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlite_utils import Database, Migrations

from assessor.support.errors import DAMAGED, InputError, explain
from assessor.support.i18n import _
from assessor.support.output import SQLITE_MAGIC, whole_file

_LOCK_WAIT_SECONDS = 3
_APPLICATION_ID = slice(68, 72)


@dataclass(frozen=True)
class FileKind:
    signature: bytes
    """Four bytes, kept as SQLite's application id."""
    migrations: Migrations
    wrong_kind: str
    """What to say of a file that is something else."""

    def matches(self, path: Path) -> bool:
        with path.open("rb") as file:
            header = file.read(_APPLICATION_ID.stop)
        return header.startswith(SQLITE_MAGIC) and header[_APPLICATION_ID] == self.signature

    @contextmanager
    def create(self, path: Path) -> Iterator[Database]:
        """Fill a new file, which appears under its name only when it is complete."""
        with whole_file(path) as draft, Database(draft, execute_plugins=False) as db:
            # The draft is thrown away on failure, and synced once at the end.
            db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
            db.execute(f"PRAGMA application_id = {int.from_bytes(self.signature)}")
            self.migrations.apply(db)
            with db.atomic():
                yield db

    def open(self, path: Path) -> Database:
        if not self.matches(path):
            raise InputError(path, _(self.wrong_kind))
        connection = sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS, check_same_thread=False)
        try:
            db = Database(connection, execute_plugins=False)
            # With no cache spill, even a large write touches the file only as it commits.
            db.executescript("PRAGMA cache_spill = OFF; PRAGMA trusted_schema = OFF")
            db.execute("PRAGMA fullfsync = ON")  # a plain fsync stops at the drive's cache on macOS
            # EXTRA is FULL, and also syncs the journal's removal, which is the commit itself.
            # Another program may have left the file in WAL mode, where a plain copy loses work.
            db.executescript("PRAGMA synchronous = EXTRA; PRAGMA journal_mode = DELETE")
            size = value(db, "PRAGMA page_count") * value(db, "PRAGMA page_size")
            if path.stat().st_size < size:  # SQLite would read a cut last page as zeros
                raise InputError(path, _(DAMAGED))
            self._upgrade(db, path)
        except BaseException as error:
            connection.close()
            if isinstance(error, sqlite3.Error):
                raise InputError(path, explain(error) or str(error)) from error
            raise
        return db

    def _upgrade(self, db: Database, path: Path) -> None:
        with Database(memory=True, execute_plugins=False) as blank:
            known = {migration.name for migration in self.migrations.pending(blank)}
        applied = {migration.name for migration in self.migrations.applied(db)}
        if applied - known or value(db, "PRAGMA user_version"):
            raise InputError(path, _("A newer Assessor wrote this file. Upgrade to open it."))
        if known - applied:
            self.migrations.apply(db)


def value(db: Database, sql: str, *parameters: object) -> Any:
    """The first value that a query gives, or None."""
    row = db.conn.execute(sql, parameters).fetchone()
    return row[0] if row else None


def column(db: Database, sql: str, *parameters: object) -> list[Any]:
    return [row[0] for row in db.conn.execute(sql, parameters)]


META_SCHEMA = "CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;"


def read_meta(db: Database) -> dict[str, str]:
    return dict(db.conn.execute("SELECT key, value FROM meta"))


def write_meta(db: Database, **values: str) -> None:
    db.conn.executemany("INSERT OR REPLACE INTO meta VALUES (?, ?)", values.items())
