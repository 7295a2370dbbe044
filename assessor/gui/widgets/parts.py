"""A section of the report on screen: its tables and figures, one under another."""

from PySide6.QtCore import Signal
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from assessor.gui.widgets.basics import STRETCH, column, label, panel
from assessor.gui.widgets.tables import Save, TableView
from assessor.report.table import Figure, Part, Table

_ROWS_BEFORE_SCROLLING = 12
_PIXELS_PER_POINT = 4 / 3


class PartsView(QScrollArea):
    chosen = Signal(object, object, int)
    """A table, a row's key and a column."""

    def __init__(self, save: Save) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._save = save

    def show_message(self, text: str) -> None:
        self.show_parts([Table("", [], [], empty=text)])

    def show_parts(self, parts: list[Part]) -> None:
        views = [
            self._table(p, len(parts) == 1) if isinstance(p, Table) else _figure(p) for p in parts
        ]
        layout = column(*views, *[STRETCH] * (len(parts) > 1), margin=8)
        layout.setSpacing(14)
        if old := self.takeWidget():
            old.deleteLater()
        self.setWidget(panel(layout))

    def _table(self, table: Table, alone: bool) -> QWidget:
        view = TableView(self._save)
        view.show_table(table)
        view.chosen.connect(lambda key, position: self.chosen.emit(table, key, position))
        if not alone:
            view.fit_height(_ROWS_BEFORE_SCROLLING)
        return view


def _figure(figure: Figure) -> QWidget:
    chart = QSvgWidget()
    chart.load(figure.svg.encode("utf-8", "replace"))
    chart.setFixedSize(chart.renderer().viewBox().size() * _PIXELS_PER_POINT)
    notes = [label(figure.note, wrap=True)] if figure.note else []
    return panel(column(label(figure.title, scale=1.05), *notes, chart))
