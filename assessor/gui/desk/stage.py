"""The page being judged, with its target or a linked page beside it, and its links."""

from collections.abc import Callable, Sequence
from functools import cache

from PySide6.QtCore import QSettings, Qt, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QSplitter, QWidget

from assessor.gui.viewer.link_panel import LinkPanel
from assessor.gui.viewer.pane import HistoryPane, Pane
from assessor.gui.viewer.reader import Reader
from assessor.gui.widgets.basics import (
    ACCENT_STYLE,
    NOTICE_STYLE,
    button,
    column,
    label,
    panel,
)
from assessor.judging.desk import Place
from assessor.pages.likeness import differences, shared_text
from assessor.pages.words import split_words
from assessor.support.i18n import _

_TARGET_STYLE = "background: #1a7a44; color: #ffffff; padding: 3px 8px; border-radius: 3px;"
_HALF_WIDTH_ZOOM = 0.7
_ZOOM_RANGE = (0.4, 3.0)
_UNRELATED = 0.3
_SETTLE_MS = 60


class Stage(QSplitter):
    changed = Signal()

    def __init__(self, reader: Reader, nominate: Callable[[], object]) -> None:
        super().__init__(childrenCollapsible=False)
        self._place: Place | None = None
        self._title_words = cache(split_words)
        self._zoom = float(str(QSettings().value("desk/zoom", 1.0)))
        self.judged = Pane(reader, _("Judging"), ACCENT_STYLE)
        self.target = Pane(reader, _("Target"), _TARGET_STYLE)
        self.preview = HistoryPane(reader, _("Link"), NOTICE_STYLE)
        self.nominator = button(
            _("Nominate"),
            nominate,
            _("Say yes to this page, though no run found it (Ctrl+Enter)"),
            focus=False,
        )
        closer = button("×", self.close_preview, "Esc", focus=False)
        closer.setFixedWidth(28)
        for widget in (self.nominator, closer):
            self.preview.bar.addWidget(widget)
        self.likeness = label(scale=1)
        self.likeness.setToolTip(
            _("Text that the other page lacks is marked in blue, with a wavy line.")
        )
        self.links = LinkPanel(reader)
        self.words = QLineEdit(placeholderText=_("More words to mark (Ctrl+K)"))
        self.finder = QLineEdit(placeholderText=_("Find (Ctrl+F)"))
        self.side_layout = column(self.words, self.finder)
        self.side_layout.addWidget(self.links, 2)
        self.side = panel(self.side_layout)
        for pane in (self.judged, self.target, self.preview):
            self.addWidget(pane)
        self.target.hide()
        self.preview.hide()
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._annotate)
        for pane in (self.judged, self.target):
            pane.link_followed.connect(self.open_preview, Qt.ConnectionType.QueuedConnection)
            pane.changed.connect(self._settle.start)
        self.judged.changed.connect(self.changed)
        self.preview.changed.connect(self.changed)
        self.links.link_chosen.connect(self.open_preview)
        self.words.editingFinished.connect(self._keep_words)
        self.finder.textChanged.connect(self._annotate)
        self.finder.returnPressed.connect(lambda: self.jump(1))

    @property
    def is_previewing(self) -> bool:
        return not self.preview.isHidden()

    @property
    def is_split(self) -> bool:
        return self.is_previewing or not self.target.isHidden()

    @property
    def pane(self) -> Pane:
        """The one that the reading keys act on."""
        return self.preview if self.is_previewing else self.judged

    def show_place(self, place: Place, upcoming: Sequence[Place]) -> None:
        if self._place is None or self._place.binder is not place.binder:
            self.words.setText(str(QSettings().value(_words_setting(place), "")))
        self._place = place
        self.finder.clear()
        self.likeness.clear()
        self.links.show_links(None, ())
        self.judged.words = self.target.words = self._marked_words()
        self.judged.show_page(place.item.doc, [each.item.doc for each in upcoming])
        if target := place.binder.sheet.target:
            following = (each.binder.sheet.target for each in upcoming)
            self.target.show_page(target, [doc for doc in following if doc and doc != target][:1])
        else:
            self.target.clear()
        self.close_preview()

    def open_preview(self, url: str) -> None:
        self.preview.words = self._marked_words()
        self._arrange(previewing=True)
        self.preview.visit(url)

    def close_preview(self) -> None:
        self.preview.forget()
        self._arrange(previewing=False)
        self.changed.emit()

    def clear(self) -> None:
        self._place = None
        self.likeness.clear()
        self.links.show_links(None, ())
        for pane in (self.judged, self.target):
            pane.clear()
        self.close_preview()

    def jump(self, step: int) -> None:
        if self.pane.card and self.pane.card.view:
            self.pane.card.view.jump(step)

    def turn(self, screens: float) -> None:
        for pane in (self.preview,) if self.is_previewing else (self.judged, self.target):
            if pane.card and pane.card.view:
                pane.card.view.turn(screens)

    def focus_page(self) -> None:
        card = self.pane.card
        page: QWidget = card.view if card and card.view else self
        page.setFocus()

    def zoom(self, factor: float | None) -> None:
        """By a factor; None goes back to the normal size."""
        self._zoom = (
            min(max(self._zoom * factor, _ZOOM_RANGE[0]), _ZOOM_RANGE[1]) if factor else 1.0
        )
        QSettings().setValue("desk/zoom", self._zoom)
        self._arrange(self.is_previewing)

    def _arrange(self, previewing: bool) -> None:
        comparing = self.target.card is not None and not previewing
        if (previewing, comparing) != (self.is_previewing, not self.target.isHidden()):
            self.preview.setVisible(previewing)
            self.target.setVisible(comparing)
            self.setSizes([self.width()] * self.count())
        for pane in (self.judged, self.target, self.preview):
            pane.set_zoom(self._zoom * (_HALF_WIDTH_ZOOM if self.is_split else 1))

    def _marked_words(self) -> tuple[str, ...]:
        title = self._title_words(self._place.binder.topic.title) if self._place else []
        return (*title, *self.words.text().lower().split())

    def _keep_words(self) -> None:
        if self._place:
            QSettings().setValue(_words_setting(self._place), self.words.text())
        self._annotate()

    def _annotate(self) -> None:
        """Marks and links, which can wait until the page is painted."""
        sought = self.finder.text().strip().lower()
        words = (sought,) if sought else self._marked_words()
        self.preview.mark(words)
        ours, theirs = self.judged.content, self.target.content
        if ours and theirs:
            shared = shared_text(ours, theirs)
            self.likeness.setText(_("Text in common: {share:.0%}").format(share=shared))
            # Between unrelated pages, marking everything would say nothing.
            self.judged.mark(words, differences(ours, theirs) if shared > _UNRELATED else [])
            self.target.mark(words, differences(theirs, ours) if shared > _UNRELATED else [])
        else:
            self.judged.mark(words)
        self.links.show_links(self.judged.content, self._marked_words())


def _words_setting(place: Place) -> str:
    topic = place.binder.topic
    return f"words/{topic.task} {topic.id} {topic.title}".replace("\\", " ")
