"""A section of the report on screen: its findings, tables and charts, one under another."""

import re
from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QBoxLayout, QScrollArea, QWidget

from assessor.gui import theme
from assessor.gui.theme import GRID, Colour, Tone
from assessor.gui.widgets.basics import column, label, panel, styled
from assessor.gui.widgets.surfaces import Notice, card
from assessor.gui.widgets.tables import Save, TableView
from assessor.report.table import Block, Chart, Finding, Table

_PIXELS_PER_POINT = 4 / 3
_CHART_COLOURS = {
    colour.value[0]: colour for colour in (Colour.TEXT, Colour.MUTED, Colour.BORDER, Colour.ACCENT)
}


class BlocksView(QScrollArea):
    """A table that is alone takes the window's height. Several are scrolled as one."""

    chosen = Signal(object, object, int)
    """This gives a table, a row's key and a column."""

    def __init__(self, save: Save) -> None:
        super().__init__(widgetResizable=True)
        self._save = save
        self.charts: list[ChartView] = []
        """These are blank until they are given their drawings."""

    def show_blocks(self, blocks: list[Block]) -> None:
        bodies = [block for block in blocks if not isinstance(block, Finding)]
        is_alone = len(bodies) == 1 and isinstance(bodies[0], Table) and bool(bodies[0].rows)
        layout, self.charts = column(), []
        layout.setContentsMargins(0, GRID, 0, 0)
        if old := self.takeWidget():
            old.deleteLater()
        # This goes from the outside in, since a table is measured anew with each new ancestor.
        self.setWidget(content := styled(panel(layout), role="clear"))
        content.hide()
        for block in _without_repeats(blocks):
            if isinstance(block, Finding):
                notice = Notice(tone=Tone.WARNING if block.needs_attention else Tone.PLAIN)
                notice.say(block.text)
                layout.addWidget(notice)
            elif isinstance(block, Chart):
                self.charts.append(ChartView(block))
                layout.addWidget(_chart_card(self.charts[-1]))
            elif block.rows or block.empty:
                self._add_table(layout, block, is_alone)
        if not is_alone:
            layout.addStretch(1)
        content.show()

    def _add_table(self, layout: QBoxLayout, table: Table, is_alone: bool) -> None:
        view = TableView(self._save)
        layout.addWidget(view, is_alone)
        view.show_table(table)
        view.chosen.connect(lambda key, position: self.chosen.emit(table, key, position))
        if not is_alone:
            view.show_all_rows()


def _without_repeats(blocks: list[Block]) -> Iterator[Block]:
    """Leave out each line of a note that an earlier card has said."""
    said: set[str] = set()
    for block in blocks:
        if isinstance(block, Finding):
            yield block
        else:
            lines = [line for line in block.note.split("\n") if line not in said]
            said.update(lines)
            yield replace(block, note="\n".join(lines))


class ChartView(QSvgWidget):
    """Charts are drawn in the light theme's colours, which this swaps for the current ones."""

    def __init__(self, chart: Chart) -> None:
        super().__init__()
        self.chart, self._svg = chart, ""
        self.setAccessibleName(chart.title)

    def show_drawing(self, svg: str) -> None:
        self._svg = svg
        self._colour()
        theme.changed().connect(self._colour)
        self.setMaximumSize(self.renderer().viewBox().size() * _PIXELS_PER_POINT)
        self.setMinimumHeight(self.maximumHeight())

    def _colour(self) -> None:
        svg = re.sub(
            "|".join(_CHART_COLOURS), lambda found: _CHART_COLOURS[found[0]].now.name(), self._svg
        )
        self.load(svg.encode("utf-8", "replace"))
        self.renderer().setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)


def _chart_card(view: ChartView) -> QWidget:
    chart = view.chart
    notes = [label(chart.note, wrap=True, tone=Tone.MUTED)] if chart.note else []
    return card(label(chart.title, scale=1.05), *notes, view)
