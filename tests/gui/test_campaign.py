"""The organizer's jobs, in the window only."""

import json

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLabel, QSpinBox

from assessor.gui.widgets.surfaces import Notice
from assessor.support.resources import RESOURCES
from tests.gui.user import buttons_in, records, typing, wait_until

SOURCES = RESOURCES / "demo"
KEY_RESOURCES = ["http://www.xinghuo-linux.test/", "http://www.heibai-weiqi.test/"]


def people(user):
    return {person["Person"]: person for person in records(user.screen.people)}


def test_the_overview_leads_from_a_new_campaign_to_its_release(user, demo, tmp_path):
    def follow(advice, button, *paths, forms=()):
        user.go_to("Overview")
        assert user.screen.next.text().startswith(advice)
        user.click(button, *paths, forms=forms)

    user.click("New campaign…", tmp_path / "mine.campaign")
    assert not buttons_in(user.window, "Topics")[0].isEnabled()
    follow("First, choose a task.", "Choose a task")
    user.click("Add Topic distillation")
    follow("Next: add the collection.", "Add the collection")
    user.choose("A folder…", demo.path.parent / "demo-collection")
    follow("Next: import the topics.", "Import topics…", SOURCES / "topics.td.txt")
    user.go_to("Topics")
    for topic in ("3", "4"):
        user.select(user.screen.table, Topic=topic)
        user.choose("Withdraw")
    follow("Next: import the runs.", "Import runs")
    user.choose("A folder…", SOURCES / "runs" / "td")
    assert len(records(user.screen.table)) == 6
    follow("Next: build the pool.", "Pool")
    user.click("Build this round")
    user.go_to("Results")
    user.choose("Final qrels…", tmp_path / "early.qrels")
    assert "not final" in user.messages.pop() and not (tmp_path / "early.qrels").exists()
    follow("Next: hand out the work.", "Assign…", forms=[typing("甲\n乙")])
    follow("Next: give each person their pack.", "Write packs…", tmp_path / "stick")

    for pack in sorted((tmp_path / "stick").iterdir()):
        user.open(pack)
        for doc in user.pages():
            user.press("1" if doc in KEY_RESOURCES else "0")
        user.will(tmp_path / f"{pack.stem}.handin")
        user.press("Ctrl+S")

    user.open(tmp_path / "mine.campaign")
    follow("Next: have the pool judged.", "Merge hand-ins…", *tmp_path.glob("*.handin"))
    follow("The qrels are final.", "Write a release…", tmp_path / "release")
    manifest = json.loads((tmp_path / "release" / "manifest.json").read_text("utf-8"))
    assert list(manifest["tasks"]) == ["td"]
    user.go_to("Results")
    user.choose("Final qrels…", tmp_path / "td.qrels")
    lines = [line.split() for line in (tmp_path / "td.qrels").read_text().splitlines()]
    assert [doc for _topic, _zero, doc, grade in lines if grade == "1"] == KEY_RESOURCES


def test_every_section_loads_and_other_measures_can_be_asked_for(user, demo, tmp_path):
    user.open(demo.path)
    for task in ("nav", "td"):
        user.choose_task(task)
        for title in ("Audit", "Results"):
            user.go_to(title)
            for number in reversed(range(user.screen.tabs.count())):
                user.show_tab(user.screen.tabs.tabText(number))
                assert user.screen.tabs.currentWidget().findChildren(Notice) or user.tables
                assert not user.screen.problem.text()
    assert user.screen.state.text().startswith("Draft")
    user.screen.measure_field.setText("ap, ndcg@5")
    user.screen.measure_field.editingFinished.emit()
    user.wait()
    assert user.tables["Scores (draft)"].table.columns[-2:] == ["AP", "nDCG@5"]
    user.choose("Save the table as CSV…", tmp_path / "scores.csv")
    assert (tmp_path / "scores.csv").read_bytes().startswith(b"\xef\xbb\xbfRank,Run")
    user.choose("The report…", tmp_path / "report.html")
    assert "nDCG@5" in (tmp_path / "report.html").read_text("utf-8")


