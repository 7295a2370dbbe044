"""A section of the report on screen: its tables and figures, one under another."""

from PySide6.QtCore import Signal
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QScrollArea, QWidget

from assessor.gui.theme import GRID, Tone
from assessor.gui.widgets.basics import STRETCH, column, label, panel, styled
from assessor.gui.widgets.surfaces import card
from assessor.gui.widgets.tables import Save, TableView
from assessor.report.table import Figure, Part, Table

_ROWS_BEFORE_SCROLLING = 50
_PIXELS_PER_POINT = 4 / 3


class PartsView(QScrollArea):
    chosen = Signal(object, object, int)
    """This gives a table, a row's key and a column."""

    def __init__(self, save: Save) -> None:
        super().__init__(widgetResizable=True)
        self._save = save

    def show_message(self, text: str) -> None:
        self.show_parts([Table("", [], [], empty=text)])

    def show_parts(self, parts: list[Part]) -> None:
        is_alone = len(parts) == 1
        layout = column(spacing=2 * GRID)
        for part in parts:
            layout.addWidget(
                self._table(part, is_alone) if isinstance(part, Table) else _figure(part)
            )
        if not is_alone:
            layout.addStretch()
        layout.setContentsMargins(0, GRID, 0, 0)
        if old := self.takeWidget():
            old.deleteLater()
        self.setWidget(styled(panel(layout), role="clear"))

    def _table(self, table: Table, is_alone: bool) -> QWidget:
        view = TableView(self._save)
        view.show_table(table)
        view.chosen.connect(lambda key, position: self.chosen.emit(table, key, position))
        if not is_alone:
            view.fit_height(_ROWS_BEFORE_SCROLLING)
        return view


def _figure(figure: Figure) -> QWidget:
    chart = QSvgWidget()
    chart.load(figure.svg.encode("utf-8", "replace"))
    chart.setFixedSize(chart.renderer().viewBox().size() * _PIXELS_PER_POINT)
    notes = [label(figure.note, wrap=True, tone=Tone.MUTED)] if figure.note else []
    return card(label(figure.title, scale=1.05), *notes, chart, STRETCH)
