"""What is done and timed at the desk. `window_driver` calls these, each in a process of its own."""

import os
import re
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWebEngineWidgets import QWebEngineView

from assessor import Campaign
from assessor.gui.viewer.engine import engine
from assessor.gui.viewer.reader import Reader
from assessor.gui.viewer.replies import reply_for
from assessor.judging.questions import AllDone, LinkedPage, Offer, PageQuestion, TopicCard
from tests.gui.user import pause, wait_until

_PACE_SECONDS = 0.4
_READING_SECONDS = 2
_LINKS_A_PAGE = 5
_PSS_EVERY = 5
_PANE_SIZE = 836, 580
_PEER_PAUSE_MS = 150


def wait(seconds):
    """Return when the time was up, which is earlier than now if the window was busy."""
    due, loop = time.perf_counter() + seconds, QEventLoop()
    timer = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(round(1000 * seconds))
    loop.exec()
    return min(due, time.perf_counter())


def press(user, key, after=_PACE_SECONDS):
    """Press a key, and return the milliseconds until the desk has painted what it led to."""
    columns, loop, painted = user.desk.columns, QEventLoop(), []
    keys, report_sight = QKeySequence(key)[0], columns.report_sight

    def note_sight():
        if columns.is_drawn:
            painted.append(time.perf_counter())
            loop.quit()
        return report_sight()

    pressed = wait(after)
    with patch.object(columns, "report_sight", note_sight):
        QTest.keyClick(user.window.windowHandle(), keys.key(), keys.keyboardModifiers())
        if not painted:
            loop.exec()
    return 1000 * (painted[0] - pressed)


def judge(user, count, pace=_PACE_SECONDS):
    """Say no to each page. Yield the next page, with the time that it took to be painted.

    Cards and offers get no more time than pages, and offers are declined, so all pages are seen.
    """
    flow = user.desk.flow
    while count and not isinstance(asked := flow.question, AllDone):
        key = "Esc" if isinstance(asked, Offer) else "0"
        milliseconds = press(user, "Return" if isinstance(asked, TopicCard) else key, pace)
        assert flow.question is not asked, flow.ignored
        if isinstance(flow.question, PageQuestion):
            assert user.desk.columns.pane.reference == user.doc
            yield user.doc, milliseconds
            count -= 1


def keys(user, file, count):
    user.open(Path(file), assessor="ann")
    return list(judge(user, int(count)))


def links(user, file, count):
    """Read a page for a while, and then step through its first links."""
    user.open(Path(file), assessor="ann")
    times, columns = [], user.desk.columns
    for _page in judge(user, -1):
        pause(round(1000 * (_READING_SECONDS - _PACE_SECONDS)))
        for _link in columns.side.links.pages.docs[:_LINKS_A_PAGE]:
            milliseconds = press(user, "]")
            assert isinstance(user.desk.flow.question, LinkedPage)
            times.append((columns.pane.reference, milliseconds))
        if len(times) >= int(count):
            break
        press(user, "Esc")
    return times


def one_view(user, file, *docs):
    """The peer: one web view, with none of our scripts, that loads each page when asked.

    It stores nothing, and its time ends when the page is loaded, which may be before it is drawn.
    """
    user.window.hide()
    engine().profile.scripts().clear()
    view, times, loop = QWebEngineView(engine().profile), [], QEventLoop()
    view.loadFinished.connect(loop.quit)
    view.resize(*_PANE_SIZE)
    view.show()
    with Campaign(file) as campaign:
        source, _serves_frames = campaign.collection, Reader(campaign.reopen().collection)
        for doc in (docs[-1], *docs):  # the first only warms it up
            pause(_PEER_PAUSE_MS)
            started, page = time.perf_counter(), source.page(doc)
            view.load(engine().pin(page, reply_for(source.content(page))))
            loop.exec()
            view.repaint()
            times.append(1000 * (time.perf_counter() - started))
    return times[1:]


def memory(user, file, count):
    """Return the PSS now and then, each time with all pages and links preloaded that can be."""
    user.open(Path(file), assessor="ann")
    samples = []
    for number, _page in enumerate(judge(user, int(count), pace=0.05), 1):
        if number % (int(count) // _PSS_EVERY) == 0:
            pause(1000 * _READING_SECONDS)
            press(user, "]", 0)
            pause(1000 * _READING_SECONDS)
            samples.append((number, pss_megabytes(os.getpid())))
            press(user, "Esc", 0)
    return samples


def pss_megabytes(pid):
    total, process = 0, Path(f"/proc/{pid}")
    with suppress(OSError):
        total += int(re.search(r"Pss:\s*(\d+)", (process / "smaps_rollup").read_text())[1]) / 1024
        for children in process.glob("task/*/children"):
            total += sum(map(pss_megabytes, children.read_text().split()))
    return total


class Pulse:
    """A timer that beats whenever the window is free to."""

    def __init__(self, user):
        self._user, self._beats, self._timer = user, [], QTimer(interval=2)
        self._timer.timeout.connect(lambda: self._beats.append(time.perf_counter()))
        self._timer.start()

    def watch(self, action, *arguments):
        """Return when an action began and when all was done, and its longest stall in ms."""
        pause(100)
        self._beats[:] = [time.perf_counter()]
        action(*arguments)
        wait_until(self._user.is_settled, seconds=600)
        settled = time.perf_counter()
        pause(100)
        stall = max(later - earlier for earlier, later in pairwise(self._beats))
        return self._beats[0], settled, 1000 * stall


def stalls(user, file):
    """Return for each action the longest that the window stood still, in milliseconds."""
    found, pulse = {}, Pulse(user)

    def watch(name, action, *arguments):
        _started, _settled, found[name] = pulse.watch(lambda: (action(*arguments), pause(500)))

    pause(1000)  # the start screen is read
    watch("Open it", user.window.open_file, Path(file), "ann")
    watch("Judge ten pages", lambda: list(judge(user, 10)))
    for name, key in (
        ("Preview a link", "]"),
        ("Go back", "Esc"),
        ("Undo", "Ctrl+Z"),
        ("Whole site", "F6"),
        ("Filter the list", "Ctrl+L"),
        ("Next topic", "Ctrl+Right"),
    ):
        watch(name, press, user, key, 0)
    return found
