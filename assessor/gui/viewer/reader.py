"""Reading and parsing pages off the UI thread."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from assessor.collection.links import Reach, follow, frames_of, missing
from assessor.collection.source import PageSource
from assessor.collection.surroundings import Step, Summary, path_to, summarize
from assessor.gui.jobs import Job, Worker
from assessor.gui.viewer.engine import servers
from assessor.gui.viewer.replies import NO_RESOURCES, Reply, note_reply, picture_reply, reply_for
from assessor.gui.widgets.dialogs import describe
from assessor.pages import urls
from assessor.pages.content import Content
from assessor.pages.page import Page
from assessor.support.i18n import _

__all__ = ["Reader", "Reading", "Summaries", "Summary"]

T = TypeVar("T")
_SUMMARIES_KEPT = 4096
_PAINTING_SECONDS = 0.04


@dataclass(frozen=True)
class Reading:
    """A page ready to show, or the reason why there is none. Using it takes no more parsing."""

    content: Content | None = None
    notice: str = ""
    reply: Reply | None = None
    """Plain text needs none, and a binary file has none."""
    frames: Sequence[Content] = ()
    title: str = ""
    redirect: str = ""
    pieces: Sequence[str] = ()
    """This is the text of the page and of its frames."""
    path: Sequence[Step] = ()
    lacks_styles: bool = False
    missing_frames: Sequence[str] = ()


class Reader:
    """Reads from `source`, a connection that it owns and that only its thread uses."""

    def __init__(self, source: PageSource | None) -> None:
        self.source, self.worker = source, Worker()
        self.encodings: dict[str, str] = {}
        """These are the encodings that the user chose, by page id."""
        self.summary = lru_cache(_SUMMARIES_KEPT)(summarize)
        """Call this only on the reader's own thread."""
        self._rest_until = 0.0
        servers.append(self._serve)

    @property
    def is_idle(self) -> bool:
        return self.worker.is_idle

    def close(self) -> None:
        servers[:] = [each for each in servers if each != self._serve]
        self.worker.close()
        if self.source:
            self.source.close()

    def give_way(self) -> None:
        """Start on no question for a moment, while the window is painted.

        The two threads take turns in Python, and a painting has hundreds of turns to wait for.
        """
        self._rest_until = time.monotonic() + _PAINTING_SECONDS

    def ask(
        self, question: Callable[[PageSource], list[T]], then: Callable[[list[T]], object]
    ) -> Job:
        """Put a question to the source. A fault gives an empty list, since a pane reports it."""

        def failed(error: BaseException) -> None:
            describe(error)  # logs a bug
            then([])

        def answer(_progress: object) -> list[T]:
            time.sleep(max(self._rest_until - time.monotonic(), 0))
            return question(self.source) if self.source else []

        return self.worker.start(answer, then, failed)

    def read(self, reference: str, then: Callable[[Reading], object]) -> Job:
        return self.worker.start(
            lambda _progress: self._read(reference),
            then,
            lambda error: then(Reading(notice=describe(error))),
        )

    def _serve(self, url: str, then: Callable[[Reply], object]) -> Job:
        def refusal(reason: str) -> Reply:
            return note_reply(f"{reason}: {urls.readable(url)}")

        def fetch(_progress: object) -> Reply:
            source = self.source
            if source and (page := source.page(source.link_target(url))):
                return reply_for(self._decode(source, page))
            return refusal(_("not crawled"))

        return self.worker.start(fetch, then, lambda error: then(refusal(describe(error))))

    def _decode(self, source: PageSource, page: Page) -> Content:
        return source.content(page, self.encodings.get(page.id)).cut_for_showing()

    def _read(self, reference: str) -> Reading:
        source = self.source
        if source is None:
            return Reading(notice=_("There is no collection, so no page can be shown."))
        doc = source.link_target(reference)
        page = source.page(doc)
        if page is None:
            path = path_to(source, reference) if urls.is_web(reference) else []
            return Reading(notice=_("This page was not crawled."), path=path)
        content = self._decode(source, page)
        frames = [self._decode(source, each.page) for each in frames_of(source, content)]
        parts = (content, *frames)
        return Reading(
            content,
            _notice(content, redirected_from=doc if doc != page.id else ""),
            _reply(source, content),
            frames,
            content.title,
            content.redirect,
            [piece for each in parts for piece in each.pieces],
            path_to(source, page.url) if page.url else [],
            any(missing(source, each.style_sheets) for each in parts),
            [url for each in parts for url in missing(source, each.frames)],
        )


def _reply(source: PageSource, content: Content) -> Reply | None:
    if content.page.is_html and content.encoding:
        reply = reply_for(content)
        # A picture that is only named in a `srcset` is not among the page's resources.
        if b"srcset" in reply.body or _any_cached(source, content.resources):
            return reply
        return reply._replace(policy=NO_RESOURCES)
    is_picture = content.page.media_type.startswith("image/") and not content.encoding
    return picture_reply(content) if is_picture else None


def _any_cached(source: PageSource, wanted: Sequence[str]) -> bool:
    return any(follow(source, url)[1] is Reach.CACHED for url in wanted)


def _notice(content: Content, redirected_from: str) -> str:
    page = content.page
    if content.encoding is None and not page.media_type.startswith("image/"):
        return _("The page looks binary. To see it as text, pick an encoding.")
    if page.status >= 400:
        return _("The server answered with error {status}.").format(status=page.status)
    if not page.body.strip() and not content.redirect:
        return _("The page is empty.")
    if redirected_from:
        url = urls.readable(redirected_from)
        return _("The crawler was redirected here from {url}").format(url=url)
    if content.is_cut and content.encoding:
        return _("This page is very long, so only its start is shown.")
    if page.is_html and not (content.pieces or content.frames or content.redirect):
        return _("The page has no text of its own. Its title and links may tell what it is.")
    return ""


class Summaries:
    """Titles and hits for a list of pages, one at a time, so that reading a page never waits."""

    def __init__(self, reader: Reader, show: Callable[[str, Summary], object]) -> None:
        self._reader, self._show = reader, show
        self._job: Job | None = None

    def fetch(self, references: Sequence[str], words: tuple[str, ...] = ()) -> None:
        """Replace any earlier request."""

        def show(found: list[Summary]) -> None:
            if found:
                self.fetch(references[1:], words)
                self._show(references[0], found[0])

        if self._job:
            self._job.drop()
        if references:
            self._job = self._reader.ask(
                lambda source: [self._reader.summary(source, references[0], words)], show
            )
