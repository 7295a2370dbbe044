"""Opening, closing and recovering files, and the window's settings."""

import shutil
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QSettings, QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from assessor import Campaign, Pack
from assessor.gui import theme
from assessor.gui.file_lock import lock
from assessor.gui.start import StartScreen
from assessor.gui.theme import Colour
from assessor.gui.window import Window
from assessor.store import pack_file
from tests.gui.user import User, accept, buttons_in, records, wait_until

replaces_open_file = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows guards an open file"
)


def pack_of(demo, folder):
    demo.topics.set_withdrawn("td", "4", True)
    demo.assignments.deal(["ann"])
    return demo.packs.write(folder)[0]


def answer(user, count):
    for _answer, _doc in zip(range(count), user.pages(), strict=False):
        user.press("0")


def answers_in(path):
    with Pack(path) as pack:
        return pack.status().assessors[0].done


def pick_newest(form):
    form.table.view.selectRow(0)


def test_enter_resumes_the_last_pack(user, demo, tmp_path):
    pack = pack_of(demo, tmp_path)
    user.drop(pack)
    user.open(demo.path)
    user.choose("Close")
    user.press("Return")
    assert user.desk.session.pack.path == pack


def test_a_double_click_opens_one_form(user, demo):
    opened = []
    user.open(demo.path)
    user.will(forms=[opened.append] * 2)
    button = buttons_in(user.window, "Assign…")[0]
    middle = button.mapTo(user.window, button.rect().center())
    QTest.mouseDClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=middle)
    user.wait()
    assert len(opened) == 1


def test_a_later_pack_offers_what_was_not_handed_in(user, demo, tmp_path):
    first, (second,) = pack_of(demo, tmp_path), demo.packs.write(tmp_path)
    user.open(first)
    answer(user, 2)
    user.open(second)
    assert "not handed in" in user.messages.pop()
    user.click("Carry them over")
    user.wait()
    assert user.desk.flow.desk.progress()[0] == 2


@replaces_open_file
def test_a_pack_that_is_replaced_is_opened_again_and_loses_nothing(user, demo, tmp_path):
    pack = pack_of(demo, tmp_path)
    shutil.copy(pack, tmp_path / "older")
    user.open(pack)
    answer(user, 2)
    before = user.desk
    (tmp_path / "older").replace(pack)
    user.press("0")
    assert user.desk not in (None, before)
    assert user.desk.flow.desk.progress()[0] == answers_in(pack) == 2


def test_a_read_only_pack_is_judged_in_a_copy(user, demo, tmp_path, monkeypatch):
    pack = pack_of(demo, tmp_path / "disc")
    before = pack.read_bytes()
    # The tests may run as root, to whom every folder is writable.
    monkeypatch.setattr(pack_file, "is_writable", lambda path: path != pack)
    user.will(tmp_path / "mine.pack", forms=[accept])
    user.open(pack)
    answer(user, 1)
    assert (answers_in(tmp_path / "mine.pack"), pack.read_bytes()) == (1, before)


def test_a_second_window_is_kept_out_but_an_empty_lock_file_is_not_a_window(user, demo):
    held = lock(demo.path)
    name = Path(held.fileName())
    held.unlock()
    name.touch()
    user.open(demo.path)
    assert user.window.workspace and not user.messages
    second = Window()
    User(second).open(demo.path)
    assert "open in another window" in user.messages.pop() and not second.workspace
    second.close()


def test_a_backup_is_restored_with_the_later_judgments(user, demo):
    demo.close()
    user.open(demo.path)

    def back_up(form):
        buttons_in(form, "Back up now")[0].click()
        wait_until(lambda: form.table.table.rows)

    user.choose("Backups…", forms=[back_up])
    with Campaign(demo.path) as campaign:
        campaign.topics.set_withdrawn("td", "1", True)
        campaign.judgments.rule("td", "2", "http://www.heibai-weiqi.test/main.htm", 0, "lead")
    user.choose("Backups…", forms=[pick_newest])
    assert "1 later answer was kept." in user.messages.pop()
    assert "14 pooled pages have no verdict" in user.text and "2 pages are disputed" in user.text


