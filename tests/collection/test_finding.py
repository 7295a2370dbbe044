import csv

import pytest

from assessor.pages.content import Content
from assessor.pages.urls import escape
from assessor.pages.words import squeeze
from tests.collection.records import reply, site, tianwang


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
    assert [entry.url for entry in collection.entries_above(urls[2])] == urls[:2]


def test_real_titles(real_data, indexed):
    collection = indexed(real_data / "chinese-web" / "collection")
    with (real_data / "chinese-web" / "pages.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    rows = [row for row in rows if "<!--" not in row["title"]]  # Windows' libxml2 drops comments
    wrong = [r for r in rows if Content(collection.page(r["id"])).title != squeeze(r["title"])]
    assert (collection.size, list(collection.damage())) == (675, [])
    assert len(wrong) <= 1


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
    assessor("import", "topics", file, tmp_path / "topics", "--task", "adhoc")
    assessor("import", "runs", file, tmp_path / "sewm", tmp_path / "trec")
    assessor("pool", file, "--depth", 1000)
    assessor("import", "judgments", file, tmp_path / "qrels", "--assessor", "a")
    expected = {f"{topic} 0 {escape(url)} 1" for topic, _rank, url in results}
    assert set(assessor("export", "qrels", file).stdout.splitlines()) == expected
    assert [url for url in urls if campaign.collection.page(escape(url)).body != url] == []
