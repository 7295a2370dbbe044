"""The three kinds of file, and upgrading them to the present format."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlite_utils import Database, Migrations

from assessor.store.checksums import is_sound, refresh_checksums
from assessor.store.migrations import version_1, version_2
from assessor.support.database import FileKind
from assessor.support.errors import DamagedFileError, reading_untrusted
from assessor.support.i18n import N_

# Each module has a function for each kind of file. The names are stored in every file.
_VERSIONS = {"create_tables": version_1, "version_2": version_2}


def _migrations(kind: str) -> Migrations:
    migrations = Migrations(kind)
    for name, module in _VERSIONS.items():
        migrations(name=name)(getattr(module, kind.replace("-", "_")))
    return migrations


CAMPAIGN = FileKind(
    b"AScp",
    _migrations("campaign"),
    N_("This is not a campaign, or it is damaged."),
    usual_digest="6545cd83b6ccf2d4ffaf748156165b2d",
)
PACK = FileKind(b"ASpk", _migrations("pack"), N_("This is not a pack, or it is damaged."))
HAND_IN = FileKind(
    b"AShi", _migrations("hand-in"), N_("This is not a hand-in or a pack, or it is damaged.")
)


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    """Write all or nothing. The outermost waits for other writers before it reads anything."""
    if db.conn.in_transaction:
        with db.atomic():
            yield
        return
    db.conn.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.conn.commit()
    except BaseException:
        db.conn.rollback()
        raise


def upgrade(kind: FileKind, db: Database, path: Path) -> None:
    """Apply the pending migrations in one transaction. The rows must have been checked."""
    with reading_untrusted(path), transaction(db):
        try:
            kind.migrations.apply(db)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise DamagedFileError(path) from error  # in the JSON that a row holds
        refresh_checksums(db)
    with suppress(sqlite3.OperationalError):  # with no room for it, the file only stays larger
        db.conn.execute("VACUUM")


def copy_to_memory(db: Database) -> Database:
    """Return a private copy. The original is locked only while its bytes are copied."""
    copy = Database(sqlite3.connect(":memory:", check_same_thread=False), execute_plugins=False)
    db.conn.backup(copy.conn)
    return copy


def checked_copy(db: Database, path: Path) -> Database:
    """Return a private copy whose structure and rows have all been checked."""
    with reading_untrusted(path):
        copy = copy_to_memory(db)
        if not is_sound(copy):
            raise DamagedFileError(path)
    return copy
