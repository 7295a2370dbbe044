"""A table whose rows are records with named fields, each stored with its checksum."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from sqlite_utils import Database

from assessor.store.checksums import row_checksum
from assessor.store.kinds import transaction
from assessor.support.database import value
from assessor.support.errors import DamagedFileError, naming, reading_untrusted

R = TypeVar("R", bound=msgspec.Struct)
_ROWS_PER_STATEMENT = 200
_encode = msgspec.msgpack.Encoder().encode


class RecordTable(Generic[R]):
    """The record's fields are the table's columns, in the same order."""

    def __init__(self, db: Database, path: Path, name: str, record: type[R]) -> None:
        self._db, self._path, self._name, self._record = db, path, name, record
        self._columns = record.__struct_fields__
        self._decode = msgspec.msgpack.Decoder(record, strict=False).decode
        self._has_flags = any("bool" in str(kind) for kind in record.__annotations__.values())

    def select(self, order_by: str | None = None, **equal: object) -> list[R]:
        """Return the records whose fields have the values given."""
        return self.select_where(*_condition(equal), order_by)

    def select_where(
        self, where: str | None, parameters: Sequence[object], order_by: str | None = None
    ) -> list[R]:
        sql = f"SELECT {', '.join(self._columns)}, checksum FROM {self._name} WHERE {where or 1}"
        sql += f" ORDER BY {order_by}" if order_by else ""
        with reading_untrusted(self._path):
            rows = self._db.conn.execute(sql, parameters).fetchall()
        if any(row[-1] != row_checksum(row[:-1]) for row in rows):
            raise DamagedFileError(self._path)
        fields = [dict(zip(self._columns, row, strict=False)) for row in rows]
        try:
            return msgspec.convert(fields, list[self._record], strict=False)  # type: ignore[name-defined]
        except msgspec.ValidationError as error:
            raise DamagedFileError(self._path) from error

    def checksums(self) -> object:
        """Return what changes whenever any row does."""
        return value(self._db, f"SELECT group_concat(checksum) FROM {self._name}")

    def get(self, **equal: object) -> R | None:
        return next(iter(self.select(None, **equal)), None)

    def put(self, records: Iterable[R]) -> None:
        """Store records in place of any with the same keys."""
        self._insert("INSERT OR REPLACE", records)

    def add(self, records: Iterable[R]) -> int:
        """Store the records whose keys are new, and return their number."""
        return self._insert("INSERT OR IGNORE", records)

    def add_alike(self, template: R, **columns: Sequence[object]) -> None:
        """Store new records that differ from a template only in some columns, none a flag.

        What they share is checked and handed to SQLite once, which is three times faster.
        """
        types = {field.name: field.type for field in msgspec.structs.fields(self._record)}
        own = {
            name: msgspec.convert(columns[name], list[types[name]])  # type: ignore[valid-type]
            for name in self._columns
            if name in columns
        }
        row = dict(zip(self._columns, self._values(template), strict=True))
        rows = zip(*(own.get(name, repeat(cell)) for name, cell in row.items()), strict=False)
        own["checksum"] = list(map(row_checksum, rows))
        shared = {name: cell for name, cell in row.items() if name not in own}
        insert = f"INSERT INTO {self._name} ({', '.join([*shared, *own])})"
        marks, own_rows = f"({', '.join('?' * len(own))})", zip(*own.values(), strict=True)
        with naming(self._path), transaction(self._db):
            while some := list(islice(own_rows, _ROWS_PER_STATEMENT)):
                self._db.conn.execute(
                    f"{insert} SELECT {'?, ' * len(shared)}*"
                    f" FROM (VALUES {', '.join([marks] * len(some))})",
                    [*shared.values(), *chain.from_iterable(some)],
                )

    def update(self, equal: dict[str, object], **changes: object) -> None:
        with naming(self._path), transaction(self._db):
            records = self.select(None, **equal)
            self.put(msgspec.structs.replace(record, **changes) for record in records)

    def delete(self, **equal: object) -> None:
        with naming(self._path):
            self._db.table(self._name).delete_where(*_condition(equal))

    def checksum_of(self, record: R) -> int:
        return row_checksum(self._values(record))

    def _values(self, record: R) -> tuple[Any, ...]:
        # Decoding refuses what could not be read back, and makes 5 into 5.0 as SQLite would.
        row = msgspec.structs.astuple(self._decode(_encode(record)))
        if self._has_flags:  # SQLite gives a flag back as a number
            return tuple(int(field) if isinstance(field, bool) else field for field in row)
        return row

    def _insert(self, verb: str, records: Iterable[R]) -> int:
        marks = ", ".join("?" * (len(self._columns) + 1))
        sql = f"{verb} INTO {self._name} ({', '.join(self._columns)}, checksum) VALUES ({marks})"
        rows = ((*row, row_checksum(row)) for row in map(self._values, records))
        with naming(self._path), transaction(self._db):
            return max(0, int(self._db.conn.executemany(sql, rows).rowcount))


def _condition(equal: dict[str, object]) -> tuple[str | None, list[object]]:
    return " AND ".join(f"{column} = ?" for column in equal) or None, list(equal.values())


class _Setting(msgspec.Struct):
    key: str
    value: str


class Meta:
    """A file's few named values."""

    def __init__(self, db: Database, path: Path) -> None:
        self._table = RecordTable(db, path, "meta", _Setting)

    def read(self) -> dict[str, str]:
        return {setting.key: setting.value for setting in self._table.select()}

    def write(self, **settings: str) -> None:
        self._table.put(_Setting(key, text) for key, text in settings.items())
