"""The pages that travel in a pack, compressed in blocks."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TypeVar

import msgspec
import zstandard
from sqlite_utils import Database

from assessor.collection.scanning import rows_of
from assessor.collection.source import Entry, PageSource
from assessor.pages import urls
from assessor.pages.page import MAX_PAGE_BYTES, Page
from assessor.store.checksums import row_checksum
from assessor.store.table import RecordTable
from assessor.support.database import value
from assessor.support.errors import DamagedFileError, UnreadablePageError, reading_untrusted
from assessor.support.i18n import _
from assessor.support.threads import work_ahead

_LEFT_OUT = 0
"""This is the block of an entry whose page is not in the pack."""
_UNCRAWLED = -1
"""This block has no pages, but the keys of the URLs that are known not to have been crawled."""
_BLOCK_BYTES = 4 * 2**20
_LARGEST_BLOCK = 33 * MAX_PAGE_BYTES
_BLOCKS_KEPT = 6
# Two Chinese characters, which are four bytes in GBK, are worth a match.
_COMPRESSION = zstandard.ZstdCompressionParameters.from_level(7, min_match=4, window_log=22)
_ROW_BYTES = 30
_DAMAGE = (DamagedFileError, zstandard.ZstdError, msgspec.DecodeError)

T = TypeVar("T")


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

    def is_uncrawled(self, reference: str) -> bool:
        known = self._uncrawled
        return known is None or not known.isdisjoint(urls.readings(reference))

    @cached_property
    def _uncrawled(self) -> set[str] | None:
        """This is None in a pack of version 1, which lists every crawled link of every page."""
        try:
            return self._unpack(_UNCRAWLED, set[str])
        except _DAMAGE:
            return set()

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
            return self._unpack(number, list[Page | None]) or []
        except _DAMAGE:
            return []

    def _unpack(self, number: int, kind: type[T]) -> T | None:
        block = self._blocks.get(number=number)
        if block is None:
            return None
        if zstandard.frame_content_size(block.pages) > _LARGEST_BLOCK:
            raise DamagedFileError(self.path)
        return msgspec.msgpack.decode(zstandard.decompress(block.pages), type=kind)


class PageWriter:
    def __init__(self, db: Database, path: Path) -> None:
        self._entry_table = RecordTable(db, path, "entries", _EntryRow)
        self._block_table = RecordTable(db, path, "blocks", _BlockRow)
        self._places: dict[str, tuple[int, int]] = {}

    def add(self, pages: Iterable[tuple[Entry, Page]]) -> None:
        """Store all pages. Neighbours share most of their markup, so give them in order of URL."""
        compressed = work_ahead(compress_block, self._blocks_of(pages))
        for number, data in enumerate(compressed, 1):
            self._block_table.add([_BlockRow(number, data.result())])

    def list_entries(self, entries: Iterable[Entry]) -> None:
        """Record which pages were crawled: all that were added, and any that are left out."""
        rows = sorted(
            (family, *self._places.get(entry.id, (_LEFT_OUT, 0)), url, docno, redirect)
            for entry in entries
            for family, url, docno, redirect, _position in rows_of(
                (entry.docno, entry.url, 0, entry.redirect)
            )
        )
        self._entry_table.add(_EntryRow(*row) for row in rows)

    def list_uncrawled(self, references: Iterable[str]) -> None:
        keys = sorted(set(map(urls.key, references)))
        self._block_table.add([_BlockRow(_UNCRAWLED, compress_block(keys))])

    def _blocks_of(self, pages: Iterable[tuple[Entry, Page]]) -> Iterator[list[Page]]:
        block: list[Page] = []
        number, size = 1, 0
        for entry, page in pages:
            self._places[entry.id] = number, len(block)
            block.append(page)
            if (size := size + len(page.body)) >= _BLOCK_BYTES:
                yield block
                block, number, size = [], number + 1, 0
        if block:
            yield block


def compress_block(items: list[Page] | list[str]) -> bytes:
    compressor = zstandard.ZstdCompressor(compression_params=_COMPRESSION)
    return compressor.compress(msgspec.msgpack.encode(items))


def entry_size(entry: Entry) -> int:
    """Return about how many bytes it takes to record that a page was crawled."""
    rows = rows_of((entry.docno, entry.url, 0, entry.redirect))
    return sum(_ROW_BYTES + len(family + url + docno + to) for family, url, docno, to, _at in rows)
