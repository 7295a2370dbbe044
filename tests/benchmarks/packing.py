"""Writing a pack of real-sized, well-linked pages, against Assessor 1.0."""

import random
import shutil
import sys
from functools import partial

from assessor import Campaign, Pack
from assessor.collection.links import LinkGroup, outlinks
from assessor.pages.urls import escape
from tests.benchmarks.bench import Skipped
from tests.benchmarks.crawl import tianwang_record, write_crawl
from tests.benchmarks.real_web import RealWeb
from tests.benchmarks.timing import ASSESSOR, compared, measure, race

_POOLED, _CRAWLED_PER_POOLED, _TOPICS = 300, 200, 10


def against_version_1(bench):
    """Assessor 1.0 takes minutes, so it has one turn."""
    if not bench.old:
        raise Skipped("give --old a checkout of Assessor 1.0")
    pooled = bench.scaled(_POOLED)
    web = RealWeb(bench.seed, pooled * _CRAWLED_PER_POOLED, bench.data_set("chinese-web"))
    write_crawl(web, bench.scratch / "crawl" / "Tianwang.raw.{}", 2, tianwang_record)
    write_track(bench, web, pooled)
    old_program = ["env", "-C", bench.old, sys.executable, "-m", "assessor"]
    new, old = assigned(bench, ASSESSOR, "new"), assigned(bench, old_program, "old")
    (ours,), theirs = race(partial(pack, ASSESSOR, new)), pack(old_program, old)
    yield compared(f"Write a pack of {pooled} pooled pages", ours, "Assessor 1.0", theirs, 10)
    packs = [next(file.with_suffix("").iterdir()) for file in (new, old)]
    _check(new, packs[0])
    our_size, their_size = (path.stat().st_size / 1e6 for path in packs)
    yield {
        "Size of that pack": f"{our_size:.0f} MB",
        "Said before writing": f"{ours.json['estimated_bytes']['ana'] / 1e6:.0f} MB",
        "Assessor 1.0": f"{their_size:.0f} MB",
        "Share": f"{our_size / their_size:.0%}",
        "Goal": f"50%, {'met' if 2 * our_size <= their_size else 'short'}",
    }


def write_track(bench, web, pooled):
    """Write topics, and one run whose results are drawn from the whole web."""
    titles = (f"{n}\t{web.text(n, 4).decode('gbk')}\n" for n in range(_TOPICS))
    (bench.scratch / "topics").write_text("".join(titles), "utf-8")
    numbers = random.Random(bench.seed).sample(range(web.pages), pooled)
    lines = (f"{n % _TOPICS} {n} {-n} {escape(web.url(page))}\n" for n, page in enumerate(numbers))
    (bench.scratch / "run").write_text("".join(lines))


def assigned(bench, program, name, people=("ana",)):
    """Return a campaign in which people have to judge the whole run."""
    file = bench.scratch / f"{name}.campaign"
    measure(
        [*program, "new", file],
        [*program, "import", "collection", file, bench.scratch / "crawl"],
        [*program, "import", "topics", file, bench.scratch / "topics", "--task", "td"],
        [*program, "import", "runs", file, bench.scratch / "run"],
        [*program, "pool", file, "--depth", 1000],
        [*program, "assign", file, *people],
    )
    return file


def pack(program, file):
    shutil.rmtree(folder := file.with_suffix(""), ignore_errors=True)
    return measure([*program, "pack", file, "-o", folder, "--json"])


def _check(file, path):
    with Campaign(file) as campaign, Pack(path) as packed:
        source = campaign.collection
        for _topic, doc in packed.pages()[::10]:
            links = outlinks(source, source.content(source.page(doc)))
            for each in [doc, *(link.doc for link in links if link.group is LinkGroup.SAME_SITE)]:
                assert packed.source.page(each) == source.page(each), f"the pack lacks {each}"
