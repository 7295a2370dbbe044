"""A page under its title and its path, with the ways to read it."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from assessor.collection.surroundings import Step, is_top_of_site
from assessor.gui.theme import GRID, Tone
from assessor.gui.viewer.card import Card, Mode
from assessor.gui.viewer.deck import Deck
from assessor.gui.viewer.find_bar import FindBar
from assessor.gui.viewer.page_menu import fill_menu
from assessor.gui.viewer.path_bar import PathBar
from assessor.gui.viewer.reader import Reader, Reading
from assessor.gui.widgets.basics import (
    ElidedLabel,
    column,
    embolden,
    icon_button,
    link_button,
    row,
)
from assessor.gui.widgets.surfaces import Notice, Segmented, bar, chip, rule
from assessor.pages import urls
from assessor.pages.content import Content
from assessor.pages.decoding import choices_for
from assessor.pages.words import pattern_of
from assessor.support.i18n import _

_LONGEST_URL = 120


class Pane(QWidget):
    changed = Signal()
    link_followed = Signal(str)
    preloading_changed = Signal(bool)

    def __init__(self, reader: Reader, role: str = "") -> None:
        """`role` says what the page is to the user, where there are two panes."""
        super().__init__(autoFillBackground=True)  # so nothing beneath it is painted
        self.answer_of: Callable[[str], str] = lambda _doc: ""
        """This gives the user's answer on a page of the path, in words."""
        self._reader, self._deck = reader, Deck(reader)
        self._words: Sequence[str] = ()
        self.role, self.title, self.path = chip(role, Tone.ACCENT), ElidedLabel(), PathBar()
        embolden(self.title, 1.1)
        self.find_bar = FindBar()
        self._deck.setAccessibleName(role or _("Page"))
        self._follow = link_button(_("Go there"), self._follow_redirect, focus=False)
        self.notice = Notice(self._follow)
        self._switch = Segmented([_("Page"), _("Text")], focus=False)
        self._switch.chosen.connect(lambda number: self._set_mode((Mode.PAGE, Mode.TEXT)[number]))
        self._mode_chip = chip(tone=Tone.WARNING)
        self.menu = QMenu(self)
        self._lay_out()
        self.role.setVisible(bool(role))
        self.path.step_chosen.connect(self.link_followed)
        self.find_bar.sought_changed.connect(self._mark)
        self.find_bar.stepped.connect(self.jump)
        self._deck.link_followed.connect(self.link_followed)
        self._deck.hits_changed.connect(self._count_hits)
        self._deck.changed.connect(self._announce)
        self._deck.preloading_changed.connect(self.preloading_changed)
        self._describe()

    def _lay_out(self) -> None:
        finder = icon_button("magnify", _("Find (Ctrl+F)"), self.find_text, focus=False)
        more = icon_button(
            "dots-vertical", _("More ways to see the page"), self.open_menu, focus=False
        )
        self._lead, self._extras = row(spacing=0), row(spacing=GRID // 2)
        tools = row(self._mode_chip, self._switch, finder, more, spacing=GRID // 4)
        header = column(
            row(self._lead, self.role, self.title, tools),
            row(self.path, self._extras),
            spacing=0,
        )
        header.setContentsMargins(2 * GRID, GRID // 4, GRID, GRID // 2)
        # The notice lies below the page, so that the page does not move when it comes and goes.
        layout = column(header, self.find_bar, rule(), self._deck, self.notice, spacing=0)
        layout.setStretchFactor(self._deck, 1)
        self.setLayout(column(bar(layout)))

    @property
    def card(self) -> Card | None:
        return self._deck.card

    @property
    def reading(self) -> Reading:
        return self.card.reading if self.card else Reading()

    @property
    def reference(self) -> str:
        return self.card.reference if self.card else ""

    @property
    def content(self) -> Content | None:
        return self.reading.content

    @property
    def is_settled(self) -> bool:
        """The page is painted on the screen, or else the reason why it cannot be."""
        return self._deck.is_painted

    @property
    def is_shown(self) -> bool:
        """The page itself is painted on the screen."""
        return self.is_settled and bool(self.card and self.card.view)

    @property
    def is_finding(self) -> bool:
        return not self.find_bar.isHidden()

    @property
    def mode(self) -> Mode:
        return self._deck.mode

    @property
    def encoding(self) -> str:
        return (self.content.encoding or "").removesuffix("-sig") if self.content else ""

    @property
    def page_above(self) -> str:
        """This is the nearest cached page above this one, if there is any."""
        return next((step.doc for step in reversed(self.reading.path) if step.doc), "")

    def add_to_header(self, widget: QWidget) -> None:
        self._extras.addWidget(widget)

    def show_page(self, reference: str, upcoming: Sequence[str] = ()) -> None:
        if reference != self.reference:
            self.close_find()
        self._deck.show_page(reference, upcoming)

    def preload(self, upcoming: Sequence[str]) -> None:
        self._deck.preload(upcoming)

    def clear(self) -> None:
        self.close_find()
        self._deck.clear()

    def mark(self, words: Sequence[str]) -> None:
        self._words = words
        self._mark()

    def set_zoom(self, zoom: float) -> None:
        self._deck.set_zoom(zoom)

    def turn(self, screens: float) -> None:
        if self.card and self.card.view:
            self.card.view.turn(screens)

    def jump(self, step: int) -> None:
        if self.card and self.card.view:
            self.card.view.jump(step)

    def find_text(self) -> None:
        self.find_bar.open()

    def close_find(self) -> None:
        self.find_bar.dismiss()

    def toggle_mode(self, mode: Mode) -> None:
        self._set_mode(Mode.PAGE if self.mode is mode else mode)

    def set_encoding(self, codec: str) -> None:
        if self.content:
            for content in (self.content, *self.reading.frames):
                self._reader.encodings[content.page.id] = codec
            self._deck.reload()

    def next_encoding(self) -> None:
        if self.content:
            choices = choices_for(self.content.language)
            here = choices.index(self.encoding) if self.encoding in choices else -1
            self.set_encoding(choices[(here + 1) % len(choices)])

    def go_up(self) -> None:
        if self.page_above:
            self.link_followed.emit(self.page_above)

    def refresh_path(self) -> None:
        page = self.content.page if self.content else None
        steps = self.reading.path or [Step(urls.brief(page.id if page else self.reference))]
        is_top = page and page.url and is_top_of_site(page.url) and not self.page_above
        self.path.show_path(steps, self.answer_of, _("Top of its site") if is_top else "")

    def _set_mode(self, mode: Mode) -> None:
        if mode is not self.mode:
            self._deck.mode = mode
            self._deck.reload()
            self._mark()
            self._describe()

    def open_menu(self) -> None:
        fill_menu(self.menu, self)
        corner = self._deck.mapToGlobal(self._deck.rect().topRight())
        self.menu.popup(corner - QPoint(self.menu.sizeHint().width(), 0))

    def _follow_redirect(self) -> None:
        self.link_followed.emit(self.reading.redirect)

    def _mark(self) -> None:
        sought = self.find_bar.sought
        self._deck.mark(re.escape(sought) if sought else pattern_of(self._words), bool(sought))
        self._count_hits()

    def _count_hits(self) -> None:
        if self.is_finding:
            view = self.card.view if self.card else None
            self.find_bar.show_count(*((view.hit_number, view.hit_count) if view else (0, 0)))

    def _announce(self) -> None:
        self._describe()
        self.changed.emit()

    def _describe(self) -> None:
        reading, content = self.reading, self.content
        is_bare_text = bool(content and not (content.page.url or reading.title))
        untitled = self.reference if is_bare_text else _("(no title)")
        self.title.setText((reading.title or untitled) if content else "")
        if content:  # until then, the header keeps its height
            self.path.setVisible(not is_bare_text)
            self._switch.setVisible(content.page.is_html)
        self.refresh_path()
        self._switch.set_current(self.mode in (Mode.TEXT, Mode.SOURCE))
        odd_mode = {Mode.UNTOUCHED: _("Untouched"), Mode.SOURCE: _("Source")}.get(self.mode, "")
        self._mode_chip.setText(odd_mode)
        self._mode_chip.setVisible(bool(odd_mode))
        notice = reading.notice if self.card and self.card.view else ""
        if reading.redirect:
            url = urls.readable(reading.redirect)[:_LONGEST_URL]
            notice = f"{notice} {_('This page redirects to {url}').format(url=url)}".strip()
        self._follow.setVisible(bool(reading.redirect))
        if notice != self.notice.text():
            self.notice.say(notice)


class HistoryPane(Pane):
    """A pane that follows its own links, with back and forward."""

    def __init__(self, reader: Reader, role: str = "") -> None:
        super().__init__(reader, role)
        self._history: list[str] = []
        self._position = -1
        self._back = icon_button("arrow-left", _("Back"), lambda: self.go(-1), focus=False)
        self._forward = icon_button("arrow-right", _("Forward"), lambda: self.go(1), focus=False)
        self._lead.addWidget(self._back)
        self._lead.addWidget(self._forward)
        self.link_followed.connect(self.visit, Qt.ConnectionType.QueuedConnection)
        self._show_arrows()

    def visit(self, reference: str, upcoming: Sequence[str] = ()) -> None:
        if reference != self.reference:
            self._position += 1
            self._history[self._position :] = [reference]
        self.show_page(reference, upcoming)
        self._show_arrows()

    def go(self, step: int) -> None:
        if 0 <= self._position + step < len(self._history):
            self._position += step
            self.show_page(self._history[self._position])
            self._show_arrows()

    def forget(self) -> None:
        self._history, self._position = [], -1
        self.clear()

    def _show_arrows(self) -> None:
        self._back.setEnabled(self._position > 0)
        self._forward.setEnabled(self._position < len(self._history) - 1)
