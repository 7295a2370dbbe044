"""One rendered page. Each gets a fresh engine page, since a reused one grows with every load."""

import json
from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, QUrl, Signal
from PySide6.QtWebEngineCore import QWebEngineFrame, QWebEngineNavigationRequest, QWebEnginePage
from PySide6.QtWebEngineWidgets import QWebEngineView
from shiboken6 import isValid

from assessor.gui.viewer.engine import SCHEME, WORLD, Reply, engine, web_url
from assessor.pages.page import Page

LOAD_TIMEOUT_MS = 8000
_KIND = QWebEngineNavigationRequest.NavigationType


class _QuietPage(QWebEnginePage):
    def javaScriptConsoleMessage(self, *_details: object) -> None:
        """Old pages are full of faults that are no concern of ours."""


class WebView(QWebEngineView):
    shown = Signal()
    failed = Signal()
    """The page hung or crashed the renderer."""
    link_followed = Signal(str)
    hits_counted = Signal()

    def __init__(self, page: Page, reply: Reply) -> None:
        super().__init__()
        self._address = engine().pin(page, reply)
        self.destroyed.connect(partial(engine().unpin, self._address))
        self._hits: dict[int, int] = {}
        self._hit = -1
        self._has_started = False
        self._timeout = QTimer(self, singleShot=True)
        self._timeout.timeout.connect(self.failed)
        self._page = _QuietPage(engine().profile, self)
        self._page.navigationRequested.connect(self._navigate)
        self._page.newWindowRequested.connect(lambda request: self._follow(request.requestedUrl()))
        self._page.renderProcessTerminated.connect(self.failed)
        self._page.loadFinished.connect(self._finish)
        self.setPage(self._page)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAcceptDrops(False)
        self._timeout.start(LOAD_TIMEOUT_MS)
        self._page.load(self._address)

    @property
    def hit_count(self) -> int:
        return sum(self._hits.values())

    def mark(self, words: Sequence[str], differences: Sequence[str]) -> None:
        self._hit = -1
        for number, frame in enumerate(self._frames()):
            call = f"window.assessor?.mark({json.dumps(words)}, {json.dumps(differences)})"
            frame.runJavaScript(call, WORLD, partial(self._count, number))

    def jump(self, step: int) -> None:
        """To the next or the previous hit, across all frames."""
        if self.hit_count:
            self._hit = hit = (max(self._hit, 0 if step < 0 else -1) + step) % self.hit_count
            for number, frame in enumerate(self._frames()):
                frame.runJavaScript(f"window.assessor?.reveal({hit})", WORLD)
                hit -= self._hits.get(number, 0)

    def turn(self, screens: float) -> None:
        for frame in self._frames():
            frame.runJavaScript(f"window.assessor?.turn({screens})", WORLD)

    def _frames(self, frame: QWebEngineFrame | None = None) -> Iterator[QWebEngineFrame]:
        frame = frame or self._page.mainFrame()
        if frame.isValid():
            yield frame
            for child in frame.children():
                yield from self._frames(child)

    def _count(self, frame: int, hits: object) -> None:
        if isValid(self):  # the answer may outlive the view
            self._hits[frame] = int(hits) if isinstance(hits, int | float) else 0
            self.hits_counted.emit()

    def _finish(self, succeeded: bool) -> None:
        if self._timeout.isActive():
            self._timeout.stop()
            (self.shown if succeeded else self.failed).emit()

    def _navigate(self, request: QWebEngineNavigationRequest) -> None:
        """Nothing replaces the page, or one of its frames: a click is only reported."""
        url, kind = request.url(), request.navigationType()
        is_ours = url.scheme() == SCHEME and url.query() == self._address.query()
        if request.isMainFrame() and is_ours and (url.hasFragment() or not self._has_started):
            self._has_started = True
        elif kind is _KIND.LinkClickedNavigation:
            request.reject()
            if not is_ours:
                self._follow(url)
        elif request.isMainFrame() or kind is _KIND.FormSubmittedNavigation:
            request.reject()

    def _follow(self, url: QUrl) -> None:
        if url.scheme() in (SCHEME, "http", "https"):
            self.link_followed.emit(web_url(url))
