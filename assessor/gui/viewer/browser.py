"""Browsing the collection site by site, to look around or to pick a target."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QSplitter

from assessor.collection.source import PageSource
from assessor.gui.jobs import Job
from assessor.gui.viewer.pane import HistoryPane
from assessor.gui.viewer.reader import Reader
from assessor.gui.widgets.basics import ACCENT_STYLE, column, panel
from assessor.pages import urls
from assessor.support.i18n import _

_MOST_LISTED = 300


class Browser(QSplitter):
    def __init__(self, reader: Reader, start: str = "") -> None:
        super().__init__()
        self._reader = reader
        self._job: Job | None = None
        self.search = QLineEdit(
            placeholderText=_("The start of a host or a URL, or a docno"), clearButtonEnabled=True
        )
        self.found = QListWidget()
        self.pane = HistoryPane(reader, _("Page"), ACCENT_STYLE)
        self.addWidget(panel(column(self.search, self.found)))
        self.addWidget(self.pane)
        self.setSizes([320, 860])
        self.search.textChanged.connect(self._look_up)
        self.found.currentItemChanged.connect(self._preview)
        self.found.itemClicked.connect(self._enter)
        self.found.itemActivated.connect(self._enter)
        self.search.setText(start)
        self._look_up()
        if start:
            self.pane.visit(start)

    def _look_up(self) -> None:
        typed = urls.escape_text(self.search.text().strip())
        if self._job:
            self._job.drop()
        self._job = self._reader.ask(lambda source: _matches(source, typed), self._list)

    def _list(self, matches: list[tuple[str, str]]) -> None:
        self.found.clear()
        for text, doc in matches:
            item = QListWidgetItem(text, self.found)
            item.setData(Qt.ItemDataRole.UserRole, doc)
        if matches and matches[0][1]:
            self.found.setCurrentRow(0)

    def _preview(self, item: QListWidgetItem | None) -> None:
        if item and (doc := item.data(Qt.ItemDataRole.UserRole)):
            self.pane.visit(doc)

    def _enter(self, item: QListWidgetItem) -> None:
        if not item.data(Qt.ItemDataRole.UserRole):
            self.search.setText(f"{item.text()}/")


def _matches(source: PageSource, typed: str) -> list[tuple[str, str]]:
    """Pages as (text, id), then sites as (name, "")."""
    start = typed.partition("://")[2] or typed
    if "/" in start:
        entries = source.site_entries(typed, _MOST_LISTED)
        sites = []
    else:
        entries = list(filter(None, [source.find(typed)])) if typed else []
        sites = [(site, "") for site in source.sites(start, _MOST_LISTED)]
    return [(urls.brief(entry.url or entry.id), entry.id) for entry in entries] + sites
