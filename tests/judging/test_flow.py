"""The desk asks one question at a time, and keys answer only that one."""

import pytest

from assessor.judging.events import Basis, Role
from assessor.judging.listing import PageFilter
from assessor.judging.workload import Item, Solution, Vote
from assessor.pages.page import Page
from tests.judging.assessor_at_flow import Person, workload

A, B = "http://www.a.test/", "http://www.b.test/"
FOLDER, LEAF, OTHER = A + "os/", A + "os/1.htm", A + "x.htm"
SITE = [A, OTHER, FOLDER, LEAF]


def linked(url):
    return Page(url, url, b"<p>page")


def test_a_card_introduces_each_topic_and_no_digit_passes_it(log):
    ann = Person(log, workload([A], [B]))
    assert (ann.asked, ann.flow.question.is_first_of_task) == ("TopicCard", True)
    ann.press("Enter", "0")
    card = ann.flow.question
    assert (card.page.item.doc, card.finished.topic.id, card.is_first_of_task) == (B, "1", False)
    ann.press("0", "1", "F2", "Esc")
    assert (ann.flow.question, ann.answers()) == (card, {A: 0})
    assert ann.press("Enter", "1").asked == "AllDone"


@pytest.mark.parametrize("key", ["1", "Enter"])
def test_a_yes_to_an_offer_answers_the_offer(sit, key):
    ann = sit(SITE, [B]).press("1")
    assert ann.flow.question.text == "Are the 3 ticked pages part of www.a.test/?"
    ann.press(key, key if key == "1" else "0")
    assert ann.answers() == {A: 1, OTHER: "part", FOLDER: "part", LEAF: "part"}
    assert ann.flow.stored == "Stored: 3 pages as part of www.a.test/."


@pytest.mark.parametrize("key", ["0", "Esc"])
def test_a_declined_offer_stores_nothing_and_does_not_return(sit, key):
    ann = sit(SITE).press("1", key)
    assert (ann.asked, ann.doc, ann.answers()) == ("PageQuestion", OTHER, {A: 1})
    assert ann.press("0").asked == "PageQuestion"


def test_an_unticked_page_stays_open(sit):
    ann = sit(SITE).press("1")
    ann.flow.question.ticked.remove(FOLDER)
    ann.press("Enter")
    assert (ann.asked, ann.doc) == ("PageQuestion", FOLDER)


def test_subdomains_are_offered_but_not_the_neighbours_under_a_public_suffix(sit):
    house, cities = "http://house.163.com/", [f"http://c{n}.house.163.com/x/" for n in range(31)]
    online, library = "http://www.online.sh.cn/", "http://www.library.sh.cn/"
    ann = sit([*cities, house, "http://news.163.com/", online, library])
    ann.flow.route.go(ann.page(house))
    assert ann.press("1").flow.question.ticked == set(cities)
    ann.press("Enter").flow.route.go(ann.page(online))
    assert ann.press("1").asked != "Offer"
    headings = {row.item.doc: row.site for row in ann.desk.topics[0].outline.rows}
    assert {headings[city] for city in cities} == {"house.163.com"}
    assert headings[online] != headings[library]


def test_pages_that_come_later_beneath_an_earlier_yes_are_offered(sit):
    sit([A]).press("1")
    ann = sit(SITE)
    assert (ann.asked, ann.flow.question.parent.item.doc) == ("Offer", A)
    assert ann.press("1").answers() == {A: 1, OTHER: "part", FOLDER: "part", LEAF: "part"}


@pytest.mark.parametrize(
    ("key", "expected"), [("1", 1), ("0", "part"), ("2", "copy"), ("Esc", None)]
)
def test_a_yes_beneath_a_yes_asks_first(sit, key, expected):
    ann = sit([A, OTHER]).press("1", "Esc", "1")
    assert (ann.asked, ann.answers()) == ("NestedYes", {A: 1})
    assert ann.press(key).answers().get(OTHER) == expected


def test_a_yes_above_a_yes_offers_it_unticked(sit):
    ann = sit(SITE).press("F2", "F2", "1", "Enter")
    assert ann.doc == A
    assert "+" not in [choice.key for choice in ann.flow.question.choices]
    offer = ann.press("1").flow.question
    assert ([item.doc for item in offer.items], offer.ticked) == ([FOLDER, OTHER], {OTHER})


def test_one_press_says_yes_with_the_pages_beneath_and_one_undo_takes_it_back(sit):
    ann = sit([*SITE, A + "index.htm"]).press("+")
    assert sorted(map(str, ann.answers().values())) == ["1", "copy", "part", "part", "part"]
    assert "3 pages as part of it. 1 more page is a copy." in ann.flow.stored
    ann.flow.undo()
    assert (ann.doc, ann.answers(), ann.flow.stored) == (A, {}, "Undone for 5 pages.")


def test_nothing_is_settled_before_the_copies_are_known(log):
    waiting = []
    ann = Person(log, workload(SITE), find_copies=lambda _doc, _docs, then: waiting.append(then))
    assert ann.press("Enter", "+", "1", "1").answers() == {A: 1}
    waiting.pop()([OTHER])
    assert ann.press("1").answers()[OTHER] == "copy"


def test_the_rest_of_a_site_is_listed_before_it_is_rejected(sit, log):
    ann = sit(SITE).press("Del")
    assert not ann.answers()
    assert ann.press("Enter").answers() == dict.fromkeys(SITE, 0)
    assert {event.basis for event in log.select()} == {Basis.BULK}


