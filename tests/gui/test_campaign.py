"""The organizer's and the lead's jobs, in the window only."""

import json
import shutil

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QPlainTextEdit

from assessor.campaign.run_guesses import team_from_folder
from assessor.campaign.status import read_status
from assessor.campaign.topics import list_topics
from assessor.gui.viewer.browser import Browser
from assessor.gui.widgets.tables import TableView
from assessor.gui.window import Window
from assessor.support.resources import RESOURCES
from tests.gui.user import User, wait_until

SOURCES = RESOURCES / "demo"


def typing(kind, text, number=0):
    def fill(form):
        field = form.findChildren(kind)[number]
        (field.setPlainText if kind is QPlainTextEdit else field.setText)(text)

    return fill


def drop(user, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    user.window.dropEvent(
        QDropEvent(
            QPointF(),
            Qt.DropAction.CopyAction,
            data,
            Qt.MouseButton.NoButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    user.wait()


def tables(user):
    return {
        view.table.title: view for view in user.screen.findChildren(TableView) if view.isVisible()
    }


def show_tab(user, number):
    user.screen.tabs.setCurrentIndex(number)
    user.wait()
    wait_until(lambda: tables(user))


def click_cell(view, row, column):
    view.view.clicked.emit(view.view.model().index(row, column))


def test_a_whole_campaign_from_new_to_release(user, demo, tmp_path):
    user.click("New campaign…", tmp_path / "mine.campaign")
    user.click("Add a folder…", demo.path.parent / "demo-collection")
    user.go_to("Topics")
    user.click("Import topics…", SOURCES / "topics.td.txt")
    user.choose_task("nav")
    drop(user, SOURCES / "topics.nav.txt")
    user.click("Import targets…", SOURCES / "targets.txt")
    user.go_to("Runs")
    user.click(
        "Import a folder…", SOURCES / "runs", forms=[lambda form: form.name_teams(team_from_folder)]
    )
    assert [row[0] for row in user.screen.table.table.rows] == ["north"] * 2 + ["south"] * 2 + [
        "west"
    ] * 2
    user.go_to("Pools")
    for task in ("nav", "td"):
        user.choose_task(task)
        user.click("Build this round")
    user.go_to("Results")
    user.click("Export final qrels…", tmp_path / "early.qrels")
    assert "not final" in user.messages.pop()

    user.go_to("Assessors")
    user.click("Assign…", forms=[typing(QPlainTextEdit, "甲\n乙")])
    user.click("Write packs…", tmp_path / "stick")
    for pack in sorted((tmp_path / "stick").iterdir()):
        user.open(pack)
        for doc in user.pages():
            is_key = doc in ("http://www.xinghuo-linux.test/", "http://www.heibai-weiqi.test/")
            user.press(*(("1", "Return") if is_key else ("0",)))
        user.click("Hand in…", tmp_path / "back" / f"{pack.stem}.handin")

    user.open(tmp_path / "mine.campaign")
    user.go_to("Assessors")
    user.click("Merge a folder…", tmp_path / "back")
    assert all(row[4] == 0 for row in user.screen.people.table.rows)
    user.go_to("Results")
    user.click("Export final qrels…", tmp_path / "td.qrels")
    relevant = [
        line for line in (tmp_path / "td.qrels").read_text().splitlines() if line.endswith("1")
    ]
    assert relevant == [
        "1 0 http://www.xinghuo-linux.test/ 1",
        "2 0 http://www.heibai-weiqi.test/ 1",
    ]
    user.click("Write a release…", tmp_path / "release")
    assert list(
        json.loads((tmp_path / "release" / "manifest.json").read_text("utf-8"))["tasks"]
    ) == ["td", "nav"]


def test_a_lead_settles_disputes_with_names_hidden(user, demo):
    user.open(demo.path)
    user.go_to("Audit")
    user.click("Settle disputes…", forms=[typing(QLineEdit, "lead")])
    shown = lambda: " ".join(each.text() for each in user.desk.votes.findChildren(QLabel))  # noqa: E731
    assert "#1" in shown() and "sample" not in shown()
    user.press("Ctrl+I")
    assert "sample-a" in shown()
    user.desk.answers.note.setText("a frame only")
    user.press("0", "1", "3")
    assert read_status(demo).tasks["td"].disputed == 0
    assert sorted((e.answer, e.note) for e in demo.log.select("role = 'ruling'")) == [
        ("no", "a frame only"),
        ("unjudgeable", ""),
        ("yes", ""),
    ]


def test_the_heat_maps_lead_to_pages(user, demo):
    user.open(demo.path)
    user.go_to("Results")
    show_tab(user, 1)
    seen = []

    def look(form):
        view = form.findChild(TableView)
        seen.append(view.table)
        view.view.selectRow(0)

    user._forms = [look, look, typing(QLineEdit, "lead")]
    click_cell(tables(user)["P@10 by topic"], 0, 1)
    user.wait()
    assert seen[0].rows[0][:3] == [1, "yes", "http://www.heibai-weiqi.test/"]
    assert [row[:3] for row in seen[1].rows] == [
        ["sample-a", "vote", "yes (imported)"],
        ["sample-b", "vote", "yes (imported)"],
    ]
    assert user.doc == "http://www.heibai-weiqi.test/"

    user.go_to("Audit")
    show_tab(user, 0)
    user._forms = [typing(QLineEdit, "lead")]
    click_cell(tables(user)["Cohen's κ by pair"], 0, 2)
    user.wait()
    assert user.desk.desk.progress() == (0, 3)


def test_every_section_loads_and_other_measures_can_be_asked_for(user, demo, tmp_path):
    user.open(demo.path)
    for task in ("nav", "td"):
        user.choose_task(task)
        for title in ("Audit", "Results"):
            user.go_to(title)
            for number in reversed(range(user.screen.tabs.count())):
                show_tab(user, number)
    field = user.screen.findChild(QLineEdit)
    field.setText("ap, ndcg@5")
    field.editingFinished.emit()
    wait_until(lambda: "Scores" in tables(user))
    assert tables(user)["Scores"].table.columns[3:] == ["AP", "nDCG@5"]
    user.click("Save as CSV…", tmp_path / "scores.csv")
    assert (tmp_path / "scores.csv").read_bytes().startswith(b"\xef\xbb\xbfRank,Run")


def test_rewording_must_be_declared_and_guidance_reaches_the_desk_as_text(user, demo):
    def declare(form):
        typing(QPlainTextEdit, "<b>no</b> shops", 2)(form)
        form.findChild(QComboBox).setCurrentIndex(1)

    user.open(demo.path, guest="ann")
    user.go_to("Topics")
    user.screen.table.view.selectRow(0)
    user.click("Wording and guidance…", forms=[typing(QPlainTextEdit, "undeclared", 2)])
    assert list_topics(demo, "td")[0].wording == 1
    user.click("Wording and guidance…", forms=[declare])
    assert list_topics(demo, "td")[0].since == 2
    user.go_to("Judge")
    (guidance,) = (each for each in user.desk.findChildren(QLabel) if "shops" in each.text())
    assert guidance.textFormat() is Qt.TextFormat.PlainText


def test_a_target_is_picked_by_browsing(user, demo):
    def pick(form):
        browser = form.findChild(Browser)
        browser.search.setText("www.wuling-chaye.test/wen")
        wait_until(lambda: browser.pane.content and "wenhua" in browser.pane.content.page.id)

    user.open(demo.path)
    user.go_to("Topics")
    user.choose_task("nav")
    user.screen.table.view.selectRow(2)
    user.click("Pick the target…", forms=[pick])
    assert user.screen.table.table.rows[2][2] == "http://www.wuling-chaye.test/wenhua/"


def test_a_changed_run_is_replaced_only_when_ticked(user, demo, tmp_path):
    (tmp_path / "north-url.txt").write_text("1 1 9 http://www.xinghuo-linux.test/\n")
    (tmp_path / "bad.txt").write_text("1 1 9 http://a.test/\n1 x 8 http://b.test/\n")
    user.open(demo.path)
    user.go_to("Runs")
    files, refused = (tmp_path / "north-url.txt", tmp_path / "bad.txt"), []
    user.click(
        "Import files…",
        *files,
        forms=[lambda f: refused.append(f.findChild(QPlainTextEdit).toPlainText())],
    )
    assert "bad.txt, line 2" in refused[0]
    assert user.screen.table.table.rows[1][3] == 36
    user.click("Import files…", *files, forms=[lambda form: form.replace.setChecked(True)])
    assert user.screen.table.table.rows[1][:4] == ["north", "north-url", 1, 1]


def test_a_later_pack_offers_what_was_not_handed_in(user, demo, assessor, tmp_path):
    assessor("assign", demo.path, "ann")
    for _pack in range(2):
        assessor("pack", demo.path, "-o", tmp_path / "stick")
    drop(user, tmp_path / "stick" / "ann.pack")
    user.press("0", "0")
    shutil.copy(tmp_path / "stick" / "ann.pack", tmp_path / "copy.pack")
    assert (
        json.loads(assessor("status", tmp_path / "copy.pack", "--json").stdout)["tasks"]["td"][
            "judged"
        ]
        == 2
    )
    user.open(tmp_path / "stick" / "ann-2.pack")
    user.click("Carry them over")
    assert user.desk.desk.progress()[0] == 2


def test_a_second_window_and_a_damaged_file_get_plain_messages(user, demo, tmp_path):
    user.open(demo.path)
    second = Window()
    User(second).open(demo.path)
    second.close()
    assert "open in another window" in user.messages.pop()
    (tmp_path / "cut.campaign").write_bytes(demo.path.read_bytes()[:5000])
    user.open(tmp_path / "cut.campaign")
    assert "damaged" in user.messages.pop()


def test_the_language_switches_in_place(user, demo):
    user.open(demo.path)
    (chinese,) = (
        a for a in user.window.menuBar().actions()[1].menu().actions() if a.text() == "简体中文"
    )
    chinese.trigger()
    user.wait()
    assert user.window.centralWidget().side_bar.item(1).text() == "主题"


def test_work_is_imported_moved_rechecked_and_withdrawn(user, demo, tmp_path):
    def people():
        return {row[0]: row for row in user.screen.people.table.rows}

    user.open(demo.path)
    user.go_to("Assessors")
    user.click(
        "Import judgments…",
        SOURCES / "judgments" / "td" / "sample-a.qrels",
        forms=[typing(QLineEdit, "third")],
    )
    assert read_status(demo).tasks["td"].disputed == 0
    user.screen.people.view.selectRow(2)
    user.click("Withdraw")
    assert (people()["third"][-1], read_status(demo).tasks["td"].disputed) == ("withdrawn", 3)
    user.click("Assign…", forms=[typing(QPlainTextEdit, "ann")])
    user.screen.people.view.selectRow(0)
    user.click("Move work…", forms=[typing(QPlainTextEdit, "bo")])
    assert (people()["ann"][2], people()["bo"][2]) == (0, 17)
    user.go_to("Audit")
    user.click("Second looks…")
    assert read_status(demo).assessors[1].assigned > 17


def test_a_lead_rules_in_a_pack(user, demo, assessor, tmp_path):
    user.open(demo.path)
    user.go_to("Audit")
    user.click("Pack the disputes…", tmp_path, forms=[typing(QLineEdit, "lead")])
    user.open(tmp_path / "lead.pack")
    user.press("0", "0", "1")
    user.click("Hand in…", tmp_path / "lead.handin")
    assessor("merge", demo.path, tmp_path / "lead.handin")
    assert read_status(demo).tasks["td"].disputed == 0
