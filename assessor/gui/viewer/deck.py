"""The page on view, lying on top of those that are preloaded to follow it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from assessor.gui.theme import Colour
from assessor.gui.viewer.card import Card, Mode
from assessor.gui.viewer.reader import Reader
from assessor.pages.words import pattern_of
from assessor.support.i18n import _

LINGERING_MS = 700
"""Whoever answers sooner needs no previews, so they are preloaded only after this time."""
_PRELOAD_DELAY_MS = 20  # the page that was asked for is painted first
_PATIENCE_MS = 400


class _Curtain(QWidget):
    """Hides a page until it is drawn. Since it lies on top, it is the last thing to be painted."""

    painted_open = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._is_open, self._message = False, ""
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._say_loading)

    def set_state(self, is_open: bool, is_loading: bool) -> None:
        self._is_open = is_open
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, is_open)
        if not is_loading:
            self._message = ""
            self._patience.stop()
        elif not self._patience.isActive():
            self._patience.start()
        self.raise_()
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self._is_open:
            self.painted_open.emit()
            return
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Colour.PANEL.now)
            painter.setPen(Colour.MUTED.now)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self._message)

    def _say_loading(self) -> None:
        self._message = _("Loading…")
        self.update()


class Deck(QWidget):
    changed = Signal()
    hits_changed = Signal()
    link_followed = Signal(str)
    preloading_changed = Signal(bool)

    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.card: Card | None = None
        self.mode = Mode.PAGE
        self.is_painted = False
        """The top card is settled, and the window has been painted with it since."""
        self.is_preloading = False
        self._reader, self._zoom, self._pattern = reader, 1.0, pattern_of(())
        self._cards: dict[str, Card] = {}
        self._upcoming: Sequence[str] = ()
        self._curtain = _Curtain(self)
        self._curtain.painted_open.connect(self._note_painting)
        self._preloader = QTimer(self, singleShot=True)
        self._preloader.timeout.connect(self._preload)

    def show_page(self, reference: str, upcoming: Sequence[str]) -> None:
        known = self._cards.get(reference)
        if known and known is not self.card and known.has_failed:
            self._cards.pop(reference).discard()  # the machine may only have been busy
        card = self._cards.get(reference) or self._add(reference)
        if card is not self.card:
            self.card, self.is_painted = card, False
            card.mark(self._pattern, go_to_first=False)
            card.setGeometry(self.rect())
            card.raise_()
        self.preload(upcoming)
        self._announce()

    def preload(self, upcoming: Sequence[str]) -> None:
        """Draw these pages in turn beneath the one on view, and let go of any others."""
        self._upcoming = upcoming
        self._preloader.start(_PRELOAD_DELAY_MS)

    def clear(self) -> None:
        """The cards are let go of a little later, since that would hold up the next painting."""
        self.preload(())
        if self.card:
            self.card = None
            self._announce()

    def reload(self) -> None:
        for card in self._cards.values():
            card.discard()
        self._cards = {}
        if self.card:
            self.show_page(self.card.reference, self._upcoming)

    def mark(self, pattern: str, go_to_first: bool) -> None:
        self._pattern = pattern
        if self.card:
            self.card.mark(pattern, go_to_first)

    def set_zoom(self, zoom: float) -> None:
        if zoom != self._zoom:
            self._zoom = zoom
            for card in self._cards.values():
                card.set_zoom(zoom)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._curtain.setGeometry(self.rect())
        for card in self._cards.values():
            # A notice takes some height for one page only, so the others need no new picture.
            if card is self.card or card.width() != self.width():
                card.setGeometry(self.rect())

    def hideEvent(self, _event: QHideEvent) -> None:
        if self.is_painted:
            self.is_painted = False
            QTimer.singleShot(0, self, self.changed.emit)

    def _add(self, reference: str) -> Card:
        """Put a card beneath the others. It is shown there, so it is drawn before it is needed."""
        card = self._cards[reference] = Card(self._reader, reference, self.mode, self._zoom)
        card.mark(self._pattern, go_to_first=False)
        card.changed.connect(self._card_changed)
        card.hits_changed.connect(self.hits_changed)
        card.link_followed.connect(self.link_followed)
        card.setParent(self)
        card.setGeometry(self.rect())
        card.lower()
        card.show()
        return card

    def _preload(self) -> None:
        """Load one page at a time, and only once those before it are there."""
        wanted = [self.card.reference, *self._upcoming] if self.card else self._upcoming
        for reference in self._cards.keys() - set(wanted):
            self._cards.pop(reference).discard()
        cards = (self._cards.get(reference) or self._add(reference) for reference in wanted)
        is_preloading = not all(card.is_settled for card in cards)
        if is_preloading != self.is_preloading:
            self.is_preloading = is_preloading
            self.preloading_changed.emit(is_preloading)

    def _card_changed(self) -> None:
        if self.sender() is self.card:
            self._announce()
        if not self._preloader.isActive():
            self._preloader.start(_PRELOAD_DELAY_MS if self.sender() is self.card else 0)

    def _announce(self) -> None:
        is_settled = bool(self.card and self.card.is_settled)
        self.is_painted &= is_settled
        self._curtain.set_state(is_open=is_settled, is_loading=bool(self.card) and not is_settled)
        self.changed.emit()

    def _note_painting(self) -> None:
        if not self.is_painted and self.isVisible():
            self.is_painted = True
            QTimer.singleShot(0, self, self.changed.emit)  # by then it is on the screen
