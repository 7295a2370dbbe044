"""Two pages side by side: how alike they are, and where they differ."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QSplitter

from assessor.gui.theme import GRID, Tone
from assessor.gui.viewer.card import Card
from assessor.gui.viewer.page_menu import bind_keys
from assessor.gui.viewer.pane import HistoryPane, Pane
from assessor.gui.viewer.reader import Reader, Reading
from assessor.gui.widgets.basics import styled, tooltip
from assessor.pages.likeness import differences, shared_text
from assessor.support.i18n import _

_UNRELATED = 0.3
"""Between pages that share less text than this, marking all the rest would say nothing."""


class Comparison(QLabel):
    """Says how alike the pages of two panes are, and opens each where it first differs."""

    def __init__(self, pane: Pane, other: Pane) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        styled(self, role="chip", tone=Tone.ACCENT)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(self.fontMetrics().height() + GRID // 2)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(
            tooltip(_("Text that the other page lacks is marked in blue. Click to see more of it."))
        )
        self._panes = (pane, other)
        self._compared: list[Card] = []
        for each in self._panes:
            each.changed.connect(self._compare)
        self.hide()

    def next_difference(self) -> None:
        for card in self._compared:
            if card.view:
                card.view.next_difference()

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self.next_difference()

    def _compare(self) -> None:
        cards = [pane.card for pane in self._panes if pane.card and pane.content]
        cards = cards if len(cards) == len(self._panes) else []
        if cards == self._compared:
            return
        self._compared = cards
        self.setVisible(bool(cards))
        if cards:
            ours, theirs = (card.reading for card in cards)
            share = shared_text(ours.pieces, theirs.pieces)
            self.setText(_likeness(ours, theirs, share))
            for card, other in zip(cards, (theirs, ours), strict=True):
                lacking = differences(card.reading.pieces, other.pieces)
                card.show_differences(lacking, is_marked=share > _UNRELATED)


def _likeness(ours: Reading, theirs: Reading, share: float) -> str:
    assert ours.content and theirs.content
    if ours.content.page.body == theirs.content.page.body and share == 1:
        return _("The pages are identical")
    if not (ours.pieces or theirs.pieces):
        return _("Neither page has text")
    if share == 1:
        return _("The text is the same")
    return _("{share:.0%} of the text is the same").format(share=share)


class SideBySide(QSplitter):
    def __init__(self, reader: Reader, left_role: str = "", right_role: str = "") -> None:
        super().__init__(childrenCollapsible=False)
        self.left, self.right = HistoryPane(reader, left_role), HistoryPane(reader, right_role)
        self.comparison = Comparison(self.left, self.right)
        self.right.add_to_header(self.comparison)
        self.addWidget(self.left)
        self.addWidget(self.right)
        self.setSizes([self.maximumWidth() // 2] * 2)
        bind_keys(self, self.left, self.right)

    def show_pages(self, left: str, right: str) -> None:
        for pane in (self.left, self.right):
            pane.forget()
        self.left.visit(left)
        self.right.visit(right)
