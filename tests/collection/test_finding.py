import csv

import pytest
from sqlite_utils import Database

from assessor.collection import packed
from assessor.collection.copies import certain_copies, resembling
from assessor.collection.links import Reach, Relation, outlinks, pages_above, reach
from assessor.pages.content import Content, squeeze
from assessor.pages.urls import escape
from tests.collection.records import redirect, reply, site, tianwang


@pytest.mark.parametrize("stored", ["gbk", "utf-8"])
@pytest.mark.parametrize("asked", ["gbk", "utf-8"])
@pytest.mark.parametrize("word", ["新闻", "联通", "女"])
def test_chinese_is_found_in_either_encoding(collection_of, stored, asked, word):
    url = f"http://a.test/{word}?q={word}"
    collection = collection_of(tianwang(url.encode(stored), reply(b"x")))
    assert collection.find(escape(url.encode(asked))).id == escape(url.encode(stored))


def test_an_exact_spelling_comes_first(collection_of):
    spellings = ["http://a.test/~x", "http://a.test/%7Ex", "https://a.test/~x"]
    collection = collection_of(site(dict.fromkeys(spellings, "x")))
    assert [collection.find(url).id for url in spellings] == spellings
    assert collection.find("a.test/~X") is collection.find("www.a.test/~x") is None


def test_sites_and_their_pages(collection_of):
    urls = ["http://www.a.test/", "http://a.test/x/", "http://a.test/x/1", "http://a.test.cn/"]
    collection = collection_of(site(dict.fromkeys(urls, "x")))
    assert [entry.id for entry in collection.site_entries("a.test", 9)] == urls[:3]
    assert sorted(collection.sites("a", 9)) == ["a.test", "a.test.cn"]
    assert [link.url for link in pages_above(collection, urls[2])] == urls[:2]


def test_certain_copies(collection_of):
    same = dict.fromkeys(["http://a.test/", "http://www.a.test/index.htm", "http://a.test/b"], "x")
    collection = collection_of(
        site(same | {"http://a.test/index.php": "y"}),
        tianwang(b"http://old.test/", redirect(b"http://a.test/")),
        tianwang(b"http://loop.test/1", redirect(b"2")),
        tianwang(b"http://loop.test/2", redirect(b"1")),
    )

    def copies(url):
        records, family = collection.look_up(url)
        return [entry.id for entry in certain_copies(collection, records[0], family)]

    assert copies("old.test") == [*list(same)[:2], "http://old.test/"]
    assert copies("a.test/index.php") == ["http://a.test/index.php"]
    assert copies("loop.test/1") == ["http://loop.test/1"]


LINKED = {
    "http://a.x.cn/": '<frameset><frame src="menu"></frameset>',
    "http://a.x.cn/menu": '<a href="//b.x.cn/">b</a><script>m("/1.htm", "/2.htm")</script>',
    "http://a.x.cn/1.htm": '<a href="far">far</a>',
    "http://a.x.cn/far": "far",
}


def test_links_include_those_of_frames_and_crawled_script_strings(collection_of):
    collection = collection_of(site(LINKED))
    links = outlinks(collection, Content(collection.page("a.x.cn")))
    assert [(link.url, link.relation, link.reach) for link in links] == [
        ("http://a.x.cn/menu", Relation.SAME_SITE, Reach.CACHED),
        ("http://b.x.cn/", Relation.SAME_DOMAIN, Reach.NOT_CRAWLED),
        ("http://a.x.cn/1.htm", Relation.SAME_SITE, Reach.CACHED),
    ]


def test_a_pack_holds_one_step_of_links(collection_of):
    with Database(memory=True) as db:
        db.executescript(packed.PACKED_SCHEMA)
        packed.PagePacker(collection_of(site(LINKED)), db).pack(
            ["http://a.x.cn/"], lambda _done: None
        )
        pages = packed.PackedPages(db)
        assert [reach(pages, url) for url in LINKED] == [Reach.CACHED] * 3 + [Reach.NOT_IN_PACK]
        assert pages.page("a.x.cn/1.htm").body == b'<a href="far">far</a>'


def test_real_titles_and_near_copies(real_data, indexed):
    collection = indexed(real_data / "chinese-web" / "collection")
    with (real_data / "chinese-web" / "pages.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    wrong = [r for r in rows if Content(collection.page(r["id"])).title != squeeze(r["title"])]
    assert (collection.size, list(collection.damage())) == (675, [])
    assert len(wrong) <= 2
    lines = (real_data / "chinese-web" / "targets.txt").read_text().splitlines()
    for topic, target in (line.split()[:2] for line in lines):
        others = [row["id"] for row in rows if row["id"] != target]
        names = [url.rpartition("/")[2] for url in resembling(collection, target, others)]
        assert names == {"3": ["default.htm"], "6": ["index.asp.htm"]}.get(topic, [])


def test_every_real_url_survives(real_data, tmp_path, campaign, assessor):
    urls = list(dict.fromkeys((real_data / "urls" / "pku-2003.txt").read_bytes().splitlines()))
    results = [(n // 1000 + 1, n % 1000, url) for n, url in enumerate(urls)]
    files = {
        "pages": b"".join(tianwang(url, reply(url)) for url in urls),
        "topics": b"".join(b"%d\ttitle\n" % n for n in range(1, results[-1][0] + 1)),
        "sewm": b"".join(b"%d %d 1.5 %b\n" % result for result in results),
        "trec": b"".join(b"%d Q0 %b %d 1 trec\n" % (t, url, r) for t, r, url in results),
        "qrels": b"".join(b"%d 0 %b 1\n" % (topic, url) for topic, _rank, url in results),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    file = campaign.path
    assessor("import", "collection", file, tmp_path / "pages")
    assessor("import", "topics", file, tmp_path / "topics", "--task", "td")
    assessor("import", "runs", file, tmp_path / "sewm", tmp_path / "trec")
    assessor("pool", file, "--depth", 1000)
    assessor("import", "judgments", file, tmp_path / "qrels", "--assessor", "a")
    expected = {f"{topic} 0 {escape(url)} 1" for topic, _rank, url in results}
    assert set(assessor("export", "qrels", file).stdout.splitlines()) == expected
    assert [url for url in urls if campaign.collection.page(escape(url)).body != url] == []
