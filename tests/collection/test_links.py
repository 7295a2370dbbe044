import pytest

from assessor.collection.links import MAX_LINKS, LinkGroup, Reach, follow, grouped, outlinks
from assessor.collection.surroundings import (
    MAX_FOLDER_PAGES,
    Step,
    folder_of,
    is_top_of_site,
    path_to,
    summarize,
)
from tests.collection.records import jsonl, site

LINKED = {
    "http://a.x.cn/": '<frameset><frame src="menu"></frameset>',
    "http://a.x.cn/menu": '<a href="//b.x.cn/">b</a><script>m("/1.htm", "/2.htm")</script>',
    "http://a.x.cn/1.htm": '<a href="far">far</a>',
    "http://a.x.cn/far": "far",
}
NESTED = {
    "http://www.x.cn/": "<title>门户</title>",
    "http://os.x.cn/index.asp": "<title>系统</title>",
    "http://os.x.cn/a/linux/": "<title>Linux</title>linux",
    "http://os.x.cn/a/linux/deep/1.htm": "deep",
    "http://os.x.cn/a/linux/faq.htm?q=1": "questions",
    "http://os.x.cn/a/unix/": "unix",
}


def links_of(collection, url):
    return outlinks(collection, collection.content(collection.page(url)))


def test_links_include_those_of_frames_and_crawled_script_strings(collection_of):
    links = links_of(collection_of(site(LINKED)), "a.x.cn")
    assert [(link.url, link.group) for link in links] == [
        ("http://a.x.cn/menu", LinkGroup.SAME_SITE),
        ("http://b.x.cn/", LinkGroup.NOT_CRAWLED),
        ("http://a.x.cn/1.htm", LinkGroup.SAME_SITE),
    ]


def test_links_are_sorted_by_what_they_tell(collection_of):
    home = "http://www.online.sh.cn/"
    cached = ["http://www.library.sh.cn/", "http://bbs.online.sh.cn/", home + "1", home + "2"]
    wanted = ["http://gone.test/", home + "gone", *cached, home + "index.htm", home + "2#again"]
    pages = {home: "".join(f"<a href={url}>x</a>" for url in wanted)} | dict.fromkeys(cached, "x")
    groups = grouped(links_of(collection_of(site(pages)), home), {home + "2": 3})
    assert [(group, [link.url for link in links]) for group, links in groups.items()] == [
        (LinkGroup.SAME_SITE, [home + "2", home + "1"]),
        (LinkGroup.SAME_DOMAIN, ["http://bbs.online.sh.cn/"]),
        (LinkGroup.NOT_CRAWLED, [home + "gone"]),
        (LinkGroup.OTHER_SITES, ["http://www.library.sh.cn/", "http://gone.test/"]),
    ]


@pytest.mark.parametrize("link", ["http://www.a.test/firefox/", "http://a.test/firefox"])
def test_a_link_to_a_folder_finds_its_default_file(collection_of, link):
    doc = "http://www.a.test/firefox/index.shtml"
    assert follow(collection_of(site({doc: "x"})), link) == (doc, Reach.CACHED)


def test_only_so_many_links_are_looked_up(collection_of):
    page = "".join(f"<a href={n}>x</a>" for n in range(MAX_LINKS + 9))
    assert len(links_of(collection_of(site({"http://a.test/": page})), "a.test")) == MAX_LINKS


def test_the_path_runs_through_hosts_and_folders(collection_of):
    collection, docs = collection_of(site(NESTED)), list(NESTED)
    assert path_to(collection, docs[4]) == [
        Step("x.cn", docs[0], "门户"),
        Step("os.x.cn", docs[1], "系统"),
        Step("a"),
        Step("linux", docs[2], "Linux"),
        Step("faq.htm?q=1"),
    ]
    assert path_to(collection, docs[1])[1:] == [Step("os.x.cn/index.asp")]
    assert path_to(collection, "http://bbs.y.cn/") == [Step("bbs.y.cn/")]
    assert [is_top_of_site(doc) for doc in docs[:3]] == [True, True, False]


def test_a_folder_lists_its_pages_from_the_top_down(collection_of):
    collection, docs = collection_of(site(NESTED)), list(NESTED)
    for doc in (docs[2], docs[4]):
        folder = folder_of(collection, doc)
        assert (folder.name, folder.left_out, folder.is_complete) == ("os.x.cn/a/linux/", 0, True)
        assert [entry.id for entry in folder.above] == docs[:2]
        assert [entry.id for entry in folder.pages] == [docs[2], docs[4], docs[3]]


def test_a_large_folder_says_that_it_is_cut(collection_of):
    pages = {f"http://a.test/{n}": "x" for n in range(MAX_FOLDER_PAGES + 1)}
    folder = folder_of(collection_of(site(pages)), "http://a.test/1")
    assert (len(folder.pages), folder.is_complete) == (MAX_FOLDER_PAGES, False)


def test_a_summary_has_the_title_and_the_mentions(collection_of):
    collection = collection_of(site(NESTED))
    assert summarize(collection, "os.x.cn/a/linux/", ["linux"]) == ("Linux", 2, True)
    assert summarize(collection, "gone.test", ["linux"]) == ("", 0, False)


def test_a_passage_goes_by_its_first_words(collection_of):
    collection = collection_of(jsonl("7", "Bees make\nhoney."))
    assert summarize(collection, "7", ["honey"]) == ("Bees make honey.", 1, True)


def test_real_pages_link_to_folders_and_hold_no_markup_as_text(real_data, indexed):
    collection = indexed(real_data / "chinese-web" / "collection")
    links = {link.url: link.doc for link in links_of(collection, "www.moztw.org/index.shtml")}
    assert links["http://www.moztw.org/firefox"] == "http://www.moztw.org/firefox/index.shtml"
    target = collection.content(collection.page("gongyi.163.com"))
    assert "&lt;select" in target.source
    assert "select" not in target.text
