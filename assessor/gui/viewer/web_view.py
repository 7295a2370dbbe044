"""One rendered page. Each gets a fresh engine page, since a reused one grows with every load."""

import json
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QRect, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWebEngineCore import QWebEngineFrame, QWebEngineNavigationRequest, QWebEnginePage
from PySide6.QtWebEngineWidgets import QWebEngineView
from shiboken6 import isValid

from assessor.gui.viewer.engine import SCHEME, WORLD, engine, use_chinese_font, web_url
from assessor.gui.viewer.reader import Reading
from assessor.pages.decoding import CHINESE

LOAD_TIMEOUT_MS = 8000
_WATCH_MS = 12
_REFIT_MS = 30
_BEACON = "#fdfefb"
_BEACON_PIXEL = QRect(1, 1, 1, 1)
_KIND = QWebEngineNavigationRequest.NavigationType


class _Stage(Enum):
    LOADING = auto()
    LOADED = auto()
    LAID_OUT = auto()


class _QuietPage(QWebEnginePage):
    def javaScriptConsoleMessage(self, *_details: object) -> None:
        """Old pages are full of faults that are no concern of ours."""


class WebView(QWebEngineView):
    laid_out = Signal()
    """The page can be marked. What is done to it on this signal is part of its first picture."""
    drawn = Signal()
    """The engine's picture of the page has reached this widget."""
    failed = Signal()
    """The page hung or crashed the renderer."""
    link_followed = Signal(str)
    hits_changed = Signal()

    def __init__(self, reading: Reading, is_untouched: bool) -> None:
        super().__init__()
        assert reading.content and reading.reply
        self._address = engine().pin(reading.content.page, reading.reply)
        self.destroyed.connect(partial(engine().unpin, self._address))
        self._is_untouched, self._missing_frames = is_untouched, reading.missing_frames
        self._lacks_styles = reading.lacks_styles
        self._hits: dict[int, int] = {}
        self.hit_number = 0
        """This is the hit that was last scrolled to, counted from 1."""
        self._zoom, self._has_started, self._stage = 1.0, False, _Stage.LOADING
        self._timeout = QTimer(self, singleShot=True, interval=LOAD_TIMEOUT_MS)
        self._timeout.timeout.connect(self._give_up)
        self._watch = QTimer(self, singleShot=True, interval=_WATCH_MS)
        self._watch.timeout.connect(self._advance)
        self._refit = QTimer(self, singleShot=True, interval=_REFIT_MS)
        self._refit.timeout.connect(self._fit)
        self._page = _QuietPage(engine().profile, self)
        self._page.navigationRequested.connect(self._navigate)
        self._page.newWindowRequested.connect(lambda request: self._follow(request.requestedUrl()))
        self._page.renderProcessTerminated.connect(self._give_up)
        self._page.loadFinished.connect(self._finish)
        if reading.content.language in ("", CHINESE):
            use_chinese_font(self._page.settings())
        self.setPage(self._page)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAcceptDrops(False)
        self._timeout.start()
        self._page.load(self._address)

    @property
    def hit_count(self) -> int:
        return sum(self._hits.values())

    def mark(self, pattern: str, go_to_first: bool) -> None:
        self.hit_number = 0
        frames, counts = list(self._frames()), dict[int, int]()

        def count(number: int, hits: object) -> None:
            counts[number] = int(hits) if isinstance(hits, int | float) else 0
            if len(counts) == len(frames) and isValid(self):  # the answer may outlive the view
                self._hits, self.hit_number = counts, 0
                if go_to_first:
                    self.jump(1)
                self.hits_changed.emit()

        for number, frame in enumerate(frames):
            _call(frame, "marks.words", pattern, then=partial(count, number))

    def jump(self, step: int) -> None:
        """Scroll to the next or the previous hit, across all frames."""
        if self.hit_count:
            hit = (max(self.hit_number, step < 0) - 1 + step) % self.hit_count
            self.hit_number = hit + 1
            for number, frame in enumerate(self._frames()):
                _call(frame, "marks.reveal", hit)
                hit -= self._hits.get(number, 0)
            self.hits_changed.emit()

    def show_differences(self, pieces: Sequence[str], is_marked: bool) -> None:
        self._call_all("marks.differences", pieces, is_marked)

    def next_difference(self) -> None:
        self._call_all("marks.nextDifference")

    def turn(self, screens: float) -> None:
        self._call_all("marks.turn", screens)

    def set_zoom(self, zoom: float) -> None:
        self._zoom = zoom
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._refit.start()

    def _fit(self) -> None:
        if self._stage is _Stage.LAID_OUT:
            self._call_all("layout.fit", self._zoom, not self._is_untouched)

    def _call_all(self, function: str, *arguments: object) -> None:
        for frame in self._frames():
            _call(frame, function, *arguments)

    def _frames(self, frame: QWebEngineFrame | None = None) -> Iterator[QWebEngineFrame]:
        frame = frame or self._page.mainFrame()
        if frame.isValid():
            yield frame
            for child in frame.children():
                yield from self._frames(child)

    def _finish(self, succeeded: bool) -> None:
        if self._stage is not _Stage.LOADING:  # a jump to a fragment finishes too
            return
        if succeeded:
            self._stage = _Stage.LOADED
            self._advance()
        else:
            self._give_up()

    def _advance(self) -> None:
        """Watch the page being drawn. The engine reports loading, but never drawing."""
        if not self.isVisible() or self.window().isMinimized():
            self._timeout.start()  # nothing is drawn meanwhile, through no fault of the page
            self._watch.start()
        elif self._stage is _Stage.LOADED:
            size = self.width(), self.height()
            _call(self._page.mainFrame(), "layout.hasSize", *size, then=self._lay_out)
        elif self.grab(_BEACON_PIXEL).toImage().pixelColor(0, 0).name() == _BEACON:
            self._timeout.stop()
            _call(self._page.mainFrame(), "layout.hideBeacon")
            self.drawn.emit()
        else:
            self._watch.start()

    def _look_again(self, _answer: object = None) -> None:
        if isValid(self):  # an answer may outlive the view
            self._watch.start()

    def _lay_out(self, has_size: object) -> None:
        if not (has_size and isValid(self)):
            self._look_again()
            return
        self._stage = _Stage.LAID_OUT
        if self._is_untouched:
            self._call_all("layout.leaveUntouched")
        else:
            self._call_all("layout.arrange", self._lacks_styles, self._missing_frames)
        self._fit()
        self.laid_out.emit()
        _call(self._page.mainFrame(), "layout.showBeacon", _BEACON, then=self._look_again)

    def _give_up(self) -> None:
        self._watch.stop()
        self.failed.emit()

    def _navigate(self, request: QWebEngineNavigationRequest) -> None:
        """Let nothing replace the page or one of its frames. A click is only reported."""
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


def _call(
    frame: QWebEngineFrame,
    function: str,
    *arguments: object,
    then: Callable[[object], object] | None = None,
) -> None:
    """Call a function of the scripts in resources/viewer."""
    code = f"{function}(...{json.dumps(arguments)})"
    if then:
        frame.runJavaScript(code, WORLD, then)
    else:
        frame.runJavaScript(code, WORLD)
