"""The theme's building blocks: cards, chips, notices, icons and the segmented switch."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QFrame,
    QLabel,
    QLayout,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from assessor.gui import theme
from assessor.gui.theme import GRID, Colour, Tone
from assessor.gui.widgets.basics import Member, clear, column, label, literal, panel, row, styled

TONE_ICONS = {
    Tone.PLAIN: "information-outline",
    Tone.MUTED: "information-outline",
    Tone.ACCENT: "arrow-right-circle",
    Tone.GOOD: "check-circle",
    Tone.WARNING: "alert-circle-outline",
    Tone.BAD: "close-circle-outline",
}


def card(*members: Member, margin: int = 2 * GRID, spacing: int = GRID) -> QFrame:
    """Stack the members on a panel with a border and round corners."""
    return _frame("card", column(*members, margin=margin, spacing=spacing))


def bar(layout: QLayout) -> QFrame:
    """Put a layout on the panel colour with no border, as for a header or a side bar."""
    return _frame("bar", layout)


def rule(*, vertical: bool = False) -> QFrame:
    """Make a hairline."""
    made = styled(QFrame(), role="rule")
    if vertical:
        made.setFixedWidth(1)
    else:
        made.setFixedHeight(1)
    return made


def chip(text: str = "", tone: Tone = Tone.PLAIN) -> QLabel:
    """Make a small rounded label, for a state or a count."""
    made = styled(label(text, tone=tone), role="chip")
    made.setFixedHeight(made.fontMetrics().height() + GRID // 2)
    made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return made


def meter(done: int = 0, total: int = 1) -> QProgressBar:
    """Make a thin bar that shows a share."""
    made = QProgressBar(maximum=max(total, 1), textVisible=False)
    made.setValue(done)
    return made


def scrolling(layout: QLayout) -> QScrollArea:
    made = QScrollArea(widgetResizable=True)
    made.setWidget(styled(panel(layout), role="clear"))
    return made


def _frame(role: str, layout: QLayout) -> QFrame:
    made = styled(QFrame(), role=role)
    made.setLayout(layout)
    return made


class Icon(QWidget):
    def __init__(self, name: str, colour: Colour = Colour.TEXT, size: int = 18) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self.set_icon(name, colour)

    def set_icon(self, name: str, colour: Colour = Colour.TEXT) -> None:
        self._icon = theme.icon(name, colour)
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._icon.paint(painter, self.rect())


class Notice(QFrame):
    """A tinted line with an icon, a message and any buttons. It is hidden while it has no text."""

    def __init__(self, *buttons: QWidget, tone: Tone = Tone.WARNING) -> None:
        super().__init__()
        self._tone = tone
        self._icon, self._heading = Icon(TONE_ICONS[tone]), label(wrap=True, scale=1)
        self._text = label(wrap=True)
        layout = row(self._icon, column(self._heading, self._text, spacing=2), *buttons, spacing=12)
        layout.setContentsMargins(2 * GRID, GRID, 2 * GRID, GRID)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.say("")

    def text(self) -> str:
        return " ".join(filter(None, [self._heading.text(), self._text.text()]))

    def say(self, text: str, tone: Tone | None = None, heading: str = "") -> None:
        tone = tone or self._tone
        styled(self, role="notice", tone=tone)
        self._icon.set_icon(TONE_ICONS[tone], tone.colour)
        for line, words in ((self._heading, heading), (self._text, text)):
            line.setText(words)
            line.setVisible(bool(words))
        if not (text or heading):
            self.hide()
        elif self.parentWidget():
            self.show()
        else:  # showing it now would open a window, so let it appear with its parent
            self.setAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide, False)


class Segmented(QFrame):
    """A switch between a few choices, side by side."""

    chosen = Signal(int)
    """The user chose this segment. `set_current` does not emit it."""

    def __init__(self, texts: Sequence[str] = (), *, focus: bool = True) -> None:
        super().__init__()
        self._focus = Qt.FocusPolicy.TabFocus if focus else Qt.FocusPolicy.NoFocus
        self._group, self._row = QButtonGroup(self), row(margin=2, spacing=0)
        self._group.idToggled.connect(self._report)
        self.buttons: list[QPushButton] = []
        styled(self, role="segments").setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.set_texts(texts)

    @property
    def current(self) -> int:
        return self._group.checkedId()

    def set_current(self, number: int) -> None:
        with QSignalBlocker(self):
            self.buttons[number].setChecked(True)

    def set_texts(self, texts: Sequence[str]) -> None:
        """Replace the segments, and choose the first."""
        for old in self.buttons:
            self._group.removeButton(old)
        clear(self._row)
        blocker = QSignalBlocker(self)
        self.buttons = [QPushButton(literal(text), autoDefault=False) for text in texts]
        for number, segment in enumerate(self.buttons):
            styled(segment, role="segment").setCheckable(True)
            segment.setChecked(number == 0)
            segment.setFocusPolicy(self._focus)
            self._group.addButton(segment, number)
            self._row.addWidget(segment)
        blocker.unblock()

    def _report(self, number: int, is_checked: bool) -> None:
        if is_checked:
            self.chosen.emit(number)
