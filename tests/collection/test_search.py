"""Searching titles and URLs, against a plain scan, and building the index through mishaps."""

import gzip
import random
import re
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assessor.collection import search_building
from assessor.collection.index import Collection
from assessor.collection.search import Hit, prepare, search, search_if_ready
from assessor.collection.search_file import search_path
from assessor.support.errors import CancelledError, CollectionAwayError
from assessor.support.progress import silent
from tests.collection.records import jsonl, redirect, reply, site, tianwang, trecweb, warc

ALL = 10**6


def titled(titles):
    return site({url: f"<title>{title}</title>" for url, title in titles.items()})


def numbered(count):
    return titled({f"http://a.test/{number}": f"第{number}页" for number in range(count)})


def ids(collection, text, limit=ALL):
    return [hit.id for hit in search(collection, text, limit)]


def has_all(text, query):
    """A Latin word is found whole. A Chinese one may be found in pieces of two or more."""

    def has(word):
        if word.isascii():
            return re.search(f"(?<![a-z]){word}(?![a-z])", text.lower())
        pieces = ([word[at - 1 : at + 1], word[at : at + 2]] for at in range(1, len(word) - 1))
        ends = word[:2] in text and word[-2:] in text
        return ends and all(left in text or right in text for left, right in pieces)

    return all(map(has, query.split()))


def test_real_pages_are_found_as_a_plain_scan_finds_them(real_data, indexed):
    collection = indexed(real_data / "chinese-web" / "collection")
    lines = (real_data / "chinese-web" / "pages.tsv").read_text("utf-8").splitlines()[1:]
    pages = [line.split("\t") for line in lines if "%" not in line.split("\t")[0]]
    titles = {url: collection.content(collection.page(url)).title for url, _coding, _title in pages}
    big5 = [title for _url, encoding, title in pages if encoding == "cp950"]
    chance = random.Random(1)
    runs = re.findall("[一-鿿]+", " ".join([*titles.values(), *big5]))
    queries = ["法", "法編號", "网易 android", "moztw firefox", "house 163 房产"]
    for run in chance.sample(runs, 150):
        start = chance.randrange(len(run))
        word = run[start : start + chance.randint(1, 5)]
        queries += [word, f"{word} {chance.choice(['com', 'html', '网', '网易'])}"]
    for query in queries:
        expected = {url for url, title in titles.items() if has_all(f"{title} {url[7:]}", query)}
        found = {hit.id: hit.title for hit in search(collection, query, ALL) if hit.id in titles}
        assert found == {url: titles[url] for url in expected}, query
    assert {hit.title for hit in search(collection, "法編號", ALL)} & set(big5)


def test_made_up_pages_are_found_as_a_plain_scan_finds_them(collection_of):
    chance, parts = random.Random(2), [*"北京大学图书", " linux ", " os ", "-"]
    titles = {
        f"http://{chance.choice(['os', 'a'])}.test/{number}": "".join(chance.choices(parts, k=9))
        for number in range(300)
    }
    collection = collection_of(titled(titles))
    for _ in range(200):
        query = "".join(chance.choices(parts[:-1], k=chance.randint(1, 5)))
        expected = [url for url, title in titles.items() if has_all(f"{title} {url}", query)]
        found = ids(collection, query)
        assert sorted(found) == sorted(expected), query
        assert ids(collection, query, 5) == found[:5]


def test_the_best_come_first(collection_of):
    best_first = {
        "http://a.test/x/y/z.html": "北京大学图书馆",
        "http://a.test/": "欢迎访问北京大学图书馆",
        "http://a.test/x/y/": "欢迎访问北京大学图书馆",
        "http://b.test/": "图书馆 - 北京大学",
        "http://c.test/%CD%BC%CA%E9%B9%DD/": "北京大学",
    }
    collection = collection_of(titled(dict(reversed(best_first.items()))))
    assert ids(collection, "北京大学图书馆") == list(best_first)


