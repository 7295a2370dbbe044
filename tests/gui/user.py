"""Driving the window as a person does: by keys, buttons, menus and dialogs."""

import time

from PySide6.QtCore import QEventLoop, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QWidget,
)

from assessor.gui.desk.view import DeskView
from assessor.gui.places import Place
from assessor.gui.viewer.engine import WORLD
from assessor.gui.widgets.dialogs import Form
from assessor.gui.widgets.tables import TableView
from assessor.judging.questions import AllDone, PageQuestion
from assessor.report.table import show

_MS_BETWEEN_KEYS = 30  # any less is a held key


def pause(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the window did not get there"
        pause(5)


def evaluate(frame, expression):
    """Return what JavaScript gives in one of a page's frames."""
    answers = []
    frame.runJavaScript(expression, WORLD, answers.append)
    wait_until(lambda: answers)
    return answers[0]


def typing(text, number=0):
    """Return a filler that types into a form's field, counted among those that take text."""

    def fill(form):
        fields = [
            field
            for field in form.findChildren(QWidget)
            if isinstance(field, QPlainTextEdit | QLineEdit) and not field.objectName()
        ]
        field = fields[number]
        (field.setPlainText if isinstance(field, QPlainTextEdit) else field.setText)(text)

    return fill


def accept(_form):
    """Leave a form as it is."""


def buttons_in(widget, text):
    return [
        each
        for each in widget.findChildren(QAbstractButton)
        if each.isVisible() and text in (each.text(), each.accessibleName())
    ]


def records(view):
    """Return the rows of a table on screen, each as its texts by column."""
    table = view.table
    return [dict(zip(table.columns, map(show, row), strict=True)) for row in table.rows]


class User:
    def __init__(self, window, monkeypatch=None):
        self.window = window
        self.messages = []
        self.will()
        if monkeypatch:
            self._answer_dialogs(monkeypatch)

    def will(self, *paths, forms=()):
        """Pick `paths` where asked, and accept each form once the next of `forms` has filled it."""
        self._paths, self._forms = list(map(str, paths)), list(forms)

    def _answer_dialogs(self, monkeypatch):
        def fill(form):
            form.show()
            if self._forms:
                self._forms.pop(0)(form)
            if form.isVisible():
                form.confirm.click()
            if form.isVisible():
                form.reject()
            return form.result()

        patch = monkeypatch.setattr
        patch(QMessageBox, "exec", lambda box: self.messages.append(box.text()))
        patch(Form, "exec", fill)
        patch(QDesktopServices, "openUrl", lambda _url: True)
        patch(QFileDialog, "exec", lambda _dialog: 1)
        patch(QFileDialog, "selectedFiles", lambda _dialog: self._paths)

    @property
    def screen(self):
        return self.window.workspace.current

    @property
    def desk(self):
        workspace = self.window.workspace
        content = workspace.desk if workspace else self.window.centralWidget()
        return content if isinstance(content, DeskView) else None

    @property
    def doc(self):
        page = self.desk.flow.question.page
        return page and page.item.doc

    @property
    def text(self):
        """This is all that the window's labels say."""
        labels = self.window.findChildren(QLabel)
        return "\n".join(each.text() for each in labels if each.isVisible())

    @property
    def tables(self):
        views = self.screen.findChildren(TableView)
        return {view.table.title: view for view in views if view.isVisible()}

    def is_settled(self):
        workspace, desk = self.window.workspace, self.desk
        workers = [self.window.worker, *([workspace.session.worker] if workspace else [])]
        return all(worker.is_idle for worker in workers) and (not desk or desk.is_idle)

    def wait(self):
        wait_until(self.is_settled, seconds=90)
        pause(0)  # lets new widgets appear

    def open(self, path, **options):
        self.window.open_file(path, **options)
        self.wait()

    def go_to(self, title):
        self.window.workspace.side_bar.buttons[Place[title.upper()]].click()
        self.wait()

    def choose_task(self, task):
        self.window.workspace.session.choose_task(task)
        self.wait()

    def show_tab(self, title):
        tabs = self.screen.tabs
        tabs.setCurrentIndex([tabs.tabText(number) for number in range(tabs.count())].index(title))
        self.wait()

    def select(self, view, **cells):
        """Select the row of a table that has these texts in these columns."""
        rows = [cells.items() <= record.items() for record in records(view)]
        view.view.selectRow(rows.index(True))

    def click(self, text, *paths, forms=()):
        """Press the first button with this text or name."""
        self.will(*paths, forms=forms)
        button = buttons_in(self.window, text)[0]
        assert button.isEnabled(), text
        button.click()
        self.wait()

    def choose(self, text, *paths, forms=()):
        """Choose from the menu of one of the screen's buttons, or from the menu bar."""
        self.will(*paths, forms=forms)
        owners = [self.screen] if self.window.workspace and not self.desk else []
        menus = [
            menu for owner in [*owners, self.window.menuBar()] for menu in owner.findChildren(QMenu)
        ]
        action = next(each for menu in menus for each in menu.actions() if each.text() == text)
        assert action.isEnabled(), text
        action.trigger()
        self.wait()

    def drop(self, *paths, forms=()):
        self.will(forms=forms)
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        buttons = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        self.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *buttons))
        self.wait()

    def press(self, *keys):
        if not self.window.isActiveWindow():  # with no window manager, a dialog keeps the focus
            self.window.activateWindow()
            wait_until(self.window.isActiveWindow)
        for key in keys:
            pause(_MS_BETWEEN_KEYS)
            self.wait()
            combination = QKeySequence(key)[0]
            QTest.keyClick(
                self.window.windowHandle(), combination.key(), combination.keyboardModifiers()
            )
            self.wait()

    def pages(self):
        """Yield each page that the desk asks about, and go past cards and offers by Enter."""
        while not isinstance(question := self.desk.flow.question, AllDone):
            if isinstance(question, PageQuestion):
                yield question.page.item.doc
            else:
                self.press("Return")
            assert self.desk.flow.question is not question, self.desk.flow.ignored
