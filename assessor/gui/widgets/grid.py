"""The cells of a table on screen, with columns that fit their contents and the window."""

from collections.abc import Container

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QTableView

from assessor.gui.theme import GRID
from assessor.gui.widgets.table_model import TableModel
from assessor.report.table import Table, show
from assessor.support.i18n import _

_WIDEST_COLUMN, _NARROWEST_TEXT, _CELL_PADDING = 520, 140, 26
_SAMPLED_ROWS, _SAMPLED_HEAT_CELLS = 60, 300


class Grid(QTableView):
    def __init__(self, many: bool) -> None:
        super().__init__()
        self._widths: dict[int, int] = {}
        self._text_columns: list[int] = []
        modes = QAbstractItemView.SelectionMode
        self.setSelectionMode(modes.ExtendedSelection if many else modes.SingleSelection)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + GRID + 4)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        self.addAction(_("Sort by this column"), self._sort_by_current)

    def fit_columns(self, model: TableModel, hidden: Container[str]) -> None:
        """Size the columns, and leave out those that are `hidden` or empty."""
        table = model.table
        self._widths = {
            i: width
            for i, width in enumerate(self._measure(table))
            if table.columns[i] not in hidden
            and (i > 0 if table.is_heat_map else table.is_filled(i))
        }
        self._text_columns = [
            i for i in self._widths if not (table.is_heat_map or model.is_numeric[i])
        ]
        # A heat map's names go in the header, which stays in view while the cells scroll.
        self.verticalHeader().setVisible(table.is_heat_map)
        for i in range(len(table.columns)):
            self.setColumnHidden(i, i not in self._widths)
        self._share_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let Enter do what a click does, and what a double click does."""
        index = self.currentIndex()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and index.isValid():
            self.selectionModel().select(index, self.selectionCommand(index))
            self.clicked.emit(index)
            self.activated.emit(index)
        else:
            super().keyPressEvent(event)

    def _sort_by_current(self) -> None:
        """Do what a click on the column's title does, for those who use the keyboard."""
        header, orders = self.horizontalHeader(), Qt.SortOrder
        position = max(0, self.currentIndex().column())
        sorting = header.sortIndicatorSection(), header.sortIndicatorOrder()
        is_rising = sorting == (position, orders.AscendingOrder)
        self.sortByColumn(position, orders.DescendingOrder if is_rising else orders.AscendingOrder)

    def _measure(self, table: Table) -> list[int]:
        """Measure a sample, since Qt itself would ask the model about every role of every cell."""
        measure = self.fontMetrics().horizontalAdvance
        sample = table.rows[:: len(table.rows) // _SAMPLED_ROWS + 1]
        heat_sample, widths = sample[: _SAMPLED_HEAT_CELLS // max(len(table.columns), 1) + 1], []
        for i, name in enumerate(table.columns):
            rows = heat_sample if table.is_heat_map and i else sample
            texts = sorted((show(cells[i], table.decimals) for cells in rows), key=len)[-6:]
            widths.append(min(max(map(measure, [name, *texts])), _WIDEST_COLUMN) + _CELL_PADDING)
        if table.is_heat_map:
            widths[1:] = [max(widths[1:], default=0) - _CELL_PADDING // 2] * len(widths[1:])
        return widths

    def _share_width(self) -> None:
        """Cut the widest texts short before any number leaves the view."""
        widths = dict(self._widths)
        spare = self.viewport().width() - sum(widths.values())
        for i in sorted(self._text_columns, key=lambda i: -widths[i]):
            cut = max(0, min(-spare, widths[i] - _NARROWEST_TEXT))
            widths[i], spare = widths[i] - cut, spare + cut
        if spare > 0 and max(widths, default=-1) in self._text_columns:
            widths[max(widths)] += spare
        for i, width in widths.items():
            self.setColumnWidth(i, width)
