"""The way from the top of a site down to a page, with a link to each page above it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from assessor.collection.surroundings import Step
from assessor.gui.theme import GRID, Colour
from assessor.gui.widgets.basics import tooltip
from assessor.support.i18n import _

_SEPARATOR = " › "
_TITLE_EMS = (14, 10, 7, 5, 0)
_NAME_EMS = (24, 14, 9, 6, 3)


class _Part(NamedTuple):
    """A piece of text on the bar."""

    text: str
    colour: Colour
    step: Step | None = None
    is_chip: bool = False


class PathBar(QWidget):
    step_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__(mouseTracking=True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.steps: Sequence[Step] = ()
        self.answers: dict[str, str] = {}
        self._remark = ""

    def show_path(
        self, steps: Sequence[Step], answer_of: Callable[[str], str], remark: str
    ) -> None:
        answers = {step.doc: answer_of(step.doc) for step in steps if step.doc}
        if (steps, answers, remark) != (self.steps, self.answers, self._remark):
            self.steps, self.answers, self._remark = steps, answers, remark
            self.setAccessibleName(self.text())
            self.update()

    def text(self) -> str:
        parts = self._parts(_TITLE_EMS[0], _NAME_EMS[0])
        return " ".join(part.text.strip() for part in parts)

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + GRID // 2)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for part, area in self.placed_parts():
                if part.is_chip:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(Colour.FILL.now)
                    area.adjust(GRID // 2, 0, 0, 0)
                    painter.drawRoundedRect(area, GRID, GRID)
                painter.setPen(part.colour.now)
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, part.text)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        step = self._step_at(event.position().x())
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if step and step.doc else shapes.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        step = self._step_at(event.position().x())
        if step and step.doc and event.button() is Qt.MouseButton.LeftButton:
            self.step_chosen.emit(step.doc)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (step := self._step_at(event.x())):
            QToolTip.showText(event.globalPos(), tooltip(self._describe(step)), self)
            return True
        return super().event(event)

    def _describe(self, step: Step) -> str:
        if step.doc:
            return " · ".join(filter(None, [step.name, step.title, self.answers[step.doc]]))
        return step.name if step is self.steps[-1] else f"{step.name} · {_('not crawled')}"

    def _step_at(self, x: float) -> Step | None:
        found = (
            part.step for part, area in self.placed_parts() if area.left() <= x <= area.right()
        )
        return next(found, None)

    def placed_parts(self) -> list[tuple[_Part, QRect]]:
        """Shorten the titles and the names until all fits. At worst, the start is cut off."""
        for title_ems, name_ems in zip(_TITLE_EMS, _NAME_EMS, strict=True):
            parts = self._parts(title_ems, name_ems)
            widths = list(map(self._width_of, parts))
            if sum(widths) <= self.width():
                break
        left, placed = min(0, self.width() - sum(widths)), []
        for part, width in zip(parts, widths, strict=True):
            placed.append((part, QRect(left, 0, width, self.height())))
            left += width
        return placed

    def _parts(self, title_ems: int, name_ems: int) -> list[_Part]:
        parts = []
        for step in self.steps:
            is_last = step is self.steps[-1]
            ems = name_ems * (2 if is_last or step is self.steps[0] else 1)
            name = self._elided(step.name, ems, Qt.TextElideMode.ElideMiddle)
            colour = Colour.ACCENT if step.doc else Colour.TEXT if is_last else Colour.MUTED
            parts.append(_Part(name, colour, step))
            if step.title and title_ems:
                title = self._elided(step.title, title_ems, Qt.TextElideMode.ElideRight)
                parts.append(_Part(f" {title}", Colour.MUTED, step))
            if answer := self.answers.get(step.doc):
                parts.append(_Part(answer, Colour.TEXT, step, is_chip=True))
            if not is_last:
                parts.append(_Part(_SEPARATOR, Colour.MUTED))
        if self._remark and title_ems:
            parts.append(_Part(self._remark, Colour.TEXT, is_chip=True))
        return parts

    def _elided(self, text: str, ems: int, mode: Qt.TextElideMode) -> str:
        return self.fontMetrics().elidedText(text, mode, ems * self.fontInfo().pixelSize())

    def _width_of(self, part: _Part) -> int:
        return self.fontMetrics().horizontalAdvance(part.text) + (5 * GRID // 2 * part.is_chip)
