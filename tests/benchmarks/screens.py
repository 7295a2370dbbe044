"""Every screen and tab of the campaigns that `wide` kept, in a real window."""

import shutil
import time
from itertools import pairwise
from pathlib import Path

from tests.benchmarks.bench import Skipped
from tests.benchmarks.window import drive


def every_screen(bench):
    if not (bench.kept / "full" / "wide.campaign").exists():
        raise Skipped("run wide first, with the same --folder")
    found = {}
    for size in ("tenth", "full"):
        folder = bench.kept / size
        file = shutil.copy(folder / "wide.campaign", folder / "screens.campaign")
        file.with_suffix(".index").hardlink_to(folder / "wide.index")
        try:
            found[size] = drive("visit_screens", file, module="screens")
        finally:
            for path in folder.glob("screens.*"):
                path.unlink()
    for action in found["full"]:
        cells = {
            size: "{:.2f} s, {:.2f} s, {:.0f} ms".format(*found[size][action]) for size in found
        }
        yield {
            "Content shown, all shown, longest block": action,
            "A tenth": cells["tenth"],
            "Full size": cells["full"],
        }


def visit_screens(user, file):
    """Go through the places in order, in each task, and then return to a few after a change."""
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
    for place in (Place.OVERVIEW, Place.AUDIT, Place.RESULTS):
        user.go_to(place.title)
        clock.time(f"{place.title}, after a change", workspace.session.write, _change)
    clock.time("Open a desk", user.window.open_file, Path(file), "assessor-00")
    return clock.times


def _change(campaign, _progress):
    campaign.people.set_withdrawn("assessor-00", False)


class _Clock:
    """It notes when a screen is first painted with content, and how long the window stood still."""

    def __init__(self, user):
        from PySide6.QtCore import QTimer

        from assessor.gui.screens.screen import Screen

        self.times, self._user, self._beats, self._shown = {}, user, [], []
        self._heart = QTimer(interval=2)
        self._heart.timeout.connect(lambda: self._beats.append(time.perf_counter()))
        self._heart.start()
        load = Screen.load

        def load_and_paint(screen, work, show, *failed):
            def paint(found):
                show(found)
                screen.repaint()
                self._shown.append(time.perf_counter())

            load(screen, work, paint, *failed)

        Screen.load = load_and_paint

    def time(self, name, action, *arguments):
        from tests.gui.user import pause

        pause(100)
        started = time.perf_counter()
        self._beats[:], self._shown[:] = [started], []
        action(*arguments)
        while not self._user.is_settled():
            pause(5)
        shown = self._shown or [time.perf_counter()]
        pause(20)
        longest = max(later - earlier for earlier, later in pairwise(self._beats))
        self.times[name] = shown[0] - started, shown[-1] - started, 1000 * longest
        return name
