"""A report's table on screen: sortable, clickable, and saved as CSV."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QFrame, QSizePolicy, QTableView

from assessor.gui.theme import GRID, Tone
from assessor.gui.widgets.basics import (
    STRETCH,
    column,
    configured,
    icon_button,
    label,
    row,
    styled,
    tooltip,
)
from assessor.report.table import Cell, Table, heat, number_in, show, to_csv
from assessor.support.i18n import _
from assessor.support.output import safe_name

Save = Callable[[str, bytes], None]
"""This asks where to save data, given a name to suggest."""
Index = QModelIndex | QPersistentModelIndex

_ROLE = Qt.ItemDataRole
_DISPLAY, _TIP, _ALIGNMENT = (
    _ROLE.DisplayRole.value,
    _ROLE.ToolTipRole.value,
    _ROLE.TextAlignmentRole.value,
)
_COLOURS = (_ROLE.BackgroundRole.value, _ROLE.ForegroundRole.value)
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_WIDEST_COLUMN, _CELL_PADDING = 380, 26
_SAMPLED_ROWS, _SAMPLED_HEAT_ROWS = 60, 8


class _Model(QAbstractTableModel):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table
        self.order = list(range(len(table.rows)))

    @cached_property
    def numeric(self) -> list[bool]:
        sample = self.table.rows[:_SAMPLED_ROWS]
        return [
            any(number_in(cells[i]) is not None for cells in sample)
            for i in range(len(self.table.columns))
        ]

    def rowCount(self, _parent: Index | None = None) -> int:
        return len(self.order)

    def columnCount(self, _parent: Index | None = None) -> int:
        return len(self.table.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation is Qt.Orientation.Horizontal and role in (_DISPLAY, _ALIGNMENT):
            name = self.table.columns[section] + self._gutter(section)
            return name if role == _DISPLAY else self._alignment(section)
        return None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _ALIGNMENT:
            return self._alignment(index.column())
        if role == _DISPLAY:
            return show(self._cell(index), self.table.places) + self._gutter(index.column())
        if role == _TIP:
            return tooltip(show(self._cell(index)))
        if role in _COLOURS and self.table.is_heat_map and (colours := heat(self._cell(index))):
            return QColor(colours[_COLOURS.index(role)])
        return None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        def key(position: int) -> tuple[float, str]:
            cell = self.table.rows[position][column]
            number = int(cell) if isinstance(cell, str) and cell.isdecimal() else number_in(cell)
            return (float("-inf"), show(cell)) if number is None else (number, "")

        if 0 <= column < len(self.table.columns):
            self.beginResetModel()
            self.order.sort(key=key, reverse=order is Qt.SortOrder.DescendingOrder)
            self.endResetModel()

    def _cell(self, index: Index) -> Cell:
        return self.table.rows[self.order[index.row()]][index.column()]

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        if self.table.is_heat_map and column:
            return Qt.AlignmentFlag.AlignCenter
        return _RIGHT if self.numeric[column] else _LEFT

    def _gutter(self, column: int) -> str:
        """Keep a number clear of the text in the next column."""
        return "\u2003" if self._alignment(column) == _RIGHT else ""


class TableView(QFrame):
    """A table on a card, under its title and note."""

    chosen = Signal(object, int)
    """This gives a row's key and a column, on a click."""
    activated = Signal(object)
    """This gives a row's key, on a double click or Enter."""
    selection_changed = Signal()

    def __init__(self, save: Save | None = None, *, titled: bool = True) -> None:
        super().__init__()
        self._model = _Model(Table("", [], []))
        self._title, self._note, self._empty = (
            label(scale=1.05),
            label(wrap=True, tone=Tone.MUTED),
            label(wrap=True, tone=Tone.MUTED),
        )
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._empty.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._empty.setMargin(12)
        self._saver = icon_button(
            "tray-arrow-down",
            _("Save as CSV…"),
            lambda: save and save(f"{safe_name(self.table.title)}.csv", to_csv(self.table)),
        )
        self._can_save = save is not None
        self.view = view = configured(
            QTableView(),
            wordWrap=False,
            tabKeyNavigation=False,
        )
        view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        view.verticalHeader().hide()
        view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 12)
        view.horizontalHeader().setHighlightSections(False)
        view.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        view.setSortingEnabled(True)
        view.clicked.connect(self._choose)
        view.activated.connect(lambda index: self.activated.emit(self._key(index)))
        heading = row(column(self._title, self._note, spacing=2), STRETCH, self._saver)
        heading.setStretch(0, 1)
        heading.setAlignment(self._saver, Qt.AlignmentFlag.AlignTop)
        layout = column(heading, view, self._empty, spacing=GRID // 2)
        layout.setContentsMargins(2 * GRID, GRID + GRID // 2, 2 * GRID, GRID)
        styled(self, role="card").setLayout(layout)
        self._is_titled = titled
        for part in (self._title, self._saver, self._note, view):
            part.hide()

    @property
    def table(self) -> Table:
        return self._model.table

    def selected(self) -> Any:
        """Return the key of the selected row, or None."""
        indexes = self.view.selectionModel().selectedIndexes() if self.table.rows else []
        return self._key(indexes[0]) if indexes else None

    def show_table(self, table: Table) -> None:
        view, kept = (
            self.view,
            self.view.currentIndex().row() if self.selected() is not None else -1,
        )
        same_rows = len(table.rows) == len(self.table.rows)
        model = _Model(table)
        model.sort(
            view.horizontalHeader().sortIndicatorSection() if same_rows else -1,
            view.horizontalHeader().sortIndicatorOrder(),
        )
        view.setModel(model)
        self._model = model
        behaviours = QAbstractItemView.SelectionBehavior
        view.setSelectionBehavior(
            behaviours.SelectItems if table.is_heat_map else behaviours.SelectRows
        )
        view.selectionModel().selectionChanged.connect(self.selection_changed)
        view.setAccessibleName(table.title)
        view.setShowGrid(table.is_heat_map)
        self._title.setText(table.title)
        self._title.setVisible(self._is_titled and bool(table.title))
        self._note.setText(table.note)
        self._empty.setText(table.empty)
        self._note.setVisible(bool(table.note))
        self._saver.setVisible(self._can_save and bool(table.rows))
        self._empty.setVisible(not table.rows)
        view.setVisible(bool(table.rows))
        self._fit_columns()
        if same_rows and kept >= 0:
            view.selectRow(kept)
        self.selection_changed.emit()

    def fit_height(self, most_rows: int) -> None:
        view = self.view
        rows = min(len(self.table.rows), most_rows) * view.verticalHeader().defaultSectionSize()
        frame = (
            view.horizontalHeader().sizeHint().height()
            + view.horizontalScrollBar().sizeHint().height()
        )
        view.setFixedHeight(rows + frame + 4)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)

    def _fit_columns(self) -> None:
        """Measure a sample, since Qt itself would ask the model about every role of every cell."""
        table, measure = self.table, self.view.fontMetrics().horizontalAdvance
        sample = table.rows[:: len(table.rows) // _SAMPLED_ROWS + 1]
        widths = []
        for i, name in enumerate(table.columns):
            rows = sample[:_SAMPLED_HEAT_ROWS] if table.is_heat_map and i else sample
            texts = sorted((show(cells[i], table.places) for cells in rows), key=len)[-6:]
            widths.append(min(max(map(measure, [name, *texts])), _WIDEST_COLUMN) + _CELL_PADDING)
        if table.is_heat_map:
            widths[1:] = [max(widths[1:], default=0) - _CELL_PADDING // 2] * len(widths[1:])
        for i, width in enumerate(widths):
            self.view.setColumnWidth(i, width)
        self.view.horizontalHeader().setStretchLastSection(
            bool(table.rows) and not self._model.numeric[-1] and not table.is_heat_map
        )

    def _key(self, index: QModelIndex) -> Any:
        return self.table.keys[self._model.order[index.row()]] if self.table.keys else None

    def _choose(self, index: QModelIndex) -> None:
        if self.table.keys:
            self.chosen.emit(self._key(index), index.column())