def test_a_campaign_too_damaged_to_open_is_restored(user, demo):
    demo.backups.make()
    demo.close()
    cut, notices = demo.path.read_bytes()[:5000], []
    demo.path.write_bytes(cut)

    def read_and_pick(form):
        notices.append(form.notice.text())
        pick_newest(form)

    user.will(forms=[read_and_pick])
    user.open(demo.path)
    assert "demo.campaign" in notices[0] and "damaged" in notices[0]
    assert "3 pages are disputed" in user.text
    assert demo.backups.all()[0].path.read_bytes() == cut


def test_a_deleted_campaign_is_restored_from_the_start_screen(user, demo):
    demo.backups.make()
    demo.close()
    user.open(demo.path)
    user.choose("Close")
    demo.path.unlink()
    user.click("demo.campaign", forms=[pick_newest])
    assert "3 pages are disputed" in user.text


def test_a_damaged_judgment_is_dropped_by_repair(user, demo):
    (event, *_others) = demo.file.events.select(assessor="sample-a")
    demo.close()
    spoiled = event.id[:-1] + ("a" if event.id[-1] != "a" else "b")
    demo.path.write_bytes(demo.path.read_bytes().replace(event.id.encode(), spoiled.encode()))
    user.will(forms=[lambda form: buttons_in(form, "Try to repair it")[0].click()])
    user.open(demo.path)
    assert "repaired" in user.messages.pop()
    user.go_to("Assessors")
    assert [person["Answers"] for person in records(user.screen.people)][:2] == ["28", "29"]


@replaces_open_file
def test_a_campaign_that_is_replaced_is_opened_again_at_the_same_place(user, demo, tmp_path):
    demo.close()
    shutil.copy(demo.path, tmp_path / "other")
    user.open(demo.path)
    user.go_to("Runs")
    (tmp_path / "other").replace(demo.path)
    for withdrawn in (0, 1):
        user.screen.table.view.selectRow(0)
        user.click("Withdraw")
        with Campaign(demo.path) as campaign:
            assert len(campaign.runs.all("td", withdrawn=True)) == withdrawn
    assert "was replaced" in user.messages.pop()


def test_a_file_of_another_kind_gets_a_plain_message(user, tmp_path):
    (tmp_path / "notes.pack").write_text("notes")
    user.open(tmp_path / "notes.pack")
    assert "notes.pack" in user.messages.pop()
    assert isinstance(user.window.centralWidget(), StartScreen)


def test_the_language_switches_in_place(user, demo):
    user.open(demo.path)
    user.go_to("Topics")
    user.choose_task("nav")
    user.choose("简体中文")
    assert buttons_in(user.window, "主题")[0].isChecked() and user.screen.task.name == "nav"


def test_the_theme_switches_in_place_with_its_icons(user):
    def icon_colours():
        image = icon.pixmap(32, 32).toImage()
        return {image.pixelColor(x, y).name() for x in range(32) for y in range(32)}

    icon = theme.icon("square")
    for mode, number in (("Dark", 1), ("Light", 0)):
        user.choose(mode)
        corner = user.window.grab().toImage().pixelColor(2, user.window.height() // 2)
        assert corner == QColor(Colour.WINDOW.value[number])
        assert Colour.TEXT.value[number] in icon_colours()


def test_the_window_fits_a_screen_that_has_shrunk(user):
    room = user.window.screen().availableGeometry()
    user.window.showNormal()
    user.window.resize(room.size() + QSize(400, 300))
    QSettings().setValue("geometry", user.window.saveGeometry())
    second = Window()
    second.showNormal()
    assert room.contains(second.geometry())
    second.close()


def test_the_icons_load_no_module_that_is_under_the_gpl_only(user):
    assert "qtawesome" in sys.modules and not sys.modules.get("PySide6.QtDataVisualization")
