"""A report's table as a Qt model, which can be sorted and filtered."""

from functools import cached_property
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from assessor.gui.widgets.basics import tooltip
from assessor.report.table import Cell, Table, number_in, show

Index = QModelIndex | QPersistentModelIndex

_ROLE = Qt.ItemDataRole
_DISPLAY, _TIP = _ROLE.DisplayRole.value, _ROLE.ToolTipRole.value
_ALIGNMENT = _ROLE.TextAlignmentRole.value
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class TableModel(QAbstractTableModel):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table
        self._sorted = list(range(len(table.rows)))
        self._words: list[str] = []
        self.order = self._sorted
        """These are the positions in the table of the rows on view."""

    @cached_property
    def is_numeric(self) -> list[bool]:
        return list(map(self.table.is_numeric, range(len(self.table.columns))))

    def rowCount(self, _parent: Index | None = None) -> int:
        return len(self.order)

    def columnCount(self, _parent: Index | None = None) -> int:
        return len(self.table.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation is Qt.Orientation.Vertical:
            is_name = role == _DISPLAY and self.table.is_heat_map
            return show(self.table.rows[self.order[section]][0]) if is_name else None
        if section >= len(self.table.columns):
            return None
        name = self.table.columns[section]
        if role == _DISPLAY:
            return name + self._gutter(section)
        if role == _TIP:
            return tooltip(self.table.column_tips.get(name, name))
        return self._alignment(section) if role == _ALIGNMENT else None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _ALIGNMENT:
            return self._alignment(index.column())
        if role == _DISPLAY:
            return show(self.cell(index), self.table.decimals) + self._gutter(index.column())
        return tooltip(show(self.cell(index))) if role == _TIP else None

    def cell(self, index: Index) -> Cell:
        return self.table.rows[self.order[index.row()]][index.column()]

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        def key(position: int) -> tuple[float, str]:
            cell = self.table.rows[position][column]
            if isinstance(cell, str) and cell.isdecimal():  # a topic's id, for example
                return float(cell), cell
            number = number_in(cell)
            return (float("-inf"), show(cell)) if number is None else (number, "")

        if 0 <= column < len(self.table.columns):
            self._sorted.sort(key=key, reverse=order is Qt.SortOrder.DescendingOrder)
            self._reorder()

    def filter(self, typed: str) -> None:
        """Keep the rows that hold every word, in any column."""
        self._words = typed.casefold().split()
        self._reorder()

    @cached_property
    def _texts(self) -> list[str]:
        decimals = self.table.decimals
        return [
            " ".join(show(cell, decimals) for cell in row).casefold() for row in self.table.rows
        ]

    def _reorder(self) -> None:
        self.beginResetModel()
        self.order = [
            i for i in self._sorted if all(word in self._texts[i] for word in self._words)
        ]
        self.endResetModel()

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        if self.table.is_heat_map and column:
            return Qt.AlignmentFlag.AlignCenter
        return _RIGHT if self.is_numeric[column] else _LEFT

    def _gutter(self, column: int) -> str:
        """Keep a number clear of the text in the next column."""
        return "\u2003" if self._alignment(column) == _RIGHT else ""
