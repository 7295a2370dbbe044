"""Labels, buttons and rows."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

# Each has its own text colour, so that it reads the same in a light and in a dark theme.
NOTICE_STYLE = "background: #ffe7a8; color: #2b2100; padding: 3px 8px; border-radius: 3px;"
ACCENT_STYLE = "background: #1f5fa8; color: #ffffff; padding: 3px 8px; border-radius: 3px;"
W = TypeVar("W", bound=QWidget)
STRETCH = None
Member = QWidget | QLayout | None


def label(text: str = "", *, wrap: bool = False, scale: float = 0, style: str = "") -> QLabel:
    """With a `scale`, a bold heading."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setStyleSheet(style)
    if scale:
        embolden(made, scale)
    return made


def configured(widget: W, **properties: object) -> W:
    """Set Qt properties that a widget inherits, which its constructor's stub does not list."""
    for name, setting in properties.items():
        is_known = widget.setProperty(name, setting)
        assert is_known, name
    return widget


def embolden(widget: QWidget, scale: float = 1) -> None:
    font = widget.font()
    font.setBold(True)
    font.setPointSizeF(font.pointSizeF() * scale)
    widget.setFont(font)


def tooltip(text: str) -> str:
    """Qt guesses whether a tool tip is markup, so make sure that it is, and escape it."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def button(
    text: str, action: Callable[[], object], tip: str = "", *, focus: bool = True
) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.clicked.connect(lambda: action())
    made.setToolTip(tip)
    if not focus:
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return made


def keyed(key: str, text: str) -> str:
    """A button's text with the key that presses it."""
    return f"{key}  {text}"


def row(*members: Member, margin: int = 0) -> QBoxLayout:
    return _fill(QHBoxLayout(), members, margin)


def column(*members: Member, margin: int = 0) -> QBoxLayout:
    return _fill(QVBoxLayout(), members, margin)


def panel(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def _fill(layout: QBoxLayout, members: tuple[Member, ...], margin: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(6)
    for member in members:
        if member is STRETCH:
            layout.addStretch()
        elif isinstance(member, QLayout):
            layout.addLayout(member)
        elif member:
            layout.addWidget(member)
    return layout


class ElidedLabel(QLabel):
    """One line that gives way to its neighbours. The tool tip has all of it."""

    def __init__(self, mode: Qt.TextElideMode = Qt.TextElideMode.ElideRight) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._mode = mode
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(30, super().minimumSizeHint().height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, _event: QPaintEvent) -> None:
        area = self.contentsRect()
        with QPainter(self) as painter:
            painter.drawText(
                area,
                self.alignment(),
                self.fontMetrics().elidedText(self.text(), self._mode, area.width()),
            )
