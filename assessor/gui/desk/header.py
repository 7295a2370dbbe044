"""The topic, and whose desk it is."""

from PySide6.QtWidgets import QProgressBar, QWidget

from assessor.gui.widgets.basics import (
    NOTICE_STYLE,
    ElidedLabel,
    column,
    embolden,
    label,
    row,
    tooltip,
)
from assessor.judging.desk import Desk
from assessor.judging.work import Topic
from assessor.support.i18n import _

_LONGEST_DESCRIPTION = 420


class Header(QWidget):
    def __init__(self, desk: Desk, *buttons: QWidget) -> None:
        super().__init__()
        self._desk = desk
        self._title, self._left = ElidedLabel(), label()
        embolden(self._title, 1.45)
        self._description, self._guidance = label(wrap=True), label(wrap=True, style=NOTICE_STYLE)
        self._progress = QProgressBar(format="%v / %m")
        self._progress.setFixedWidth(150)
        owner = label(desk.work.assessor, scale=1.1)
        self.setLayout(
            column(
                row(self._title, owner, self._progress, self._left, *buttons),
                self._description,
                self._guidance,
            )
        )
        self.show_topic(None)

    def show_topic(self, topic: Topic | None) -> None:
        self._title.setText(f"{topic.task.upper()} {topic.id}   {topic.title}" if topic else "")
        about = f"{topic.description}  {topic.narrative}".strip() if topic else ""
        self._description.setText(
            about if len(about) <= _LONGEST_DESCRIPTION else f"{about[:_LONGEST_DESCRIPTION]}…"
        )
        self._description.setToolTip(tooltip(about))
        self._description.setVisible(bool(about))
        self._guidance.setText(_("Guidance: {text}").format(text=topic.guidance) if topic else "")
        self._guidance.setVisible(bool(topic and topic.guidance))

    def show_progress(self) -> None:
        (done, total), seconds = self._desk.progress(), self._desk.seconds_left()
        self._progress.setRange(0, max(total, 1))
        self._progress.setValue(done)
        self._progress.setVisible(total > 0)
        hours, minutes = divmod(round((seconds or 0) / 60 + 0.5), 60)
        left = _("about {hours} h {minutes} min left") if hours else _("about {minutes} min left")
        self._left.setText(left.format(hours=hours, minutes=minutes) if seconds else "")
