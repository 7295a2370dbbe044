"""Our SQLite files: telling their kinds apart, creating them, and opening them safely."""

import hashlib
import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sqlite_utils import Database, Migrations

from assessor.support.errors import DamagedFileError, InputError, RefusedError, reading_untrusted
from assessor.support.i18n import _
from assessor.support.output import whole_file

_LOCK_WAIT_SECONDS = 5
_UNTOUCHED = "immutable=1"
_OLDEST_SQLITE = (3, 38)  # STRICT tables and built-in JSON
_COMPANIONS = ("-journal", "-wal", "-shm")

Schema = frozenset[tuple[str, str, str]]


@dataclass(frozen=True)
class FileKind:
    signature: bytes
    """These four bytes are kept as SQLite's application id."""
    migrations: Migrations
    wrong_kind: str
    """This is the message for a file that is something else."""
    usual_digest: str = ""
    """This is the `schema_digest` of a new file. It spares replaying slow migrations to compare."""

    def matches(self, path: Path) -> bool:
        """Tell whether a file's header is that of this kind, however damaged the rest is."""
        # Closing the file by any other means than SQLite would drop this process's locks on it.
        if not stat.S_ISREG(path.stat().st_mode):
            return False
        with suppress(DamagedFileError), reading_untrusted(path), connect(path, _UNTOUCHED) as db:
            db.conn.execute("PRAGMA writable_schema = ON")  # reads the header of a cut file, too
            return bool(value(db, "PRAGMA application_id") == int.from_bytes(self.signature))
        return False

    @contextmanager
    def create(self, path: Path) -> Iterator[Database]:
        """Fill a new file, which appears under its name only when it is complete."""
        with new_database(path) as db:
            db.execute(f"PRAGMA application_id = {int.from_bytes(self.signature)}")
            self.migrations.apply(db)
            db.execute("VACUUM")  # the tables of earlier versions leave empty space
            with db.atomic():
                yield db

    def open(self, path: Path, *, untouched: bool = False) -> Database:
        """Open a file whose schema is exactly one of ours, of any version. Nothing is upgraded.

        With `untouched`, SQLite writes nothing to the file or beside it, whatever its state.
        """
        if not self.matches(path):
            raise InputError(path, _(self.wrong_kind))
        with reading_untrusted(path):
            db = connect(path, _UNTOUCHED if untouched else "mode=rw")
            try:
                self._check(db, path)
                if not untouched:
                    _make_durable(db)
            except BaseException:
                db.close()
                raise
        return db

    def version(self, db: Database) -> int:
        return len(self.migrations.applied(db))

    def is_outdated(self, db: Database) -> bool:
        return bool(self.migrations.pending(db))

    def blank(self, version: int) -> Database:
        """Return an empty database in memory, with the tables of a version."""
        db = Database(memory=True, execute_plugins=False)
        later = [migration.name for migration in self.migrations.pending(db)][version:]
        self.migrations.apply(db, stop_before=later)
        return db

    def _check(self, db: Database, path: Path) -> None:
        size = value(db, "PRAGMA page_count") * value(db, "PRAGMA page_size")
        if path.stat().st_size < size:  # SQLite would read a cut last page as zeros
            raise DamagedFileError(path)
        schema = _read_schema(db)
        foreign = _("Its tables are not Assessor's. It is damaged, or another program changed it.")
        if ("table", Migrations.migrations_table, "") not in schema:
            raise DamagedFileError(path, foreign)
        try:
            applied = [migration.name for migration in self.migrations.applied(db)]
        except LookupError as error:
            raise DamagedFileError(path, foreign) from error
        if schema_digest(applied, schema) == self.usual_digest:
            return
        names, schemas = _versions(self)
        if set(applied) > set(names):
            raise InputError(path, _("A newer Assessor wrote this file. Upgrade to open it."))
        if not applied or applied != names[: len(applied)] or schema != schemas[len(applied)]:
            raise DamagedFileError(path, foreign)


@cache
def _versions(kind: FileKind) -> tuple[list[str], list[Schema]]:
    """Return the names of a kind's migrations, and its schema after none, one, two and so on."""
    with Database(memory=True, execute_plugins=False) as db:
        names = [migration.name for migration in kind.migrations.pending(db)]
        schemas = [_read_schema(db)]
        for count in range(1, len(names) + 1):
            kind.migrations.apply(db, stop_before=names[count:])
            schemas.append(_read_schema(db))
    return names, schemas


def schema_digest(migrations: list[str], schema: Schema) -> str:
    return hashlib.sha256(ascii([migrations, sorted(schema)]).encode()).hexdigest()[:32]


def _read_schema(db: Database) -> Schema:
    """Leave out what SQLite adds by itself, and how sqlite-utils spells its own table."""
    rows = db.conn.execute(
        "SELECT type, name, iif(tbl_name = ? AND sql NOT LIKE '%VIRTUAL%', '', sql)"
        " FROM sqlite_schema WHERE type NOT IN ('table', 'index') OR name NOT GLOB 'sqlite_*'",
        (Migrations.migrations_table,),
    )
    return frozenset((kind, name, "".join(str(sql).split())) for kind, name, sql in rows)


def connect(path: Path, options: str = "mode=rwc") -> Database:
    """Connect by URI, so that no file name is taken for anything but a name."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        reason = _("This Python has SQLite {found}, and Assessor needs {needed} or later.")
        needed = ".".join(map(str, _OLDEST_SQLITE))
        raise RefusedError(reason.format(found=sqlite3.sqlite_version, needed=needed))
    name = quote(os.fsencode(path.absolute().as_posix())).removeprefix("/")
    connection = sqlite3.connect(
        f"file:///{name}?{options}", _LOCK_WAIT_SECONDS, check_same_thread=False, uri=True
    )
    connection.execute("PRAGMA trusted_schema = OFF")
    return Database(connection, execute_plugins=False)


def _make_durable(db: Database) -> None:
    # With no cache spill, even a large write touches the file only as it commits.
    db.execute("PRAGMA cache_spill = OFF")
    db.execute("PRAGMA fullfsync = ON")  # a plain fsync stops at the drive's cache on macOS
    # EXTRA is FULL, and also syncs the journal's removal, which is the commit itself.
    # Another program may have left the file in WAL mode, where a plain copy loses work.
    db.executescript("PRAGMA synchronous = EXTRA; PRAGMA journal_mode = DELETE")


@contextmanager
def new_database(path: Path) -> Iterator[Database]:
    """Give an empty draft, which takes the place of `path` once it is complete and on disk."""
    with whole_file(path) as draft:
        with connect(draft) as db:
            # The draft is thrown away on failure, and synced once at the end.
            db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
            yield db
        # SQLite would replay an earlier file's journal into the new one.
        for companion in companions_of(path):
            companion.unlink(missing_ok=True)


def is_writable(path: Path) -> bool:
    """SQLite also needs the folder, for its journal."""
    return all(os.access(each, os.W_OK) for each in (path, path.resolve().parent))


def companions_of(path: Path) -> list[Path]:
    """Return the names of the files that SQLite may keep beside a database."""
    return [path.with_name(path.name + ending) for ending in _COMPANIONS]


def value(db: Database, sql: str, *parameters: object) -> Any:
    """Return the first value that a query gives, or None."""
    row = db.conn.execute(sql, parameters).fetchone()
    return row[0] if row else None


def values(db: Database, sql: str, *parameters: object) -> list[Any]:
    """Return the first value of each row that a query gives."""
    return [row[0] for row in db.conn.execute(sql, parameters)]
