"""A list of pages below the desk, which one key accepts and any answer dismisses."""

from collections.abc import Callable, Collection

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QTreeWidget, QTreeWidgetItem

from assessor.gui.viewer.reader import Reader, Summaries, Summary
from assessor.gui.widgets.basics import button, column, configured, embolden, keyed, label, row
from assessor.judging.work import Item
from assessor.pages import urls
from assessor.support.i18n import _

_ROWS_SHOWN = 6


class Offer(QFrame):
    def __init__(self, reader: Reader) -> None:
        super().__init__(frameShape=QFrame.Shape.StyledPanel)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._summaries = Summaries(reader, self._summarize)
        self._rows: dict[str, tuple[Item, QTreeWidgetItem]] = {}
        self._action: Callable[[list[Item]], object] | None = None
        self._question = label(wrap=True, scale=1)
        self._accept = button("", self.accept, focus=False)
        embolden(self._accept)
        self.list = configured(
            QTreeWidget(),
            headerHidden=True,
            columnCount=3,
            rootIsDecorated=False,
            uniformRowHeights=True,
        )
        heading = row(
            self._question,
            self._accept,
            button(keyed("Esc", _("Dismiss")), self.dismiss, focus=False),
        )
        heading.setStretch(0, 1)
        self.setLayout(column(heading, self.list, margin=6))
        self.hide()

    @property
    def is_open(self) -> bool:
        return self._action is not None

    def make(
        self,
        question: str,
        items: list[Item],
        verb: str,
        action: Callable[[list[Item]], object],
        *,
        outcome: str = "",
        copies: Collection[str] = (),
    ) -> None:
        """With an `outcome`, each row says what becomes of it, and can be unticked."""
        self.dismiss()
        self._action = action
        self._question.setText(question)
        self._accept.setText(keyed("Enter", verb))
        for item in sorted(items, key=lambda item: item.doc not in copies):
            fate = _("yes: a copy of the key resource") if item.doc in copies else outcome
            line = QTreeWidgetItem(self.list, [urls.brief(item.url or item.doc), fate])
            if outcome:
                line.setCheckState(0, Qt.CheckState.Checked)
            self._rows[item.doc] = (item, line)
        self.list.setColumnWidth(0, 440)
        self.list.setColumnWidth(1, self.list.sizeHintForColumn(1) + 24)
        self.list.setFixedHeight(min(len(items), _ROWS_SHOWN) * self.list.sizeHintForRow(0) + 6)
        self._summaries.fetch(list(self._rows))
        self.show()

    def focus_list(self) -> None:
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)
            self.list.setFocus()

    def accept(self) -> None:
        action = self._action
        ticked = [
            item
            for item, line in self._rows.values()
            if line.checkState(0) is Qt.CheckState.Checked
        ]
        self.dismiss()
        if action:
            action(ticked)

    def dismiss(self) -> None:
        if self.is_open:
            self._action, self._rows = None, {}
            self._summaries.fetch([])
            self.list.clear()
            self.hide()

    def _summarize(self, doc: str, summary: Summary) -> None:
        self._rows[doc][1].setText(2, summary.title or _("(no title)"))
