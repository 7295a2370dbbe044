"""Finding pages by id or URL, in the index and in a pack alike."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import NamedTuple

from sqlite_utils import Database

from assessor.collection.scanning import DOCNO_MARK
from assessor.pages import urls
from assessor.pages.page import NOT_MODIFIED, Page
from assessor.support.database import column, value
from assessor.support.errors import UnreadablePageError
from assessor.support.i18n import _

# Filed by family, one look-up finds a URL with its variants, and a site is one range.
# A page with a docno has a second row, filed under a blank and the docno.
# The key's columns come first, or SQLite 3.40's integrity check reports faults that are not there.
ENTRIES_SCHEMA = """
    CREATE TABLE entries (
        family TEXT NOT NULL, archive INTEGER NOT NULL, position NOT NULL, url TEXT NOT NULL,
        docno TEXT NOT NULL, redirect TEXT NOT NULL, PRIMARY KEY (family, archive, position, url)
    ) WITHOUT ROWID;
"""
ENTRY_COLUMNS = "family, url, docno, redirect, position, archive"
"""A row of `rows_of`, then its archive."""
_SELECT = "SELECT url, docno, redirect, archive, position FROM entries"
_LAST_CHARACTER = "\x7f"
_MAX_REDIRECTS = 8


class Entry(NamedTuple):
    url: str
    docno: str
    redirect: str
    archive: int
    position: int | bytes

    @property
    def id(self) -> str:
        return self.docno or self.url


class PageSource(ABC):
    def __init__(self, db: Database) -> None:
        self.db = db
        self.has_docnos = bool(value(db, "SELECT 1 FROM entries WHERE family < '!' LIMIT 1"))

    @abstractmethod
    def _load(self, entry: Entry) -> Page:
        """The record as it is stored. Raises `UnreadablePageError`."""

    def holds(self, entry: Entry) -> bool:
        """False for a page that was crawled, but is left out of this source."""
        return True

    def close(self) -> None:
        self.db.close()

    def find(self, reference: str) -> Entry | None:
        """The document that a docno or any spelling of a URL names."""
        return next(iter(self.look_up(reference)[0]), None)

    def look_up(self, reference: str) -> tuple[list[Entry], list[Entry]]:
        """The records of the document named, in order of preference, and those of its family."""
        if self.has_docnos and (found := self._family(DOCNO_MARK + reference)):
            return found, self._family(urls.family(urls.key(found[0].url))) if found[0].url else []
        for key in urls.readings(reference):
            family = self._family(urls.family(key))
            found = [entry for entry in family if entry.url == reference] or [
                entry for entry in family if urls.key(entry.url) == key
            ]
            if len(found) > 1:
                found.sort(
                    key=lambda entry: (
                        bool(entry.redirect),
                        _scheme(entry.url) != _scheme(reference),
                    )
                )
            if found:
                return [entry for entry in found if entry.id == found[0].id], family
        return [], []

    def route(self, reference: str) -> list[list[Entry]]:
        """The records of each document that the recorded redirects lead through."""
        hops: list[list[Entry]] = []
        while reference and len(hops) <= _MAX_REDIRECTS:
            records = self.look_up(reference)[0]
            if not records or records in hops:
                break
            hops.append(records)
            reference = records[0].redirect
        return hops

    def destination(self, reference: str) -> list[Entry]:
        """The records of the page at which the redirects end."""
        return next(reversed(self.route(reference)), [])

    def page(self, reference: str) -> Page | None:
        """The page that a reference leads to, or None where it was not crawled.

        Of a URL crawled twice, this is the first record with content, else the first.
        """
        first: Page | UnreadablePageError | None = None
        for entry in self.destination(reference):
            try:
                page = self._revisited(self._load(entry))
            except UnreadablePageError as error:
                first = first or error
                continue
            if page.has_content:
                return page
            first = first or page
        if isinstance(first, UnreadablePageError):
            raise first
        return first

    def readable_page(self, reference: str) -> Page | None:
        """As `page`, for callers to whom an unreadable page is as good as none."""
        try:
            return self.page(reference)
        except UnreadablePageError:
            return None

    def site_entries(self, url: str, limit: int) -> list[Entry]:
        """The pages of a site whose URLs start as `url` does, in order."""
        start = urls.family(urls.key(url))
        rows = self.db.conn.execute(
            f"{_SELECT} WHERE family >= ? AND family < ? LIMIT ?",
            (start, start + _LAST_CHARACTER, limit),
        )
        return list({entry.id: entry for entry in map(Entry._make, rows)}.values())

    def entries_above(self, url: str) -> list[Entry]:
        """The crawled entry pages of the folders above a page, from the root down."""
        families = (self._family(folder) for folder in urls.folders_above(url))
        return [min(family, key=lambda entry: len(entry.url)) for family in families if family]

    def sites(self, start: str, limit: int) -> list[str]:
        """The sites whose names begin with `start`, each found in one step."""
        start = start.lower().removeprefix("www.")
        sites: list[str] = []
        after = max(start, "!")
        while len(sites) < limit:
            found = column(self.db, "SELECT family FROM entries WHERE family >= ? LIMIT 1", after)
            if not found or not found[0].startswith(start):
                break
            sites.append(found[0].partition("/")[0])
            after = f"{sites[-1]}/{_LAST_CHARACTER}"
        return sites

    def _family(self, family: str) -> list[Entry]:
        return list(
            map(Entry._make, self.db.conn.execute(f"{_SELECT} WHERE family = ?", (family,)))
        )

    def _revisited(self, page: Page) -> Page:
        if page.status == NOT_MODIFIED and page.location:
            for original in map(self._load, self.look_up(page.location)[0]):
                if original.status != NOT_MODIFIED:
                    return replace(original, id=page.id, url=page.url)
            raise UnreadablePageError(
                _("The crawl noted this page as a repeat of one that the collection lacks.")
            )
        return page


def _scheme(url: str) -> str:
    return "https" if url[:6].lower() == "https:" else "http"
