"""The topic, the progress, and the menu of topics."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QMenu, QWidget

from assessor.gui import theme
from assessor.gui.desk.labels import FittingLabel
from assessor.gui.theme import GRID, Colour, Tone
from assessor.gui.widgets.basics import (
    ElidedLabel,
    button,
    embolden,
    label,
    literal,
    row,
    styled,
)
from assessor.gui.widgets.surfaces import meter
from assessor.judging.desk import Desk
from assessor.judging.topic_progress import TopicProgress
from assessor.support.i18n import _

_LONGEST_MENU_TITLE = 60


def topic_position(desk: Desk, progress: TopicProgress) -> str:
    if progress.topic.is_practice:
        return _("Practice")
    counting = [each for each in desk.topics if not each.topic.is_practice]
    text = _("Topic {number} of {count}")
    return text.format(number=counting.index(progress) + 1, count=len(counting))


class Header(QFrame):
    def __init__(
        self,
        desk: Desk,
        open_topic: Callable[[TopicProgress], object],
        leading: list[QWidget],
        trailing: list[QWidget],
    ) -> None:
        super().__init__()
        self._desk, self._open_topic = desk, open_topic
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._list_topics)
        self.topics = button(
            "", lambda: None, _("Go to another topic"), focus=False, icon="menu-down"
        )
        self.topics.setMenu(self._menu)
        self.title, self._description = FittingLabel(), styled(ElidedLabel(), tone=Tone.MUTED)
        embolden(self.title, 1.5)
        self._meter, self._count, self._owner = meter(), label(), FittingLabel(Tone.MUTED)
        self._meter.setFixedWidth(14 * GRID)
        topic = (self.topics, self.title, self._description)
        layout = row(*leading, *topic, self._owner, self._meter, self._count, *trailing, spacing=12)
        layout.setContentsMargins(GRID, GRID - 2, GRID, GRID - 2)
        styled(self, role="bar").setLayout(layout)

    def set_narrow(self, is_narrow: bool) -> None:
        for extra in (self._meter, self._owner):
            extra.setVisible(not is_narrow)

    def show_topic(self, progress: TopicProgress | None) -> None:
        self.topics.setVisible(progress is not None)
        if progress:
            self.topics.setText(topic_position(self._desk, progress))
            self.title.setText(" ".join(progress.topic.title.split()))
            self._description.setText(" ".join(progress.topic.description.split()))
        done, total = self._desk.progress()
        self._meter.setMaximum(max(total, 1))
        self._meter.setValue(done)
        self._count.setText(f"{done:,} / {total:,}")
        about = (self._desk.workload.assessor, _time_left(self._desk))
        self._owner.setText(" · ".join(filter(None, about)))

    def _list_topics(self) -> None:
        self._menu.clear()
        for progress in self._desk.topics:
            topic = progress.topic
            title = " ".join(topic.title.split())[:_LONGEST_MENU_TITLE]
            task = f"{_(progress.task.title)} " if len(self._desk.workload.tasks) > 1 else ""
            text = literal(f"{task}{topic.id}   {title}\t{progress.done} / {len(progress.items)}")
            action = self._menu.addAction(text, partial(self._open_topic, progress))
            if progress.is_finished:
                action.setIcon(theme.icon("check", Colour.GREEN))


def _time_left(desk: Desk) -> str:
    seconds = desk.seconds_left()
    hours, minutes = divmod(round((seconds or 0) / 60 + 0.5), 60)
    left = _("about {hours} h {minutes} min left") if hours else _("about {minutes} min left")
    return left.format(hours=hours, minutes=minutes) if seconds else ""
