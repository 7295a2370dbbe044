"""Finding copies and changed pages reads a gzipped file once, however its pages are ordered."""

import gzip
import random

import pytest

from assessor.campaign.changed_pages import find_changed
from tests.collection.records import count_passes, trecweb

SITES, TOPICS = 200, 4


def urls_of(site):
    return [f"http://s{site}.test/", f"http://s{site}.test/index.html"]


@pytest.fixture
def crawl(org):
    """Each site has one page under two URLs."""
    pages = [(site, url) for site in range(SITES) for url in urls_of(site)]
    random.Random(1).shuffle(pages)
    bodies = [b"<p>" + random.Random(site).randbytes(9000).hex().encode() for site in range(SITES)]
    data = b"".join(trecweb(url.encode(), url.encode(), bodies[site]) for site, url in pages)
    (path := org.folder / "crawl.gz").write_bytes(gzip.compress(data, 1))
    org.topics(*map(str, range(TOPICS)))
    return path, len(data)


@pytest.fixture
def passes(crawl, monkeypatch):
    return count_passes(monkeypatch, crawl[1])


def import_run(org):
    sites = {topic: range(topic, SITES, TOPICS) for topic in range(TOPICS)}
    org.run("x", {topic: [urls_of(site)[1] for site in its] for topic, its in sites.items()})


def check_copies(org):
    resolved = org.campaign.judgments.state("td", "0").resolved
    assert all(resolved.copies(urls_of(site)[1]) == urls_of(site) for site in range(SITES))


def test_runs_after_the_collection(org, crawl, passes):
    org("import collection", crawl[0])
    passes()
    import_run(org)
    assert 0 < passes() <= 1
    check_copies(org)


def test_the_collection_after_the_runs(org, crawl, passes):
    import_run(org)
    org("import collection", crawl[0], "--language", "western")
    assert 1 < passes() < 2.5  # once more to index it, and its start to recognize it
    check_copies(org)


def test_qrels(org, crawl, passes):
    org("import collection", crawl[0])
    passes()
    org.votes("ann", {urls_of(site)[1]: 0 for site in range(SITES)}, topic="0")
    assert 0 < passes() <= 1
    check_copies(org)


def test_changed_pages(org, crawl, passes):
    org("import collection", crawl[0])
    passes()
    shown = [(urls_of(site)[0], "another digest") for site in range(SITES)]
    assert len(find_changed(org.campaign.collection, shown)) == SITES
    assert 0 < passes() <= 1
