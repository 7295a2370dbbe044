"""What the panels beside a page share: a list of pages, and how many of them mention the topic."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from assessor.collection.source import PageSource
from assessor.gui.jobs import Job
from assessor.gui.theme import GRID
from assessor.gui.viewer.deck import LINGERING_MS
from assessor.gui.viewer.page_list import PageList, PageRow, two_lines
from assessor.gui.viewer.reader import Reader, Summaries, Summary
from assessor.gui.widgets.basics import column, label
from assessor.gui.widgets.surfaces import bar, meter
from assessor.pages import urls
from assessor.pages.content import Content
from assessor.support.i18n import _

T = TypeVar("T")
_START_DELAY_MS = 120  # the next page is preloaded first
_REDRAW_MS = 150
_RESTING_MS = 40  # the rows that the pointer only passes over are not preloaded
_LINKS_PRELOADED = 2
_MOST_SUMMARIES = 500
_LONGEST_TITLE = 200


class EvidencePanel(QWidget, Generic[T]):
    """A panel looks things up only while it is visible."""

    link_chosen = Signal(str)
    upcoming_changed = Signal()

    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.finding, self.meter, self.pages = label(wrap=True), meter(), PageList()
        self.pages.setAccessibleName(_("Related pages"))
        self.meter.setAccessibleName(_("Pages that mention the topic"))
        self.pages.folded_or_unfolded.connect(self._redraw)
        self.pages.page_chosen.connect(self.link_chosen)
        top = column(self.finding, self.meter, spacing=GRID // 2)
        top.setContentsMargins(GRID, 0, GRID, 0)
        self.setLayout(column(bar(column(top, self.pages))))
        self._reader, self._fetcher = reader, Summaries(reader, self._summarized)
        self._content: Content | None = None
        self._words: tuple[str, ...] = ()
        self._found: list[T] | None = None
        self._summaries: dict[str, Summary] = {}
        self._wanted: list[str] = []
        self._is_paused = False
        self._job: Job | None = None
        self._starter = QTimer(self, singleShot=True, interval=_START_DELAY_MS)
        self._starter.timeout.connect(self._start)
        self._redrawer = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._redrawer.timeout.connect(self._redraw)
        resting = QTimer(self, singleShot=True, interval=_RESTING_MS)
        resting.timeout.connect(self.upcoming_changed)
        self.pages.pointed_changed.connect(resting.start)
        self._lingering = QTimer(self, singleShot=True, interval=LINGERING_MS)
        self._lingering.timeout.connect(self.upcoming_changed)
        self.meter.hide()

    @property
    def is_idle(self) -> bool:
        is_waiting = self._starter.isActive() or self._redrawer.isActive()
        return self._reader.is_idle and not is_waiting and not (self._is_paused and self._unread())

    @property
    def upcoming(self) -> list[str]:
        """These are the pages most likely to be chosen next, by the pointer or by a step."""
        docs, chosen = self.pages.docs, self.pages.chosen
        if chosen in docs:
            steps = [docs[(docs.index(chosen) + step) % len(docs)] for step in (1, 2)]
        else:  # until all titles are read, the order changes
            steps = [] if self._lingering.isActive() or self._unread() else docs[:2]
        likely = dict.fromkeys([self.pages.pointed, *steps])
        return [doc for doc in likely if doc and doc != chosen][:_LINKS_PRELOADED]

    def set_paused(self, is_paused: bool) -> None:
        """Read no titles for the time being, since the processor is needed for pages."""
        self._is_paused = is_paused
        self._fetch()

    def show_page(self, content: Content | None, words: Sequence[str]) -> None:
        if content is self._content and tuple(words) == self._words:
            return
        self._stop()
        self._content, self._words, self._found, self._summaries = content, tuple(words), None, {}
        self.pages.clear()
        self.finding.clear()
        self.meter.hide()
        if self.isVisible():
            self._starter.start()

    def step(self, step: int) -> None:
        self.pages.step(step)

    def showEvent(self, _event: QShowEvent) -> None:
        self._start()

    def hideEvent(self, _event: QHideEvent) -> None:
        self._stop()

    def _look_up(self, source: PageSource, content: Content) -> list[T]:
        """Find what the panel lists. This runs on the reader's thread."""
        raise NotImplementedError

    def _docs(self, found: list[T]) -> list[str]:
        """Return the pages whose titles are needed, the most needed first."""
        raise NotImplementedError

    def _describe(self, found: list[T]) -> None:
        """Fill the panel, with the summaries that have come so far."""
        raise NotImplementedError

    def _row(self, doc: str, url: str, stand_in: str) -> PageRow:
        assert self._content
        place = _place(url, self._content.page.url)
        title, hits, *_rest = self._summaries.get(doc, Summary("", 0))
        return PageRow(doc, *two_lines((title or stand_in)[:_LONGEST_TITLE], place), hits)

    def _count_mentions(self, docs: Sequence[str]) -> tuple[int, int]:
        """Show on the meter, and return, how many of the pages read so far mention the topic."""
        read = [self._summaries[doc] for doc in docs if doc in self._summaries]
        mentions = sum(bool(summary.hits) for summary in read)
        self.meter.setRange(0, max(1, len(read)))
        self.meter.setValue(mentions)
        self.meter.setVisible(bool(docs and self._words))
        return mentions, len(read)

    def _start(self) -> None:
        content = self._content
        if content and content.page.url:
            self._stop()
            self._job = self._reader.ask(lambda source: self._look_up(source, content), self._fill)

    def _stop(self) -> None:
        self._starter.stop()
        self._wanted = []
        self._fetch()
        if self._job:
            self._job.drop()

    def _fill(self, found: list[T]) -> None:
        self._found, self._wanted = found, self._docs(found)[:_MOST_SUMMARIES]
        self._lingering.start()
        self._redraw()
        self._fetch()

    def _unread(self) -> list[str]:
        return [doc for doc in self._wanted if doc not in self._summaries]

    def _fetch(self) -> None:
        self._fetcher.fetch([] if self._is_paused else self._unread(), self._words)

    def _summarized(self, doc: str, summary: Summary) -> None:
        self._summaries[doc] = summary
        if not self._redrawer.isActive():
            self._redrawer.start()

    def _redraw(self) -> None:
        if self._found is not None:
            self._describe(self._found)
            self.upcoming_changed.emit()


@lru_cache(_MOST_SUMMARIES)
def _place(url: str, origin: str) -> str:
    """Return a URL as seen from another page. A list is drawn many times as its titles come in."""
    is_near = urls.site(url) == urls.site(origin)
    return urls.readable(urls.path(url) if is_near else urls.key(url))
