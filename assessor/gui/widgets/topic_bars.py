"""A bar for each topic, as high as its pool and filled as far as that is judged."""

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from assessor.campaign.status import TopicStatus
from assessor.gui.theme import GRID, Colour
from assessor.gui.widgets.basics import tooltip
from assessor.support.i18n import _

_WIDEST_SLOT, _SLOT_FOR_TITLES = 18 * GRID, 9 * GRID
_BAR_SHARE = 0.82


class TopicBars(QWidget):
    chosen = Signal(str)
    """This gives the id of the topic that was clicked."""

    def __init__(self, topics: list[TopicStatus]) -> None:
        super().__init__()
        self._topics = topics
        self.setFixedHeight(12 * GRID)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(_("Progress by topic"))

    @property
    def _slot(self) -> float:
        return min(_WIDEST_SLOT, self.width() / len(self._topics))

    def _topic_at(self, x: float) -> TopicStatus | None:
        number = int(x // self._slot)
        return self._topics[number] if 0 <= number < len(self._topics) else None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if topic := self._topic_at(event.position().x()):
            self.chosen.emit(topic.topic)

    def event(self, event: QEvent) -> bool:
        if not (event.type() is QEvent.Type.ToolTip and isinstance(event, QHelpEvent)):
            return super().event(event)
        text = ""
        if topic := self._topic_at(event.x()):
            counts = _("{done:,} of {total:,} judged").format(done=topic.judged, total=topic.pooled)
            text = f"{topic.topic} {topic.title}: {counts}"
        QToolTip.showText(event.globalPos(), tooltip(text), self)
        return True

    def paintEvent(self, _event: QPaintEvent) -> None:
        largest, slot = max(1, *(topic.pooled for topic in self._topics)), self._slot
        metrics, width = self.fontMetrics(), slot * _BAR_SHARE
        has_labels = all(metrics.horizontalAdvance(topic.topic) <= width for topic in self._topics)
        floor = self.height() - (metrics.height() if has_labels else 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, topic in enumerate(self._topics):
                if has_labels:
                    painter.setPen(Colour.MUTED.now)
                    below = QRectF(number * slot, floor, width, metrics.height())
                    name = topic.topic
                    if slot >= _SLOT_FOR_TITLES:
                        name = " ".join([name, *topic.title.split()])
                    name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, int(width))
                    painter.drawText(below, Qt.AlignmentFlag.AlignCenter, name)
                painter.setPen(Qt.PenStyle.NoPen)
                for count, colour in ((topic.pooled, Colour.BORDER), (topic.judged, Colour.ACCENT)):
                    height = floor * count / largest
                    area = QRectF(number * slot, floor - height, width, height)
                    painter.setBrush(colour.now)
                    painter.drawRoundedRect(area, 2, 2)