def test_any_rows_can_be_settled_under_any_key_resource_or_rejected(sit):
    ann = sit([*SITE, B])
    route = ann.flow.route
    route.select([ann.page(LEAF).item])
    assert ann.press("1", "Ctrl+P").flow.ignored == "Say yes to their key resource first."
    route.go(ann.page(B))
    ann.press("1")
    route.select([ann.page(doc).item for doc in (OTHER, LEAF)])
    ann.press("Ctrl+P", "Enter")
    route.select([ann.page(FOLDER).item])
    assert ann.press("0", "1").answers() == {B: 1, OTHER: "part", LEAF: "part", FOLDER: 0}


def test_no_digit_answers_while_a_linked_page_is_read_but_later_does(sit):
    ann = sit([A, OTHER])
    ann.flow.route.read_link(linked(FOLDER))
    assert not ann.press("1", "0").answers()
    assert ann.press("F2").answers() == {A: "later"}


def test_a_nomination_offers_what_is_beneath_it_and_asks_if_it_is_beneath_a_yes(sit):
    ann = sit([OTHER, LEAF])
    ann.flow.route.read_link(linked(A))
    ann.press("Ctrl+Enter", "Esc").flow.route.read_link(linked(FOLDER))
    assert ann.press("Ctrl+Enter").asked == "NestedYes"
    assert ann.press("0", "1", "Enter").answers() == {A: 1, FOLDER: 1, LEAF: "part"}
    ann.flow.undo()
    ann.flow.undo()
    assert (ann.doc, ann.answers()) == (OTHER, {A: 1})


def test_grades_are_their_digits_and_reasons_take_the_last(sit, log):
    sit("abcd", task="graded").press(*"32710")
    assert [event.answer for event in sorted(log.select(), key=lambda e: e.action)] == [3, 2, 1, 0]
    sit([A]).press("8")
    assert [(event.answer, event.reason) for event in log.select(task="td")] == [(0, 2)]


def test_in_practice_each_answer_is_followed_by_the_solution_and_nothing_is_offered(sit):
    items = [
        Item(A, A, solution=Solution(1, "A vendor.")),
        Item(LEAF, LEAF, solution=Solution(0, "")),
    ]
    ann = sit(items, is_practice=True).press("+", "Del", "1")
    assert (ann.asked, ann.flow.question.is_right) == ("PracticeResult", True)
    ann.press("0", "Enter", "1")
    assert (ann.doc, ann.flow.question.is_right) == (LEAF, False)
    assert ann.answers() == {A: 1, LEAF: 1}


def test_a_review_goes_through_the_yeses(sit):
    ann = sit([OTHER, LEAF, A + "y.htm"]).press("1", "0", "1")
    ann.flow.route.review(ann.flow.question.finished)
    assert ann.doc == OTHER
    assert ann.press("0").doc == LEAF
    assert (ann.press("1").asked, ann.flow.route.filter) == ("AllDone", PageFilter.ALL)


def test_a_lead_rules_with_a_reason_skips_and_leaves_out(log):
    votes = (Vote("v1", "bo", 1, Basis.DIRECT),)
    lead = Person(log, workload([Item(d, d, votes=votes) for d in SITE[:3]], role=Role.RULING))
    lead.flow.notes.edit(lead.page(A), "A vendor. ")
    lead.press("1", "F2", "F4")
    assert (lead.doc, lead.answers()) == (OTHER, {A: 1, FOLDER: "unjudgeable"})
    assert {(event.doc, event.note, event.seen) for event in log.select()} == {
        (A, "A vendor.", "v1"),
        (FOLDER, "", "v1"),
    }


def test_a_lead_is_told_that_a_changed_reason_waits_for_a_ruling(log):
    lead = Person(log, workload([A], role=Role.RULING)).press("1")
    lead.flow.route.go(lead.page(A))
    lead.flow.notes.edit(lead.page(A), "A vendor.")
    lead.flow.store_notes()
    assert (lead.flow.notes.unstored, bool(lead.flow.ignored)) == (["A vendor."], True)
    lead.press("1")
    assert (lead.flow.notes.unstored, lead.flow.ignored) == ([], "")
    assert lead.desk.topics[0].note(lead.page(A).item) == "A vendor."


def test_a_desk_with_no_work_takes_any_key(log):
    ann = Person(log, workload()).press("1", "Enter")
    ann.flow.route.step(1)
    ann.flow.route.step_topic(1)
    ann.flow.route.go_on()
    ann.flow.undo()
    assert (ann.asked, log.count()) == ("AllDone", 0)


def test_a_note_typed_with_the_disk_full_is_stored_once_there_is_room(sit, database, log):
    ann, note = sit([A, B]), "镜像" * 9000
    page = ann.flow.question.page
    database.execute("PRAGMA max_page_count = 1")
    ann.flow.notes.edit(page, note)
    ann.flow.store_notes()
    assert "disk is full" in ann.flow.failure
    ann.flow.route.step(1)
    assert ann.flow.notes.text(page) == note
    database.execute("PRAGMA max_page_count = 100000")
    ann.press("0")
    assert [(event.doc, event.note) for event in log.select(role="note")] == [(page.item.doc, note)]
    assert not ann.flow.failure


def test_an_answer_that_cannot_be_stored_leaves_the_question_on_screen(sit, database):
    ann = sit(SITE)
    database.execute("PRAGMA query_only = 1")
    ann.press("1")
    assert (ann.asked, ann.doc, ann.answers(), ann.flow.stored) == ("PageQuestion", A, {}, "")
    assert ann.flow.failure.startswith("Not stored")
