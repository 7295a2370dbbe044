"""One page in a pane's stack: read, then rendered, or shown as text where rendering fails."""

from collections.abc import Sequence
from enum import Enum, auto

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from assessor.gui.viewer.reader import Reader, Reading
from assessor.gui.viewer.text_view import TextView
from assessor.gui.viewer.web_view import WebView
from assessor.gui.widgets.basics import label
from assessor.support.i18n import _


class Mode(Enum):
    PAGE = auto()
    TEXT = auto()
    SOURCE = auto()


class Card(QWidget):
    changed = Signal()
    link_followed = Signal(str)

    def __init__(self, reader: Reader, reference: str, mode: Mode, zoom: float) -> None:
        super().__init__(autoFillBackground=True)  # the preloaded cards lie beneath it
        self.reference, self.reading = reference, Reading()
        self.is_read = self.is_shown = False
        self.view: WebView | TextView | None = None
        self._mode, self._zoom = mode, zoom
        self._marks: tuple[Sequence[str], Sequence[str]] = ((), ())
        self._stack = QStackedLayout(self)
        self._job = reader.read(reference, self._present)

    @property
    def is_settled(self) -> bool:
        """The page is on screen, or else the reason why it cannot be."""
        return self.is_read and (self.is_shown or not self.view)

    def discard(self) -> None:
        self._job.drop()
        self.reading = Reading()  # a parsed page must not wait for the collector
        self.blockSignals(True)
        self.deleteLater()

    def mark(self, words: Sequence[str], differences: Sequence[str] = ()) -> None:
        if (words, differences) != self._marks:
            self._marks = (words, differences)
            if self.view and self.is_shown:
                self.view.mark(*self._marks)

    def set_zoom(self, zoom: float) -> None:
        self._zoom = zoom
        if self.view:
            self.view.setZoomFactor(zoom)

    def _present(self, reading: Reading) -> None:
        self.reading, self.is_read = reading, True
        content = reading.content
        if content is None or not (
            content.encoding or content.page.media_type.startswith("image/")
        ):
            message = label(reading.notice, wrap=True)
            message.setAlignment(Qt.AlignmentFlag.AlignCenter)
            message.setMargin(24)
            self._stack.addWidget(message)
        elif self._mode is Mode.PAGE:
            view = WebView(content.page, reading.reply)
            view.shown.connect(self._reveal)
            view.failed.connect(self._fall_back)
            view.link_followed.connect(self.link_followed)
            view.hits_counted.connect(self.changed)
            self._install(view)
        else:
            self._show_text()
        self.changed.emit()

    def _fall_back(self) -> None:
        if isinstance(self.view, WebView) and self.reading.content:
            self.view.deleteLater()
            self.reading.notice = _("The page could not be drawn, so here is its text.")
            self._show_text()

    def _show_text(self) -> None:
        assert self.reading.content
        contents = [self.reading.content, *self.reading.frames]
        texts = (
            c.source if self._mode is Mode.SOURCE else f"{c.title}\n\n{c.text}".strip()
            for c in contents
        )
        self._install(TextView("\n\n――――――――\n\n".join(texts)))
        self._reveal()

    def _install(self, view: WebView | TextView) -> None:
        self.view = view
        view.setZoomFactor(self._zoom)
        self._stack.setCurrentIndex(self._stack.addWidget(view))

    def _reveal(self) -> None:
        assert self.view
        self.is_shown = True
        self.view.setZoomFactor(self._zoom)
        self.view.mark(*self._marks)
        self.changed.emit()
