"""Browsing the collection site by site, to look around or to pick a target."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QSplitter

from assessor.collection.source import PageSource
from assessor.gui import theme
from assessor.gui.jobs import Job
from assessor.gui.theme import GRID, Colour
from assessor.gui.viewer.page_menu import bind_keys
from assessor.gui.viewer.pane import HistoryPane
from assessor.gui.viewer.reader import Reader, Summaries, Summary
from assessor.gui.widgets.basics import column
from assessor.gui.widgets.surfaces import bar
from assessor.pages import urls
from assessor.support.i18n import _

_MOST_LISTED = 300
_DOC = Qt.ItemDataRole.UserRole


class Browser(QSplitter):
    def __init__(self, reader: Reader, start: str = "") -> None:
        super().__init__(childrenCollapsible=False)
        self._reader, self._titles = reader, Summaries(reader, self._show_title)
        self._job: Job | None = None
        self._items: dict[str, QListWidgetItem] = {}
        self.search = QLineEdit(
            placeholderText=_("The start of a host or a URL, or a docno"), clearButtonEnabled=True
        )
        self.found = QListWidget()
        self.found.setSpacing(2)
        self.found.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pane = HistoryPane(reader)
        self.addWidget(bar(column(self.search, self.found, margin=GRID)))
        self.addWidget(self.pane)
        self.setSizes([320, 860])
        bind_keys(self, self.pane)
        self.search.setText(start)
        self.search.textChanged.connect(lambda: self._look_up(show_first=True))
        self.found.currentItemChanged.connect(self._preview)
        self.found.itemClicked.connect(self._enter)
        self.found.itemActivated.connect(self._enter)
        self._look_up(show_first=False)
        if start:
            self.pane.visit(start)

    def _look_up(self, show_first: bool) -> None:
        typed = urls.escape_text(self.search.text().strip())
        if self._job:
            self._job.drop()
        self._job = self._reader.ask(
            lambda source: _matches(source, typed), lambda found: self._list(found, show_first)
        )

    def _list(self, matches: list[tuple[str, str]], show_first: bool) -> None:
        self.found.clear()
        self._items = {}
        for text, doc in matches:
            icon = theme.icon("file-outline" if doc else "web", Colour.MUTED)
            item = QListWidgetItem(icon, text, self.found)
            item.setData(_DOC, doc)
            if doc:
                self._items[doc] = item
        self._titles.fetch(list(self._items))
        if show_first and self._items:
            self.found.setCurrentRow(0)

    def _show_title(self, doc: str, summary: Summary) -> None:
        if summary.title and doc in self._items:
            self._items[doc].setText(f"{summary.title}\n{self._items[doc].text()}")

    def _preview(self, item: QListWidgetItem | None) -> None:
        if item and (doc := item.data(_DOC)):
            self.pane.visit(doc)

    def _enter(self, item: QListWidgetItem) -> None:
        if item.data(_DOC):
            self._preview(item)
        else:
            self.search.setText(f"{item.text()}/")


def _matches(source: PageSource, typed: str) -> list[tuple[str, str]]:
    """Return pages as (text, id), and then sites as (name, "")."""
    start = typed.partition("://")[2] or typed
    exact = source.find(typed) if typed else None
    entries = [exact] if exact else []
    if "/" in start:
        entries += source.site_entries(typed, _MOST_LISTED)
    sites = [] if "/" in start else source.sites(start, _MOST_LISTED)
    pages = {entry.id: urls.brief(entry.url or entry.id) for entry in entries}
    return [(text, doc) for doc, text in pages.items()] + [(site, "") for site in sites]
