"""The list of a topic's pages keeps up with the answers, and the desk foresees its next pages."""

import random

import pytest

from assessor.judging.events import NoGrade
from assessor.judging.forecast import likely_pages
from assessor.judging.listing import Listing, PageFilter

SITES = [f"http://www.s{site}.test/{path}" for site in range(5) for path in ("", "a/", "a/b", "c")]


def rows_of(listing):
    return [(row.item.site if row.is_heading else row.item.doc) for row in listing]


def expected_rows(wanted, progress):
    rows, site = [], ""
    for page in wanted.pages(progress):
        if page.item.url and page.item.site != site:
            rows.append(site := page.item.site)
        rows.append(page.item.doc)
    return rows


@pytest.mark.parametrize("wanted", PageFilter)
def test_the_rows_follow_any_answers(sit, wanted):
    ann, dice = sit([*SITES, "docno-1", "docno-2"]), random.Random(7)
    progress = ann.desk.topics[0]
    listing = Listing(progress, wanted)
    for _step in range(40):
        before = rows_of(listing)
        pages = [ann.page(item.doc) for item in dice.sample(progress.items, 3)]
        ann.desk.answer_all(pages, dice.choice([0, 1, NoGrade.LATER]))
        if dice.random() < 0.4:
            ann.desk.undo()
        has_changed, rows = listing.catch_up(), expected_rows(wanted, progress)
        assert rows_of(listing) == rows
        assert has_changed == (rows != before)
        assert listing.headings_before(len(rows)) == sum(row.endswith(".test") for row in rows)
        assert listing.open_count("s0.test") == sum(not ann.page(doc).is_done for doc in SITES[:4])
        for page in wanted.pages(progress):
            assert rows[listing.number_of(page)] == page.item.doc


def test_keeping_up_looks_only_at_the_pages_that_changed(sit, monkeypatch):
    ann, asked, passes = sit(SITES), [], PageFilter.passes
    listing, doc = Listing(ann.desk.topics[0], PageFilter.OPEN), ann.doc
    monkeypatch.setattr(
        PageFilter,
        "passes",
        lambda wanted, page: asked.append(page.item.doc) or passes(wanted, page),
    )
    ann.press("0")
    listing.catch_up()
    assert asked == [doc]


def test_the_next_page_is_foreseen_whether_an_offer_is_taken_or_not(sit):
    site, other = [f"http://www.a.test/{path}" for path in ("", *"abcdefg")], "http://www.b.test/"
    ann = sit(site, [other])
    question = ann.flow.question
    likely = [page.item.doc for page in likely_pages(ann.desk, question.page, question.site)]
    assert likely == [site[0], site[1], other, *site[2:5]]
    offer = ann.press("1").flow.question
    likely = [page.item.doc for page in likely_pages(ann.desk, offer.page, offer)]
    assert likely == [site[1], other, *site[2:5]]
