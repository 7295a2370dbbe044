"""The desk in a window. Its rules are tested in tests/judging."""

import errno
import gc
import weakref

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from assessor.gui.desk.choice_button import ChoiceButton
from assessor.gui.widgets.dialogs import Form
from assessor.judging.questions import AllDone, LinkedPage, Offer, PageQuestion
from assessor.pages import urls
from tests.gui.sites import pool_pages
from tests.gui.user import pause, wait_until

A = "http://www.a.test/"
X, Y = A + "x", A + "y"  # files would be offered together, as inner pages
THREE = {A: "<title>首页</title><a href=best/>更好</a>", X: "<title>甲页</title>甲", Y: "乙页"}
BEST = {A + "best/": "更好"}


def qrels(campaign, task="td", draft=True):
    return {(topic, doc): grade for topic, doc, grade in campaign.qrels.make(task, draft).lines}


def answers(campaign, task="td"):
    return {doc: grade for (_topic, doc), grade in qrels(campaign, task).items()}


def start(user, path):
    user.open(path, assessor="ann")
    user.press("Return")
    return user.desk


def click_row(user, rows, number, on_icon=False):
    area = rows.area_of(number)
    place = QPoint(area.left() + 16, area.center().y()) if on_icon else area.center()
    QTest.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=place)
    user.wait()


def test_the_two_linux_examples(user, campaign):
    redflag, mhdn = "http://www.redflag.test/", "http://www.mhdn.test/"
    expected = {
        redflag: 1,
        redflag + "chanpin/Desktop/index.html": 0,
        mhdn: 0,
        mhdn + "os/29/": 1,
        mhdn + "os/29/1.htm": 0,
    }
    pages = {url: f"第{number}页" for number, url in enumerate(expected)}
    user.open(pool_pages(campaign, pages), assessor="ann")
    assert "Credible" in user.text
    judged = []
    for doc in user.pages():
        judged.append(doc)
        user.press(str(expected[doc]))
    assert sorted(judged) == [mhdn, mhdn + "os/29/", redflag]
    assert {doc: grade for (_t, doc), grade in qrels(campaign, draft=False).items()} == expected


@pytest.mark.usefixtures("no_network")
def test_every_real_pooled_page_gets_the_answer_that_was_pressed(user, chinese_web):
    chinese_web.pools.add("td", size=1)
    user.open(chinese_web.path, assessor="ann")
    flow, pressed = user.desk.flow, {}
    while not isinstance(flow.question, AllDone):
        if isinstance(flow.question, PageQuestion):
            pressed[flow.route.topic.topic.id, user.doc] = grade = int(len(pressed) % 3 == 0)
            user.press(str(grade))
        else:
            user.press("Esc" if isinstance(flow.question, Offer) else flow.question.choices[0].key)
    assert len(pressed) > 10
    assert qrels(chinese_web) == pressed


def test_undo_redo_and_resuming(user, campaign):
    path = pool_pages(campaign, THREE)
    start(user, path)
    user.press("0", "1")
    start(user, path)
    assert user.doc == Y
    user.press("Ctrl+Z", "Ctrl+Z")
    assert (user.doc, answers(campaign)) == (A, {})
    user.press("Ctrl+Y")
    assert answers(campaign) == {A: 0}


def test_later_and_cannot_view_never_become_a_no(user, campaign):
    start(user, pool_pages(campaign, THREE))
    user.press("F2", "*", "8")
    assert (user.doc, answers(campaign)) == (A, {Y: 0})
    assert "Stored: “Not credible” for www.a.test/y." in user.text


def test_keys_answer_nothing_in_a_note_or_on_a_linked_page(user, campaign):
    desk = start(user, pool_pages(campaign, THREE, BEST))
    user.press("Ctrl+N", "1", "0", "Space", "Return", "]", "1", "0")
    assert isinstance(desk.flow.question, LinkedPage)
    assert [(event.role, event.note) for event in campaign.file.events.select()] == [("note", "10")]
    user.press("Esc", "0")
    assert answers(campaign) == {A: 0}


