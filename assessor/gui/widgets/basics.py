"""Labels, buttons and rows."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QSize, Qt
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

from assessor.gui import theme
from assessor.gui.theme import GRID, Colour, Tone

W = TypeVar("W", bound=QWidget)
STRETCH = None
Member = QWidget | QLayout | None
_ICON_SIZE = QSize(18, 18)


def label(
    text: str = "", *, wrap: bool = False, scale: float = 0, tone: Tone = Tone.PLAIN
) -> QLabel:
    """Make a label of plain text. With a `scale`, it is a bold heading."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("tone", tone.value)
    if scale:
        embolden(made, scale)
    return made


def styled(widget: W, *, role: str | None = None, tone: Tone | None = None) -> W:
    """Give a widget a role of the style sheet, or a tone. Both may change while it is shown."""
    if role is not None:
        widget.setProperty("role", role)
    if tone is not None:
        widget.setProperty("tone", tone.value)
    if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()
    return widget


def embolden(widget: QWidget, scale: float = 1) -> None:
    font = widget.font()
    font.setBold(True)
    font.setPointSizeF(font.pointSizeF() * scale)
    widget.setFont(font)


def tooltip(text: str) -> str:
    """Escape text for a tool tip, where Qt would otherwise guess whether it is markup."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def button(
    text: str,
    action: Callable[[], object],
    tip: str = "",
    *,
    focus: bool = True,
    icon: str = "",
    primary: bool = False,
) -> QPushButton:
    """Make a button. A screen has at most one that is `primary`."""
    made = QPushButton(text, autoDefault=True)  # so that Enter presses it while it has the focus
    made.clicked.connect(lambda: action())
    made.setToolTip(tooltip(tip))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus if focus else Qt.FocusPolicy.NoFocus)
    if icon:
        made.setIcon(theme.icon(icon, Colour.ON_ACCENT if primary else Colour.TEXT))
    return styled(made, role="primary") if primary else made


def icon_button(
    icon: str, name: str, action: Callable[[], object], *, focus: bool = True
) -> QPushButton:
    """Make a flat button that shows an icon alone. Its name is its tool tip."""
    made = button("", action, name, focus=focus, icon=icon)
    made.setAccessibleName(name)
    made.setIconSize(_ICON_SIZE)
    made.setFlat(True)
    return made


def link_button(text: str, action: Callable[[], object], *, focus: bool = True) -> QPushButton:
    """Make a button that looks like a link."""
    made = styled(button(text, action, focus=focus), role="link")
    made.setFlat(True)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    return made


def literal(text: str) -> str:
    """Keep an ampersand in a user's text from becoming a button's shortcut."""
    return text.replace("&", "&&")


def row(*members: Member, margin: int = 0, spacing: int = GRID) -> QBoxLayout:
    return _fill(QHBoxLayout(), members, margin, spacing)


def column(*members: Member, margin: int = 0, spacing: int = GRID) -> QBoxLayout:
    return _fill(QVBoxLayout(), members, margin, spacing)


def panel(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def clear(layout: QLayout) -> None:
    """Remove and delete everything in a layout."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def ignore_wheel(*fields: QWidget) -> None:
    """Let the wheel scroll the form around some fields, and not change what they hold."""
    for field in fields:
        field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        field.installEventFilter(_WheelFilter(field))


class _WheelFilter(QObject):
    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        is_wheel = event.type() is QEvent.Type.Wheel
        if is_wheel:
            event.ignore()
        return is_wheel


def _fill(layout: QBoxLayout, members: tuple[Member, ...], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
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
