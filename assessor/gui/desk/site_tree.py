"""A topic's pages, site by site, with a filter."""

from collections import Counter

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from assessor.gui.widgets.basics import column, configured, tooltip
from assessor.judging.binder import Binder, State
from assessor.judging.desk import Desk, Place
from assessor.judging.work import Item
from assessor.pages import urls
from assessor.support.i18n import N_, _

_MARKS = {
    State.OPEN: N_("open"),
    State.LATER: N_("… later"),
    State.YES: N_("✓ yes"),
    State.COPY: N_("✓ copy"),
    State.NO: N_("× no"),
    State.PART: N_("× part"),
    State.CANNOT_VIEW: N_("! no view"),
    State.UNJUDGEABLE: N_("! left out"),
}
FILTERS = {
    N_("All pages"): tuple(State),
    N_("Open pages"): (State.OPEN,),
    N_("Yeses"): (State.YES, State.COPY),
    N_("Noes"): (State.NO, State.PART),
    N_("Left for later"): (State.LATER,),
}
ALL, YESES = 0, 2
_DOC = Qt.ItemDataRole.UserRole


class SiteTree(QWidget):
    place_chosen = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._binder: Binder | None = None
        self._items: list[Item] = []
        self._rows: dict[str, QTreeWidgetItem] = {}
        self._sites: dict[str, QTreeWidgetItem] = {}
        self._site_of: dict[str, str] = {}
        self._shown: dict[str, State] = {}
        self.topics, self.filter = QComboBox(maxVisibleItems=25), QComboBox()
        self.topics.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.topics.addItems([_topic_line(binder) for binder in desk.binders])
        self.filter.addItems([_(name) for name in FILTERS])
        self.tree = configured(
            QTreeWidget(), headerHidden=True, columnCount=2, indentation=10, uniformRowHeights=True
        )
        self.tree.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        header = self.tree.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(
            1, max(self.fontMetrics().horizontalAdvance(_(mark)) for mark in _MARKS.values()) + 10
        )
        for widget in (self.topics, self.filter, self.tree):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self.topics, self.filter, self.tree))
        self.topics.activated.connect(self.choose_topic)
        self.filter.currentIndexChanged.connect(self._refilter)
        self.tree.itemClicked.connect(self._choose_row)

    def show_place(self, place: Place | None) -> None:
        binder = place.binder if place else self._binder
        if binder and (binder is not self._binder or binder.items is not self._items):
            self._build(binder)
        self._refresh()
        if place:
            self.tree.setCurrentItem(self._rows[place.item.doc])
        else:
            self.tree.clearSelection()

    def neighbour(self, place: Place | None, step: int) -> Place | None:
        """The next or the previous page that passes the filter."""
        if self._binder is None:
            return None
        items = self._items[::step]
        start = items.index(place.item) + 1 if place else 0
        return next(
            (Place(self._binder, i) for i in items[start:] if self._shown[i.doc] in self._wanted),
            None,
        )

    def choose_topic(self, number: int) -> None:
        if self._desk.binders:
            binder = self._desk.binders[number % len(self._desk.binders)]
            wanted = (
                (State.OPEN, State.LATER) if self.filter.currentIndex() == ALL else self._wanted
            )
            self.place_chosen.emit(Place(binder, (binder.having(*wanted) or binder.items)[0]))

    @property
    def _wanted(self) -> tuple[State, ...]:
        return list(FILTERS.values())[self.filter.currentIndex()]

    def _build(self, binder: Binder) -> None:
        self._recount_topic()
        self._binder, self._items, self._rows, self._sites, self._shown = (
            binder,
            binder.items,
            {},
            {},
            {},
        )
        self._site_of = {item.doc: item.site if item.url else "" for item in binder.items}
        self.tree.clear()
        above: list[Item] = []
        for item in binder.items:
            site = self._site_of[item.doc]
            if site not in self._sites:
                self._sites[site], above = QTreeWidgetItem([site or _("Documents")]), []
                self._sites[site].setToolTip(0, tooltip(site))
            while above and not urls.is_beneath(item.url, above[-1].url):
                above.pop()
            parent = self._rows[above[-1].doc] if above else self._sites[site]
            row = self._rows[item.doc] = QTreeWidgetItem(
                parent, [_name(item, above[-1] if above else None)]
            )
            row.setData(0, _DOC, item.doc)
            row.setToolTip(
                0, tooltip("  ".join(map(urls.readable, (item.url or item.doc, *item.copies))))
            )
            above += [item] if item.url else []
        self.tree.addTopLevelItems(list(self._sites.values()))
        self.tree.expandAll()
        self.topics.setCurrentIndex(self._desk.binders.index(binder))

    def _refresh(self) -> None:
        if self._binder is None:
            return
        states, wanted = self._binder.states, self._wanted
        changed = [doc for doc, state in states.items() if self._shown.get(doc) is not state]
        self._shown = dict(states)
        for doc in changed:
            self._rows[doc].setText(1, _(_MARKS[states[doc]]))
        still_open = Counter(
            self._site_of[doc] for doc, state in states.items() if not state.is_done
        )
        for site in {self._site_of[doc] for doc in changed}:
            self._sites[site].setText(1, str(still_open[site]) if still_open[site] else _("done"))
        if changed and len(wanted) < len(State):
            self._refilter()
        self._recount_topic()

    def _recount_topic(self) -> None:
        if self._binder:
            self.topics.setItemText(
                self._desk.binders.index(self._binder), _topic_line(self._binder)
            )

    def _refilter(self) -> None:
        def apply(row: QTreeWidgetItem) -> bool:
            children = [apply(child) for i in range(row.childCount()) if (child := row.child(i))]
            is_wanted = self._shown.get(row.data(0, _DOC)) in self._wanted
            row.setHidden(not is_wanted and not any(children))
            return not row.isHidden()

        for site in self._sites.values():
            apply(site)

    def _choose_row(self, row: QTreeWidgetItem) -> None:
        first = row if row.data(0, _DOC) else row.child(0)
        if self._binder and first:
            self.place_chosen.emit(Place(self._binder, self._binder.by_doc[first.data(0, _DOC)]))


def _topic_line(binder: Binder) -> str:
    topic = binder.topic
    return (
        f"{topic.task.upper()} {topic.id}  ({binder.done}/{len(binder.items)})  {topic.title[:40]}"
    )


def _name(item: Item, parent: Item | None) -> str:
    if not item.url:
        return item.doc
    folder = urls.path(parent.url).rpartition("/")[0] + "/" if parent else ""
    return urls.readable(urls.path(item.url).removeprefix(folder)) + (
        f"  (+{len(item.copies)})" if item.copies else ""
    )
