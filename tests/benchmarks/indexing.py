"""Indexing a collection, from files that the warm-up has brought into memory."""

import gzip
import json
import shutil
from functools import partial

from assessor import Campaign
from tests.benchmarks.crawl import (
    gzipped_warc_record,
    tianwang_record,
    trecweb_record,
    warc_record,
    write_crawl,
)
from tests.benchmarks.real_web import RealWeb
from tests.benchmarks.timing import assessor, compared, measure, race

_PAGES_PER_GB = 27_000


def tianwang(bench):
    fastwarc, file = _peer(bench, "fastwarc"), bench.scratch / "index.campaign"
    web = _web(bench, 4)
    paths = write_crawl(web, bench.scratch / "Tianwang.raw.{}", 4, tianwang_record)
    warcs = write_crawl(web, bench.scratch / "{}.warc", 4, warc_record)
    for where in ("four files", "one file"):
        ours, theirs = race(partial(_index, file, paths), partial(measure, fastwarc + warcs))
        _check(file, theirs)
        work = f"Index {_size(paths)} of Tianwang pages in {where}"
        yield compared(work, ours, "fastwarc index", theirs, 3)
        paths, warcs = _joined(paths), _joined(warcs)


def gzipped_warc(bench):
    goals, file = {"warcio": 2, "fastwarc": 2}, bench.scratch / "index.campaign"
    commands = [_peer(bench, name) for name in goals]
    pattern = bench.scratch / "{}.warc.gz"
    paths = _joined(write_crawl(_web(bench, 1), pattern, 4, gzipped_warc_record))
    peers = (partial(measure, command + paths) for command in commands)
    ours, *timings = race(partial(_index, file, paths), *peers)
    work = f"Index {bench.scale:g} GB of pages in one gzipped WARC of {_size(paths)}"
    for (name, goal), theirs in zip(goals.items(), timings, strict=True):
        _check(file, theirs)
        yield compared(work, ours, f"{name} index", theirs, goal)


def gzipped_whole(bench):
    """The peer only unzips, which any reader of a gzip stream must do from its start."""
    web, file = _web(bench, 1), bench.scratch / "index.campaign"
    (plain,) = _joined(write_crawl(web, bench.scratch / "{}.trecweb", 4, trecweb_record))
    paths = [plain.with_suffix(".gz")]
    with plain.open("rb") as source, gzip.open(paths[0], "wb", 6) as zipped:
        shutil.copyfileobj(source, zipped)
    ours, theirs = race(partial(_index, file, paths), partial(measure, ["gzip", "-t", *paths]))
    with Campaign(file) as campaign:
        assert campaign.page_count == web.pages, "the numbers of pages differ"
    work = f"Index {bench.scale:g} GB of TRECWEB pages, gzipped as a whole to {_size(paths)}"
    yield compared(work, ours, "gzip -t", theirs)


def _web(bench, gigabytes):
    pages = bench.scaled(gigabytes * _PAGES_PER_GB)
    return RealWeb(bench.seed, pages, bench.data_set("chinese-web"))


def _joined(paths):
    """Move the other files' records to the end of the first."""
    with paths[0].open("ab") as joined:
        for path in paths[1:]:
            with path.open("rb") as other:
                shutil.copyfileobj(other, joined)
            path.unlink()
    return paths[:1]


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
