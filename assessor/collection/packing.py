"""Choosing the pages that a pack needs."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from assessor.collection.source import Entry, PageSource
from assessor.collection.spool import Expected
from assessor.collection.surroundings import MAX_FOLDER_PAGES
from assessor.pages import urls
from assessor.pages.content import Content
from assessor.pages.page import Page
from assessor.support.i18n import _
from assessor.support.processes import Report
from assessor.support.progress import Progress, silent

if TYPE_CHECKING:
    from assessor.collection.index import Collection

MAX_LINKED_PAGES = 500
"""A pack holds up to so many of the cached pages that one pooled page or frame links to."""
MAX_PAGES_BENEATH, MAX_PAGES_BESIDE = 30, 10
"""For "Whole site", it holds so many pages beneath a folder's entry page, or beside any other."""
_DEEPEST_PART = 4
"""Each page of a slide show forwards to the next, so the parts of parts must end somewhere."""


class PageChoice:
    """The pages to judge, with all that it takes to show them and their surroundings.

    Pages are read in waves, so that a source can `gather` each wave in one pass, and tell
    `progress` of it.
    """

    def __init__(self, source: PageSource, progress: Progress = silent) -> None:
        self.mentioned: dict[str, Entry] = {}
        """These pages were crawled, and the pack should say so even if it lacks them."""
        self.chosen: set[str] = set()
        self._source, self._progress = source, progress
        self._parsed: set[tuple[str, str]] = set()
        self._folders: set[tuple[str, int]] = set()
        self._destinations: dict[str, str | None] = {}

    def add_judged(self, docs: Mapping[str, bool], report: Report) -> None:
        """Choose pages, their parts, their links within their domain, and the pages above them.

        `docs` says of each whether to choose some of its folder too.
        """
        wave = []
        for doc, with_site in docs.items():
            finals = self._choose([doc])
            if entry := self._source.find(doc):
                wave += [(final, urls.site(entry.url)) for final in finals]
                if entry.url:
                    self._choose_surroundings(entry.url, with_site)
        for depth in range(_DEEPEST_PART + 1):
            wave = sorted(set(wave) - self._parsed)
            self._parsed.update(wave)
            self._source.gather((doc for doc, _site in wave), self._progress)
            parts = []
            for done, (doc, site) in enumerate(wave):
                report(len(docs) if depth else done)
                if page := self._source.readable_page(doc):
                    content = self._source.content(page)
                    self._choose_links(content, site)
                    if depth < _DEEPEST_PART:
                        found = self._choose(content.embedded + content.resources)
                        parts += [(part, site) for part in found]
            wave = parts

    def pages(self, report: Report) -> Iterator[tuple[Entry, Page]]:
        """Yield the chosen pages in order of URL, and then the frames and styles that they need."""
        done: set[str] = set()
        for depth in range(_DEEPEST_PART + 1):
            wave = self.chosen - done
            self._source.gather(wave, self._progress)
            for entry in sorted(map(self.mentioned.__getitem__, wave)):
                report(len(done))
                done.add(entry.id)
                if page := self._source.page_at(entry):
                    if depth < _DEEPEST_PART and (outline := self._source.content(page).outline()):
                        self._choose(outline.embedded + outline.style_sheets)
                    yield entry, page

    @property
    def uncrawled(self) -> list[str]:
        """These references were looked up, and lead nowhere."""
        return [reference for reference, doc in self._destinations.items() if doc is None]

    def _choose_surroundings(self, url: str, with_site: bool) -> None:
        self._choose(entry.id for entry in self._source.entries_above(url))
        most = MAX_PAGES_BENEATH if urls.is_entry_page(url) else MAX_PAGES_BESIDE
        if with_site and (folder := (urls.folder(url), most)) not in self._folders:
            self._folders.add(folder)
            beneath = self._source.entries_in_folder(url, MAX_FOLDER_PAGES)
            self.mentioned.update((entry.id, entry) for entry in beneath)
            self.chosen.update(entry.id for entry in beneath[:most])

    def _choose_links(self, content: Content, site: str) -> None:
        cached = list(filter(self._mention, content.linked_urls))
        own = [url for url in cached if urls.site(url) == site]
        others = (url for url in cached if urls.site(url) != site)
        sisters = [url for url in others if urls.domain(url) == urls.domain(site)]
        self._choose((own + sisters)[:MAX_LINKED_PAGES])

    def _choose(self, references: Iterable[str]) -> list[str]:
        """Choose the documents that are crawled, and return them."""
        docs = list(filter(None, map(self._mention, references)))
        self.chosen.update(docs)
        return docs

    def _mention(self, reference: str) -> str | None:
        """Note that a URL was crawled. Return the document that it leads to."""
        if reference not in self._destinations:
            hops = self._source.route(reference)
            if not hops and (target := self._source.link_target(reference)) != reference:
                hops = self._source.route(target)
            self.mentioned.update((records[0].id, records[0]) for records in hops)
            self._destinations[reference] = hops[-1][0].id if hops else None
        return self._destinations[reference]


@contextmanager
def expecting_links(collection: "Collection", docs: Iterable[str]) -> Iterator[None]:
    """Within this, a file that is unzipped gives up all that packs of these pages may need of it.

    A page's links are known only once it is read, and may lead back to what was passed. So
    every page of the same domains is kept, since a pack follows no link to another.
    """
    with collection.reading_many():
        if not (spool := collection.spool):
            yield
            return
        entries = [records[0] for doc in docs for records in collection.route(doc)]
        spool.expected = Expected.around(entries, spool)
        try:
            yield
        finally:
            spool.expected = None


def gather_for_packs(
    collection: "Collection", docs: Mapping[str, bool], progress: Progress
) -> None:
    """Gather every page that a pack of any of these pages will ask for."""
    choice, stage = PageChoice(collection, progress), _("Reading the pages")
    with expecting_links(collection, docs):
        choice.add_judged(docs, lambda done: progress(stage, done, len(docs)))
    for _page in choice.pages(lambda done: progress(stage, done, len(choice.chosen))):
        pass
