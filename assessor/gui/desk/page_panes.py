"""The page being judged, with another beside it to compare, or a linked page in their place."""

from collections.abc import Sequence

from PySide6.QtCore import QSettings, Signal
from PySide6.QtWidgets import QSplitter, QStackedLayout, QWidget

from assessor.gui.viewer.comparison import Comparison
from assessor.gui.viewer.pane import HistoryPane, Pane
from assessor.gui.viewer.reader import Reader
from assessor.judging.desk import DeskPage
from assessor.support.i18n import _

_ZOOM_SETTING = "desk/zoom"
_LEAST_ZOOM, _MOST_ZOOM = 0.4, 3.0


class PagePanes(QWidget):
    changed = Signal()

    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.judged, self.target = Pane(reader), Pane(reader, _("Target"))
        self.key_resource = Pane(reader, _("Key resource"))
        self.preview = HistoryPane(reader, _("Linked page"))
        self.comparison = Comparison(self.judged, self.target)
        self.target.add_to_header(self.comparison)
        self._pair = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._pair.setAutoFillBackground(True)  # so nothing beneath it is painted
        self._layers = QStackedLayout(self)
        self._layers.addWidget(self._pair)
        self._layers.addWidget(self.preview)
        for pane in (self.judged, self.target, self.key_resource):
            self._pair.addWidget(pane)
        self.target.hide()
        self.key_resource.hide()
        # The lower layer is drawn too, so its pages are there at once when it is raised.
        self._layers.setStackingMode(QStackedLayout.StackingMode.StackAll)
        self.panes = (self.judged, self.target, self.key_resource, self.preview)
        for pane in self.panes:
            pane.changed.connect(self.changed)
        self._zoom = float(str(QSettings().value(_ZOOM_SETTING, 1.0)))
        self.zoom(1)

    @property
    def is_previewing(self) -> bool:
        return self._layers.currentWidget() is self.preview

    @property
    def pane(self) -> Pane:
        """This is the one that the reading keys act on."""
        return self.preview if self.is_previewing else self.judged

    @property
    def is_settled(self) -> bool:
        """Every page in view is on screen, or else the reason why it cannot be."""
        return all(pane.is_settled for pane in self._in_view())

    def show_page(
        self, page: DeskPage, upcoming: Sequence[DeskPage], key_resource: str = ""
    ) -> None:
        self._layers.setCurrentWidget(self._pair)
        self.preview.forget()
        self.judged.show_page(page.item.doc, [each.item.doc for each in upcoming])
        self._show_beside(self.target, page.progress.work.target)
        self._show_beside(self.key_resource, key_resource)

    def visit(self, reference: str, upcoming: Sequence[str]) -> None:
        self._layers.setCurrentWidget(self.preview)
        self.preview.visit(reference, upcoming)

    def clear(self) -> None:
        for pane in self.panes:
            pane.clear()

    def turn(self, screens: float) -> None:
        for pane in self._in_view():
            pane.turn(screens)

    def zoom(self, factor: float | None) -> None:
        """Zoom by a factor. None goes back to the normal size."""
        self._zoom = min(max(self._zoom * factor, _LEAST_ZOOM), _MOST_ZOOM) if factor else 1.0
        QSettings().setValue(_ZOOM_SETTING, self._zoom)
        for pane in self.panes:
            pane.set_zoom(self._zoom)

    def _in_view(self) -> list[Pane]:
        if self.is_previewing:
            return [self.preview]
        return [pane for pane in self.panes if pane is not self.preview and not pane.isHidden()]

    def _show_beside(self, pane: Pane, doc: str) -> None:
        if pane.isHidden() == bool(doc):
            pane.setVisible(bool(doc))
            self._pair.setSizes([self.width()] * self._pair.count())
        if doc:
            pane.show_page(doc)
        else:
            pane.clear()
