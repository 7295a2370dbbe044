"""Every screen and tab of the campaigns that `wide` kept, in a real window."""

import os
import shutil
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tests.benchmarks.bench import Skipped
from tests.benchmarks.window import drive

SIZES = {"tenth": "A tenth", "full": "Full size"}


@contextmanager
def copy_of(bench, size, stage):
    """Give a copy of a campaign that `wide` kept, beside it, where it finds its collection."""
    folder = bench.kept / size
    if not (folder / f"{stage}.campaign").exists():
        raise Skipped("run wide first, with the same --folder")
    file = shutil.copy(folder / f"{stage}.campaign", folder / "copy.campaign")
    file.with_suffix(".index").hardlink_to(folder / "wide.index")
    os.sync()  # or the first commit would wait for the whole copy to reach the disk
    try:
        yield file
    finally:
        for path in folder.glob("copy.*"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def every_screen(bench):
    found = {}
    for size, title in SIZES.items():
        with copy_of(bench, size, "wide") as file:
            found[title] = drive("visit_screens", file, module="screens")
    for action in found[title]:
        cells = {
            title: "{:.2f} s, {:.2f} s, {:.0f} ms".format(*times[action])
            for title, times in found.items()
        }
        yield {"Content shown, all shown, longest block": action, **cells}


def visit_screens(user, file):
    """Go through the places in order, in each task, and then return to a few after a ruling."""
    from assessor.gui.places import Place

    clock = _Clock(user)
    clock.time("Open the campaign, at its overview", user.window.open_file, Path(file))
    workspace = user.window.workspace
    for task in ("td", "nav"):
        user.choose_task(task)
        for place in Place:
            name = clock.time(f"{place.title}, {task}", workspace.go_to, place)
            tabs = getattr(user.screen, "tabs", None)
            for tab in range(1, tabs.count() if tabs else 0):
                clock.time(f"{name}: {tabs.tabText(tab)}", tabs.setCurrentIndex, tab)
            if tabs:
                tabs.setCurrentIndex(0)
        user.go_to("Tasks")
    user.choose_task("td")
    lines = Path(file).with_name("qrels.td.txt").read_text().splitlines()
    noes = (line.split() for line in lines if line.endswith(" 0"))
    for place in (Place.OVERVIEW, Place.AUDIT, Place.RESULTS):
        user.go_to(place.title)
        topic, _zero, doc, _grade = next(noes)
        ruling = partial(_rule, topic, doc)
        clock.time(f"{place.title}, after a ruling", workspace.session.write, ruling)
    clock.time("Open a desk", user.window.open_file, Path(file), "assessor-00")
    return clock.times


def _rule(topic, doc, campaign, _progress):
    campaign.judgments.rule("td", topic, doc, "no", "lead")


class _Clock:
    """It notes when a screen is first painted with content, and how long the window stood still."""

    def __init__(self, user):
        from PySide6.QtWidgets import QApplication

        from assessor.gui.screens.screen import Screen
        from tests.benchmarks.window_user import Pulse

        self.times, self._pulse, self._shown = {}, Pulse(user), []
        load = Screen.load

        def load_and_paint(screen, work, show, *failed):
            def paint(found):
                show(found)
                for _step in ("show new widgets", "lay them out", "paint"):
                    QApplication.sendPostedEvents()
                self._shown.append(time.perf_counter())

            load(screen, work, paint, *failed)

        Screen.load = load_and_paint

    def time(self, name, action, *arguments):
        started, settled, stall = self._pulse.watch(action, *arguments)
        shown = [moment for moment in self._shown if moment > started] or [settled]
        self.times[name] = shown[0] - started, shown[-1] - started, stall
        return name