def test_a_title_that_a_whole_site_shares_does_not_bury_its_home_page(collection_of):
    pages = {f"http://a.test/news/{number}": "北京大学" for number in range(30)}
    collection = collection_of(titled(pages | {"http://a.test/": "北京大学首页"}))
    assert "http://a.test/" in ids(collection, "北京大学", 5)


@pytest.mark.parametrize(
    "query",
    [
        "qq",
        "QQ2004",
        "2004 下载",
        "qq下",
        "ｑｑ",
        "cafe",
        "CAFÉ",
        "软件",
        "http://www.a.test/软件",
        "my",
    ],
)
def test_case_width_accents_and_escapes_do_not_matter(collection_of, query):
    url = "http://www.a.test/%C8%ED%BC%FE/%20my"
    collection = collection_of(titled({url: "ＱＱ2004下载 Café", "http://b.test/": "别的"}))
    assert ids(collection, query) == [url]


def test_query_syntax_is_only_text(collection_of):
    collection = collection_of(titled({"http://a.test/": "war or peace", "http://b.test/": "war"}))
    for query in ("war OR peace", '"war" -peace', "^peace*", "(war: peace", "/peace =war"):
        assert ids(collection, query) == ["http://a.test/"], query
    for query in ("war NOT peace", "NEAR(war peace)", "text:war", "pea*", '"', "", "*"):
        assert ids(collection, query) == [], query
    assert ids(collection, "".join(map(chr, range(0x4E00, 0x6000)))) == []

    @given(st.text(st.characters() | st.sampled_from("\"'()*:^\0\udc80 ")))
    def finds_nothing_else(text):
        assert set(ids(collection, f"peace {text}")) <= {"http://a.test/"}

    finds_nothing_else()


def test_a_passage_goes_by_its_title_or_else_its_first_words(tmp_path, indexed):
    records = jsonl("1", "Goldfish grow " + "very " * 99 + "slowly"), jsonl("2", "x", title="Carp")
    (tmp_path / "passages.gz").write_bytes(gzip.compress(b"".join(records)))
    collection = indexed(tmp_path / "passages.gz")
    [hit] = search(collection, "grow goldfish", 9)
    assert hit[:2] == ("1", "")
    assert re.fullmatch("Goldfish grow( very)+", hit.title)
    assert search(collection, "carp", 9) == [Hit("2", "", "Carp")]
    assert ids(collection, "slowly") == []


def test_a_page_with_a_docno_is_listed_once_under_it(collection_of):
    collection = collection_of(trecweb(b"G1", b"http://a.test/", b"<title>Tax</title>"))
    assert search(collection, "tax", 9) == [Hit("G1", "http://a.test/", "Tax")]


def test_hits_are_the_pages_that_the_collection_shows(collection_of):
    url = b"http://a.test/"
    collection = collection_of(
        warc(url, reply(b"<title>error</title>", status=500)),
        warc(url, reply(b"<title>first</title>")),
        warc(url, reply(b"<title>second</title>")),
        warc(url + b"moved", redirect(url)),
        warc(
            url + b"again", reply(b""), b"WARC-Refers-To-Target-URI: " + url + b"1", kind=b"revisit"
        ),
        warc(url + b"1", reply(b"<script>%b</script><title>late</title>" % (b"x " * 9000))),
    )
    found = {hit.id: hit.title for hit in search(collection, "test", ALL)}
    assert found == {
        "http://a.test/": "first",
        "http://a.test/1": "late",
        "http://a.test/again": "late",
    }
    assert ids(collection, "second") == ids(collection, "error") == []


def test_a_collection_of_redirects_has_no_hits(collection_of):
    assert ids(collection_of(tianwang(b"http://a.test/", redirect(b"/b"))), "test") == []


def test_the_index_follows_the_collection_and_its_language(tmp_path, indexed):
    crawl = tmp_path / "crawl"
    crawl.write_bytes(titled({"http://a.test/": "旧"}))
    assert ids(indexed(crawl), "旧") == ["http://a.test/"]
    title = "日本語のページです。ようこそ".encode("cp932")
    crawl.write_bytes(tianwang(b"http://b.test/", reply(b"<title>%b</title>" % title)))
    collection = indexed(crawl)
    assert ids(collection, "旧") == ids(collection, "日本語") == []
    with closing(Collection(collection.path, "japanese")) as japanese:
        assert ids(japanese, "日本語 ページ") == ["http://b.test/"]


