"""The window's timings. Each is taken by `window_driver`, in a process of its own."""

import socket
import sys

import numpy as np

from assessor.pages.urls import escape
from tests.benchmarks.crawl import tianwang_record, write_crawl
from tests.benchmarks.timing import assessor, measure
from tests.benchmarks.web import Web

_KEYS, _MEMORY_PAGES, _TOPICS = 100, 2000, 10
_ROWS = 450  # pages of 60 KB on average
_READING_MS, _QUICKEST_MS, _GOAL = 1000, 400, 10
_MS_BETWEEN_KEYS = 30  # any less is a held key


def _drive(*arguments):
    return measure([sys.executable, "-m", "tests.benchmarks.window_driver", *arguments]).json


def _pooled(file, collection, topics, runs, depth):
    assessor("new", file)
    assessor("import", "collection", file, collection)
    assessor("import", "topics", file, topics, "--task", "td")
    assessor("import", "runs", file, runs)
    assessor("pool", file, "--depth", depth)
    return file


def _made_up(bench, pages):
    folder, web = bench.scratch, Web(bench.seed, 2 * pages)
    write_crawl(web, folder / "crawl" / "Tianwang.raw.{}", 2, tianwang_record, _ROWS)
    titles = (f"{n}\t{web.text(n, 4).decode('gbk')}\n" for n in range(_TOPICS))
    (folder / "topics").write_text("".join(titles), "utf-8")
    lines = (f"{n % _TOPICS} {n} {-n} {escape(web.url(3 + n))}\n" for n in range(pages + 100))
    (folder / "run").write_text("".join(lines))
    return _pooled(
        folder / "made.campaign", folder / "crawl", folder / "topics", folder / "run", 1000
    )


def key_to_paint(bench):
    count = bench.scaled(_KEYS)
    campaigns = {"made-up pages of 60 KB": _made_up(bench, count)}
    if bench.data and len(socket.if_nameindex()) > 1:
        yield {"Skipped": "real pages", "Why": "they name real hosts, so run with loopback only"}
    elif bench.data:
        real = bench.data_set("chinese-web")
        sources = (real / "collection", real / "topics.td.txt", real / "runs" / "td")
        campaigns["real pages"] = _pooled(bench.scratch / "real.campaign", *sources, 10)
    for name, file in campaigns.items():
        theirs = np.percentile(_drive("one_view", file, count), (50, 95))
        for gap in (_READING_MS, _QUICKEST_MS):
            ours = np.percentile(_drive("keys", file, count, gap, f"gap {gap}")["ms"], (50, 95))
            ratio = theirs[1] / ours[1]
            yield {
                "Key to paint": f"{name}, {gap} ms on each",
                "Assessor p50 / p95": "{:.0f} / {:.0f} ms".format(*ours),
                "One view on demand": "{:.0f} / {:.0f} ms".format(*theirs),
                "Ratio at p95": f"{ratio:.1f}x",
                "Goal": f"{_GOAL}x, {'met' if ratio >= _GOAL else 'short'}",
            }


def memory(bench):
    count = bench.scaled(_MEMORY_PAGES)
    found = _drive("keys", _made_up(bench, count), count, _MS_BETWEEN_KEYS, "reader")
    for pages, megabytes in found["pss"]:
        yield {"Pages judged": pages, "PSS, all processes": f"{megabytes:.0f} MB"}
