"""Searching as many pages as CWT100g has. Their titles are real ones recombined, with no bodies."""

import random
import re
import time
from statistics import median

import numpy as np

from assessor import Campaign
from assessor.collection.search import search
from assessor.formats.archives.tianwang import format_record
from tests.benchmarks.timing import assessor

_PAGES, _SITES, _FILES = 5_712_710, 17_683, 8
_FOLDERS = ("news", "article", "html", "bbs", "product", "info", "2003", "2004", "soft", "view")
_QUERIES = (
    *("网", "网易", "www", "com", "html", "com cn", "网易 新闻", "网易游戏频道", "网易 news 2004"),
    *("android 下载", "com net", "法 网", "htm asp", "网易 法編號", "www com htm asp", "没有这个"),
)


def titles(bench):
    lines = (bench.data_set("chinese-web") / "pages.tsv").read_text("utf-8").splitlines()[1:]
    real = [title for line in lines if (title := line.split("\t")[2]) and "<" not in title]
    chance, file = random.Random(bench.seed), bench.kept / "search.campaign"
    paths = [bench.kept / f"search.raw.{number}" for number in range(_FILES)]
    pages = _pages(chance, real)
    for path in paths:
        with path.open("wb") as crawl:
            crawl.writelines(next(pages) for _ in range(bench.scaled(_PAGES / _FILES)))
    assessor("new", file)
    assessor("import", "collection", file, *paths)
    built = assessor("search", file, "网易")
    size = file.with_suffix(".index-search").stat().st_size
    with Campaign(file) as campaign:
        yield {"Pages": f"{campaign.page_count:,}", "Build": built, "File": f"{size >> 20} MB"}
        for query in _QUERIES:
            yield _timed(campaign, query, [query] * 3)
        yield _timed(campaign, "200 real titles", chance.choices(real, k=200))
        words = re.findall(r"\w{2}", " ".join(real))
        pairs = [" ".join(chance.choices(words, k=2)) for _ in range(200)]
        yield _timed(campaign, "200 pairs of words", pairs)


def _pages(chance, real):
    pieces = [piece for title in real for piece in re.findall(r"\w{1,6}", title)]
    endings = chance.choices(
        ("com", "com.cn", "net", "edu.cn", "gov.cn"), (5, 3, 1, 1, 1), k=_SITES
    )
    names = ["".join(chance.choices(pieces, k=2)) for _ in endings]
    while True:
        site = int(_SITES * chance.random() ** 3)
        folders = "/".join(chance.choices(_FOLDERS, k=chance.randint(1, 3)))
        name = f"{chance.getrandbits(32)}.{chance.choice(('html', 'html', 'asp', 'htm'))}"
        url = f"http://www.site{site}.{endings[site]}/{folders}/{name}"
        title = "".join(chance.choices(pieces, k=chance.randint(1, 3))) + f" - {names[site]}"
        reply = f"HTTP/1.1 200 OK\r\n\r\n<title>{title}</title>".encode()
        yield format_record(url.encode(), reply, "Mon, 18 Oct 2004 08:00:00 GMT")


def _timed(campaign, name, queries):
    walls, cpus, most = [], [], 0
    for query in queries:
        wall, cpu = time.perf_counter(), time.process_time()
        most = max(most, len(search(campaign.collection, query, 20)))
        walls.append(1000 * (time.perf_counter() - wall))
        cpus.append(1000 * (time.process_time() - cpu))
    return {
        "Query": name,
        "Hits": most,
        "Median ms": f"{median(walls):.0f}",
        "Median ms of CPU": f"{median(cpus):.0f}",
        "p95 ms of CPU": f"{np.percentile(cpus, 95):.0f}",
        "Most ms of CPU": f"{max(cpus):.0f}",
    }
