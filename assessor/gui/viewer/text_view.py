"""A passage, a page's text or its source, set for reading."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from PySide6.QtCore import QRegularExpression, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QFrame, QTextEdit

from assessor.gui.theme import GRID
from assessor.pages.words import squeeze

_LONGEST_TEXT = 150_000
_LONGEST_LINE = re.compile(r"[^\n]{2000}\S{0,40}")
_MOST_MARKS = 500
_PROSE_SCALE, _LINE_PERCENT, _LINE_EMS = 1.3, 135, 38
# These are the colours of resources/viewer/marks.js, so that a mark looks the same in both views.
_WORD, _CURRENT, _DIFFERS = "#ffe94d", "#ff8c1a", "#c9ecff"
_Span = tuple[int, int]


class TextView(QTextEdit):
    hits_changed = Signal()

    def __init__(self, text: str, is_source: bool, zoom: float) -> None:
        super().__init__(readOnly=True)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._is_source = is_source
        self._points = self.font().pointSizeF() * (1 if is_source else _PROSE_SCALE)
        self._hits: list[_Span] = []
        self._differences: list[_Span] = []
        self.hit_number = 0
        """This is the hit that was last scrolled to, counted from 1."""
        shown = text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}\n…"
        spacing = QTextBlockFormat()
        if not is_source:
            spacing.setLineHeight(_LINE_PERCENT, spacing.LineHeightTypes.ProportionalHeight.value)
            spacing.setBottomMargin(GRID)
        self.document().setDocumentMargin(3 * GRID)
        self.set_zoom(zoom)
        cursor = QTextCursor(self.document())
        cursor.setBlockFormat(spacing)
        cursor.insertText(_LONGEST_LINE.sub("\\g<0>\n", shown))  # Qt crawls on one endless line
        self.moveCursor(QTextCursor.MoveOperation.Start)

    @property
    def hit_count(self) -> int:
        return len(self._hits)

    def mark(self, pattern: str, go_to_first: bool) -> None:
        self._hits, self.hit_number = list(self._matches(pattern)), 0
        self.jump(1 if go_to_first else 0)

    def jump(self, step: int) -> None:
        if step and self._hits:
            self.hit_number = (max(self.hit_number, step < 0) - 1 + step) % self.hit_count + 1
            self._scroll_to(self._hits[self.hit_number - 1])
        self._paint_marks()
        self.hits_changed.emit()

    def show_differences(self, pieces: Sequence[str], is_marked: bool) -> None:
        wanted = set(pieces)
        lines = self._matches("^.+$") if wanted else ()
        found = [line for line in lines if squeeze(self._cursor(line).selectedText()) in wanted]
        self._differences = found if is_marked else []
        self._paint_marks()
        if found:
            self._scroll_to(found[0])

    def next_difference(self) -> None:
        last = self.cursorForPosition(self.viewport().rect().bottomRight()).position()
        below = (span for span in self._differences if span[1] > last)
        if self._differences:
            self._scroll_to(next(below, self._differences[0]))

    def turn(self, screens: float) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + round(screens * bar.pageStep() * 0.85))

    def set_zoom(self, zoom: float) -> None:
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font = fixed if self._is_source else self.font()
        font.setPointSizeF(self._points * zoom)
        self.setFont(font)
        self._limit_line_length()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._limit_line_length()

    def _limit_line_length(self) -> None:
        spare = 0 if self._is_source else self.width() - _LINE_EMS * self.fontInfo().pixelSize()
        side, frame = max(3 * GRID, spare // 2), self.document().rootFrame()
        margins = frame.frameFormat()
        if margins.leftMargin() != side:
            margins.setLeftMargin(side)
            margins.setRightMargin(side)
            frame.setFrameFormat(margins)

    def _matches(self, pattern: str) -> Iterator[_Span]:
        options = QRegularExpression.PatternOption
        expression = QRegularExpression(
            pattern, options.CaseInsensitiveOption | options.MultilineOption
        )
        matches = expression.globalMatch(self.toPlainText())
        while matches.hasNext():
            match = matches.next()
            yield match.capturedStart(), match.capturedEnd()

    def _cursor(self, span: _Span) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(span[0])
        cursor.setPosition(span[1], QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _scroll_to(self, span: _Span) -> None:
        bar = self.verticalScrollBar()
        self.setTextCursor(self._cursor((span[0], span[0])))  # lays the text out as far as that
        bar.setValue(bar.value() + self.cursorRect().top() - self.viewport().height() // 3)

    def _paint_marks(self) -> None:
        current = self._hits[self.hit_number - 1 : self.hit_number]
        layers = ((self._differences, _DIFFERS), (self._hits, _WORD), (current, _CURRENT))
        self.setExtraSelections(
            [
                _selection(self._cursor(span), colour)
                for spans, colour in layers
                for span in islice(spans, _MOST_MARKS)
            ]
        )


def _selection(cursor: QTextCursor, colour: str) -> QTextEdit.ExtraSelection:
    look, selection = QTextCharFormat(), QTextEdit.ExtraSelection()
    look.setBackground(QColor(colour))
    look.setForeground(Qt.GlobalColor.black)
    selection.cursor, selection.format = cursor, look
    return selection
