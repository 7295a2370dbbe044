"""The file that remembers which pages were compared with each target, and how that came out.

It lies beside the index and only saves time, so one that cannot be read or written is no error.
"""

import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

import msgspec
import zstandard

from assessor.collection.index import Collection
from assessor.support.database import connect, is_writable, value
from assessor.support.version import __version__

Outcomes = dict[str, bool]
"""This says of each page whether it resembles the target."""
_FAULTS = (sqlite3.Error, zstandard.ZstdError, msgspec.DecodeError, UnicodeError)


class ComparisonFile(NamedTuple):
    index_path: Path
    basis: str
    """This names all that an outcome depends on."""

    @classmethod
    def of(cls, collection: Collection) -> Self:
        index = collection.path
        # A mirror's signature is blind to what its pages say, so each import counts as a change.
        basis = __version__, collection.signature, collection.language, index.stat().st_mtime_ns
        return cls(index, ascii(basis))

    @property
    def path(self) -> Path:
        return self.index_path.with_name(f"{self.index_path.name}-compared")

    def read(self, target: str) -> Outcomes:
        with suppress(*_FAULTS), connect(self.path, "mode=rw") as db:
            sql = "SELECT CAST(outcomes AS BLOB) FROM targets WHERE target = ?"
            if stored := value(db, sql, target):
                plain = zstandard.ZstdDecompressor().decompressobj().decompress(stored)
                *key, outcomes = msgspec.msgpack.decode(plain, type=tuple[str, str, Outcomes])
                return outcomes if key == [self.basis, target] else {}
        return {}

    def write(self, outcomes: Mapping[str, Outcomes]) -> None:
        if not is_writable(self.index_path):  # what was archived is left as it is
            return
        compress = zstandard.ZstdCompressor(1, write_checksum=True).compress
        rows = (
            (target, compress(msgspec.msgpack.encode((self.basis, target, its))))
            for target, its in outcomes.items()
        )
        try:
            with connect(self.path) as db, db.conn:
                db.execute("CREATE TABLE IF NOT EXISTS targets (target TEXT PRIMARY KEY, outcomes)")
                db.conn.executemany("INSERT OR REPLACE INTO targets VALUES (?, ?)", rows)
        except _FAULTS:
            with suppress(OSError):
                self.path.unlink()  # the next write starts it afresh
