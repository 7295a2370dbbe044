"""A button for one answer, which shows its key."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QPushButton

from assessor.gui.theme import GRID, Colour
from assessor.gui.widgets.basics import embolden, literal, tooltip
from assessor.judging.choices import Choice, Kind

# The colours of the text, of the border, and of the fill under the mouse.
_COLOURS = {
    Kind.YES: (Colour.GREEN, Colour.GREEN, Colour.GREEN_TINT),
    Kind.WHOLE_SITE: (Colour.GREEN, Colour.OUTLINE, Colour.GREEN_TINT),
    Kind.NO: (Colour.RED, Colour.RED, Colour.RED_TINT),
    Kind.REASON: (Colour.RED, Colour.OUTLINE, Colour.RED_TINT),
    Kind.ONWARD: (Colour.ON_ACCENT, Colour.ACCENT, Colour.ACCENT),
}
_PLAIN = (Colour.TEXT, Colour.OUTLINE, Colour.FILL)
_MAIN_KINDS = (Kind.YES, Kind.NO, Kind.ONWARD)
_LEAST_MAIN_WIDTH, _MOST_WIDTH = 12 * GRID, 44 * GRID


class ChoiceButton(QPushButton):
    """While it is not `is_live` it looks dimmed, but a click still gets a word of explanation."""

    def __init__(self, choice: Choice, press: Callable[[str], object]) -> None:
        super().__init__(literal(choice.text))
        self.choice, self.is_live = choice, True
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setToolTip(tooltip(choice.meaning))
        self.clicked.connect(lambda: press(choice.key))
        if choice.kind in _MAIN_KINDS:
            embolden(self)
        self._key_font = self.font()
        self._key_font.setBold(True)
        self._key_font.setPointSizeF(self._key_font.pointSizeF() * 0.82)
        self._key_width = QFontMetrics(self._key_font).horizontalAdvance(choice.key) + GRID + 2
        text_width = self.fontMetrics().horizontalAdvance(choice.text)
        self._content_width = self._key_width + GRID - 2 + text_width

    def set_live(self, is_live: bool) -> None:
        if is_live != self.is_live:
            self.is_live = is_live
            self.update()

    def sizeHint(self) -> QSize:
        least = _LEAST_MAIN_WIDTH if self.choice.kind in _MAIN_KINDS else 0
        width = min(max(self._content_width + 3 * GRID, least), _MOST_WIDTH)
        return QSize(width, max(self.fontMetrics().height() + 2 * GRID - 2, 4 * GRID))

    def minimumSizeHint(self) -> QSize:
        return QSize(_LEAST_MAIN_WIDTH, self.sizeHint().height())

    def paintEvent(self, _event: QPaintEvent) -> None:
        text, border, tint = _COLOURS.get(self.choice.kind, _PLAIN)
        is_filled = self.underMouse() or self.choice.kind is Kind.ONWARD
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.is_live and not self.isDown() else 0.55)
            painter.setPen(QPen(border.now, 1))
            painter.setBrush((tint if is_filled else Colour.PANEL).now)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            left = max((self.width() - self._content_width) // 2, GRID)
            height = QFontMetrics(self._key_font).height() + 2
            cap = QRectF(left + 0.5, (self.height() - height) // 2 + 0.5, self._key_width, height)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen((Colour.MUTED if text is Colour.TEXT else text).now)
            painter.drawRoundedRect(cap, 4, 4)
            painter.setFont(self._key_font)
            painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, self.choice.key)
            area = self.rect().adjusted(int(cap.right()) + GRID - 2, 0, -GRID // 2, 0)
            painter.setFont(self.font())
            painter.setPen(text.now)
            words = self.fontMetrics().elidedText(
                self.choice.text, Qt.TextElideMode.ElideRight, area.width()
            )
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, words)
