"""Files that are gzipped as a whole are unzipped for a round of work, and not for each page."""

import gzip
import random
import tempfile
from itertools import chain, repeat

import pytest

from assessor import Pack
from assessor.collection import gathering, spool, workers
from assessor.collection.index import Collection
from tests.collection.records import count_passes, trecweb

PAGES, PEOPLE = 600, ["ann", "bo", "cy"]


def url(number):
    return f"http://s{number % 30}.test/{number // 30 % 2}/{number}.htm"


def body(number):
    links = "".join(f"<a href={url((number + 30 * step) % PAGES)}>x</a>" for step in (1, 7, 13))
    return f"<title>Page {number}</title>{links}{random.Random(number).randbytes(99).hex()}"


@pytest.fixture(params=[1, 12, 150], ids="{} files".format)
def passes(org, monkeypatch, request):
    """Import the files. Give a function that tells how often they were read through since."""
    numbers, size = random.Random(1).sample(range(PAGES), PAGES), 0
    (folder := org.folder / "gov").mkdir()
    for file in range(request.param):
        pages = numbers[file :: request.param]
        data = b"".join(trecweb(b"G%d" % n, url(n).encode(), body(n).encode()) for n in pages)
        (folder / f"{file}.gz").write_bytes(gzip.compress(data))
        size += len(data)
    org("import collection", folder)
    return count_passes(monkeypatch, size)


def write_run(org, task, topics):
    (topic_file := org.folder / "topics").write_text("".join(f"{t}\tx\n" for t in range(topics)))
    lines = (f"{n % topics} Q0 G{n} {n} {-n} run\n" for n in range(0, PAGES, 7))
    (run := org.folder / "run").write_text("".join(lines))
    org("import topics", topic_file, "--task", task)
    org("import runs", run, "--task", task)


@pytest.fixture
def temporary(org, passes, monkeypatch):
    """Assign some work. Give the folder for temporary files."""
    write_run(org, "td", 6)
    org("pool", "--depth", 100)
    org("assign", *PEOPLE)
    (folder := org.folder / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    passes()
    return folder


def test_a_round_of_packs_reads_once_with_its_estimate(org, passes, temporary):
    org("pack", "-o", org.folder / "packs")
    assert 0.8 < passes() <= 1
    assert not any(temporary.iterdir())
    check_packs(list((org.folder / "packs").iterdir()))


def test_packs_without_an_estimate_read_once(org, passes, temporary):
    check_packs(org.campaign.packs.write(org.folder / "packs"))
    assert 0.8 < passes() <= 1


def test_an_estimate_alone_leaves_no_file(org, passes, temporary):
    org("pack", "-o", org.folder / "packs", "--dry-run")
    assert 0 < passes() <= 1
    assert not any(temporary.iterdir())


def test_without_room_for_whole_domains_packs_read_twice(org, passes, temporary, monkeypatch):
    free = chain([100], repeat(49))
    monkeypatch.setattr(spool, "_free_bytes", lambda _folder: next(free))
    check_packs(org.campaign.packs.write(org.folder / "packs"))
    assert 1 <= passes() <= 2


def test_processes_share_the_files_to_unzip(org, passes, temporary, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 3)
    monkeypatch.setattr(gathering, "_WORTH_PROCESSES", 0)
    check_packs(org.campaign.packs.write(org.folder / "packs"))
    has_one_file = len(org.campaign.collection.archives) == 1
    assert passes() == (pytest.approx(1, abs=0.01) if has_one_file else 0)


def check_packs(paths):
    assert len(paths) == len(PEOPLE)
    for path in paths:
        with Pack(path) as pack:
            for _topic, doc in pack.pages():
                linked = (int(doc[1:]) + 30 * 13) % PAGES
                assert pack.source.page(url(linked)).body.decode() == body(linked)


def test_a_navigation_pool_reads_once(org, passes):
    write_run(org, "nav", 10)
    (targets := org.folder / "targets").write_text("".join(f"{t} G{t + 1}\n" for t in range(10)))
    org("import targets", targets)
    passes()
    org.campaign.pools.propose("nav")
    assert 0 < passes() <= 1


def test_the_texts_of_a_pool_are_read_in_one_pass(org, passes):
    write_run(org, "td", 6)
    org("pool", "--depth", 100)
    passes()
    assert org.campaign.pools.texts("td").count(b'"title":"Page') == len(range(0, PAGES, 7))
    assert 0 < passes() <= 1


def test_worker_processes_read_what_their_parent_has_unzipped(org, passes, monkeypatch):
    write_run(org, "td", 6)
    org("pool", "--depth", 100)
    alone = org.campaign.pools.texts("td")
    gather = Collection.gather

    def gather_and_unplug(collection, *arguments):
        gather(collection, *arguments)
        collection._close_files()  # Windows renames no folder with an open file
        (org.folder / "gov").rename(org.folder / "away")

    monkeypatch.setattr(workers, "_WORTH_PROCESSES", 0)
    monkeypatch.setattr(Collection, "gather", gather_and_unplug)
    assert org.campaign.pools.texts("td") == alone
