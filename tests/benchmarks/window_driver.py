"""Drives a real window, and prints what it measured as JSON."""

import json
import os
import re
import sys
import tempfile
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path

_PSS_SAMPLES = 4


def pss_megabytes(pid):
    total, process = 0, Path(f"/proc/{pid}")
    with suppress(OSError):
        total += int(re.search(r"Pss:\s*(\d+)", (process / "smaps_rollup").read_text())[1]) / 1024
        for children in process.glob("task/*/children"):
            total += sum(map(pss_megabytes, children.read_text().split()))
    return total


def spin_until(condition):
    from PySide6.QtCore import QEventLoop

    while not condition():
        QEventLoop().processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents, 2)
        time.sleep(0.0005)


def open_window():
    from assessor.gui.window import Window
    from tests.gui.user import User

    window = Window()
    window.show()
    window.activateWindow()
    return User(window)


def press(user, key):
    """Press a key, and wait for nothing."""
    from PySide6.QtGui import QKeySequence
    from PySide6.QtTest import QTest

    keys = QKeySequence(key)[0]
    QTest.keyClick(user.window.windowHandle(), keys.key(), keys.keyboardModifiers())


def answer_and_paint(user):
    """Return the milliseconds from a key until the next page is painted, or None at a card."""
    desk, pane = user.desk, user.desk.columns.panes.judged
    asked, started = desk.flow.question, time.perf_counter()
    press(user, "0")
    assert desk.flow.question is not asked, desk.flow.ignored
    if not user.doc:
        return None
    spin_until(lambda: pane.reference == user.doc and pane.is_shown)
    user.window.repaint()
    return 1000 * (time.perf_counter() - started)


def keys(file, count, gap, name):
    from tests.gui.user import pause

    user, count = open_window(), int(count)
    user.open(Path(file), assessor=name)
    times, pss = [], []
    for _doc in islice(user.pages(), count):
        pause(int(gap))
        times.append(answer_and_paint(user))
        if len(times) % max(1, count // _PSS_SAMPLES) == 0:
            pss.append((len(times), pss_megabytes(os.getpid())))
    return {"ms": list(filter(None, times)), "pss": pss}


def one_view(file, count):
    """The peer: one web view that loads each page when asked, and stores nothing."""
    from PySide6.QtWebEngineWidgets import QWebEngineView

    from assessor import Campaign
    from assessor.gui.viewer.engine import engine
    from assessor.gui.viewer.reader import Reader
    from assessor.gui.viewer.replies import reply_for
    from assessor.pages.content import Content
    from tests.gui.user import pause

    view, times, loads = QWebEngineView(engine().profile), [], []
    view.loadFinished.connect(loads.append)
    view.resize(860, 590)
    view.show()
    with Campaign(file) as campaign:
        _serves_frames = Reader(campaign.reopen().collection)
        for place in islice(campaign.judgments.desk("peer").upcoming(None), int(count) + 1):
            pause(100)
            started = time.perf_counter()
            page = campaign.collection.page(place.item.doc)
            view.load(engine().pin(page, reply_for(Content(page))))
            spin_until(lambda: len(loads) > len(times))
            view.repaint()
            times.append(1000 * (time.perf_counter() - started))
    return times[1:]


def screens(file):
    from tests.benchmarks.screens import visit_screens

    return visit_screens(open_window(), file)


def main():
    from assessor.gui.launch import configure_qt, has_display

    if not has_display():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ["XDG_CONFIG_HOME"] = tempfile.mkdtemp()
    configure_qt()
    from assessor.gui.application import make_application
    from assessor.judging import presses

    presses.SECONDS_TO_SEE = 0  # each measurement sets its own pace
    _application = make_application()
    measurement = {"keys": keys, "one_view": one_view, "screens": screens}[sys.argv[1]]
    print(json.dumps(measurement(*sys.argv[2:])), flush=True)
    os._exit(0)  # the windows and their threads are of no more interest


if __name__ == "__main__":
    main()
