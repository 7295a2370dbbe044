"""A list of pages under headings, each with its title, its place and its hits."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QFont, QFontMetrics, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from assessor.gui import theme
from assessor.gui.theme import GRID, Colour
from assessor.gui.widgets.basics import tooltip

_Index = QModelIndex | QPersistentModelIndex
_SMALL = 0.86
_ICON = 16
_MOST_HITS = 999
_ONE_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip


class PageRow(NamedTuple):
    doc: str
    """This is empty for a page that cannot be shown."""
    title: str
    place: str
    hits: int = 0


class Section(NamedTuple):
    key: object
    heading: str
    rows: Sequence[PageRow]
    folds: bool = False
    """Such a section is closed until the user opens it."""


def two_lines(title: str, place: str) -> tuple[str, str]:
    """Return what a list says of a page. One with no title goes by its place, said once."""
    return (title, place) if title and title != place else (place, "")


class _Model(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Section | PageRow] = []
        self.opened: set[object] = set()

    def rowCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.lines)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        line = self.lines[index.row()]
        parts = [line.heading] if isinstance(line, Section) else [line.title, line.place]
        text = " · ".join(filter(None, parts))
        return tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text


class PageList(QListView):
    page_chosen = Signal(str)
    folded_or_unfolded = Signal()
    pointed_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.sections: Sequence[Section] = ()
        self.chosen = self.pointed = ""
        """These are the page that was chosen last, and the one that the pointer last was on."""
        self.is_in_use = False
        """The user has pointed at the list or stepped through it, since it was last cleared."""
        self._model = _Model()
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(self._click)

    @property
    def lines(self) -> list[Section | PageRow]:
        """These are the headings and the rows that are not folded away."""
        return self._model.lines

    @property
    def docs(self) -> list[str]:
        return [line.doc for line in self.lines if isinstance(line, PageRow) and line.doc]

    def is_open(self, section: Section) -> bool:
        return not section.folds or section.key in self._model.opened

    def clear(self) -> None:
        self.chosen = self.pointed = ""
        self.is_in_use, self._model.opened = False, set()
        self.show_sections([])
        self.scrollToTop()

    def show_sections(self, sections: Sequence[Section]) -> None:
        self.sections = sections
        lines: list[Section | PageRow] = []
        for section in sections:
            lines += [section, *section.rows] if self.is_open(section) else [section]
        # Where only the texts change, a press of the mouse and the scroll position must survive.
        is_same_shape = list(map(type, lines)) == list(map(type, self.lines))
        if is_same_shape:
            self._model.lines = lines
            self.viewport().update()
        else:
            position = self.verticalScrollBar().value()
            self._model.beginResetModel()
            self._model.lines = lines
            self._model.endResetModel()
            self.doItemsLayout()
            self.verticalScrollBar().setValue(position)

    def step(self, step: int) -> None:
        """Choose the next or the previous page that can be shown."""
        if docs := self.docs:
            here = docs.index(self.chosen) if self.chosen in docs else min(-step, 0)
            doc = docs[(here + step) % len(docs)]
            row = next(n for n, line in enumerate(self.lines) if line[0] == doc)
            self.scrollTo(self._model.index(row))
            self._choose(doc)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self.is_in_use = True
        index = self.indexAt(event.position().toPoint())
        line = self.lines[index.row()] if index.isValid() else None
        if isinstance(line, PageRow) and line.doc not in ("", self.pointed):
            self.pointed = line.doc
            self.pointed_changed.emit()

    def _click(self, index: QModelIndex) -> None:
        line = self.lines[index.row()]
        if isinstance(line, Section):
            self._model.opened ^= {line.key}
            self.show_sections(self.sections)
            self.folded_or_unfolded.emit()
        elif line.doc:
            self._choose(line.doc)

    def _choose(self, doc: str) -> None:
        for row, line in enumerate(self.lines):
            if isinstance(line, PageRow) and line.doc and line.doc in (doc, self.chosen):
                self.update(self._model.index(row))
        self.chosen, self.is_in_use = doc, True
        self.page_chosen.emit(doc)


class _Painter(QStyledItemDelegate):
    def __init__(self, view: PageList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, _option: QStyleOptionViewItem, index: _Index) -> QSize:
        line = self._view.fontMetrics().height()
        is_heading = isinstance(self._view.lines[index.row()], Section)
        return QSize(0, line + GRID + (0 if is_heading else round(line * _SMALL) - 1))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        line = self._view.lines[index.row()]
        is_clickable = line.folds if isinstance(line, Section) else bool(line.doc)
        is_chosen = isinstance(line, PageRow) and is_clickable and line.doc == self._view.chosen
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if is_chosen or (is_clickable and option.state & QStyle.StateFlag.State_MouseOver):
            _fill(painter, option.rect, Colour.ACCENT_TINT if is_chosen else Colour.FILL)
        area = option.rect.adjusted(GRID, 0, -GRID, 0)
        if isinstance(line, Section):
            self._paint_heading(painter, area, line)
        else:
            self._paint_page(painter, area, line)
        painter.restore()

    def _paint_heading(self, painter: QPainter, area: QRect, section: Section) -> None:
        font = self._view.font()
        font.setBold(not section.folds)
        if section.folds:
            arrow = "chevron-down" if self._view.is_open(section) else "chevron-right"
            corner = QRect(area.left(), area.center().y() - _ICON // 2 + 1, _ICON, _ICON)
            theme.icon(arrow, Colour.MUTED).paint(painter, corner)
            area.setLeft(area.left() + _ICON + GRID // 2)
        draw_text(painter, area, section.heading, font, Colour.MUTED, Qt.TextElideMode.ElideMiddle)

    def _paint_page(self, painter: QPainter, area: QRect, page: PageRow) -> None:
        font, small = self._view.font(), self._view.font()
        small.setPointSizeF(font.pointSizeF() * _SMALL)
        if page.hits:
            count, metrics = str(min(page.hits, _MOST_HITS)), QFontMetrics(small)
            badge = QRect(0, 0, metrics.horizontalAdvance(count) + 2 * GRID, metrics.height() + 2)
            badge.moveCenter(area.center())
            badge.moveRight(area.right())
            _fill(painter, badge, Colour.AMBER_TINT)
            draw_text(painter, badge.adjusted(GRID, 0, 0, 0), count, small, Colour.TEXT)
            area.setRight(badge.left() - GRID // 2)
        upper = QRect(area.left(), area.top() + 2, area.width(), QFontMetrics(font).height())
        lower = QRect(upper.bottomLeft(), area.bottomRight()).adjusted(0, -1, 0, -2)
        draw_text(painter, upper, page.title, font, Colour.TEXT if page.doc else Colour.MUTED)
        draw_text(painter, lower, page.place, small, Colour.MUTED, Qt.TextElideMode.ElideMiddle)


def _fill(painter: QPainter, area: QRect, colour: Colour) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour.now)
    painter.drawRoundedRect(area, GRID, GRID)


def draw_text(
    painter: QPainter,
    area: QRect,
    text: str,
    font: QFont,
    colour: Colour,
    cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> None:
    painter.setFont(font)
    painter.setPen(colour.now)
    fitting = painter.fontMetrics().elidedText(text, cut, area.width())
    painter.drawText(area, _ONE_LINE, fitting)
