"""Every row's checksum."""

from collections.abc import Sequence

import msgspec
from sqlite_utils import Database
from zlib_ng import zlib_ng

from assessor.support.database import value, values

_encode = msgspec.msgpack.Encoder().encode


def row_checksum(row: Sequence[object]) -> int:
    """Take a row's values in the order of its table's columns, without the checksum itself."""
    return zlib_ng.crc32(_encode(row))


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
