"""A temporary file of the pages that were unzipped, so that no file is unzipped for each page."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import zstandard

from assessor.collection.source import Entry
from assessor.pages.page import Page
from assessor.support.errors import naming

_WHERE = "FROM pages WHERE archive = ? AND position = ?"


class Spool:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.expected: Callable[[Entry], bool] | None = None
        """This tells which pages may be asked for later, and are worth keeping on the way."""
        self._spared_bytes = self._free_bytes() // 2
        self._db = sqlite3.connect(path.absolute(), check_same_thread=False)
        self._db.executescript("""
            PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
            CREATE TABLE IF NOT EXISTS pages (
                archive, position, page, PRIMARY KEY (archive, position)
            );
        """)
        self._compressor = zstandard.ZstdCompressor(1, write_checksum=True)

    def close(self) -> None:
        self._db.close()

    def __contains__(self, entry: Entry) -> bool:
        return bool(self._db.execute(f"SELECT 1 {_WHERE}", entry.place).fetchone())

    def welcomes(self, entry: Entry) -> bool:
        """Tell whether a page is expected, and half of the disk's free room is still left."""
        is_expected = self.expected is not None and self.expected(entry)
        return is_expected and self._free_bytes() > self._spared_bytes

    def get(self, entry: Entry) -> Page | None:
        row = self._db.execute(f"SELECT page {_WHERE}", entry.place).fetchone()
        return msgspec.msgpack.decode(zstandard.decompress(row[0]), type=Page) if row else None

    def add(self, entry: Entry, page: Page) -> None:
        data = self._compressor.compress(msgspec.msgpack.encode(page))
        with naming(self.path), self._db:
            self._db.execute("INSERT OR IGNORE INTO pages VALUES (?, ?, ?)", (*entry.place, data))

    def _free_bytes(self) -> int:
        return shutil.disk_usage(self.path.parent).free


@contextmanager
def open_spool(path: Path | None) -> Iterator[Spool]:
    """Open the spool that another process has filled, or else a new one that is deleted after."""
    if path:
        with closing(Spool(path)) as spool:
            yield spool
    else:
        with TemporaryDirectory(prefix="assessor-") as new, open_spool(Path(new, "spool")) as spool:
            yield spool
