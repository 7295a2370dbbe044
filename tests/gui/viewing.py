"""Showing made-up pages in the viewer's widgets, with no window around them."""

from PySide6.QtCore import QBuffer, QCoreApplication, QEvent, QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from assessor.gui.viewer.pane import Pane
from assessor.gui.viewer.reader import Reader
from assessor.gui.viewer.text_view import TextView
from tests.gui.sites import import_pages
from tests.gui.user import evaluate, pause, wait_until

HOME = "http://www.a.test/"
TEXT = "document.body.innerText"
PANE_SIZE = (842, 590)


class Viewer:
    def __init__(self, campaign):
        self.campaign, self.reader, self._widgets = campaign, None, []

    def read(self, pages=None):
        """Import pages, if any, and return a reader of the campaign's collection."""
        if pages:
            import_pages(self.campaign, pages)
        self._other = self.campaign.reopen()
        self.reader = Reader(self._other.collection)
        return self.reader

    def show(self, widget, size=PANE_SIZE):
        self._widgets.append(widget)
        widget.resize(*size)
        widget.show()
        return widget

    def pane(self, pages, kind=Pane):
        """Return a pane in which the first of the pages is painted."""
        pane = self.show(kind(self.read(pages)))
        getattr(pane, "visit", pane.show_page)(next(iter(pages)))
        return settled(pane)

    def panel(self, kind, pane, words):
        panel = self.show(kind(self.reader), (260, 590))
        panel.show_page(pane.content, words)
        wait_until(lambda: panel.is_idle)
        return panel

    def close(self):
        for widget in self._widgets:
            widget.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if self.reader:
            self.reader.close()
            self._other.close()


def settled(pane):
    wait_until(lambda: pane.is_settled)
    return pane


def frame_of(pane):
    return pane.card.view.page().mainFrame()


def text_of(pane):
    view = settled(pane).card.view
    return view.toPlainText() if isinstance(view, TextView) else evaluate(frame_of(pane), TEXT)


def box_side(pane, selector, side):
    box = f"document.querySelector('{selector}').getBoundingClientRect()"
    return evaluate(frame_of(pane), f"{box}.{side}")


def is_in_view(pane, selector):
    return 0 <= box_side(pane, selector, "top") < pane.card.height() - 20


def point_at(pane, selector):
    x, y = (int(box_side(pane, selector, side)) + 4 for side in ("left", "top"))
    return pane.card.view.focusProxy(), QPoint(x, y)


def click_on(pane, selector):
    widget, point = point_at(pane, selector)
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point)
    pause(20)


def png():
    buffer, image = QBuffer(), QImage(7, 5, QImage.Format.Format_RGB32)
    image.fill(0)
    image.save(buffer, "PNG")
    return bytes(buffer.data().data())
