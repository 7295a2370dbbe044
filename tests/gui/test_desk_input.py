"""Held keys, double presses and typing, as the window system reports them."""

import threading
import time

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from assessor.judging import presses
from tests.gui.sites import pool_pages
from tests.gui.user import buttons_in, pause

SECONDS_TO_SEE = presses.SECONDS_TO_SEE
PAGES = {f"http://www.s{n}.test/": f"<input name=q><p>第{n}页" for n in range(5)}
NO_MODIFIER = Qt.KeyboardModifier.NoModifier


def stamp():
    return int(time.monotonic() * 1000)


@pytest.fixture
def hands(user, campaign, monkeypatch):
    """A person at the first page, whose events carry the time stamps that a test gives them."""
    user.open(pool_pages(campaign, PAGES), assessor="ann")
    user.click("Start judging")
    monkeypatch.setattr(presses, "SECONDS_TO_SEE", SECONDS_TO_SEE)
    return Hands(user, campaign)


class Hands:
    def __init__(self, user, campaign):
        self.user, self._campaign = user, campaign
        self.look()

    @property
    def answers(self):
        return sorted(str(event.answer) for event in self._campaign.file.events.select())

    def look(self):
        self.user.wait()
        pause(450)

    def key(self, kind, key, at, modifiers=NO_MODIFIER):
        self._send(QKeyEvent(kind, key, modifiers), at)

    def tap(self, key, at=None, modifiers=NO_MODIFIER):
        for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            self.key(kind, key, at or stamp(), modifiers)

    def mouse(self, text, *kinds):
        button, left = buttons_in(self.user.window, text)[0], Qt.MouseButton.LeftButton
        place = QPointF(button.mapTo(self.user.window, button.rect().center()))
        for kind in kinds:
            held = Qt.MouseButton.NoButton if kind is QEvent.Type.MouseButtonRelease else left
            on_screen = self.user.window.mapToGlobal(place)
            self._send(QMouseEvent(kind, place, on_screen, left, held, NO_MODIFIER), stamp())

    def _send(self, event, at):
        event.setTimestamp(at)
        QApplication.sendEvent(self.user.window.windowHandle(), event)


def test_a_held_key_answers_once_though_qt_marks_no_repeat(hands):
    hands.key(QEvent.Type.KeyPress, Qt.Key.Key_1, stamp())
    for _repeat in range(2):
        hands.look()
        at = stamp()
        hands.key(QEvent.Type.KeyRelease, Qt.Key.Key_1, at)
        hands.key(QEvent.Type.KeyPress, Qt.Key.Key_1, at)
    assert hands.answers == ["1"]
    assert "Not recorded" in hands.user.text


def test_a_double_press_answers_once_though_its_second_half_arrives_late(hands):
    at = stamp()
    hands.tap(Qt.Key.Key_0, at)
    hands.look()
    hands.tap(Qt.Key.Key_0, at + 300)
    assert hands.answers == ["0"]
    hands.look()
    hands.tap(Qt.Key.Key_0, modifiers=Qt.KeyboardModifier.KeypadModifier)
    assert hands.answers == ["0", "0"]


def test_a_slow_double_click_answers_once(hands):
    press, release = QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonRelease
    hands.mouse("No", press, release)
    hands.look()
    hands.mouse("No", press, QEvent.Type.MouseButtonDblClick, release)
    assert hands.answers == ["0"]


def test_pinyin_typed_at_a_pages_search_box_answers_nothing(hands):
    for letter in "LOUPAN1":
        hands.tap(Qt.Key(ord(letter)))
    assert hands.answers == []
    assert "looked like typing" in hands.user.text


def test_a_key_before_the_page_is_not_recorded_but_later_is(hands, monkeypatch):
    desk, released = hands.user.desk, threading.Event()
    monkeypatch.setattr(presses, "SECONDS_TO_SEE", 0)
    desk.reader.worker.start(lambda _progress: released.wait(20), bool, bool)
    hands.tap(Qt.Key.Key_U, modifiers=Qt.KeyboardModifier.ControlModifier)
    pause(30)
    hands.tap(Qt.Key.Key_1)
    said = hands.user.text
    hands.tap(Qt.Key.Key_F2)
    released.set()
    assert "Not recorded: the page was still loading." in said
    assert hands.answers == ["later"]
