"""Where the desk's list, pages and side panel stand, and how wide they are."""

from collections.abc import Sequence

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QSplitter, QWidget

from assessor.gui.theme import GRID
from assessor.gui.widgets.basics import column, panel

_USUAL_WIDTHS = {"list": 32 * GRID, "side": 34 * GRID}


class ColumnPlaces:
    """The `covers` lie over the pages and the side panel's column.

    So the next page is drawn beneath a card or an offer, at the size that it will have.
    """

    def __init__(
        self,
        frame: QSplitter,
        page_list: QWidget,
        panes: QWidget,
        side: QWidget,
        covers: Sequence[QWidget],
    ) -> None:
        self._frame, self._side = frame, side
        self.left = QSplitter(Qt.Orientation.Vertical, handleWidth=1)
        self.pages = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._right, layers = column(spacing=0), QGridLayout()
        layers.setContentsMargins(0, 0, 0, 0)
        # This goes from the outside in, since a widget is styled anew with each new ancestor.
        frame.addWidget(self.left)
        frame.addWidget(panel(layers))
        for layer in (self.pages, *covers):
            layers.addWidget(layer, 0, 0)
        self.left.addWidget(page_list)
        self.pages.addWidget(panes)
        self._column = panel(self._right)
        self.pages.addWidget(self._column)
        for widget in (self.pages, panes, *covers):
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        frame.setStretchFactor(1, 1)
        self.pages.setStretchFactor(0, 1)
        for splitter in (frame, self.pages):
            splitter.splitterMoved.connect(self._keep_widths)

    def place_side(self, is_below: bool, keeps_column: bool) -> None:
        """Put the side panel below the list, which never moves, or else to the right."""
        if is_below and self._side.parent() is not self.left:
            self.left.addWidget(self._side)
            self.left.setSizes([1000, 1000])
        elif not is_below and self._right.indexOf(self._side) < 0:
            self._right.addWidget(self._side)
        self._column.setVisible(keeps_column and not is_below)
        width = self._frame.width()
        left, right = (min(_saved_width(name), width // 3) for name in _USUAL_WIDTHS)
        self._frame.setSizes([left, width - left])
        self.pages.setSizes([width - left - right, right])

    def _keep_widths(self) -> None:
        QSettings().setValue("desk/list-width", self.left.width())
        if self._side.parent() is not self.left and self._side.isVisible():
            QSettings().setValue("desk/side-width", self._side.width())


def _saved_width(name: str) -> int:
    return int(str(QSettings().value(f"desk/{name}-width", _USUAL_WIDTHS[name])))