def test_the_list_shows_titles_answers_and_notes(user, campaign):
    rows = start(user, pool_pages(campaign, THREE)).columns.list.rows
    user.press("Ctrl+N", "5", "Return", "7")
    wait_until(lambda: rows.look_of(2).title == "甲页")
    heading, first = rows.look_of(0), rows.look_of(1)
    assert (heading.title, heading.remark) == ("a.test", "2 open")
    assert (first.title, first.detail, first.remark, first.note) == ("首页", "/", "Off topic", "5")


def test_a_nominated_page_joins_the_pool_even_after_the_work_is_done(user, campaign):
    start(user, pool_pages(campaign, THREE, BEST))
    user.press("0", "0", "0", "Ctrl+Down", "]", "Ctrl+Return")
    assert answers(campaign)[A + "best/"] == 1
    user.press("Ctrl+G", "Ctrl+Z")
    assert A + "best/" not in answers(campaign)


def test_an_offer_previews_each_page_and_leaves_out_the_unticked(user, campaign):
    desk = start(user, pool_pages(campaign, THREE))
    user.press("Del", "Down", "Space")
    assert (desk.columns.pane.reference, answers(campaign)) == (X, {})
    user.press("Return")
    assert (user.doc, answers(campaign)) == (X, {A: 0, Y: 0})
    user.press("Ctrl+Z")
    assert answers(campaign) == {}


def test_rows_are_selected_and_settled_by_mouse_or_by_keyboard(user, campaign):
    columns = start(user, pool_pages(campaign, THREE)).columns
    click_row(user, columns.list.rows, 2)
    user.click("Key resource")
    click_row(user, columns.list.rows, 1, on_icon=True)
    user.click("Part of a key resource…")
    user.click("Yes, settle them")
    assert answers(campaign) == {X: 1, A: 0}
    user.press("Shift+Up", "Shift+Up", "Shift+Down", "0", "1")
    assert answers(campaign) == {X: 1, A: 0, Y: 0}


@pytest.mark.parametrize("keys", [("1", "Return"), ("+",)])
def test_a_page_that_resembles_the_key_resource_is_offered_as_a_copy(user, campaign, keys):
    text = "红旗软件公司提供桌面操作系统与服务器产品，欢迎各界用户下载试用。访问人数 {}"
    pages = {A: text.format(1), A + "home.htm": text.format(2), X: "甲"}
    desk = start(user, pool_pages(campaign, pages))
    assert [desk.columns.list.rows.look_of(row).remark for row in (2, 3)] == ["→ copy", "→ part"]
    user.press(*keys)
    progress = desk.flow.route.topic
    assert [progress.states[doc].state for doc in pages] == ["graded", "copy", "part"]


def test_a_finished_topic_offers_its_yeses_for_review(user, campaign):
    start(user, pool_pages(campaign, THREE))
    user.press("0", "1", "1", "1")
    assert "with 2 relevant pages" in user.text
    user.press("Ctrl+J", "0")
    assert user.doc == Y
    user.press("1")
    assert (user.doc, answers(campaign)) == (None, {A: 0, X: 0, Y: 1})


def test_a_full_disk_stops_the_desk_and_keeps_the_note(user, campaign, monkeypatch):
    def refuse(_events):
        raise OSError(errno.ENOSPC, "full")

    desk = start(user, pool_pages(campaign, THREE))
    with monkeypatch.context() as patch:
        patch.setattr(desk.flow.desk.log, "add", refuse)
        user.press("Ctrl+N", "4", "Return", "1")
        assert "Not stored, so the desk stays where it is. The disk is full." in user.text
        user.will(forms=[Form.reject])
        assert (desk.may_close(), user.doc, answers(campaign)) == (False, A, {})
    user.press("0")
    assert answers(campaign) == {A: 0}
    assert [event.note for event in campaign.file.events.select(role="note")] == ["4"]


def test_a_page_whose_collection_is_gone_cannot_be_rejected(user, campaign, tmp_path):
    path = pool_pages(campaign, THREE)
    (tmp_path / "crawl").rename(tmp_path / "moved")
    start(user, path)
    user.press("0")
    assert "is not there" in user.text
    assert "cannot be judged" in user.text
    user.press("F4")
    assert [event.answer for event in campaign.file.events.select()] == ["cannot-view"]


