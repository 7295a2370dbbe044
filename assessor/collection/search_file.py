"""The file of the search index, which lies beside the collection's index and is derived from it."""

import hashlib
from pathlib import Path

from sqlite_utils import Database, Migrations

from assessor.collection.index import Collection
from assessor.collection.search_terms import MARKS
from assessor.formats.archives import mirror
from assessor.support.database import FileKind, value
from assessor.support.errors import DamagedFileError, reading_untrusted

NUMBER_BITS = 32
"""A row id of `terms` has a page's number in these bits, and its distance above them.

SQLite gives matches in the order of their row ids, so the best come first and it can stop there.
Scoring every match would take seconds for a common word.
"""
_VERSION = 1
"""Raise this when the tables, the terms or the distances change. Old files are built again."""
_migrations = Migrations("search")


@_migrations()
def create_tables(db: Database) -> None:
    db.executescript(f"""
        CREATE TABLE state (stamp TEXT, records INTEGER, is_complete INTEGER);
        CREATE TABLE unread (number INTEGER PRIMARY KEY, url, docno, archive, position);
        CREATE TABLE pages (number INTEGER PRIMARY KEY, docno, url, title, has_content);
        CREATE VIRTUAL TABLE terms USING fts5(
            text, content = '', columnsize = 0, detail = none,
            tokenize = "ascii tokenchars '{MARKS}'"
        );
    """)


SEARCH = FileKind(b"ASse", _migrations, wrong_kind="")


def search_path(collection: Collection) -> Path:
    return collection.path.with_name(f"{collection.path.name}-search")


def stamp_of(collection: Collection) -> str:
    """Return a digest of all that the search index depends on."""
    archives = sorted(collection.archives.items())
    order = [(number, each.fingerprint) for number, each in archives]
    # A mirror's signature is blind to what its pages say, so each import of it counts as a change.
    has_mirror = any(each.archive.format == mirror.NAME for _number, each in archives)
    imported = collection.path.stat().st_mtime_ns if has_mirror else 0
    basis = (_VERSION, collection.signature, collection.language, order, imported)
    return hashlib.sha256(ascii(basis).encode()).hexdigest()


def open_search(collection: Collection) -> Database | None:
    """Return the search index, complete or not. It is None where missing, stale or damaged."""
    path = search_path(collection)
    if not (path.exists() and SEARCH.matches(path)):
        return None
    db = None
    try:
        db = SEARCH.open(path)
        with reading_untrusted(path):
            if value(db, "SELECT stamp FROM state") == stamp_of(collection):
                return db
    except DamagedFileError:
        pass
    if db:
        db.close()
    return None


def is_complete(db: Database) -> bool:
    return bool(value(db, "SELECT is_complete FROM state"))
