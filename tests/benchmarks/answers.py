"""The desk in a small topic and a large one: what an answer costs, and what stalls the window."""

import shutil
import time

import numpy as np

from assessor import Campaign, Pack
from assessor.judging.flow import Flow
from assessor.judging.presses import Press
from assessor.judging.questions import Offer, PageQuestion
from tests.benchmarks.timing import assessor
from tests.benchmarks.window import drive, well_linked_campaign

_SMALL, _LARGE, _ANSWERS, _LONGEST_STALL_MS = 100, 10_000, 30, 100


def _half_judged(bench, pages):
    """Return a pack and a campaign with two topics, whose pages are half answered."""
    file = well_linked_campaign(bench, [pages, pages], crawled=bench.scaled(_LARGE))
    assessor("assign", file, "ann")
    assessor("pack", file, "-o", file.parent)
    pack = next(file.parent.glob("*.pack"))
    with Pack(pack) as opened, Campaign(file) as campaign:
        for desk in (opened.desk(), campaign.judgments.desk("ann")):
            desk.answer_all(list(desk.upcoming(None))[: pages // 2], 0)
    return {"pack": pack, "campaign": file}


def _without_window(file):
    """Return the milliseconds of each answer, until the next question and the counts are known."""
    is_pack, times, now = file.suffix == ".pack", [], 0
    with (Pack if is_pack else Campaign)(file) as opened:
        desk = opened.desk() if is_pack else opened.judgments.desk("ann")
        # The window compares pages and reads titles on another thread.
        flow = Flow(desk, lambda: now, lambda *_pages: None, lambda _doc: None)
        while len(times) < _ANSWERS:
            asked = flow.question
            key = "0" if isinstance(asked, PageQuestion | Offer) else "Enter"
            flow.shown()
            now, started = now + 1, time.perf_counter()
            flow.press(key, Press(now))
            _counts = desk.progress(), is_pack and opened.answers_not_handed_in
            assert flow.question is not asked, flow.ignored
            if isinstance(asked, PageQuestion):
                times.append(1000 * (time.perf_counter() - started))
    return times


def _in_window(file):
    return [milliseconds for _doc, milliseconds in drive("keys", file, _ANSWERS)]


def _copy(file, name):
    copy = file.with_stem(name)
    if file.suffix == ".campaign":
        copy.with_suffix(".index").hardlink_to(file.with_suffix(".index"))
    return shutil.copy(file, copy)


def small_and_large_topic(bench):
    sizes = _SMALL, bench.scaled(_LARGE)
    files = [_half_judged(bench, size) for size in sizes]
    for way, answer in (("without a window", _without_window), ("key to paint", _in_window)):
        for kind in ("pack", "campaign"):
            small, large = (np.median(answer(_copy(each[kind], way))) for each in files)
            yield {
                "An answer, median": f"In a {kind}, {way}",
                f"Topic of {sizes[0]:,} pages": f"{small:.1f} ms",
                f"Of {sizes[1]:,}": f"{large:.1f} ms",
                "Ratio": f"{large / small:.1f}x",
                "Goal": "1x",
            }


def stalls(bench):
    sizes = _SMALL, bench.scaled(_LARGE)
    small, large = (drive("stalls", _half_judged(bench, size)["pack"]) for size in sizes)
    for action in small:
        is_met = max(small[action], large[action]) <= _LONGEST_STALL_MS
        yield {
            "Longest stall of the window, in a pack": action,
            f"Topics of {sizes[0]:,} pages": f"{small[action]:.0f} ms",
            f"Of {sizes[1]:,}": f"{large[action]:.0f} ms",
            "Goal": f"{_LONGEST_STALL_MS} ms, {'met' if is_met else 'short'}",
        }
