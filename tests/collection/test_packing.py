import pytest

from assessor.collection.packing import (
    MAX_LINKED_PAGES,
    MAX_PAGES_BENEATH,
    MAX_PAGES_BESIDE,
    PageChoice,
)
from tests.collection.records import site
from tests.collection.test_links import LINKED


def packed(collection, doc, with_site=False):
    """Return the pages that a pack holds, and those that it only knows to be crawled."""
    choice = PageChoice(collection)
    choice.add_judged({doc: with_site}, lambda _done: None)
    held = [entry.id for entry, _page in choice.pages(lambda _done: None)]
    return held, choice.mentioned.keys() - set(held)


def test_a_pack_holds_frames_and_one_step_of_links(collection_of):
    held, _mentioned = packed(collection_of(site(LINKED)), "http://a.x.cn/")
    assert set(held) == set(list(LINKED)[:3])


def test_other_sites_are_only_mentioned(collection_of):
    pages = {"http://a.test/": "<a href=//b.test/>b</a>", "http://b.test/": "b"}
    assert packed(collection_of(site(pages)), "a.test") == (["http://a.test/"], {"http://b.test/"})


def test_a_linked_folder_brings_its_default_file_and_that_its_frames(collection_of):
    pages = {
        "http://a.test/": "<a href=/firefox/>Firefox</a>",
        "http://a.test/firefox/index.shtml": "<iframe src=news></iframe>",
        "http://a.test/firefox/news": "news",
    }
    assert packed(collection_of(site(pages)), "a.test")[0] == list(pages)


@pytest.mark.parametrize(
    ("onward", "most"),
    [("<link rel=next href={}>", 1), ("<meta http-equiv=refresh content='5; url={}'>", 10)],
)
def test_one_page_of_a_manual_does_not_bring_all_the_others(collection_of, onward, most):
    style = "<link rel=stylesheet href=/s.css>"
    manual = {f"http://a.test/{n}": style + onward.format(n + 1) for n in range(3000)}
    held, _mentioned = packed(
        collection_of(site(manual | {"http://a.test/s.css": "b {}"})), "a.test/0"
    )
    assert "http://a.test/s.css" in held
    assert len(held) - 1 <= most


def test_a_site_comes_with_some_of_its_pages_and_the_names_of_more(collection_of):
    pages = {f"http://a.test/x/{n}": "x" for n in ("", *range(99))} | {"http://a.test/": "top"}
    held, mentioned = packed(collection_of(site(pages)), "http://a.test/x/", with_site=True)
    assert (len(held), held[0]) == (MAX_PAGES_BENEATH + 1, "http://a.test/")
    assert mentioned == pages.keys() - set(held)


def test_a_page_within_a_folder_brings_fewer_of_its_pages(collection_of):
    pages = {f"http://a.test/x/{n:02}": "x" for n in range(99)}
    held, _mentioned = packed(collection_of(site(pages)), "http://a.test/x/98", with_site=True)
    assert held == [*list(pages)[:MAX_PAGES_BESIDE], "http://a.test/x/98"]


def test_past_the_limit_the_links_within_the_site_come_first(collection_of):
    own = [f"http://a.x.cn/{n}" for n in range(MAX_LINKED_PAGES + 1)]
    links = "".join(f"<a href={url}>x</a>" for url in ["http://b.x.cn/1", *own])
    pages = {"http://a.x.cn/": links, "http://b.x.cn/1": "b"} | dict.fromkeys(own, "a")
    held, mentioned = packed(collection_of(site(pages)), "http://a.x.cn/")
    assert set(held) == {"http://a.x.cn/", *own[:-1]}
    assert mentioned == {"http://b.x.cn/1", own[-1]}


def test_a_linked_page_brings_its_styles_and_what_it_forwards_to_but_not_its_links(collection_of):
    pages = {
        "http://a.test/": "<a href=/x/linked>x</a>",
        "http://a.test/x/linked": "<BASE href=/y/><LINK REL=StyleSheet href=s.css><a href=far>"
        "<META\nHTTP-EQUIV=Refresh content='0; url=next'>",
        "http://a.test/y/next": "next",
        "http://a.test/y/s.css": "b {}",
        "http://a.test/y/far": "far",
    }
    assert packed(collection_of(site(pages)), "a.test")[0] == list(pages)[:-1]
