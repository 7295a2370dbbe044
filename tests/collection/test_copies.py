import csv

import pytest

from assessor.collection.copies import certain_copies, resembling, stand_ins
from assessor.pages.urls import escape
from tests.collection.records import redirect, reply, site, tianwang
from tests.pages.test_likeness import SIMPLIFIED, TRADITIONAL, prose

TARGET, OTHER = "http://a.test/", "http://b.test/home.htm"
FLASH = "<embed src=intro.swf>"
FORWARDS = {
    "refresh": "<meta http-equiv=refresh content='0; url={}'>",
    "script": "<script>window.location.href = '{}'</script>",
    "frame": "<frameset rows='100%'><frame src='{}'></frameset>",
}


def real_ids(real_data):
    with (real_data / "chinese-web" / "pages.tsv").open(encoding="utf-8") as file:
        return [row["id"] for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]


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


def test_a_flash_page_is_known_by_its_bytes(collection_of):
    unlike = {"http://c.test/": "<embed src=other.swf>"}
    collection = collection_of(site({TARGET: FLASH, OTHER: FLASH} | unlike))
    assert resembling(collection, TARGET, [OTHER, *unlike], widely=True) == [OTHER]


@pytest.mark.parametrize("way", FORWARDS)
@pytest.mark.parametrize("widely", [False, True])
def test_a_page_that_stands_for_another_is_found_in_either_direction(collection_of, way, widely):
    pages = {TARGET: FLASH, OTHER: FORWARDS[way].format("http://www.a.test/index.html")}
    pages |= {"http://c.test/": FORWARDS[way].format("http://d.test/"), "http://d.test/": "else"}
    collection = collection_of(site(pages))
    for original in (TARGET, OTHER):
        assert resembling(collection, original, list(pages), widely=widely) == [TARGET, OTHER]
    assert stand_ins(collection, collection.content(collection.page(OTHER))) == [TARGET]


def test_a_forward_is_followed_through_a_redirect_and_to_a_mirror(collection_of):
    pages = {
        "http://c.test/": FORWARDS["refresh"].format("http://old.test/"),
        "http://d.test/": FORWARDS["script"].format(OTHER),
    }
    collection = collection_of(
        site({TARGET: FLASH, OTHER: FLASH} | pages),
        tianwang(b"http://old.test/", redirect(TARGET.encode())),
    )
    docs = [*pages, "http://old.test/"]
    assert resembling(collection, TARGET, docs) == docs


def test_frames_and_titles_count_only_widely(collection_of):
    advert = "<iframe src='http://ads.test/'></iframe>"
    pages = {
        "http://ads.test/": "buy",
        "http://titled.test/": "<title>首页</title>" + prose(2, 300),
        "http://framing.test/": f"<frameset><frame src=menu><frame src='{TARGET}'></frameset>",
    }
    same_advert = {OTHER: prose(3, 300) + advert}
    target = {TARGET: "<title>首页</title>" + prose(1, 300) + advert}
    collection = collection_of(site(target | pages | same_advert))
    assert resembling(collection, TARGET, [*pages, OTHER], widely=True) == list(pages)
    assert resembling(collection, TARGET, [*pages, OTHER]) == []


@pytest.mark.parametrize("text", [SIMPLIFIED, TRADITIONAL], ids=["simplified", "traditional"])
def test_a_big5_twin_is_found_by_its_text(collection_of, text):
    collection = collection_of(
        tianwang(TARGET.encode(), reply(text.encode("gbk"))),
        tianwang(OTHER.encode(), reply(TRADITIONAL.encode("big5"))),
    )
    assert resembling(collection, TARGET, [OTHER]) == [OTHER]
    assert resembling(collection, OTHER, [TARGET]) == [TARGET]


def test_without_pages_only_urls_tell():
    docs = ["http://www.a.test/Linux", "http://a.test/linux/index.htm", "http://a.test/unix/"]
    assert resembling(None, "http://a.test/linux/", docs) == docs[:2]


def test_real_near_copies(real_data, indexed):
    collection, ids = indexed(real_data / "chinese-web" / "collection"), real_ids(real_data)
    lines = (real_data / "chinese-web" / "targets.txt").read_text().splitlines()
    for topic, target in (line.split()[:2] for line in lines):
        others = [doc for doc in ids if doc != target and doc.split("/")[2] in target]
        names = [url.rpartition("/")[2] for url in resembling(collection, target, others)]
        assert names == {"3": ["default.htm"], "6": ["index.asp.htm"]}.get(topic, [])
    pair = [
        "http://www.moe.test/dhbz.htm",
        escape("http://www.moe.test/动画壁纸.htm".encode("gbk")),
    ]
    assert resembling(collection, pair[0], [doc for doc in ids if "moe.test" in doc]) == pair


def test_every_real_page_has_its_mirror_found(real_data, indexed, tmp_path):
    real, ids = real_data / "chinese-web" / "collection", real_ids(real_data)
    collection, mirrors = indexed(real), [f"http://mirror.test/{n}" for n in range(len(ids))]
    records = [
        tianwang(mirror.encode(), reply(collection.page(doc).body))
        for doc, mirror in zip(ids, mirrors, strict=True)
    ]
    (tmp_path / "mirror.raw").write_bytes(b"".join(records))
    collection = indexed(tmp_path / "mirror.raw")
    found = [
        resembling(collection, doc, [mirror], widely=True)
        for doc, mirror in zip(ids, mirrors, strict=True)
    ]
    assert found == [[mirror] for mirror in mirrors]
    assert len(found) == 675


def test_the_real_navigation_pool_is_under_a_tenth_of_what_was_retrieved(chinese_web):
    chinese_web.pools.add("nav")
    states = chinese_web.judgments.states("nav")
    runs = chinese_web.runs.read("nav").values()
    retrieved = {(topic, doc) for run in runs for topic, docs in run.items() for doc in docs}
    assert 0 < sum(len(state.pool) for state in states) < len(retrieved) / 10
