"""Finding pages by id or URL, in the index and in a pack alike."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from assessor.pages import urls
from assessor.pages.content import Content
from assessor.pages.page import Page
from assessor.support.database import value
from assessor.support.errors import UnreadablePageError, reading_untrusted
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent

# Filed by family, one look-up finds a URL with its variants, and a site is one range.
# A page with a docno has a second row, filed under a blank and the docno.
ENTRY_COLUMNS = "family, url, docno, redirect, position, archive"
"""A row of `rows_of`, then its archive."""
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

    @property
    def place(self) -> tuple[int, int | bytes]:
        return self.archive, self.position


class PageSource(ABC):
    def __init__(self, db: Database, path: Path, language: str) -> None:
        self.db, self.path, self.language = db, path, language
        self.has_docnos = bool(self._select("family < '!' LIMIT 1", ()))

    @abstractmethod
    def _select(self, where: str, parameters: Sequence[object]) -> list[Entry]:
        """Return the entries that meet a condition on their family."""

    @abstractmethod
    def _load(self, entry: Entry) -> Page:
        """Return the page of one record, or raise `UnreadablePageError`."""

    def holds(self, entry: Entry) -> bool:
        """False for a page that was crawled, but is left out of this source."""
        return True

    def is_uncrawled(self, reference: str) -> bool:
        """Tell whether a reference that finds nothing here was surely never crawled."""
        return True

    def reading_many(self) -> AbstractContextManager[object]:
        """Within this, files stay open, and `gather` may prepare pages."""
        return nullcontext()

    def gather(self, references: Iterable[str], progress: Progress = silent) -> None:  # noqa: B027
        """Say which pages will be read, so that a slow source can fetch them in its own order."""

    def close(self) -> None:
        self.db.close()

    def find(self, reference: str) -> Entry | None:
        """The document that a docno or any spelling of a URL names."""
        return next(iter(self.look_up(reference)[0]), None)

    def look_up(self, reference: str) -> tuple[list[Entry], list[Entry]]:
        """The records of the document named, in order of preference, and those of its family."""
        if self.has_docnos and (found := self._family(urls.DOCNO_MARK + reference)):
            return found, self._family(urls.family(found[0].url)) if found[0].url else []
        for key in urls.readings(reference):
            family = self._family(urls.family_of_key(key))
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

    def link_target(self, url: str) -> str:
        """Return the id that a link leads to, or the URL itself where nothing was crawled.

        As a server would, this finds a folder's default file, and a host with or without `www.`.
        """
        if found := self.find(url):
            return found.id
        family = urls.family(url)
        kin = self._family(family) or self._family(f"{family}/")
        return min(kin, key=lambda entry: len(entry.url)).id if kin else url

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
                page = self._load(entry)
            except UnreadablePageError as error:
                first = first or error
                continue
            if page.has_content:
                return page
            first = first or page
        if isinstance(first, UnreadablePageError):
            raise first
        if first is None and not self.is_uncrawled(reference):
            raise UnreadablePageError(_("This page is not in this pack. It may have been crawled."))
        return first

    def readable_page(self, reference: str) -> Page | None:
        """As `page`, for callers to whom an unreadable page is as good as none."""
        try:
            return self.page(reference)
        except UnreadablePageError:
            return None

    def page_at(self, entry: Entry) -> Page | None:
        """Return a record's page. Only if it has no content is its document looked up."""
        with suppress(UnreadablePageError):
            if (page := self._load(entry)).has_content:
                return page
        return self.readable_page(entry.id)

    def site_entries(self, url: str, limit: int) -> list[Entry]:
        """The pages of a site whose URLs start as `url` does, in order."""
        start = urls.family(url)
        where = "family >= ? AND family < ? LIMIT ?"
        entries = self._select(where, (start, start + _LAST_CHARACTER, limit))
        preferred: dict[str, Entry] = {}
        for entry in entries:
            if preferred.setdefault(entry.id, entry).redirect:
                preferred[entry.id] = entry
        return list(preferred.values())

    def entries_in_folder(self, url: str, limit: int) -> list[Entry]:
        """Return pages from the folder that a page is in or stands for, the shallowest first."""
        entries = [e for e in self.site_entries(urls.folder(url), limit) if not e.redirect]
        return sorted(entries, key=lambda entry: urls.family(entry.url).count("/"))

    def content(self, page: Page, encoding: str | None = None) -> Content:
        """Decode a page as the collection's language suggests, unless an encoding is given."""
        return Content(page, encoding, self.language)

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
            with reading_untrusted(self.path):
                found = value(
                    self.db, "SELECT family FROM entries WHERE family >= ? LIMIT 1", after
                )
            if not found or not found.startswith(start):
                break
            sites.append(found.partition("/")[0])
            after = f"{sites[-1]}/{_LAST_CHARACTER}"
        return sites

    def _family(self, family: str) -> list[Entry]:
        return self._select("family = ?", (family,))


def _scheme(url: str) -> str:
    return "https" if url[:6].lower() == "https:" else "http"
