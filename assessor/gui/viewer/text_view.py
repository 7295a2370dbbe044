"""A page as plain text or as source."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QColor, QSyntaxHighlighter, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextEdit

from assessor.pages.words import count_words

_LONGEST_TEXT = 300_000
_LONGEST_LINE = re.compile(r"[^\n]{2000}")


class _Marker(QSyntaxHighlighter):
    pattern = QRegularExpression("$^")

    def highlightBlock(self, text: str) -> None:
        marked = QTextCharFormat()
        marked.setBackground(QColor("#ffe94d"))
        marked.setForeground(QColor("#000000"))
        matches = self.pattern.globalMatch(text)
        while matches.hasNext():
            match = matches.next()
            self.setFormat(match.capturedStart(), match.capturedLength(), marked)


class TextView(QPlainTextEdit):
    def __init__(self, text: str) -> None:
        super().__init__(readOnly=True)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        shown = text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}\n…"
        self.setPlainText(_LONGEST_LINE.sub("\\g<0>\n", shown))  # Qt crawls on one endless line
        self._marker = _Marker(self.document())
        self._points = self.font().pointSizeF() * 1.15
        self.hit_count = 0

    def mark(self, words: Sequence[str], _differences: Sequence[str]) -> None:
        pattern = "|".join(map(QRegularExpression.escape, words)) or "$^"
        self._marker.pattern = QRegularExpression(
            pattern, QRegularExpression.PatternOption.CaseInsensitiveOption
        )
        self._marker.rehighlight()
        self.hit_count = count_words(self.toPlainText(), words)

    def jump(self, step: int) -> None:
        direction = QTextDocument.FindFlag.FindBackward if step < 0 else QTextDocument.FindFlag(0)
        if not self.find(self._marker.pattern, direction):
            self.moveCursor(
                QTextCursor.MoveOperation.End if step < 0 else QTextCursor.MoveOperation.Start
            )
            self.find(self._marker.pattern, direction)

    def turn(self, screens: float) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + round(screens * bar.pageStep()))

    def setZoomFactor(self, factor: float) -> None:
        font = self.font()
        font.setPointSizeF(self._points * max(factor, 0.9))
        self.setFont(font)
