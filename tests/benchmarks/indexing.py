"""Indexing a collection, from files that the warm-up has brought into memory."""

import json
from functools import partial

from assessor import Campaign
from tests.benchmarks.crawl import gzipped_warc_record, tianwang_record, warc_record, write_crawl
from tests.benchmarks.timing import assessor, compared, measure, race
from tests.benchmarks.web import Web

_ROWS, _PAGES_PER_GB = 115, 63_000  # pages of 16 kB, as in CWT100g


def tianwang(bench):
    fastwarc, file = _peer(bench, "fastwarc"), bench.scratch / "index.campaign"
    web = Web(bench.seed, bench.scaled(4 * _PAGES_PER_GB))
    paths = write_crawl(web, bench.scratch / "Tianwang.raw.{}", 4, tianwang_record, _ROWS)
    warcs = write_crawl(web, bench.scratch / "{}.warc", 4, warc_record, _ROWS)
    ours, theirs = race(partial(_index, file, paths), partial(measure, fastwarc + warcs))
    _check(file, theirs)
    yield compared(f"Index {_size(paths)} of Tianwang pages", ours, "fastwarc index", theirs, 3)


def gzipped_warc(bench):
    goals, file = {"warcio": 2, "fastwarc": 2}, bench.scratch / "index.campaign"
    commands = [_peer(bench, name) for name in goals]
    web = Web(bench.seed, bench.scaled(_PAGES_PER_GB))
    paths = write_crawl(web, bench.scratch / "{}.warc.gz", 1, gzipped_warc_record, _ROWS)
    peers = (partial(measure, command + paths) for command in commands)
    ours, *timings = race(partial(_index, file, paths), *peers)
    work = f"Index {bench.scale:g} GB of pages in one gzipped WARC of {_size(paths)}"
    for (name, goal), theirs in zip(goals.items(), timings, strict=True):
        _check(file, theirs)
        yield compared(work, ours, f"{name} index", theirs, goal)


def _peer(bench, name):
    return [bench.peer_python().with_name(name), "index", "-f", "offset,warc-target-uri"]


def _index(file, paths):
    for earlier in (file, Campaign.index_of(file)):
        earlier.unlink(missing_ok=True)
    assessor("new", file)
    return assessor("import", "collection", file, *paths)


def _check(file, theirs):
    urls = [json.loads(line)["warc-target-uri"] for line in theirs.output.splitlines()]
    with Campaign(file) as campaign:
        assert campaign.page_count == len(urls), "the numbers of pages differ"
        assert all(campaign.collection.find(url).url == url for url in urls), "the URLs differ"


def _size(paths):
    return f"{sum(path.stat().st_size for path in paths) / 1e9:.2f} GB"
