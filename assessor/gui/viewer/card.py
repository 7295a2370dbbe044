"""One page in a pane's stack: read, then rendered, or shown as text where rendering fails."""

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QStackedLayout, QWidget

from assessor.gui.theme import GRID, Tone
from assessor.gui.viewer.reader import Reader, Reading
from assessor.gui.viewer.text_view import TextView
from assessor.gui.viewer.web_view import WebView
from assessor.gui.widgets.basics import label
from assessor.pages.content import Content
from assessor.pages.words import pattern_of
from assessor.support.i18n import _

_BETWEEN_LABELS = re.compile(r"^(.{1,8})\n(?=.{1,8}$)", re.MULTILINE)
_BETWEEN_FRAMES = "\n――――――――\n"


class Mode(Enum):
    PAGE = auto()
    UNTOUCHED = auto()
    TEXT = auto()
    SOURCE = auto()


class Card(QWidget):
    changed = Signal()
    hits_changed = Signal()
    link_followed = Signal(str)

    def __init__(self, reader: Reader, reference: str, mode: Mode, zoom: float) -> None:
        super().__init__(autoFillBackground=True)  # the preloaded cards lie beneath it
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.reference, self.reading = reference, Reading()
        self.view: WebView | TextView | None = None
        self.is_settled = False
        """The page is drawn, or else the reason why it cannot be."""
        self.has_failed = False
        self._reader, self._mode, self._zoom = reader, mode, zoom
        self._takes_marks = False
        self._marks = (pattern_of(()), False)
        self._differences: tuple[Sequence[str], bool] | None = None
        self._stack = QStackedLayout(self)
        self._job = reader.read(reference, self._present)

    def discard(self) -> None:
        self._job.drop()
        self.reading = Reading()  # a parsed page must not wait for the collector
        self.blockSignals(True)
        self.deleteLater()

    def mark(self, pattern: str, go_to_first: bool) -> None:
        if (pattern, go_to_first) != self._marks:
            self._marks = (pattern, go_to_first)
            if self.view and self._takes_marks:
                self.view.mark(*self._marks)

    def show_differences(self, pieces: Sequence[str], is_marked: bool) -> None:
        if (pieces, is_marked) != self._differences:
            self._differences = (pieces, is_marked)
            if self.view and self._takes_marks:
                self.view.show_differences(*self._differences)

    def set_zoom(self, zoom: float) -> None:
        self._zoom = zoom
        if self.view:
            self.view.set_zoom(zoom)

    def _present(self, reading: Reading) -> None:
        self.reading = reading
        if reading.reply and self._mode in (Mode.PAGE, Mode.UNTOUCHED):
            view = WebView(reading, is_untouched=self._mode is Mode.UNTOUCHED)
            view.set_zoom(self._zoom)
            view.laid_out.connect(self._apply_marks)
            view.drawn.connect(self._settle)
            view.failed.connect(self._fall_back)
            view.link_followed.connect(self.link_followed)
            self._install(view)
            self.changed.emit()
        elif reading.content and reading.content.encoding:
            self._read_text()
        else:
            message = label(reading.notice, wrap=True, tone=Tone.MUTED)
            message.setAlignment(Qt.AlignmentFlag.AlignCenter)
            message.setMargin(3 * GRID)
            self._stack.addWidget(message)
            self._settle()

    def _fall_back(self) -> None:
        if isinstance(self.view, WebView) and self.reading.content:
            self.has_failed = True
            self.view.blockSignals(True)
            self.view.deleteLater()
            self.view, self.is_settled, self._takes_marks = None, False, False
            notice = _("The page could not be drawn, so here is its text.")
            self.reading = replace(self.reading, notice=notice)
            self._read_text()

    def _read_text(self) -> None:
        assert self.reading.content
        contents = [self.reading.content, *self.reading.frames]
        is_source = self._mode is Mode.SOURCE
        self._job = self._reader.ask(
            lambda _source: [
                each.source if is_source else _compact_text(each) for each in contents
            ],
            self._show_text,
        )
        self.changed.emit()

    def _show_text(self, texts: list[str]) -> None:
        text = _BETWEEN_FRAMES.join(filter(None, texts))
        self._install(TextView(text, self._mode is Mode.SOURCE, self._zoom))
        self._apply_marks()
        self._settle()

    def _install(self, view: WebView | TextView) -> None:
        self.view = view
        view.hits_changed.connect(self.hits_changed)
        self._stack.setCurrentIndex(self._stack.addWidget(view))

    def _apply_marks(self) -> None:
        assert self.view
        self._takes_marks = True
        if self._differences:
            self.view.show_differences(*self._differences)
        self.view.mark(*self._marks)

    def _settle(self) -> None:
        self.is_settled = True
        self.changed.emit()


def _compact_text(content: Content) -> str:
    """Return a page's text with the items of each menu on one line."""
    return _BETWEEN_LABELS.sub(r"\1 · ", content.text) if content.page.is_html else content.text