def test_a_near_copy_stands_beside_its_target_and_the_list_stays_in_place(user, demo):
    desk = start(user, demo.path)
    place, mirror = desk.columns.list.pos(), "http://mirror.yunlu-net.test/xinghuo/support/faq.htm"
    user.press("Ctrl+Left", "Ctrl+Left", "Return")
    panes = desk.columns.panes
    assert user.doc == mirror
    assert panes.target.reference == "http://www.xinghuo-linux.test/support/faq.htm"
    wait_until(panes.comparison.isVisible)
    assert desk.columns.list.pos() == place
    user.press("1")
    assert answers(demo, "nav")[mirror] == 1


def test_a_practice_answer_is_followed_by_the_leads_ruling_and_reason(user, campaign):
    pool_pages(campaign, THREE)
    campaign.practice.mark("td", "1")
    campaign.judgments.rule("td", "1", X, 0, "lead", "<b>It is one article.")
    start(user, campaign.path)
    assert "article" not in user.text
    user.press("1")
    assert "You said “Key resource”. The lead said “No”.\n<b>It is one article." in user.text
    user.press("Return")
    assert "You agree with the lead on 0 of 1 page." in user.text


def test_passages_are_graded_with_no_site_panels(user, campaign, tmp_path):
    files = {
        "texts.jsonl": "".join(f'{{"id": "p{n}", "text": "Passage {n}."}}\n' for n in range(4)),
        "topics.tsv": "1\tpassage\n",
        "run.txt": "".join(f"1 Q0 p{n} {n} {-n} run\n" for n in range(4)),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    campaign.tasks.add("graded")
    campaign.imports.collection(tmp_path / "texts.jsonl")
    campaign.imports.topics(tmp_path / "topics.tsv", "graded").store()
    campaign.imports.runs(tmp_path / "run.txt", "graded").store()
    campaign.pools.add("graded")
    side = start(user, campaign.path).columns.side
    assert not (side.tabs.isVisible() or side.links.isVisible() or side.site.isVisible())
    assert "It is on the subject, but gives no answer." in user.text
    for doc in user.pages():
        user.press(doc[1])
    assert answers(campaign, "graded") == {f"p{n}": n for n in range(4)}


@pytest.mark.parametrize("scale", [1, 1.25, 1.5, 2])
def test_every_answer_is_within_a_small_screen(user, campaign, scale):
    desk = start(user, pool_pages(campaign, THREE))
    width, height = int(1366 / scale), int(768 / scale) - 40
    user.window.showNormal()
    user.window.resize(width, height)
    pause(50)
    assert (user.window.width(), user.window.height()) == (width, height)
    for each in filter(ChoiceButton.isVisible, desk.findChildren(ChoiceButton)):
        assert each.visibleRegion().boundingRect() == each.rect(), each.text()
    assert desk.columns.panes.height() > height / 3


def test_a_page_of_20000_links_and_one_that_links_to_it_can_be_judged(user, campaign):
    links = "".join(f"<a href=p{number}.htm>第{number}页</a> " for number in range(20_000))
    start(user, pool_pages(campaign, {A: "<a href=x.htm>目录</a>", X: links}))
    user.press("0", "0")
    assert answers(campaign) == {A: 0, X: 0}


def test_a_judged_page_is_freed_without_the_collector(user, campaign):
    desk = start(user, pool_pages(campaign, THREE))
    first = weakref.ref(desk.columns.panes.judged.content)
    gc.disable()
    try:
        user.press("0", "0")
        wait_until(lambda: first() is None)
    finally:
        gc.enable()


def test_inner_pages_are_rejected_with_one_press_but_not_with_a_digit(user, campaign):
    files = {f"{A}{number}.htm": f"<title>天气{number}</title>晴" for number in range(3)}
    named = A + "9.htm"
    start(user, pool_pages(campaign, files | {named: "<title>Linux 专区</title>内核"}))
    assert "their titles do not name the topic" in user.text
    user.press("1")
    assert not answers(campaign)
    user.press("Return")
    assert (answers(campaign), user.doc) == (dict.fromkeys(files, 0), named)


def test_a_page_with_no_title_shows_its_address_once(user, campaign):
    columns = start(user, pool_pages(campaign, {A: "<title>首页</title>", X: "正文"})).columns
    looks = [columns.list.rows.look_of(number) for number in (1, 2)]
    assert [(look.title, look.detail) for look in looks] == [("首页", "/"), (urls.path(X), "")]
