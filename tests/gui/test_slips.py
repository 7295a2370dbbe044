"""An organizer who does things late, twice, on the wrong screen, or under a wrong name."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QFileDialog, QPlainTextEdit

from assessor import Pack
from assessor.gui.places import Place
from assessor.gui.widgets.topic_bars import TopicBars
from tests.builders import finish
from tests.gui.user import accept, buttons_in, typing

SELECTED_FILES = QFileDialog.selectedFiles  # before the test driver replaces it


@pytest.fixture
def runs(campaign, tmp_path):
    """This gives a folder of runs for two topics, which the campaign holds."""
    (tmp_path / "topics.tsv").write_text("1\tferry\n2\tmuseum\n")
    campaign.imports.topics(tmp_path / "topics.tsv", "adhoc").store()
    (folder := tmp_path / "runs").mkdir()
    for name in ("pku-a", "pku-b"):
        (folder / name).write_text(f"1 Q0 d1 1 2 {name}\n2 Q0 {name} 1 2 {name}\n")
    return folder


@pytest.fixture
def assigned(campaign, runs):
    campaign.imports.runs([runs], "adhoc").store()
    campaign.pools.add("adhoc")
    campaign.assignments.deal(["ann"])
    return campaign


def badge(user, place):
    return user.window.workspace.side_bar.buttons[place].accessibleDescription()


def test_runs_dropped_again_get_the_teams_that_were_forgotten(user, campaign, runs):
    def name_teams(form):
        assert not form.confirm.isEnabled()
        buttons_in(form, "Teams from the start of names")[0].click()
        assert form.focusWidget() is form.confirm, "or Enter would cancel"

    user.open(campaign.path)
    user.go_to("Assessors")
    user.drop(runs)
    user.drop(runs, forms=[accept, name_teams])
    assert [run.team for run in campaign.runs.all("adhoc")] == ["pku", "pku"]
    assert user.window.statusBar().currentMessage() == "2 runs are stored."


def test_a_folder_of_hand_ins_is_merged_on_any_screen(user, assigned, tmp_path):
    (folder := tmp_path / "packs").mkdir()
    user.open(assigned.path)
    user.go_to("Assessors")
    assert "Next: give each person their pack." in user.text
    user.click("Write packs…", folder, forms=[accept])
    with Pack(folder / "ann.pack") as pack:
        finish(pack.desk())
        pack.hand_in(folder)
    user.go_to("Overview")
    user.drop(folder)
    assert "The qrels are final." in user.text and badge(user, Place.ASSESSORS) == "Done"


def test_the_assessors_badge_counts_the_work_of_every_task(user, assigned, tmp_path):
    finish(assigned.judgments.desk("ann"))
    assigned.imports.topics(tmp_path / "topics.tsv", "graded").store()
    assigned.imports.runs([tmp_path / "runs"], "graded").store()
    assigned.pools.add("graded")
    user.open(assigned.path)
    user.choose_task("adhoc")
    assert badge(user, Place.ASSESSORS) == "1 thing to do"


def test_a_name_typed_at_once_is_added_to_those_listed(user, assigned):
    user.open(assigned.path)
    user.go_to("Assessors")
    user.click(
        "Assign…", forms=[lambda form: QTest.keyClicks(form.findChild(QPlainTextEdit), "bo")]
    )
    assert assigned.people.names() == ["ann", "bo"]


def test_a_mistyped_name_does_not_join_the_campaign(user, assigned):
    user.open(assigned.path)
    user.go_to("Judge")
    user.screen.name.setCurrentText("anne")
    user.click("Start judging")
    assert "anne" in user.messages[-1] and assigned.people.names() == ["ann"]
    user.screen.name.setCurrentText("ann")
    user.click("Start judging")
    assert user.desk


def test_a_second_release_is_offered_a_folder_beside_the_first(user, assigned, monkeypatch):
    finish(assigned.judgments.desk("ann"))
    monkeypatch.setattr(QFileDialog, "selectedFiles", SELECTED_FILES)
    user.open(assigned.path)
    user.click("Write a release…")
    user.click("Write a release…")
    found = sorted(path.parent.name for path in assigned.path.parent.glob("*/manifest.json"))
    assert found == ["release", "release-2"]


def test_a_topics_bar_leads_to_its_row(user, assigned):
    user.open(assigned.path)
    bars = user.screen.findChild(TopicBars)
    QTest.mouseClick(bars, Qt.MouseButton.LeftButton, pos=QPoint(int(1.5 * bars._slot), 20))
    user.wait()
    assert user.screen.table.selected()[0].title == "museum"


def test_the_overview_leads_to_the_notes_and_back_to_the_disputes(user, demo):
    demo.assignments.deal(["ann"])
    user.open(demo.path, guest="ann")
    next(user.pages())
    user.press("Ctrl+N", "Q", "Return", "0")
    user.click("Back to the campaign")
    user.click("1 note")
    assert list(user.tables) == ["Notes from assessors"]
    user.go_to("Overview")
    user.click("See the disputes")
    assert list(user.tables) == ["Disputed pages"]


def test_settling_all_leaves_the_disputes_that_the_filter_hides(user, demo):
    def rule(form):
        form.findChild(QComboBox).setCurrentIndex(1)
        typing("doubtful")(form)

    hidden = [each for each in demo.disputes.all("td") if each.topic != "2"]
    user.open(demo.path)
    user.go_to("Audit")
    user.screen.disputes.table.filter.setText(demo.topics.find("td", "2").title)
    user.click("Settle all at once…", forms=[typing("lead"), rule])
    assert hidden and demo.disputes.all("td") == hidden


def test_the_overview_warns_of_people_who_agree_by_chance(user, campaign, runs, tmp_path):
    for name, period in (("ann", 1), ("bo", 2)):
        lines = (f"1 0 d{number} {number // period % 2}\n" for number in range(200))
        (tmp_path / name).write_text("".join(lines))
        campaign.imports.judgments(tmp_path / name, "adhoc", assessor=name).store()
    campaign.imports.runs([runs], "adhoc").store()
    user.open(campaign.path)
    assert "ann agrees with the others little better than chance" in user.text
    user.click("See the audit")
    assert "Each assessor (draft)" in user.tables
