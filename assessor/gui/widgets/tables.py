"""A report's table on screen: it can be sorted, filtered, clicked, and saved as CSV."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractItemView, QFrame, QLineEdit, QSizePolicy

from assessor.gui import theme
from assessor.gui.theme import GRID, Colour, Tone
from assessor.gui.widgets.basics import column, label, link_button, row, styled
from assessor.gui.widgets.grid import Grid
from assessor.gui.widgets.heat import HeatPainter
from assessor.gui.widgets.table_model import TableModel
from assessor.report.table import Table, to_csv
from assessor.support.i18n import _
from assessor.support.output import safe_name

Save = Callable[[str, bytes], None]
"""This asks where to save data, given a name to suggest."""

_ROWS_WORTH_FILTERING = 12


class TableView(QFrame):
    """A table on a card, under its title and note. Columns that are empty are left out."""

    chosen = Signal(object, int)
    """This gives a row's key and a column, on a click or Enter."""
    activated = Signal(object)
    """This gives a row's key, on a double click or Enter."""
    selection_changed = Signal()

    def __init__(
        self, save: Save | None = None, *, titled: bool = True, many: bool = False
    ) -> None:
        """With `many`, several rows can be selected."""
        super().__init__()
        self._model, self._save = TableModel(Table("", [], [])), save
        self._is_titled, self._is_unfolded, self._shows_all_rows = titled, False, False
        self._title, self._note = label(scale=1.05), label(wrap=True, tone=Tone.MUTED)
        self._empty = label(wrap=True, tone=Tone.MUTED)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._empty.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._empty.setMargin(2 * GRID)
        self._unfolder = link_button("", self._toggle_folded)
        self.filter = self._make_filter()
        self.view = Grid(many)
        self._plain_painter, self._heat_painter = self.view.itemDelegate(), HeatPainter(self)
        self.view.clicked.connect(self._choose)
        self.view.activated.connect(lambda index: self.activated.emit(self._key(index.row())))
        self.saver = QAction(_("Save as CSV…"), self, enabled=False)
        self.saver.triggered.connect(self._save_csv)
        if save:
            self.view.addAction(self.saver)
        heading = row(column(self._title, self._note, spacing=2), self._unfolder, self.filter)
        heading.setStretch(0, 1)
        for control in (self._unfolder, self.filter):
            heading.setAlignment(control, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        layout = column(heading, self.view, self._empty, spacing=GRID // 2)
        layout.setContentsMargins(2 * GRID, GRID + GRID // 2, 2 * GRID, GRID)
        styled(self, role="card").setLayout(layout)
        for part in (self._title, self._note, self._unfolder, self.filter, self.view):
            part.hide()

    @property
    def table(self) -> Table:
        return self._model.table

    def shown(self) -> list[Any]:
        """Return the keys of the rows that pass the filter."""
        return [self.table.keys[position] for position in self._model.order]

    def selection(self) -> list[Any]:
        """Return the keys of the selected rows."""
        indexes = self.view.selectionModel().selectedIndexes() if self.table.rows else []
        return [self._key(number) for number in sorted({index.row() for index in indexes})]

    def selected(self) -> Any:
        """Return the key of the selected row, or None."""
        return next(iter(self.selection()), None)

    def select(self, key: Any) -> None:
        self.filter.clear()
        self.view.selectRow(self._model.order.index(self.table.keys.index(key)))

    def show_table(self, table: Table) -> None:
        """While the rows are the same ones, their order, filter and selection are kept."""
        view, header = self.view, self.view.horizontalHeader()
        is_same = _first_cells(table) == _first_cells(self.table)
        kept = view.currentIndex().row() if is_same and len(self.selection()) == 1 else -1
        if not is_same:
            header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
            self.filter.clear()
        model = TableModel(table)
        model.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())
        model.filter(self.filter.text())
        view.setModel(model)
        self._model = model
        for signal in (view.selectionModel().selectionChanged, model.modelReset):
            signal.connect(self.selection_changed)
        behaviours = QAbstractItemView.SelectionBehavior
        view.setSelectionBehavior(
            behaviours.SelectItems if table.is_heat_map else behaviours.SelectRows
        )
        view.setItemDelegate(self._heat_painter if table.is_heat_map else self._plain_painter)
        view.setShowGrid(table.is_heat_map)
        view.setAccessibleName(table.title)
        view.setVisible(bool(table.rows))
        self._show_words()
        self._fit_columns()
        self._fit_rows()
        if kept >= 0:
            view.selectRow(kept)
        self.selection_changed.emit()

    def show_all_rows(self) -> None:
        """Be as high as the rows, for a table among others in one scroller."""
        self._shows_all_rows = True
        self.view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._empty.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self._fit_rows()

    def _make_filter(self) -> QLineEdit:
        field = QLineEdit(placeholderText=_("Filter"), clearButtonEnabled=True)
        field.setAccessibleName(_("Filter"))
        field.setFixedWidth(20 * GRID)
        field.addAction(
            theme.icon("filter-variant", Colour.MUTED), QLineEdit.ActionPosition.LeadingPosition
        )
        field.textChanged.connect(self._apply_filter)
        return field

    def _show_words(self) -> None:
        table = self.table
        for line, text in (
            (self._title, table.title if self._is_titled else ""),
            (self._note, table.note),
            (self._empty, table.empty),
        ):
            line.setText(text)
            line.setVisible(bool(text))
        self._empty.setVisible(not table.rows)
        self.filter.setVisible(len(table.rows) > _ROWS_WORTH_FILTERING)
        self.saver.setEnabled(bool(self._save and table.rows))

    def _fit_rows(self) -> None:
        if self._shows_all_rows:
            view = self.view
            rows = len(self._model.order) * view.verticalHeader().defaultSectionSize()
            bars = (view.horizontalHeader(), view.horizontalScrollBar())
            view.setFixedHeight(rows + sum(bar.sizeHint().height() for bar in bars))

    def _fit_columns(self) -> None:
        table = self.table
        self.view.fit_columns(self._model, hidden=() if self._is_unfolded else table.folded)
        self._unfolder.setText(_("Fewer columns") if self._is_unfolded else _("More columns"))
        self._unfolder.setVisible(bool(table.folded and table.rows))

    def _toggle_folded(self) -> None:
        self._is_unfolded = not self._is_unfolded
        self._fit_columns()

    def _apply_filter(self, typed: str) -> None:
        self._model.filter(typed)
        self._fit_rows()

    def _save_csv(self) -> None:
        if self._save:
            self._save(f"{safe_name(self.table.title)}.csv", to_csv(self.table))

    def _key(self, number: int) -> Any:
        return self.table.keys[self._model.order[number]] if self.table.keys else None

    def _choose(self, index: QModelIndex) -> None:
        if self.table.keys:
            self.chosen.emit(self._key(index.row()), index.column())


def _first_cells(table: Table) -> list[object]:
    return [cells[0] for cells in table.rows]
