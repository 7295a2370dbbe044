"""Finding pages in the collection by words, by address or site by site."""

from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QSplitter

from assessor.collection.index import Collection
from assessor.collection.search import Hit, search_if_ready
from assessor.collection.source import PageSource
from assessor.gui.jobs import Job
from assessor.gui.theme import GRID
from assessor.gui.viewer.page_list import PageList, PageRow, Section, two_lines
from assessor.gui.viewer.page_menu import bind_keys
from assessor.gui.viewer.pane import HistoryPane
from assessor.gui.viewer.reader import Reader, Summaries, Summary
from assessor.gui.viewer.search_status import SearchStatus
from assessor.gui.widgets.basics import column
from assessor.gui.widgets.dialogs import describe
from assessor.gui.widgets.surfaces import bar
from assessor.pages import urls
from assessor.support.i18n import _

_MOST_LISTED = 300
_MOST_SITES_ABOVE_HITS = 5
_MOST_HITS = 50


class _Found(NamedTuple):
    pages: dict[str, str]
    """This gives the place of each page at the typed address, by its id."""
    sites: dict[str, str]
    """This gives the first page of each site whose name starts so, by the site's root."""
    hits: dict[str, str]
    """This gives the place of each page that has the words, by its id."""
    titles: dict[str, str]
    lacks_index: bool = False


_NOTHING = _Found({}, {}, {}, {})


class _SearchBox(QLineEdit):
    stepped = Signal(int)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            self.stepped.emit(1 if event.key() == Qt.Key.Key_Down else -1)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.returnPressed.emit()  # a plain field would also press its dialog's main button
        else:
            super().keyPressEvent(event)


class Browser(QSplitter):
    """This opens on the page `start`, or else on the hits for `words`."""

    def __init__(self, reader: Reader, start: str = "", words: str = "") -> None:
        super().__init__(childrenCollapsible=False)
        self._reader, self._summaries = reader, Summaries(reader, self._show_title)
        self._job: Job | None = None
        self._found = _NOTHING
        self.search = _SearchBox(
            start or words, placeholderText=_("Words, a URL or a docno"), clearButtonEnabled=True
        )
        self.search.setAccessibleName(_("Search the collection"))
        self.status, self.found, self.pane = SearchStatus(), PageList(), HistoryPane(reader)
        self.found.setAccessibleName(_("Pages found"))
        self.addWidget(bar(column(self.search, self.status, self.found, margin=GRID)))
        self.addWidget(self.pane)
        self.setSizes([360, 820])
        self._connect()
        self._look_up(show_first=not start)
        if start:
            self.pane.visit(start)

    def _connect(self) -> None:
        bind_keys(self, self.pane)
        self.search.stepped.connect(self.found.step)
        self.search.textChanged.connect(lambda: self._look_up(show_first=True))
        self.search.returnPressed.connect(self._enter)
        # After a long build, the user may be reading a page that they reached in another way.
        self.status.retry_requested.connect(lambda: self._look_up(not self.pane.reference))
        self.found.page_chosen.connect(self._visit)
        self.found.clicked.connect(self._enter)

    def _look_up(self, show_first: bool) -> None:
        text, source = self.search.text().strip(), self._reader.source
        is_building = self.status.is_building
        if self._job:
            self._job.drop()
        if source:
            self._job = self._reader.worker.start(
                lambda _progress: _find(source, text, is_building),
                lambda found: self._list(found, show_first),
                self._fail,
            )

    def _fail(self, error: BaseException) -> None:
        self._list(_NOTHING, show_first=False)
        self.status.say(describe(error))

    def _list(self, found: _Found, show_first: bool) -> None:
        self._found, source = found, self._reader.source
        self.found.clear()
        self._show_rows()
        self._summaries.fetch([*found.pages, *found.sites.values()])
        if found.lacks_index and isinstance(source, Collection):
            self.status.build(source)
        elif self.found.docs or not self.search.text().strip():
            self.status.say("")
        else:
            self.status.say(_("No page has all these words in its title or URL."))
        if show_first and (found.pages or found.hits):
            self.found.step(1)

    def _show_title(self, doc: str, summary: Summary) -> None:
        if summary.title:
            self._found.titles[doc] = summary.title
            self._show_rows()

    def _show_rows(self) -> None:
        found = self._found
        sites = [
            PageRow(root, urls.readable(root.removesuffix("/")), found.titles.get(doc, ""))
            for root, doc in found.sites.items()
        ]
        parts = {
            _("At this address"): self._rows(found.pages),
            _("Sites"): sites,
            _("Best matches"): self._rows(found.hits),
        }
        self.found.show_sections(
            [Section(heading, heading, rows) for heading, rows in parts.items() if rows]
        )

    def _rows(self, places: dict[str, str]) -> list[PageRow]:
        titles = self._found.titles
        return [PageRow(doc, *two_lines(titles.get(doc, ""), places[doc])) for doc in places]

    def _visit(self, doc: str) -> None:
        self.pane.visit(self._found.sites.get(doc, doc))

    def _enter(self) -> None:
        """List the pages of the chosen site."""
        if self.found.chosen in self._found.sites:
            self.search.setText(self.found.chosen)


def _find(source: PageSource, text: str, is_building: bool) -> _Found:
    typed = urls.escape_text(text)
    start = typed.partition("://")[2] or typed
    exact = source.find(typed) if typed else None
    entries = [exact] if exact else []
    if "/" in start:
        entries += source.site_entries(typed, _MOST_LISTED)
    pages = {entry.id: _place(entry.id, entry.url) for entry in entries}
    names = [] if "/" in start or " " in text else source.sites(start, _MOST_LISTED)
    hits: list[Hit] | None = []
    if text and not (pages and "/" in start) and isinstance(source, Collection):
        hits = None if is_building else search_if_ready(source, text, _MOST_HITS)
    if hits:
        names = names[:_MOST_SITES_ABOVE_HITS]
    return _Found(
        pages,
        {f"{name}/": first.id for name in names for first in source.site_entries(f"{name}/", 1)},
        {hit.id: _place(hit.id, hit.url) for hit in hits or () if hit.id not in pages},
        {hit.id: hit.title for hit in hits or ()},
        lacks_index=hits is None,
    )


def _place(doc: str, url: str) -> str:
    return urls.brief(url or doc)
