"""Reading and parsing pages off the UI thread."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeVar

from assessor.collection.links import Outlink, frames_of, outlinks, pages_above
from assessor.collection.source import PageSource
from assessor.gui.jobs import Job, Worker
from assessor.gui.viewer.engine import Reply, engine, reply_for
from assessor.gui.widgets.dialogs import describe
from assessor.pages import urls
from assessor.pages.content import Content
from assessor.pages.words import count_words
from assessor.support.i18n import _

T = TypeVar("T")
_SUMMARIES_KEPT = 4096
_SUMMARIES_AT_ONCE = 6


@dataclass
class Reading:
    """A page ready to show, or the reason why there is none."""

    content: Content | None = None
    reply: Reply = (b"", b"")
    frames: Sequence[Content] = ()
    notice: str = ""


class Summary(NamedTuple):
    title: str
    hits: int


class Reader:
    """It owns `source`, a connection that only its thread uses."""

    def __init__(self, source: PageSource | None) -> None:
        self.source = source
        self.worker, self._engine = Worker(), engine()
        self.summary = lru_cache(_SUMMARIES_KEPT)(self._summarize)
        """Only for the reader's own thread."""

    @property
    def is_idle(self) -> bool:
        return self.worker.is_idle

    def close(self) -> None:
        self.worker.close()
        if self.source:
            self.source.close()

    def ask(
        self, question: Callable[[PageSource], list[T]], then: Callable[[list[T]], object]
    ) -> Job:
        """A fault gives an empty list: the page's own pane has the message for it."""

        def failed(error: BaseException) -> None:
            describe(error)  # logs a bug
            then([])

        return self.worker.start(
            lambda _progress: question(self.source) if self.source else [], then, failed
        )

    def read(self, reference: str, then: Callable[[Reading], object]) -> Job:
        def failed(error: BaseException) -> None:
            then(Reading(notice=describe(error)))

        return self.worker.start(lambda _progress: self._read(reference), then, failed)

    def links(self, content: Content, then: Callable[[list[Outlink]], object]) -> Job:
        return self.ask(
            lambda source: outlinks(source, content) + pages_above(source, content.page.url),
            then,
        )

    def _read(self, reference: str) -> Reading:
        if self.source is None:
            return Reading(notice=_("There is no collection, so no page can be shown."))
        page = self.source.page(reference)
        if page is None:
            return Reading(notice=_("This page was not crawled."))
        content = self._engine.content_of(page)
        reading = Reading(content, reply_for(content), frames_of(self.source, content))
        asked, redirect = self.source.find(reference), content.redirect
        if content.encoding is None and not page.media_type.startswith("image/"):
            reading.notice = _("The page looks binary. To see it as text, pick an encoding.")
        elif page.status >= 400:
            reading.notice = _("The server answered with error {status}.").format(
                status=page.status
            )
        elif not page.body.strip() and not redirect:
            reading.notice = _("The page is empty.")
        elif asked and asked.id != page.id:
            reading.notice = _("The crawler was redirected here from {url}").format(
                url=urls.readable(asked.url)
            )
        elif page.is_html and not (content.pieces or content.frames or redirect):
            reading.notice = _(
                "The page has no text of its own. Its title and links may tell what it is."
            )
        return reading

    def _summarize(self, reference: str, words: tuple[str, ...]) -> Summary:
        page = self.source.readable_page(reference) if self.source else None
        if page is None:
            return Summary("", 0)
        content = Content(page)
        return Summary(
            content.title,
            count_words("\n".join([content.title, *content.pieces]), words) if words else 0,
        )


class Summaries:
    """Titles and hits for a list of pages, a few at a time, so that reading a page never waits."""

    def __init__(self, reader: Reader, show: Callable[[str, Summary], object]) -> None:
        self._reader, self._show = reader, show
        self._job: Job | None = None

    def fetch(self, references: Sequence[str], words: tuple[str, ...] = ()) -> None:
        """Replaces any earlier request."""
        batch, rest = references[:_SUMMARIES_AT_ONCE], references[_SUMMARIES_AT_ONCE:]

        def show(found: list[Summary]) -> None:
            for reference, summary in zip(batch, found, strict=False):
                self._show(reference, summary)
            self.fetch(rest if found else [], words)

        if self._job:
            self._job.drop()
        if batch:
            self._job = self._reader.ask(
                lambda _source: [self._reader.summary(r, words) for r in batch], show
            )
