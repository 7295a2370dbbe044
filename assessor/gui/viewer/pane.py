"""A page with its address bar, above the pages that are preloaded to follow it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QSizePolicy, QStackedLayout, QWidget

from assessor.gui.viewer.card import Card, Mode
from assessor.gui.viewer.engine import engine
from assessor.gui.viewer.reader import Reader
from assessor.gui.widgets.basics import (
    NOTICE_STYLE,
    ElidedLabel,
    button,
    column,
    embolden,
    label,
    panel,
    row,
    tooltip,
)
from assessor.pages import urls
from assessor.pages.content import Content
from assessor.support.i18n import N_, _

_ENCODINGS = {
    "gb18030": "GBK",
    "big5hkscs": "Big5",
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Latin",
}
_MODES = {Mode.PAGE: N_("Page"), Mode.TEXT: N_("Text"), Mode.SOURCE: N_("Source")}
_PRELOAD_DELAY_MS = 40  # the page that was asked for is painted first


class Pane(QWidget):
    changed = Signal()
    link_followed = Signal(str)

    def __init__(self, reader: Reader, role: str, style: str) -> None:
        """`role` says what the pane's page is to the assessor."""
        super().__init__()
        self.card: Card | None = None
        self._reader, self._zoom = reader, 1.0
        self._cards: dict[str, Card] = {}
        self._wanted: Sequence[str] = ()
        self.words: Sequence[str] = ()
        self.role = label(role, scale=1, style=style)
        self._title, self._address = ElidedLabel(), ElidedLabel(Qt.TextElideMode.ElideMiddle)
        embolden(self._address)
        self._hits = label()
        self._hits.setToolTip(_("Marked words on this page"))
        self._encoding, self._mode = QComboBox(placeholderText="?"), QComboBox()
        for codec, name in _ENCODINGS.items():
            self._encoding.addItem(name, codec)
        self._mode.addItems([_(name) for name in _MODES.values()])
        self._encoding.activated.connect(self._recode)
        self._mode.activated.connect(self._reload)
        for box, tip in ((self._encoding, _("Encoding")), (self._mode, _("View"))):
            box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            box.setToolTip(tip)
        self._notice = label(wrap=True, style=NOTICE_STYLE)
        self._redirect = button(
            "",
            self._follow_redirect,
            focus=False,
        )
        self._redirect.setStyleSheet(
            f"QPushButton {{ {NOTICE_STYLE} text-align: left; text-decoration: underline; }}"
        )
        self._redirect.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        # Stacked all at once, the preloaded pages are painted before they are needed.
        self._stack = QStackedLayout()
        self._stack.setStackingMode(QStackedLayout.StackingMode.StackAll)
        deck = panel(self._stack)
        deck.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.bar = row(self.role, self._address)
        layout = column(self.bar, row(self._title, self._hits, self._encoding, self._mode))
        layout.setSpacing(3)
        layout.addWidget(deck, 1)
        # Below the page, so that it does not move when they come and go.
        layout.addWidget(self._notice)
        layout.addWidget(self._redirect)
        self.setLayout(layout)
        self._preloader = QTimer(self, singleShot=True, interval=_PRELOAD_DELAY_MS)
        self._preloader.timeout.connect(self._preload)
        self._describe()

    @property
    def content(self) -> Content | None:
        return self.card.reading.content if self.card else None

    def show_page(self, reference: str, upcoming: Sequence[str] = ()) -> None:
        self._wanted = [reference, *upcoming]
        self.card = self._cards.get(reference) or self._add(reference)
        self.card.mark(self.words)
        self._stack.setCurrentWidget(self.card)
        self.card.raise_()
        self._preloader.start()
        self._announce()

    def clear(self) -> None:
        for card in self._cards.values():
            card.discard()
        self._cards, self.card, self._wanted = {}, None, ()

    def mark(self, words: Sequence[str], differences: Sequence[str] = ()) -> None:
        self.words = words
        if self.card:
            self.card.mark(words, differences)
            self._describe()

    def set_zoom(self, zoom: float) -> None:
        if zoom != self._zoom:
            self._zoom = zoom
            for card in self._cards.values():
                card.set_zoom(zoom)

    def toggle_mode(self, mode: Mode) -> None:
        position = list(_MODES).index(mode)
        self._mode.setCurrentIndex(0 if self._mode.currentIndex() == position else position)
        self._reload()

    def next_encoding(self) -> None:
        self._encoding.setCurrentIndex((self._encoding.currentIndex() + 1) % self._encoding.count())
        self._recode()

    def _follow_redirect(self) -> None:
        if self.content:
            self.link_followed.emit(self.content.redirect)

    def _recode(self) -> None:
        if self.card and self.content:
            for content in (self.content, *self.card.reading.frames):
                engine().encodings[content.page.id] = self._encoding.currentData()
            self._reload()

    def _reload(self) -> None:
        if wanted := self._wanted:
            self.clear()
            self.show_page(wanted[0], wanted[1:])

    def _add(self, reference: str) -> Card:
        card = self._cards[reference] = Card(
            self._reader, reference, list(_MODES)[self._mode.currentIndex()], self._zoom
        )
        card.mark(self.words)
        card.changed.connect(self._card_changed)
        card.link_followed.connect(self.link_followed)
        self._stack.addWidget(card)
        return card

    def _preload(self) -> None:
        """One page at a time, and only once those before it are there."""
        for reference in self._cards.keys() - set(self._wanted):
            self._cards.pop(reference).discard()
        for reference in self._wanted:
            card = self._cards.get(reference) or self._add(reference)
            if not card.is_settled:
                break

    def _card_changed(self) -> None:
        if self.sender() is self.card:
            self._announce()
        if not self._preloader.isActive():
            self._preloader.start()

    def _announce(self) -> None:
        self._describe()
        self.changed.emit()

    def _describe(self) -> None:
        card, content = self.card, self.content
        reference = (
            (content.page.url or content.page.id) if content else card.reference if card else ""
        )
        self._address.setText(urls.brief(reference))
        self._title.setText(content.title if content else "")
        self._hits.setText(
            _("Hits: {count}").format(count=card.view.hit_count) if card and card.view else ""
        )
        codec = (content.encoding or "") if content else ""
        self._encoding.setCurrentIndex(
            next((i for i, name in enumerate(_ENCODINGS) if codec.startswith(name)), -1)
        )
        notice, redirect = (
            (card.reading.notice, content.redirect) if card and card.view and content else ("", "")
        )
        self._notice.setText(notice)
        self._notice.setVisible(bool(notice))
        self._redirect.setText(
            _("This page redirects to {url}").format(url=urls.readable(redirect).replace("&", "&&"))
        )
        self._redirect.setToolTip(tooltip(redirect))
        self._redirect.setVisible(bool(redirect))


class HistoryPane(Pane):
    """A pane that follows its own links, with back and forward."""

    def __init__(self, reader: Reader, role: str, style: str) -> None:
        super().__init__(reader, role, style)
        self._history: list[str] = []
        self._position = -1
        self._back = button("←", lambda: self.go(-1), _("Back"), focus=False)
        self._forward = button("→", lambda: self.go(1), _("Forward"), focus=False)
        for position, arrow in enumerate((self._back, self._forward), 1):
            arrow.setFixedWidth(28)
            self.bar.insertWidget(position, arrow)
        self.link_followed.connect(self.visit, Qt.ConnectionType.QueuedConnection)

    def visit(self, reference: str) -> None:
        self._history[self._position + 1 :] = [reference]
        self.go(1)

    def go(self, step: int) -> None:
        if 0 <= self._position + step < len(self._history):
            self._position += step
            self.show_page(self._history[self._position])
        self._back.setEnabled(self._position > 0)
        self._forward.setEnabled(self._position < len(self._history) - 1)

    def forget(self) -> None:
        self._history, self._position = [], -1
        self.clear()
