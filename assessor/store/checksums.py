"""Every row's checksum, and the seal that spares an untouched campaign from checking them all."""

import zlib
from collections.abc import Sequence

import msgspec
from sqlite_utils import Database

from assessor.support.database import value, values

_HEADER_BYTES = 100
_encode = msgspec.msgpack.Encoder().encode


def row_checksum(row: Sequence[object]) -> int:
    """Take a row's values in the order of its table's columns, without the checksum itself."""
    return zlib.crc32(_encode(row))


def data_columns(db: Database, table: str) -> list[str]:
    sql = "SELECT name FROM pragma_table_info(?) WHERE name <> 'checksum' ORDER BY cid"
    return values(db, sql, table)


def checksummed_tables(db: Database) -> list[str]:
    return values(
        db,
        "SELECT t.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c"
        " WHERE t.type = 'table' AND c.name = 'checksum'",
    )


def refresh_checksums(db: Database) -> None:
    db.conn.create_function("row_checksum", -1, lambda *row: row_checksum(row), deterministic=True)
    for table in checksummed_tables(db):
        db.execute(
            f"UPDATE {table} SET checksum = row_checksum({', '.join(data_columns(db, table))})"
        )


def is_sound(db: Database) -> bool:
    """Check a whole file: its structure, and each row that has a checksum."""
    return value(db, "PRAGMA integrity_check(1)") == "ok" and all(
        row_checksum(row[1:]) == row[0]
        for table in checksummed_tables(db)
        for row in db.conn.execute(
            f"SELECT checksum, {', '.join(data_columns(db, table))} FROM {table}"
        )
    )


def is_sealed(db: Database) -> bool:
    """Tell whether a campaign has exactly the bytes that it had when it was last closed."""
    return bool(value(db, "SELECT crc FROM seal") == _file_checksum(db))


def seal(db: Database) -> None:
    """This must run in a transaction that has written nothing yet."""
    crc = _file_checksum(db)
    if crc != value(db, "SELECT crc FROM seal"):
        db.execute("DELETE FROM seal")
        db.execute("INSERT INTO seal (crc) VALUES (?)", (crc,))


def _file_checksum(db: Database) -> int:
    """Leave out what sealing itself changes: the file's counters, and the seal's own page."""
    size = value(db, "PRAGMA page_size")
    start = size * (value(db, "SELECT rootpage FROM sqlite_schema WHERE name = 'seal'") - 1)
    image = memoryview(db.conn.serialize())
    parts = (image[16:24], image[28:92], image[_HEADER_BYTES:start], image[start + size :])
    crc = 0
    for part in parts:
        crc = zlib.crc32(part, crc)
    return crc
