"""How soon the desk paints a page, and the memory that it takes."""

import socket
import sys

import numpy as np

from assessor.pages.urls import escape
from tests.benchmarks.bench import Skipped
from tests.benchmarks.crawl import tianwang_record, write_crawl
from tests.benchmarks.real_web import RealWeb
from tests.benchmarks.timing import assessor, measure

_KEYS, _LINKS, _MEMORY_PAGES = 100, 60, 250
_CRAWLED, _POOLED_A_TOPIC = 5000, 50
_GOAL, _MOST_MEGABYTES = 10, 600


def drive(name, *arguments, module="window_user"):
    """Call a function of one of these modules, in a window of its own."""
    driver = [sys.executable, "-m", "tests.benchmarks.window_driver"]
    return measure([*driver, f"{module}:{name}", *arguments]).json


def chinese_web(bench):
    if len(socket.if_nameindex()) > 1:
        raise Skipped("real pages name real hosts, so run this with loopback only")
    return bench.data_set("chinese-web")


def well_linked_campaign(bench, topic_sizes, crawled=_CRAWLED):
    """Return a campaign on real-sized pages, whose topics have pools of these sizes."""
    folder, web = bench.scratch, RealWeb(bench.seed, crawled, chinese_web(bench))
    if not (folder / "crawl").exists():
        write_crawl(web, folder / "crawl" / "Tianwang.raw.{}", 2, tianwang_record)
    random, topics, run = np.random.default_rng(bench.seed), [], []
    for topic, size in enumerate(topic_sizes):
        topics.append(f"{topic}\t{web.text(topic, 4).decode('gbk')}\n")
        pages = enumerate(random.choice(crawled, size, replace=False).tolist())
        # A run holds at most 1,000 results, so a large pool takes several.
        run += [(n // 1000, f"{topic} {n} {-n} {escape(web.url(page))}\n") for n, page in pages]
    folder = folder / f"{max(topic_sizes)} a topic"
    (folder / "runs").mkdir(parents=True)
    (folder / "topics").write_text("".join(topics), "utf-8")
    for number in {number for number, _line in run}:
        lines = (line for each, line in run if each == number)
        (folder / "runs" / f"team{number}-run").write_text("".join(lines))
    return _pooled(folder, bench.scratch / "crawl", folder / "topics", folder / "runs", 1000)


def _pooled(folder, collection, topics, runs, depth):
    file = folder / "desk.campaign"
    assessor("new", file)
    assessor("import", "collection", file, collection)
    assessor("import", "topics", file, topics, "--task", "td")
    assessor("import", "runs", file, runs)
    assessor("pool", file, "--depth", depth)
    return file


def _topics_for(pages):
    return [_POOLED_A_TOPIC] * (pages // _POOLED_A_TOPIC + 1)


def _against_one_view(work, name, file, count):
    docs, times = zip(*drive(name, file, count), strict=True)
    ours, theirs = (
        np.percentile(each, (50, 95)) for each in (times, drive("one_view", file, *docs))
    )
    ratio = theirs[1] / ours[1]
    return {
        "Key to paint, 0.4 s on each": f"{len(docs)} {work}",
        "Assessor p50 / p95": "{:.0f} / {:.0f} ms".format(*ours),
        "One view on demand": "{:.0f} / {:.0f} ms".format(*theirs),
        "Ratio at p95": f"{ratio:.1f}x",
        "Goal": f"{_GOAL}x, {'met' if ratio >= _GOAL else 'short'}",
    }


def real_pages(bench):
    real = chinese_web(bench)
    sources = real / "collection", real / "topics.td.txt", real / "runs" / "td"
    file = _pooled(bench.scratch, *sources, 10)
    yield _against_one_view("real pages", "keys", file, bench.scaled(_KEYS))


def well_linked_pages(bench):
    count = bench.scaled(_KEYS)
    file = well_linked_campaign(bench, _topics_for(count))
    yield _against_one_view("real-sized, well-linked pages", "keys", file, count)


def link_previews(bench):
    count = bench.scaled(_LINKS)
    file = well_linked_campaign(bench, _topics_for(count))
    yield _against_one_view("links' previews", "links", file, count)


def memory(bench):
    count = bench.scaled(_MEMORY_PAGES)
    for pages, megabytes in drive("memory", well_linked_campaign(bench, _topics_for(count)), count):
        yield {
            "Pages judged": pages,
            "PSS, all processes": f"{megabytes:.0f} MB",
            "Goal": f"{_MOST_MEGABYTES} MB, {'met' if megabytes < _MOST_MEGABYTES else 'short'}",
        }
