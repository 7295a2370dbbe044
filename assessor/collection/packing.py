"""Choosing the pages that a pack needs."""

import re
from collections import deque
from collections.abc import Iterator

from assessor.collection.source import Entry, PageSource
from assessor.collection.surroundings import MAX_FOLDER_PAGES
from assessor.pages import urls
from assessor.pages.content import Via
from assessor.pages.page import Page
from assessor.support.processes import Report

MAX_LINKED_PAGES = 500
"""A pack holds up to so many of the cached pages that one pooled page links to."""
MAX_SITE_PAGES = 30
"""It also holds up to so many pages from the folder of each pooled page, for "Whole site"."""
_DEEPEST_PART = 4
"""Each page of a slide show forwards to the next, so the parts of parts must end somewhere."""
_EMBEDDING = (Via.FRAME, Via.REFRESH)
_MAY_EMBED = re.compile(rb"<i?frame|refresh", re.IGNORECASE)


class PageChoice:
    """The pages to judge, with all that it takes to show them and their surroundings."""

    def __init__(self, source: PageSource) -> None:
        self.mentioned: dict[str, Entry] = {}
        """These pages were crawled, and the pack should say so even if it lacks them."""
        self.chosen: set[str] = set()
        self._source = source
        self._parsed: set[str] = set()
        self._destinations: dict[str, str | None] = {}

    def add_judged(self, doc: str, with_site: bool) -> None:
        """Choose a page, its links within its domain, the pages above it, and some beneath it."""
        entry = self._source.find(doc)
        links = self._choose_with_parts(doc, again=True)
        if entry is None or not entry.url:
            return
        cached = [link for link in dict.fromkeys(links) if self._mention(link)]
        site, domain = urls.site(entry.url), urls.domain(entry.url)
        near = [link for link in cached if urls.domain(link) == domain]
        near.sort(key=lambda link: urls.site(link) != site)
        neighbours = near[:MAX_LINKED_PAGES] + [e.id for e in self._source.entries_above(entry.url)]
        if with_site:
            beneath = self._source.entries_in_folder(entry.url, MAX_FOLDER_PAGES)
            self.mentioned.update((each.id, each) for each in beneath)
            self.chosen.update(each.id for each in beneath[:MAX_SITE_PAGES])
        self.chosen.update(filter(None, map(self._mention, neighbours)))

    def pages(self, report: Report) -> Iterator[tuple[Entry, Page]]:
        """Yield the chosen pages in order of URL, and then the frames that they need."""
        done: set[str] = set()
        while waiting := self.chosen - done:
            for entry in sorted(map(self.mentioned.__getitem__, waiting)):
                report(len(done))
                done.add(entry.id)
                if page := self._source.readable_page(entry.id):
                    if _MAY_EMBED.search(page.body):  # parsing costs forty times as much as copying
                        self._choose_with_parts(entry.id)
                    yield entry, page

    def _choose_with_parts(self, reference: str, again: bool = False) -> list[str]:
        """Choose a page with its frames, styles and images. Return their links."""
        waiting, links = deque([(reference, 0)]), list[str]()
        seen = set[str]() if again else self._parsed
        while waiting:
            part, depth = waiting.popleft()
            doc = self._mention(part)
            page = self._source.readable_page(doc) if doc and doc not in seen else None
            if doc and page:
                self.chosen.add(doc)
                seen.add(doc)
                self._parsed.add(doc)
                content = self._source.content(page)
                embedded = [link.url for link in content.links if link.via in _EMBEDDING]
                if depth < _DEEPEST_PART:
                    waiting += ((url, depth + 1) for url in content.resources + embedded)
                links += (link.url for link in content.links)
        return links

    def _mention(self, reference: str) -> str | None:
        """Note that a URL was crawled. Return the document that it leads to."""
        if reference not in self._destinations:
            hops = self._source.route(reference) or self._source.route(
                self._source.link_target(reference)
            )
            self.mentioned.update((records[0].id, records[0]) for records in hops)
            self._destinations[reference] = hops[-1][0].id if hops else None
        return self._destinations[reference]
