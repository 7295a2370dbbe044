"""The cells of a heat map. Hundreds are in view, and Qt's own painting takes much longer."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from assessor.gui.theme import Colour
from assessor.gui.widgets.table_model import Index, TableModel
from assessor.report.table import shade, show

_DEEP_SHADE = 0.65
_CHOSEN = QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_HasFocus


class HeatPainter(QStyledItemDelegate):
    """It shades a number from the panel's colour at 0 to the accent at 1."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, area = index.model(), option.rect
        assert isinstance(model, TableModel)
        cell, fill = model.cell(index), Colour.ACCENT.now
        share = shade(cell) or 0
        is_deep = share > _DEEP_SHADE
        # No text reads well on the middle shades, so they are skipped.
        fill.setAlphaF(0.45 + 0.55 * share if is_deep else 0.75 * share)
        painter.fillRect(area, fill)
        painter.setPen((Colour.ON_ACCENT if is_deep else Colour.TEXT).now)
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, show(cell, model.table.decimals))
        if option.state & _CHOSEN:  # a tint would pass for a shade
            painter.drawRect(area.adjusted(0, 0, -1, -1))
            painter.drawRect(area.adjusted(1, 1, -2, -2))
