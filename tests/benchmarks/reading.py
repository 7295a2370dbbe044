"""Commands that read many real-sized pages, from plain files and from files gzipped as a whole."""

import gzip
import shutil
from functools import partial

from assessor.pages.urls import escape
from tests.benchmarks.crawl import trecweb_record, write_crawl
from tests.benchmarks.packing import assigned, write_track
from tests.benchmarks.real_web import RealWeb
from tests.benchmarks.timing import ASSESSOR, assessor, measure

_PAGES, _POOLED_SHARE, _PAGES_PER_FILE = 10_000, 0.1, 900  # a file of .GOV2 has 900 pages
_TARGETS, _PEOPLE = 40, ("ana", "bo", "cai", "dan", "eva")


def plain_and_gzipped(bench):
    """The peer of the gzipped files is `gzip -t`, which reads through them once."""
    found = {}
    for name, scale in (("A tenth", bench.scale / 10), ("Full size", bench.scale)):
        part = bench._replace(scale=scale, scratch=bench.scratch / name)
        web = RealWeb(bench.seed, part.scaled(_PAGES), bench.data_set("chinese-web"))
        files = -(-web.pages // _PAGES_PER_FILE)
        paths = write_crawl(web, part.scratch / "crawl" / "{}", files, trecweb_record)
        found[name] = dict(_steps(part, web, "plain"))
    for path in paths:
        path.with_suffix(".gz").write_bytes(gzip.compress(path.read_bytes(), 1))
        path.unlink()
    zipped = dict(_steps(part, web, "gzipped"))
    once = measure(["gzip", "-t", *(part.scratch / "crawl").iterdir()])
    for step, timing in zipped.items():
        extra = (timing.cpu_seconds - found["Full size"][step].cpu_seconds) / once.cpu_seconds
        cells = {name: steps[step] for name, steps in found.items()}
        yield {"Command": step, **cells, "Gzipped": timing, "Extra CPU, in gzip -t": f"{extra:.1f}"}


def _steps(bench, web, name):
    pooled = round(web.pages * _POOLED_SHARE)
    write_track(bench, web, pooled)
    file = assigned(bench, ASSESSOR, name, _PEOPLE)
    yield "export pool --texts", assessor("export", "pool", file, "--task", "td", "--texts")
    yield f"pack, {len(_PEOPLE)} people", assessor("pack", file, "-o", file.with_suffix(""))
    shutil.rmtree(file.with_suffix(""))
    _import_navigation(bench, web, file)
    yield "pool --task nav", assessor("pool", file, "--task", "nav")
    yield "search, with building its index", assessor("search", file, "index")


def _import_navigation(bench, web, file):
    """Each topic retrieves 50 pages from all over the web, and its target among them."""
    topics, url = range(bench.scaled(_TARGETS)), partial(_url, web)
    texts = {
        "topics": (f"{topic}\tpage {topic}\n" for topic in topics),
        "runs": (f"{t} {n} {-n} {url(50 * t + n)}\n" for t in topics for n in range(50)),
        "targets": (f"{topic} {url(50 * topic)}\n" for topic in topics),
    }
    for kind, lines in texts.items():
        (path := bench.scratch / f"{kind}.nav").write_text("".join(lines))
        assessor("import", kind, file, path, "--task", "nav")


def _url(web, number):
    return escape(web.url(number * 7919 % web.pages))
