"""The pages that travel in a pack."""

import zlib
from collections.abc import Iterable
from contextlib import suppress

from sqlite_utils import Database

from assessor.collection.scanning import rows_of
from assessor.collection.source import ENTRIES_SCHEMA, ENTRY_COLUMNS, Entry, PageSource
from assessor.pages.content import Content, Via
from assessor.pages.page import Page
from assessor.pages.reply import inflate
from assessor.support.database import value
from assessor.support.errors import UnreadablePageError
from assessor.support.i18n import _
from assessor.support.processes import Report

# An entry's position is its page's number. Entries without a page tell "not in this pack"
# from "not crawled".
PACKED_SCHEMA = f"""
    {ENTRIES_SCHEMA}
    CREATE TABLE pages (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL, url TEXT NOT NULL, body BLOB NOT NULL,
        media_type TEXT NOT NULL, status INTEGER NOT NULL, location TEXT NOT NULL,
        title TEXT NOT NULL
    ) STRICT;
"""
_LEFT_OUT = 0
_FAST_COMPRESSION = 3


class PackedPages(PageSource):
    @property
    def size(self) -> int:
        return int(value(self.db, "SELECT count(*) FROM pages"))

    def holds(self, entry: Entry) -> bool:
        return entry.position != _LEFT_OUT

    def _load(self, entry: Entry) -> Page:
        sql = (
            "SELECT id, url, body, media_type, status, location, title FROM pages WHERE number = ?"
        )
        for page_id, url, body, *rest in self.db.conn.execute(sql, (entry.position,)).fetchall():
            with suppress(zlib.error):
                return Page(page_id, url, inflate(body), *rest)
            raise UnreadablePageError(_("This page is damaged in the pack."))
        raise UnreadablePageError(_("This page was crawled, but is not in this pack."))


class PagePacker:
    """Copies pages into a pack, with all that is needed to show them."""

    def __init__(self, source: PageSource, db: Database) -> None:
        self._source, self._db = source, db
        self._entries: dict[str, Entry] = {}
        self._numbers: dict[str, int] = {}
        self._destinations: dict[str, str | None] = {}

    def pack(self, docs: Iterable[str], report: Report) -> None:
        """Pack documents, their links and the pages above them. Each reports two steps."""
        neighbours = []
        for done, doc in enumerate(sorted(docs)):
            report(done)
            entry = self._source.find(doc)
            above = self._source.entries_above(entry.url) if entry and entry.url else []
            neighbours.append([*self._add(doc), *(each.id for each in above)])
        for done, references in enumerate(neighbours, len(neighbours)):
            report(done)
            for reference in references:
                self._add(reference)
        rows = (
            (*row, 0)
            for entry in self._entries.values()
            for row in rows_of(
                (entry.docno, entry.url, self._numbers.get(entry.id, _LEFT_OUT), entry.redirect)
            )
        )
        self._db.conn.executemany(
            f"INSERT OR IGNORE INTO entries ({ENTRY_COLUMNS}) VALUES (?,?,?,?,?,?)", sorted(rows)
        )

    def _add(self, reference: str) -> list[str]:
        """Pack a page with its frames, styles and images. Gives their cached links."""
        waiting, links = [reference], list[str]()
        while waiting:
            doc = self._list(waiting.pop())
            page = self._source.readable_page(doc) if doc and doc not in self._numbers else None
            if doc and page:
                self._store(doc, page)
                content = Content(page)
                waiting += content.resources
                waiting += (
                    link.url for link in content.links if link.via in (Via.FRAME, Via.REFRESH)
                )
                links += (link.url for link in content.links if self._list(link.url))
        return links

    def _list(self, reference: str) -> str | None:
        """Note that a URL was crawled. Gives the document that it leads to."""
        if reference not in self._destinations:
            hops = self._source.route(reference)
            self._entries.update((records[0].id, records[0]) for records in hops)
            self._destinations[reference] = hops[-1][0].id if hops else None
        return self._destinations[reference]

    def _store(self, doc: str, page: Page) -> None:
        number = self._numbers[doc] = len(self._numbers) + 1
        body = zlib.compress(page.body, _FAST_COMPRESSION)
        row = (
            number,
            page.id,
            page.url,
            body,
            page.media_type,
            page.status,
            page.location,
            page.title,
        )
        self._db.conn.execute("INSERT INTO pages VALUES (?,?,?,?,?,?,?,?)", row)
