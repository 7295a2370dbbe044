"""Driving the window as a person does: by keys, buttons and dialogs."""

import time

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox, QPushButton

from assessor.gui.desk.view import DeskView
from assessor.gui.viewer.engine import WORLD
from assessor.gui.widgets.dialogs import Form
from assessor.gui.workspace import SCREENS, Workspace


def pause(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the window did not get there"
        pause(5)


def evaluate(frame, expression):
    """What JavaScript gives in one of a page's frames."""
    answers = []
    frame.runJavaScript(expression, WORLD, answers.append)
    wait_until(lambda: answers)
    return answers[0]


class User:
    def __init__(self, window, monkeypatch=None):
        self.window = window
        self.messages = []
        self._paths, self._forms = [], []
        if monkeypatch:
            self._answer_dialogs(monkeypatch)

    def _answer_dialogs(self, monkeypatch):
        def fill(form):
            if self._forms:
                self._forms.pop(0)(form)
            return int(form.confirm.isEnabled())

        patch = monkeypatch.setattr
        patch(QMessageBox, "exec", lambda box: self.messages.append(box.text()))
        patch(Form, "exec", fill)
        patch(QFileDialog, "exec", lambda _dialog: 1)
        patch(QFileDialog, "selectedFiles", lambda _dialog: self._paths)
        patch(QFileDialog, "getOpenFileNames", lambda *_: (self._paths, ""))
        patch(QFileDialog, "getOpenFileName", lambda *_: (self._paths[0], ""))
        patch(QFileDialog, "getExistingDirectory", lambda *_: self._paths[0])

    @property
    def screen(self):
        return self.window.centralWidget().current

    @property
    def desk(self):
        content = self.window.centralWidget()
        content = (
            getattr(content.current, "desk", None) if isinstance(content, Workspace) else content
        )
        return content if isinstance(content, DeskView) else None

    @property
    def doc(self):
        place = self.desk.flow.place
        return place and place.item.doc

    @property
    def frame(self):
        return self.desk.stage.pane.card.view.page().mainFrame()

    def is_settled(self):
        content, desk = self.window.centralWidget(), self.desk
        if not self.window.worker.is_idle or (
            isinstance(content, Workspace) and not content.session.worker.is_idle
        ):
            return False
        cards = (
            [pane.card for pane in (desk.stage.judged, desk.stage.target, desk.stage.preview)]
            if desk
            else []
        )
        is_drawn = all(card.is_settled for card in cards if card)
        return is_drawn and (not desk or desk.reader.is_idle)

    def wait(self):
        wait_until(self.is_settled)

    def open(self, path, **options):
        self.window.open_file(path, **options)
        self.wait()

    def go_to(self, title):
        self.window.centralWidget().side_bar.setCurrentRow(
            [kind.title for kind in SCREENS].index(title)
        )
        self.wait()

    def choose_task(self, task):
        self.window.centralWidget().session.choose_task(task)
        self.wait()

    def press(self, *keys, wait=True):
        if not self.window.isActiveWindow():  # with no window manager, a dialog keeps the focus
            self.window.activateWindow()
            wait_until(self.window.isActiveWindow)
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(
                self.window.windowHandle(), combination.key(), combination.keyboardModifiers()
            )
            if wait:
                self.wait()

    def pages(self):
        """Each page that the desk shows, for a loop that answers it."""
        while place := self.desk.flow.place:
            yield place.item.doc
            assert self.desk.flow.place != place, "the desk did not advance"

    def click(self, text, *paths, forms=()):
        """Press a button, pick `paths` where asked, and accept the forms once `forms` fill them."""
        self._paths, self._forms = list(map(str, paths)), list(forms)
        (button,) = (
            b for b in self.window.findChildren(QPushButton) if b.isVisible() and b.text() == text
        )
        assert button.isEnabled(), text
        button.click()
        self.wait()
