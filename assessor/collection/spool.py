"""A temporary file of the pages that were unzipped, so that no file is unzipped for each page."""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, Self

import msgspec
import zstandard

from assessor.collection.source import Entry
from assessor.pages import urls
from assessor.pages.page import Page
from assessor.support.errors import naming

_WHERE = "FROM pages WHERE archive = ? AND position = ?"
_PAGES_PER_COMMIT = 50
_LOCK_WAIT_SECONDS = 600  # several processes write in turn


class Expected(NamedTuple):
    """The pages that may be asked for later, and are worth keeping while their file is unzipped."""

    ids: set[str]
    domains: set[str]
    folder: Path
    spared_bytes: int

    @classmethod
    def around(cls, entries: list[Entry], spool: "Spool") -> Self:
        """Expect some pages with all others of their domains, in up to half of the free room."""
        domains, folder = {urls.domain(e.url) for e in entries if e.url}, spool.path.parent
        return cls({entry.id for entry in entries}, domains, folder, spool.spared_bytes)

    def admits(self, entry: Entry) -> bool:
        is_near = entry.id in self.ids or urls.domain(entry.url) in self.domains
        return is_near and _free_bytes(self.folder) > self.spared_bytes


class Spool:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.expected: Expected | None = None
        self.spared_bytes = _free_bytes(path.parent) // 2
        self._db = sqlite3.connect(path.absolute(), _LOCK_WAIT_SECONDS, check_same_thread=False)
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

    def get(self, entry: Entry) -> Page | None:
        row = self._db.execute(f"SELECT page {_WHERE}", entry.place).fetchone()
        return msgspec.msgpack.decode(zstandard.decompress(row[0]), type=Page) if row else None

    def add(self, pages: Iterable[tuple[Entry, Page]]) -> None:
        compress, encode = self._compressor.compress, msgspec.msgpack.encode
        rows = ((*entry.place, compress(encode(page))) for entry, page in pages)
        while batch := list(islice(rows, _PAGES_PER_COMMIT)):
            with naming(self.path), self._db:
                self._db.executemany("INSERT OR IGNORE INTO pages VALUES (?, ?, ?)", batch)


def _free_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free


@contextmanager
def open_spool(path: Path | None) -> Iterator[Spool]:
    """Open the spool that another process has filled, or else a new one that is deleted after."""
    if path:
        with closing(Spool(path)) as spool:
            yield spool
    else:
        with TemporaryDirectory(prefix="assessor-") as new, open_spool(Path(new, "spool")) as spool:
            yield spool