def test_the_index_follows_a_mirror_that_is_imported_again(tmp_path, indexed):
    (host := tmp_path / "a.test").mkdir()
    for title in ("old", "new"):
        (host / "page.html").write_text(f"<title>{title}</title>")
        assert ids(indexed(host), title) == ["http://a.test/page.html"]


def test_only_building_needs_the_files_of_the_collection(tmp_path, indexed):
    crawl, away = tmp_path / "crawl", tmp_path / "away"
    crawl.write_bytes(numbered(3))
    collection = indexed(crawl)
    crawl.rename(away)
    with pytest.raises(CollectionAwayError):
        ids(collection, "页")
    collection = indexed(away)
    prepare(collection, silent)
    away.unlink()
    assert len(ids(collection, "页")) == 3


@pytest.mark.parametrize("is_complete", [True, False])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"x" * len(data),
        lambda data: data[:-5000],
        lambda data: data[:12288] + b"\xff" * (len(data) - 12288),
        lambda data: data[:20480] + b"\xff" * (len(data) - 20480),
    ],
)
def test_a_damaged_index_is_built_again(collection_of, damage, is_complete):
    collection = collection_of(numbered(150))
    if is_complete:
        prepare(collection, silent)
    else:
        with pytest.raises(CancelledError):
            prepare(collection, cancelling_at(1))
    path = search_path(collection)
    path.write_bytes(damage(path.read_bytes()))
    assert len(ids(collection, "页")) == 150


def cancelling_at(count):
    def progress(_stage, done, _total):
        if done >= count:
            raise CancelledError

    return progress


def first_count_on_resuming(collection):
    counts = []
    prepare(collection, lambda _stage, done, total: counts.append(done) if total else None)
    return counts[0]


def test_a_cancelled_build_goes_on_where_it_stopped(collection_of, monkeypatch):
    monkeypatch.setattr(search_building, "_RECORDS_PER_COMMIT", 50)
    collection = collection_of(numbered(600))
    with pytest.raises(CancelledError):
        prepare(collection, cancelling_at(200))
    assert search_if_ready(collection, "页", 9) is None
    assert first_count_on_resuming(collection) >= 200
    assert len(ids(collection, "页")) == 600


def test_a_build_killed_in_a_write_goes_on_where_it_stopped(collection_of):
    collection = collection_of(numbered(600))
    script = """if True:
        import os, pathlib, sys
        from assessor.collection import index, search_building as building
        store = building._store
        def die(db, rows):
            if rows and rows[0].number > 100:
                db.executescript("PRAGMA cache_spill = 1; PRAGMA cache_size = 1")
                db.executescript("BEGIN; DELETE FROM unread")
                os._exit(9)
            store(db, rows)
        building._store, building._RECORDS_PER_COMMIT = die, 50
        building.build(index.Collection(pathlib.Path(sys.argv[1])), lambda *_: None)
    """
    assert subprocess.run([sys.executable, "-c", script, collection.path]).returncode == 9
    assert first_count_on_resuming(collection) >= 100
    assert len(ids(collection, "页")) == 600


def test_two_builds_at_once_file_each_page_once(collection_of):
    collection, others = collection_of(numbered(300)), [silent]

    def build_meanwhile(_stage, done, _total):
        if done >= 100 and others:
            prepare(collection, others.pop())

    prepare(collection, build_meanwhile)
    assert not others
    assert len(ids(collection, "页")) == 300


def test_worker_processes_build_the_same_index(collection_of, monkeypatch):
    collection = collection_of(numbered(300))
    alone = search(collection, "页", ALL)
    search_path(collection).unlink()
    monkeypatch.setattr(search_building, "_WORTH_PROCESSES", 1)
    assert search(collection, "页", ALL) == alone
