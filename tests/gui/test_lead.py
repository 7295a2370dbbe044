"""The lead's jobs, in the window only."""

import pytest
from PySide6.QtWidgets import QComboBox, QSpinBox

from assessor.campaign.comparisons import Decision
from assessor.gui.widgets.tables import TableView
from assessor.judging.workload import Solution
from tests.builders import finish
from tests.gui.user import accept, buttons_in, records, typing, wait_until

LEAD = [typing("lead")]
HOME = "http://www.xinghuo-linux.test/"
PRODUCTS = f"{HOME}chanpin/"


def click_cell(user, title, row, column, forms):
    view = user.tables[title].view
    user.will(forms=forms)
    view.clicked.emit(view.model().index(row, column))
    user.wait()


def test_a_lead_settles_disputes_with_names_hidden(user, demo):
    user.open(demo.path)
    user.click("Settle…", forms=LEAD)
    pages = user.pages()
    next(pages)
    assert "sample" not in user.text
    user.press("Ctrl+I")
    assert "sample-a" in user.text
    user.press("Ctrl+N", "X", "Return", "0")
    for key, _doc in zip(("1", "F4"), pages, strict=True):
        user.press(key)
    user.click("Back to the campaign")
    assert "No page is disputed." in user.text
    rulings = demo.file.events.select(role="ruling", assessor="lead")
    assert {(each.answer, each.note) for each in rulings} == {
        (0, "x"),
        (1, ""),
        ("unjudgeable", ""),
    }


def test_the_heat_maps_lead_to_pages(user, demo):
    seen = []

    def look(form):
        seen.append(records(form.findChild(TableView)))

    user.open(demo.path)
    user.go_to("Results")
    user.show_tab("By topic")
    click_cell(user, "P@10 by topic (draft)", 0, 1, [look, look, *LEAD])
    assert seen[0][0]["Page"] == user.doc == "http://www.heibai-weiqi.test/"
    assert [vote["Person"] for vote in seen[1]] == ["sample-a", "sample-b"]
    user.click("Back to the campaign")
    user.go_to("Audit")
    user.show_tab("Agreement")
    click_cell(user, "Agreement by pair (draft)", 0, 2, [])
    assert user.desk.flow.desk.progress() == (0, 3)


def test_a_lead_rules_in_a_pack(user, demo, tmp_path):
    user.open(demo.path)
    user.go_to("Audit")
    user.choose("Pack the disputes…", tmp_path, forms=[*LEAD, accept])
    user.open(tmp_path / "lead.pack")
    for _doc in user.pages():
        user.press("0")
    user.will(tmp_path / "lead.handin")
    user.press("Ctrl+S")
    user.open(demo.path)
    user.drop(tmp_path / "lead.handin")
    assert "No page is disputed." in user.text


def vote_yes(demo, *pages):
    votes = demo.path.with_name("votes.qrels")
    votes.write_text("".join(f"1 0 {page} 1\n" for page in pages))
    demo.imports.judgments(votes, "td", assessor="ann").store()


def decide(decision):
    def fill(form):
        wait_until(lambda: form.pages.left.is_shown and form.pages.right.is_shown)
        assert (form.pages.left.reference, form.pages.right.reference) == form.pair[2:4]
        form.choices[decision].click()
        form.confirm.click()
        assert not form.confirm.isEnabled(), "a double click would settle the next pair"
        wait_until(lambda: not form.isVisible())

    return fill


@pytest.mark.parametrize(
    ("decision", "credited"),
    [
        (Decision.SAME, [HOME]),
        (Decision.DIFFERENT, [HOME, PRODUCTS]),
        (Decision.KEEP_UPPER, [HOME]),
        (Decision.KEEP_LOWER, [PRODUCTS]),
    ],
)
def test_a_nested_pair_is_settled_side_by_side(user, demo, decision, credited):
    vote_yes(demo, HOME, PRODUCTS)
    user.open(demo.path)
    user.click("Compare…", forms=[*LEAD, decide(decision)])
    assert "No relevant pages wait to be compared." in user.text
    grades = demo.qrels.read("td", draft=True)["1"]
    assert sorted(doc for doc in grades if grades[doc]) == credited


def test_a_settled_pair_can_be_decided_again(user, demo):
    vote_yes(demo, HOME, PRODUCTS)
    demo.comparisons.settle(*demo.comparisons.open("td"), Decision.SAME, "lead")
    user.open(demo.path)
    user.go_to("Audit")
    user.click("Compare pages…", forms=[*LEAD, decide(Decision.DIFFERENT)])
    assert list(demo.comparisons.settled("td").values()) == [Decision.DIFFERENT]
    user.choose_task("nav")
    assert not buttons_in(user.window, "Compare pages…")


def test_a_practice_topic_is_marked_ruled_on_and_its_results_are_shown(user, demo):
    demo.topics.set_withdrawn("td", "4", True)
    user.open(demo.path)
    user.go_to("Topics")
    user.select(user.screen.table, Topic="1")
    user.choose("Use for practice…", forms=[accept])
    user.click("Rule on the practice pages…", forms=LEAD)
    for key, _doc in zip("00", user.pages(), strict=False):
        user.press("Ctrl+N", "Z", "Return", key)
    user.click("Back to the campaign")

    user.go_to("Judge")
    user.screen.name.setCurrentText("ann")
    user.click("Start judging")
    for key, _doc in zip("01", user.pages(), strict=False):
        user.press(key)
        assert user.desk.flow.question.page.item.solution == Solution(0, "z")
    user.click("Back to the campaign")
    user.go_to("Audit")
    user.show_tab("Practice")
    (view,) = user.tables.values()
    assert view.table.rows == [["ann", "1", 2, 2, 1, 0.5]]
    assert "1" not in demo.qrels.read("td", draft=True)


def test_the_selected_disputes_are_settled_by_one_ruling_with_a_reason(user, demo):
    def rule(form):
        form.findChild(QComboBox).setCurrentText("No")
        assert not form.confirm.isEnabled()
        typing("not entry pages")(form)

    user.open(demo.path)
    user.go_to("Audit")
    user.screen.disputes.table.view.selectRow(0)
    user.click("Settle the selected…", forms=[*LEAD, rule])
    assert "2 pages are disputed." in user.text
    (ruling,) = demo.file.events.select(role="ruling", assessor="lead")
    assert (ruling.topic, ruling.answer, ruling.note) == ("2", 0, "not entry pages")


def test_a_note_leads_to_its_page_and_to_the_guidance(user, demo):
    def guide(form):
        typing("Mirrors do not count.", 3)(form)
        form.findChild(QComboBox).setCurrentIndex(0)

    demo.topics.set_withdrawn("td", "4", True)
    user.open(demo.path, guest="ann")
    noted = next(user.pages())
    user.press("Ctrl+N", "Q", "Return", "0")
    user.click("Back to the campaign")
    user.go_to("Audit")
    user.show_tab("Notes")
    assert user.screen.notes.notice.text() == "ann, on topic 1 q"
    user.click("Edit the guidance…", forms=[guide])
    assert demo.topics.find("td", "1").guidance == "Mirrors do not count."
    user.click("See the page…", forms=LEAD)
    assert user.doc == noted


def test_second_looks_keep_to_the_task_on_screen(user, demo):
    def everything_to_bo(form):
        form.findChild(QSpinBox).setValue(100)
        typing("bo")(form)

    finish(demo.judgments.desk("ann"))
    user.open(demo.path)
    user.go_to("Audit")
    user.click("Second looks…", forms=[everything_to_bo])
    assert {share.task for share in demo.status().shares} == {"td"}
