"""Files inside sites whose titles do not name the topic are offered for a no, a few at a time."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assessor.collection.surroundings import Summary
from assessor.judging.events import Basis
from assessor.judging.location import is_beneath
from assessor.judging.site_index import SiteIndex
from assessor.judging.workload import Item
from assessor.pages import urls
from tests.judging.assessor_at_flow import Person, workload

A = "http://www.a.test/"
FILES = [f"{A}{number:02}.htm" for number in range(13)]


@pytest.fixture
def sit(log):
    def seat(pages, summaries=(), **options):
        known = dict.fromkeys(pages, Summary("Weather", 0, is_text=True)) | dict(summaries)
        return Person(log, workload(pages, **options), summary_of=known.get).press("Enter")

    return seat


def offered(person):
    return [item.doc for item in person.flow.question.items]


def test_they_are_offered_ten_at_a_time_once_the_pages_above_are_turned_down(sit, log):
    ann = sit([A, *FILES])
    assert (ann.asked, ann.doc) == ("PageQuestion", A)
    assert offered(ann.press("0")) == FILES[:10]
    assert offered(ann.press("Enter")) == FILES[10:]
    assert ann.press("Enter").answers() == dict.fromkeys([A, *FILES], 0)
    assert ann.desk.topics[0].current_events(FILES[0], "vote")[0].basis == Basis.BULK
    ann.flow.undo()
    assert ann.answers() == dict.fromkeys([A, *FILES[:10]], 0)


@pytest.mark.parametrize("digit", ["0", "1", "7"])
def test_a_digit_meant_for_the_previewed_page_stores_nothing(sit, digit):
    ann = sit(FILES).press(digit)
    assert (ann.asked, ann.answers()) == ("InnerPages", {})
    assert ann.flow.ignored == "Not recorded. The keys here are: Enter  Esc"


def test_pages_that_were_declined_or_unticked_are_judged_one_by_one(sit):
    ann = sit(FILES)
    ann.flow.question.ticked -= set(FILES[:2])
    assert (ann.press("Enter").asked, ann.doc) == ("PageQuestion", FILES[0])
    assert (ann.press("0").asked, ann.doc) == ("PageQuestion", FILES[1])
    assert offered(ann.press("0")) == FILES[10:]
    assert (ann.press("Esc", "0").asked, ann.doc) == ("PageQuestion", FILES[11])


@pytest.mark.parametrize("name", ["z/", "z/index.asp.htm", "z/Home.shtml", "zoo", "z/?id=1.2"])
def test_what_may_be_an_entry_page_is_never_offered(sit, name):
    assert offered(sit([*FILES[:2], A + name])) == FILES[:2]


@pytest.mark.parametrize("summary", [Summary("A Topic page", 0, True), Summary("", 0), None])
def test_nor_is_a_page_that_names_the_topic_or_cannot_be_shown_or_is_not_read_yet(sit, summary):
    assert offered(sit(FILES[:3], {FILES[1]: summary})) == [FILES[0], FILES[2]]


def test_nor_is_a_page_beneath_one_that_has_no_answer_yet(sit):
    pages = [*FILES[:2], A + "z/", A + "z/1.htm", A + "z/2.htm"]
    ann = sit(pages)
    assert offered(ann) == FILES[:2]
    assert ann.press("Enter", "F2").asked == "PageQuestion"


def test_a_lone_page_and_a_practice_topic_get_no_offer(sit):
    assert sit(FILES[:1]).asked == sit(FILES, is_practice=True).asked == "PageQuestion"


HOSTS = st.sampled_from(["a.test", "www.a.test", "b.a.test", "a.test:81", "c.test"])
PATHS = st.sampled_from(["/", "/index.htm", "/x", "/X/", "/x/", "/x/1.htm", "/x/y/", "/?a=/b"])


@settings(derandomize=True, database=None, max_examples=100, deadline=None)
@given(st.lists(st.builds("http://{}{}".format, HOSTS, PATHS), unique=True))
def test_the_index_agrees_with_comparing_every_pair(addresses):
    def belongs(lower, upper):
        is_related = is_beneath(lower.url, upper.url) or urls.is_variant(lower.url, upper.url)
        return lower != upper and is_related

    items = [Item(url, url) for url in addresses]
    index = SiteIndex(items)
    for item in items:
        assert index.above(item) == [other for other in items if belongs(item, other)]
        assert index.beneath(item) == [other for other in items if belongs(other, item)]
        assert index.on_site(item) == [other for other in items if other.site == item.site]
