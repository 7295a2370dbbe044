"""A page's links: its own site first, then the pages above it, then other sites."""

from collections import defaultdict

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from assessor.collection.links import Outlink, Reach, Relation
from assessor.gui.jobs import Job
from assessor.gui.viewer.reader import Reader, Summaries, Summary
from assessor.gui.widgets.basics import configured, tooltip
from assessor.pages import urls
from assessor.pages.content import Content, Via
from assessor.support.i18n import N_, _

_GROUPS = {
    Relation.SAME_SITE: N_("Same site: {cached} cached of {count}"),
    Relation.ABOVE: N_("Above this page: {count}"),
    Relation.SAME_DOMAIN: N_("Same domain: {cached} cached of {count}"),
    Relation.OTHER_SITE: N_("Other sites: {cached} cached of {count}"),
}
_UNREACHED = {Reach.NOT_CRAWLED: N_("not crawled"), Reach.NOT_IN_PACK: N_("not in this pack")}
_VIA = {
    Via.FRAME: N_("frame"),
    Via.REFRESH: N_("redirect"),
    Via.SCRIPT_REDIRECT: N_("script"),
    Via.SCRIPT: N_("script"),
}
_UNREACHED_SHOWN, _MOST_FOLDED = 5, 200
_ROW_GAP = 10
_URL = Qt.ItemDataRole.UserRole


class LinkPanel(QTreeWidget):
    link_chosen = Signal(str)

    def __init__(self, reader: Reader) -> None:
        super().__init__()
        configured(self, indentation=8, rootIsDecorated=False, alternatingRowColors=True)
        self.setHeaderLabels([_("Links"), _("Hits")])
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().resizeSection(1, self.fontMetrics().horizontalAdvance(_("Hits")) + 14)
        self._reader, self._summaries = reader, Summaries(reader, self._summarize)
        self._cached: dict[str, QTreeWidgetItem] = {}
        self._content: Content | None = None
        self._words: tuple[str, ...] = ()
        self._job: Job | None = None
        self.setExpandsOnDoubleClick(False)
        self.itemClicked.connect(self._choose)

    def show_links(self, content: Content | None, words: tuple[str, ...]) -> None:
        if content is self._content and words == self._words:
            return
        self._content, self._words, self._cached = content, words, {}
        self._summaries.fetch([])
        self.clear()
        if self._job:
            self._job.drop()
        if content:
            self._job = self._reader.links(content, self._fill)

    def step(self, step: int) -> None:
        """Choose the next or the previous cached link."""
        if rows := list(self._cached.values()):
            current = self.currentItem()
            here = next((i for i, row in enumerate(rows) if row is current), min(-step, 0))
            chosen = rows[(here + step) % len(rows)]
            self.setCurrentItem(chosen)
            self._choose(chosen)

    def _fill(self, links: list[Outlink]) -> None:
        groups = defaultdict(list)
        for link in sorted(links, key=lambda link: link.reach):
            groups[link.relation].append(link)
        for relation, title in _GROUPS.items():
            found = groups[relation]
            if found or relation <= Relation.ABOVE:
                cached = sum(link.reach is Reach.CACHED for link in found)
                heading = QTreeWidgetItem([_(title).format(cached=cached, count=len(found))])
                font = self.font()
                font.setBold(True)
                heading.setFont(0, font)
                heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
                listed = cached + _UNREACHED_SHOWN
                heading.addChildren([self._row(link) for link in found[:listed]])
                if rest := found[listed:]:  # folded, or the groups below would be out of sight
                    more = QTreeWidgetItem(heading, [_("{count} more…").format(count=len(rest))])
                    more.setForeground(0, self.palette().placeholderText())
                    more.addChildren([self._row(link) for link in rest[:_MOST_FOLDED]])
                self.addTopLevelItem(heading)
                heading.setFirstColumnSpanned(True)
                heading.setExpanded(True)
        self._summaries.fetch(
            list(dict.fromkeys(row.data(0, _URL) for row in self._cached.values())), self._words
        )

    def _row(self, link: Outlink) -> QTreeWidgetItem:
        is_near = link.relation <= Relation.ABOVE
        place = urls.readable(urls.path(link.url) if is_near else urls.key(link.url))
        name = " ".join(
            filter(None, [f"[{_(_VIA[link.via])}]" if link.via in _VIA else "", link.anchor[:40]])
        )
        row = QTreeWidgetItem()
        row.setData(0, _URL, link.url)
        row.setToolTip(0, tooltip(f"{link.anchor} {urls.readable(link.url)}"))
        if link.reach is Reach.CACHED:
            row.setText(0, f"{name}  {place}".strip() + "\n…")
            row.setSizeHint(0, QSize(0, 2 * self.fontMetrics().height() + _ROW_GAP))
            self._cached[f"{link.relation.name} {link.url}"] = row
        else:
            row.setText(0, f"{_(_UNREACHED[link.reach])}: {name}  {place}")
            row.setForeground(0, self.palette().placeholderText())
        return row

    def _summarize(self, url: str, summary: Summary) -> None:
        title = summary.title or _("(no title)")
        for relation in Relation:
            if row := self._cached.get(f"{relation.name} {url}"):
                row.setText(0, row.text(0).partition("\n")[0] + f"\n→ {title}")
                row.setText(1, str(summary.hits or ""))

    def _choose(self, row: QTreeWidgetItem) -> None:
        if url := row.data(0, _URL):
            self.link_chosen.emit(url)
        else:
            row.setExpanded(not row.isExpanded())
