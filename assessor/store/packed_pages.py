"""The pages that travel in a pack, compressed in blocks."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import msgspec
import zstandard
from sqlite_utils import Database

from assessor.collection.scanning import rows_of
from assessor.collection.source import Entry, PageSource
from assessor.pages.page import MAX_PAGE_BYTES, Page
from assessor.store.checksums import row_checksum
from assessor.store.table import RecordTable
from assessor.support.database import value
from assessor.support.errors import DamagedFileError, UnreadablePageError, reading_untrusted
from assessor.support.i18n import _

_LEFT_OUT = 0
_BLOCK_BYTES = 2 * 2**20
_LARGEST_BLOCK = 33 * MAX_PAGE_BYTES
_BLOCKS_KEPT = 8
_COMPRESSION_LEVEL = 5


class _EntryRow(msgspec.Struct):
    family: str
    archive: int
    position: int
    url: str
    docno: str
    redirect: str


class _BlockRow(msgspec.Struct):
    number: int
    pages: bytes


class PackedPages(PageSource):
    def __init__(self, db: Database, path: Path, language: str) -> None:
        self._blocks = RecordTable(db, path, "blocks", _BlockRow)
        self._block = lru_cache(_BLOCKS_KEPT)(self._read_block)
        super().__init__(db, path, language)

    @property
    def size(self) -> int:
        sql = "SELECT count(*) FROM (SELECT DISTINCT archive, position FROM entries WHERE archive)"
        with reading_untrusted(self.path):
            return int(value(self.db, sql))

    def holds(self, entry: Entry) -> bool:
        return entry.archive != _LEFT_OUT

    def _select(self, where: str, parameters: Sequence[object]) -> list[Entry]:
        sql = "SELECT family, archive, position, url, docno, redirect, checksum FROM entries WHERE"
        with reading_untrusted(self.path):
            rows = self.db.conn.execute(f"{sql} {where}", parameters).fetchall()
        return [
            Entry(url, docno, redirect, archive, position)
            for family, archive, position, url, docno, redirect, checksum in rows
            if checksum == row_checksum((family, archive, position, url, docno, redirect))
        ]

    def _load(self, entry: Entry) -> Page:
        if not self.holds(entry):
            raise UnreadablePageError(_("This page was crawled, but is not in this pack."))
        pages = self._block(entry.archive)
        assert isinstance(entry.position, int)
        page = pages[entry.position] if entry.position < len(pages) else None
        if page is None:
            raise UnreadablePageError(_("This page is damaged in the pack."))
        return page

    def _read_block(self, number: int) -> list[Page | None]:
        try:
            block = self._blocks.get(number=number)
            if block is None or zstandard.frame_content_size(block.pages) > _LARGEST_BLOCK:
                return []
            return msgspec.msgpack.decode(zstandard.decompress(block.pages), type=list[Page | None])
        except (DamagedFileError, zstandard.ZstdError, msgspec.DecodeError):
            return []


class PageWriter:
    """Neighbouring pages share most of their markup, so add them in order of URL."""

    def __init__(self, db: Database, path: Path) -> None:
        self._entry_table = RecordTable(db, path, "entries", _EntryRow)
        self._block_table = RecordTable(db, path, "blocks", _BlockRow)
        self._compressor = zstandard.ZstdCompressor(_COMPRESSION_LEVEL)
        self._entries: dict[str, Entry] = {}
        self._pages: list[Page] = []
        self._number, self._bytes = 1, 0

    def mention(self, entry: Entry) -> None:
        """Record that a page was crawled, whether or not it is added."""
        self._entries.setdefault(entry.id, entry._replace(archive=_LEFT_OUT, position=0))

    def add(self, entry: Entry, page: Page) -> None:
        self._entries[entry.id] = entry._replace(archive=self._number, position=len(self._pages))
        self._pages.append(page)
        self._bytes += len(page.body)
        if self._bytes >= _BLOCK_BYTES:
            self._write_block()

    def finish(self) -> None:
        if self._pages:
            self._write_block()
        rows = sorted(
            (family, entry.archive, entry.position, url, docno, redirect)
            for entry in self._entries.values()
            for family, url, docno, redirect, _position in rows_of(
                (entry.docno, entry.url, 0, entry.redirect)
            )
        )
        self._entry_table.add(_EntryRow(*row) for row in rows)  # type: ignore[arg-type]

    def _write_block(self) -> None:
        data = self._compressor.compress(msgspec.msgpack.encode(self._pages))
        self._block_table.add([_BlockRow(self._number, data)])
        self._pages, self._number, self._bytes = [], self._number + 1, 0
