"""What stands beside a page: its links, its whole site, and the instructions."""

from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QSettings, Qt, Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QSizePolicy, QStackedWidget

from assessor.gui.desk.cards import instructions, topic_details
from assessor.gui.theme import GRID
from assessor.gui.viewer.link_panel import LinkPanel
from assessor.gui.viewer.reader import Reader
from assessor.gui.viewer.site_panel import SitePanel
from assessor.gui.widgets.basics import STRETCH, clear, column, label, panel, styled
from assessor.gui.widgets.surfaces import Segmented, rule, scrolling
from assessor.judging.desk import DeskPage
from assessor.judging.topic_progress import TopicProgress
from assessor.judging.workload import Topic
from assessor.pages.content import Content
from assessor.pages.words import split_words
from assessor.support.i18n import _

_LINKS, _INSTRUCTIONS = 0, 2
_title_words = cache(split_words)


class SidePanel(QFrame):
    """A document with no URL has no site, so beside it there are only the instructions."""

    link_chosen = Signal(str)
    upcoming_changed = Signal()
    words_changed = Signal()

    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self._progress: TopicProgress | None = None
        self.links, self.site = LinkPanel(reader), SitePanel(reader)
        self.tabs = Segmented([_("Links"), _("Whole site"), _("Criteria")], focus=False)
        self.tabs.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.more_words = QLineEdit(placeholderText=_("More words to mark (Ctrl+K)"))
        self.more_words.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.more_words.editingFinished.connect(self._keep_words)
        self._texts = column(margin=GRID)
        self._scroll = scrolling(self._texts)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._stack = QStackedWidget()
        self._stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        for part in (self.links, self.site):
            self._stack.addWidget(part)
            part.link_chosen.connect(self.link_chosen)
            part.upcoming_changed.connect(self.upcoming_changed)
        self._stack.addWidget(panel(column(self._scroll, self.more_words)))
        self.tabs.chosen.connect(self._stack.setCurrentIndex)
        styled(self, role="bar").setLayout(column(self.tabs, self._stack, margin=GRID))
        self.setMinimumWidth(22 * GRID)

    @property
    def words(self) -> tuple[str, ...]:
        """These are the words to mark in pages."""
        title = _title_words(self._progress.topic.title) if self._progress else []
        return (*title, *self.more_words.text().lower().split())

    @property
    def upcoming(self) -> Sequence[str]:
        return self._list.upcoming

    @property
    def _list(self) -> LinkPanel | SitePanel:
        return self.links if self.tabs.current == _LINKS else self.site

    def show_page(self, page: DeskPage) -> None:
        progress, earlier = page.progress, self._progress
        if progress is not earlier:
            self._progress = progress
            self._describe(progress)
            if earlier is None or earlier.task is not progress.task:
                self.tabs.set_current(_LINKS if progress.task.sites else _INSTRUCTIONS)
        self.tabs.setVisible(bool(page.item.url))
        self._stack.setCurrentIndex(self.tabs.current if page.item.url else _INSTRUCTIONS)

    def show_content(self, content: Content | None) -> None:
        for part in (self.links, self.site):
            part.show_page(content, self.words)

    def set_paused(self, is_paused: bool) -> None:
        for part in (self.links, self.site):
            part.set_paused(is_paused)

    def next_tab(self) -> None:
        self._open_tab((self.tabs.current + 1) % self._stack.count())

    def step(self, step: int) -> None:
        """Preview the next page of the list in view; with -1, the previous."""
        if self.tabs.current == _INSTRUCTIONS:
            self._open_tab(_LINKS)
        self._list.step(step)

    def edit_words(self) -> None:
        self._open_tab(_INSTRUCTIONS)
        self.more_words.setFocus()

    def _open_tab(self, number: int) -> None:
        if not self.tabs.isHidden():
            self.tabs.set_current(number)
            self._stack.setCurrentIndex(number)

    def _describe(self, progress: TopicProgress) -> None:
        topic, task = progress.topic, progress.task
        self.more_words.setText(str(QSettings().value(_words_setting(topic), "")))
        clear(self._texts)
        title = label(topic.title, wrap=True, scale=1)
        question = label(_(task.question), wrap=True, scale=1)
        members = (title, *topic_details(topic), rule(), question, *instructions(task), STRETCH)
        self._texts.addLayout(column(*members))

    def _keep_words(self) -> None:
        if self._progress:
            QSettings().setValue(_words_setting(self._progress.topic), self.more_words.text())
        self.words_changed.emit()


def _words_setting(topic: Topic) -> str:
    return f"words/{topic.task} {topic.id} {topic.title}".replace("\\", " ")
