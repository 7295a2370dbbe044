"""Rows of pages with an icon, a title and a second line, for the list and for offers."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import (
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPixmap,
    QPixmapCache,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
)

from assessor.gui import theme
from assessor.gui.theme import GRID, Colour
from assessor.gui.viewer.page_list import draw_text
from assessor.gui.viewer.reader import Reader, Summaries, Summary
from assessor.gui.widgets.basics import tooltip

_ICON, _INDENT, _DEEPEST = 18, 12, 4
_Index = QModelIndex | QPersistentModelIndex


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


class Titles(QObject):
    """It reads the titles that are asked for, such as those of the rows that get painted."""

    found = Signal()

    def __init__(self, reader: Reader, parent: QObject) -> None:
        super().__init__(parent)
        self._summaries = Summaries(reader, self._keep)
        self._known: dict[str, Summary] = {}
        self._wanted: list[str] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._fetch)

    def of(self, doc: str) -> str:
        summary = self.summary_of(doc)
        return summary.title if summary else ""

    def summary_of(self, doc: str) -> Summary | None:
        if doc not in self._known and doc not in self._wanted:
            self._wanted.insert(0, doc)  # the rows that were scrolled past can wait
            self._timer.start()
        return self._known.get(doc)

    def _fetch(self) -> None:
        self._summaries.fetch(list(self._wanted))

    def _keep(self, doc: str, summary: Summary) -> None:
        self._known[doc] = summary
        self._wanted.remove(doc)
        self.found.emit()


class PageRows(QListWidget):
    row_clicked = Signal(int, bool, Qt.KeyboardModifier)
    """The row, whether the click was on its icon, and the keys held."""

    def __init__(self, titles: Titles, look_of: Callable[[int], Look]) -> None:
        super().__init__()
        self.look_of, self._revealed = look_of, 0
        self.setItemDelegate(_Painter(self, look_of))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setMinimumHeight(5 * GRID)
        titles.found.connect(self.redraw)

    def set_rows(self, are_headings: list[bool]) -> None:
        self.clear()
        line = self.fontMetrics().height()
        for is_heading in are_headings:
            height = line + 3 * GRID // 2 if is_heading else 2 * line + GRID
            QListWidgetItem(self).setSizeHint(QSize(0, height))

    def reveal(self, number: int) -> None:
        """Bring a row into view, with its neighbours where they fit."""
        self._revealed = number
        for near in (number + 2, number - 1, number):
            self.scrollTo(self.model().index(min(max(near, 0), self.count() - 1), 0))

    def redraw(self) -> None:
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.reveal(self._revealed)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = event.position().toPoint()
        number = self.indexAt(place).row()
        if number >= 0 and event.button() is Qt.MouseButton.LeftButton:
            is_on_icon = place.x() < _text_start(self.look_of(number))
            self.row_clicked.emit(number, is_on_icon, event.modifiers())

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        """The first click did all that was meant, and may have moved the rows."""


class _Painter(QStyledItemDelegate):
    def __init__(self, rows: PageRows, look_of: Callable[[int], Look]) -> None:
        super().__init__(rows)
        self._look_of = look_of

    def helpEvent(
        self,
        event: QHelpEvent,
        view: QAbstractItemView,
        _option: QStyleOptionViewItem,
        index: _Index,
    ) -> bool:
        look = self._look_of(index.row()) if index.isValid() else Look("")
        lines = filter(None, (look.title, look.detail, look.remark, look.note))
        QToolTip.showText(event.globalPos(), tooltip("\n".join(lines)).replace("\n", "<br>"), view)
        return True

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        look, area, font = self._look_of(index.row()), QRect(option.rect), QFont(option.font)
        painter.save()
        if look.icon:
            self._paint_page(painter, look, area, font, option.state)
        else:
            line = area.adjusted(GRID, GRID // 2, -GRID, 0)
            _draw_at_end(painter, line, look.remark, font, look.colour)
            font.setBold(True)
            draw_text(painter, line, look.title, font, look.colour)
        painter.restore()

    def _paint_page(
        self, painter: QPainter, look: Look, area: QRect, font: QFont, state: QStyle.StateFlag
    ) -> None:
        is_hovered = bool(state & QStyle.StateFlag.State_MouseOver)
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
