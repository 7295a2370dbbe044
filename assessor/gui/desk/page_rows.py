"""Rows of pages with an icon, a title and a second line, for the list and for offers."""

from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QPixmapCache,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from assessor.gui import theme
from assessor.gui.desk.titles import Titles
from assessor.gui.theme import GRID, Colour
from assessor.gui.viewer.page_list import draw_text
from assessor.gui.widgets.basics import tooltip

_ICON, _INDENT, _DEEPEST = 18, 12, 4


class Look(NamedTuple):
    """How one row is drawn. One without an icon is a heading."""

    title: str
    detail: str = ""
    icon: str = ""
    colour: Colour = Colour.MUTED
    depth: int = 0
    remark: str = ""
    """This stands at the right end of a heading, or of a page's second line."""
    note: str = ""
    fill: Colour | None = None
    hover_icon: str = ""


class PageRows(QAbstractScrollArea):
    """It asks only about the rows in view, and paints only those whose look has changed.

    Qt's own lists measure every row, which takes long in a topic of thousands of pages.
    """

    row_clicked = Signal(int, bool, Qt.KeyboardModifier)
    """The row, whether the click was on its icon, and the keys held."""

    def __init__(self, titles: Titles, look_of: Callable[[int], Look]) -> None:
        super().__init__()
        self.look_of, self.count = look_of, 0
        self._headings_before: Callable[[int], int] = _no_headings
        self._revealed, self._hovered = 0, -1
        self._looks: dict[int, Look] = {}
        line = self.fontMetrics().height()
        self._heading_height, self._page_height = line + 3 * GRID // 2, 2 * line + GRID
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(self._page_height)
        self.viewport().setMouseTracking(True)
        self.setMinimumHeight(5 * GRID)
        titles.found.connect(self.redraw)

    def set_rows(self, count: int, headings_before: Callable[[int], int] | None = None) -> None:
        self.count, self._headings_before = count, headings_before or _no_headings
        self._looks = {}
        self._fit_scroll_bar()
        self.viewport().update()

    def area_of(self, number: int) -> QRect:
        top, scrolled = self._top_of(number), self.verticalScrollBar().value()
        return QRect(0, top - scrolled, self.viewport().width(), self._top_of(number + 1) - top)

    def reveal(self, number: int) -> None:
        """Bring a row into view, with its neighbours where they fit."""
        self._revealed, bar = number, self.verticalScrollBar()
        position = bar.value()
        for near in (number + 2, number - 1, number):
            near = max(min(near, self.count - 1), 0)
            lowest = self._top_of(near + 1) - self.viewport().height()
            position = min(max(position, lowest), self._top_of(near))
        bar.setValue(position)

    def redraw(self) -> None:
        earlier, in_view = self._looks, self._rows_in(self.viewport().rect())
        self._looks = {number: self.look_of(number) for number in in_view}
        for number, look in self._looks.items():
            old = earlier.get(number)
            if old and number != self._hovered:
                old = old._replace(hover_icon=look.hover_icon)  # it does not show
            if look != old:
                self.viewport().update(self.area_of(number))

    def scrollContentsBy(self, _across: int, down: int) -> None:
        self.viewport().scroll(0, down)
        self._hover(-1)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit_scroll_bar()
        self.reveal(self._revealed)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            for number in self._rows_in(event.rect()):
                if event.region().intersects(area := self.area_of(number)):
                    look = self._looks[number] = self._looks.get(number) or self.look_of(number)
                    if look.icon:
                        _paint_page(painter, look, area, self.font(), number == self._hovered)
                    else:
                        _paint_heading(painter, look, area, self.font())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            number = self._row_at(event.y())
            look = self.look_of(number) if 0 <= number < self.count else Look("")
            lines = filter(None, (look.title, look.detail, look.remark, look.note))
            text = tooltip("\n".join(lines)).replace("\n", "<br>")
            QToolTip.showText(event.globalPos(), text, self)
            return True
        if event.type() is QEvent.Type.Leave:
            self._hover(-1)
        return super().viewportEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._row_at(event.position().toPoint().y()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = event.position().toPoint()
        number = self._row_at(place.y())
        if 0 <= number < self.count and event.button() is Qt.MouseButton.LeftButton:
            is_on_icon = place.x() < _text_start(self.look_of(number))
            self.row_clicked.emit(number, is_on_icon, event.modifiers())

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        """The first click did all that was meant, and may have moved the rows."""

    def _hover(self, number: int) -> None:
        for each in {number} ^ {self._hovered}:
            if 0 <= each < self.count:
                self.viewport().update(self.area_of(each))
        self._hovered = number

    def _fit_scroll_bar(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(self._top_of(self.count) - height, 0))
        bar.setPageStep(height)

    def _top_of(self, number: int) -> int:
        headings = self._headings_before(number)
        return headings * self._heading_height + (number - headings) * self._page_height

    def _row_at(self, y: int) -> int:
        """Below the last row, this is `count`."""
        scrolled = self.verticalScrollBar().value()
        return bisect_right(range(self.count + 1), y + scrolled, key=self._top_of) - 1

    def _rows_in(self, area: QRect) -> range:
        first, last = self._row_at(area.top()), self._row_at(area.bottom())
        return range(max(first, 0), min(last + 1, self.count))


def _no_headings(_number: int) -> int:
    return 0


def _paint_heading(painter: QPainter, look: Look, area: QRect, font: QFont) -> None:
    line = area.adjusted(GRID, GRID // 2, -GRID, 0)
    _draw_at_end(painter, line, look.remark, font, look.colour)
    font.setBold(True)
    draw_text(painter, line, look.title, font, look.colour)


def _paint_page(painter: QPainter, look: Look, area: QRect, font: QFont, is_hovered: bool) -> None:
    if fill := look.fill or (Colour.WINDOW if is_hovered else None):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(fill.now)
        painter.drawRoundedRect(area.adjusted(0, 1, 0, 0), 6, 6)
    start, height = _text_start(look), QFontMetrics(font).height()
    line = QRect(start, area.top() + GRID // 2, area.width() - start - GRID, height)
    icon = QRect(start - _ICON - 6, line.center().y() - _ICON // 2 + 1, _ICON, _ICON)
    name = look.hover_icon if is_hovered and look.hover_icon else look.icon
    _draw_icon(painter, icon, name, look.colour)
    second = line.translated(0, height + 1)
    if look.note:
        icon.moveRight(line.right())
        _draw_icon(painter, icon, "note-text-outline", Colour.AMBER)
        line.setRight(icon.left() - 2)
    draw_text(painter, line, look.title, font, Colour.TEXT)
    font.setPointSizeF(font.pointSizeF() * 0.86)
    _draw_at_end(painter, second, look.remark, font, look.colour)
    draw_text(painter, second, look.detail, font, Colour.MUTED, Qt.TextElideMode.ElideMiddle)


def _text_start(look: Look) -> int:
    return GRID + min(look.depth, _DEEPEST) * _INDENT + _ICON + 6 if look.icon else 0


def _draw_icon(painter: QPainter, area: QRect, name: str, colour: Colour) -> None:
    """Keep each icon as a picture, since drawing its glyph for every row is slow."""
    ratio = painter.device().devicePixelRatioF()
    key, picture = f"row {name} {colour.now.name()} {ratio}", QPixmap()
    if not QPixmapCache.find(key, picture):
        picture = theme.icon(name, colour).pixmap(area.size(), ratio)
        QPixmapCache.insert(key, picture)
    painter.drawPixmap(area, picture)


def _draw_at_end(painter: QPainter, area: QRect, text: str, font: QFont, colour: Colour) -> None:
    """Draw a text at the right end of an area, and take its room off the area."""
    if text:
        width = min(QFontMetrics(font).horizontalAdvance(text) + 1, area.width() * 2 // 3)
        draw_text(painter, area.adjusted(area.width() - width, 0, 0, 0), text, font, colour)
        area.setRight(area.right() - width - GRID)