def test_rewording_must_be_declared_and_guidance_reaches_the_desk_as_text(user, demo):
    def declare(form):
        typing("<b>no</b> shops", 3)(form)
        form.findChild(QComboBox).setCurrentIndex(1)

    demo.topics.set_withdrawn("td", "4", True)
    user.open(demo.path)
    user.go_to("Topics")
    user.select(user.screen.table, Topic="1")
    user.click("Edit…", forms=[typing("undeclared", 3)])
    assert demo.topics.find("td", "1").wording == 1
    user.click("Edit…", forms=[declare])
    assert demo.topics.find("td", "1").since == 2
    user.go_to("Judge")
    user.screen.name.setCurrentText("ann")
    user.click("Start judging")
    guidance = [each for each in user.desk.findChildren(QLabel) if "shops" in each.text()]
    assert {each.textFormat() for each in guidance} == {Qt.TextFormat.PlainText}


def test_the_main_button_keeps_the_target_whichever_page_is_on_view(user, demo):
    def browse(form):
        form.browser.search.setText("http://www.mingxiang-cha.test/default.htm")
        pane = form.browser.pane
        wait_until(lambda: pane.content and "default" in pane.content.page.id)

    def replace(form):
        browse(form)
        buttons_in(form, "Make this page the target")[0].click()

    user.open(demo.path)
    user.go_to("Topics")
    assert not buttons_in(user.window, "Pick the target…")
    user.choose_task("nav")
    user.select(user.screen.table, Topic="103")
    user.click("Pick the target…", forms=[browse])
    assert demo.targets.all("nav")["103"] == (["http://www.mingxiang-cha.test/"], "home")
    user.select(user.screen.table, Topic="103")
    user.click("Pick the target…", forms=[replace])
    assert demo.targets.all("nav")["103"] == (["http://www.mingxiang-cha.test/default.htm"], "home")


def test_the_overlap_is_kept_from_one_assignment_to_the_next(user, demo):
    def first(form):
        typing("ann\nbo")(form)
        form.findChild(QSpinBox).setValue(40)

    shown = []
    user.open(demo.path)
    user.click("Assign…", forms=[first])
    user.go_to("Assessors")
    user.click("Assign…", forms=[lambda form: shown.append(form.findChild(QSpinBox).value())])
    assert (shown, demo.assignments.overlap) == ([40], 0.4)


def test_a_person_leaves_and_keeps_their_votes(user, demo):
    demo.topics.set_withdrawn("td", "4", True)
    demo.assignments.deal(["ann"])
    user.open(demo.path, guest="ann")
    for _answer, _doc in zip(range(2), user.pages(), strict=False):
        user.press("0")
    user.click("Back to the campaign")
    user.go_to("Assessors")
    user.select(user.screen.people, Person="ann")
    user.choose("Let this person leave…", forms=[typing("bo")])
    ann, bo = people(user)["ann"], people(user)["bo"]
    assert (ann["Answers"], ann["Open"], bo["Open"]) == ("2", "0", "15")
    assert demo.assignments.people() == ["bo"]
    user.select(user.screen.people, Person="ann")
    user.choose("Let this person return")
    assert demo.assignments.people() == ["ann", "bo"]


def test_work_is_moved_and_rechecked_and_votes_are_withdrawn(user, demo):
    demo.assignments.deal(["ann"])
    user.open(demo.path)
    user.go_to("Assessors")
    user.select(user.screen.shares, Topic="1")
    user.click("Move work…", forms=[typing("bo")])
    assert (people(user)["ann"]["Assigned"], people(user)["bo"]["Assigned"]) == ("3", "14")
    user.go_to("Audit")
    user.click("Second looks…")
    assert sum(person.assigned for person in demo.status().assessors) > 17
    user.go_to("Assessors")
    user.select(user.screen.people, Person="sample-b")
    for button, disputed in (("Withdraw", 0), ("Restore", 3)):
        user.click(button)
        assert demo.status().tasks["td"].disputed == disputed


def test_a_late_run_that_a_round_leaves_out_is_no_obstacle_but_is_marked(user, demo, tmp_path):
    (tmp_path / "late.txt").write_text("2 1 9 http://www.mingxiang-cha.test/\n")
    demo.imports.runs(tmp_path / "late.txt", "td").store()
    user.open(demo.path)
    assert "1 run came or changed after the last round: late." in user.text
    user.click("Pool")
    user.screen.runs.lines["late"].setCheckState(0, Qt.CheckState.Unchecked)
    wait_until(user.screen.builder.isEnabled)
    user.click("Build this round")
    user.open(demo.path)
    user.go_to("Pools")
    assert len(user.screen.runs.ticked) == 6, "the ticks are remembered"
    user.go_to("Overview")
    assert "The pool is up to date." in user.text
    user.go_to("Results")
    runs = [record["Run"] for record in records(user.tables["Scores (draft)"])]
    assert [run for run in runs if "unpooled" in run] == ["late (unpooled)"]
