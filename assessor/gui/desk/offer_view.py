"""The pages of an offer, each with a tick, beside a preview of one of them."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QSplitter

from assessor.gui.desk.page_list import outcome
from assessor.gui.desk.page_rows import Look, PageRows
from assessor.gui.desk.titles import Titles
from assessor.gui.theme import GRID, Colour, Tone
from assessor.gui.viewer.deck import LINGERING_MS
from assessor.gui.viewer.page_list import two_lines
from assessor.gui.viewer.pane import HistoryPane
from assessor.gui.viewer.reader import Reader
from assessor.gui.widgets.basics import STRETCH, column, label, link_button, row
from assessor.gui.widgets.surfaces import bar
from assessor.judging.desk import DeskPage
from assessor.judging.listing import address, answer_name
from assessor.judging.offers import Offers
from assessor.judging.questions import Offer
from assessor.support.i18n import _


class OfferView(QSplitter):
    edited = Signal()

    def __init__(self, offers: Offers, reader: Reader, titles: Titles) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._offers, self._titles = offers, titles
        self._offer: Offer | None = None
        self._current = 0
        self._heading, self._hint = label(wrap=True, scale=1.1), label(wrap=True, tone=Tone.MUTED)
        self.parents = QComboBox()
        self.parents.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.parents.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.parents.activated.connect(self._choose_parent)
        self.rows = PageRows(titles, self._look_of)
        self.rows.row_clicked.connect(self._click)
        self._flip = link_button("", self._flip_copy, focus=False)
        self.preview = HistoryPane(reader, _("Preview"))
        self._lingering = QTimer(self, singleShot=True, interval=LINGERING_MS)
        self._lingering.timeout.connect(lambda: self.preview.preload(self._upcoming()))
        parts = (self._heading, self.parents, self.rows, row(self._flip, STRETCH), self._hint)
        self.addWidget(bar(column(*parts, margin=GRID, spacing=GRID // 2)))
        self.addWidget(self.preview)
        self.setSizes([1000, 2000])

    def show_offer(self, offer: Offer | None) -> None:
        if offer is not self._offer:
            self._offer = offer
            self.rows.set_rows(len(offer.items) if offer else 0)
            self.parents.clear()
            self.preview.forget()
            if offer:
                self._introduce(offer)
        if offer:
            is_copy = offer.items[self._current].doc in offer.copies
            self._flip.setText(_("It is a part (=)") if is_copy else _("It is a copy (=)"))
            self.rows.redraw()

    def handle_key(self, key: str) -> bool:
        """Act on a key of the offer's own. Tell whether it is one."""
        steps = {"Down": 1, "Up": -1, "Right": 1, "Left": -1}
        if key in ("Down", "Up"):
            self._preview(min(max(self._current + steps[key], 0), self.rows.count - 1))
        elif key in ("Right", "Left") and self.parents.count():
            self._choose_parent((self.parents.currentIndex() + steps[key]) % self.parents.count())
        elif key == "Space":
            self._tick()
        elif key == "=":
            self._flip_copy()
        else:
            return False
        self.edited.emit()
        return True

    def _introduce(self, offer: Offer) -> None:
        self._heading.setText(offer.heading)
        hint = _("↑ and ↓ preview a page, and Space ticks it.")
        more = _("← and → choose the key resource.")
        self._hint.setText(f"{hint} {more}" if len(offer.parents) > 1 else hint)
        self.parents.addItems([address(parent.item) for parent in offer.parents])
        self.parents.setVisible(bool(offer.parents))
        if offer.parent in offer.parents:
            self.parents.setCurrentIndex(offer.parents.index(offer.parent))
        self._flip.setVisible(offer.parent is not None)
        self._current = 0
        self.rows.reveal(0)
        self.preview.visit(offer.items[0].doc)
        self._lingering.start()

    def _preview(self, number: int) -> None:
        if self._offer:
            self._current = number
            self.rows.reveal(number)
            self.preview.visit(self._offer.items[number].doc, self._upcoming())

    def _upcoming(self) -> list[str]:
        items = self._offer.items if self._offer else []
        return [item.doc for item in items[self._current + 1 : self._current + 2]]

    def _click(self, number: int, is_on_icon: bool) -> None:
        self._preview(number)
        if is_on_icon:
            self._tick()
        self.edited.emit()

    def _tick(self) -> None:
        if offer := self._offer:
            offer.ticked ^= {offer.items[self._current].doc}

    def _flip_copy(self) -> None:
        if (offer := self._offer) and offer.parent and offer.is_ready:
            offer.copies ^= {offer.items[self._current].doc}
            self.edited.emit()

    def _choose_parent(self, number: int) -> None:
        if offer := self._offer:
            self.parents.setCurrentIndex(number)
            self._offers.set_parent(offer, offer.parents[number])
            self.edited.emit()

    def _look_of(self, number: int) -> Look:
        offer = self._offer
        assert offer
        item = offer.items[number]
        is_ticked = item.doc in offer.ticked
        answer = answer_name(DeskPage(offer.page.progress, item))
        remark = f"{answer} → {outcome(offer, item)}".strip() if is_ticked else answer
        return Look(
            *two_lines(self._titles.of(item.doc), address(item)),
            "checkbox-marked" if is_ticked else "checkbox-blank-outline",
            Colour.ACCENT if is_ticked else Colour.MUTED,
            remark=remark if offer.is_ready else "…",
            fill=Colour.ACCENT_TINT if number == self._current else None,
        )
