import gc
import sqlite3
import weakref
from contextlib import closing

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QShortcut
from PySide6.QtTest import QTest

from assessor.campaign.qrels import make_qrels
from assessor.judging.binder import State
from tests.gui.sites import pool_pages
from tests.gui.user import evaluate, wait_until

A = "http://www.a.test/"
THREE = {A: "<a href=best/>首页</a>", A + "x.htm": "甲页", A + "y.htm": "乙页"}


def qrels(campaign, task="td", draft=True):
    return {(t, doc): int(yes) for t, doc, yes in make_qrels(campaign, task, draft).lines}


def answers(campaign):
    return {doc: grade for (_topic, doc), grade in qrels(campaign).items()}


def test_the_two_linux_examples(user, campaign):
    redflag, mhdn = "http://www.redflag-linux.com/", "http://www.mhdn.net/"
    expected = {
        redflag: 1,
        redflag + "chanpin/Desktop/index.html": 0,
        mhdn: 0,
        mhdn + "os/29/": 1,
        mhdn + "os/29/1.htm": 0,
    }
    user.open(
        pool_pages(campaign, {url: f"第{n}页" for n, url in enumerate(expected)}), assessor="ann"
    )
    judged = []
    for doc in user.pages():
        judged.append(doc)
        user.press(*(("1", "Return") if expected[user.doc] else ("0",)))
    assert sorted(judged) == [mhdn, mhdn + "os/29/", redflag]
    assert {doc: grade for (_t, doc), grade in qrels(campaign, draft=False).items()} == expected


def test_every_real_pooled_page_gets_the_answer_that_was_pressed(user, chinese_web, assessor):
    assessor("pool", chinese_web.path, "--task", "td", "--depth", 2)
    user.open(chinese_web.path, assessor="ann")
    pressed = {}
    for doc in user.pages():
        pressed[user.desk.flow.place.binder.topic.id, doc] = grade = int(len(pressed) % 3 == 0)
        user.press(str(grade), wait=False)
        wait_until(lambda: user.desk.flow.can_judge or not user.doc)
    assert len(pressed) > 20
    assert qrels(chinese_web, draft=False) == pressed


def test_undo_redo_and_resuming(user, campaign):
    path = pool_pages(campaign, THREE)
    user.open(path, assessor="ann")
    user.press("N", "Y")
    user.open(path, assessor="Ann")
    assert user.doc == A + "y.htm"
    user.press("Ctrl+Z", "Ctrl+Z")
    assert (user.doc, answers(campaign)) == (A, {})
    user.press("Ctrl+Y")
    assert answers(campaign) == {A: 0}


def test_later_and_cannot_view_never_become_a_no(user, campaign):
    user.open(pool_pages(campaign, THREE), assessor="ann")
    user.press("2", "3", "8")
    assert user.doc == A
    assert answers(campaign) == {A + "y.htm": 0}
    assert [event.criterion for event in campaign.log.select("answer = 'no'")] == [2]


def test_keys_do_nothing_before_the_page_while_typing_or_on_a_linked_page(user, campaign):
    user.window.open_file(pool_pages(campaign, THREE, {A + "best/": "更好"}), assessor="ann")
    wait_until(lambda: user.desk)
    assert not user.desk.stage.judged.card.is_shown
    user.press("1")
    user.press("Ctrl+N")
    QTest.keyClicks(user.window.focusWidget(), "10 yn")
    user.press("Return")
    wait_until(lambda: user.desk.stage.links.topLevelItemCount())
    user.press("]", "1", "0")
    assert [(e.role, e.note) for e in campaign.log.select()] == [("note", "10 yn")]


def test_a_held_key_judges_once(user, campaign):
    user.open(pool_pages(campaign, THREE), assessor="ann")
    user.press("0")
    for _repeat in range(3):
        repeated = QKeyEvent(
            QEvent.Type.KeyPress, Qt.Key.Key_0, Qt.KeyboardModifier.NoModifier, "0", True
        )
        user.window.windowHandle().event(repeated)
        user.wait()
    assert answers(campaign) == {A: 0}
    assert not any(
        s.autoRepeat() for s in user.desk.findChildren(QShortcut) if s.key().toString().isdigit()
    )


def test_a_nominated_page_joins_the_pool(user, campaign):
    user.open(pool_pages(campaign, THREE, {A + "best/": "更好"}), assessor="ann")
    wait_until(lambda: user.desk.stage.links.topLevelItemCount())
    user.press("]", "Ctrl+Return")
    assert (user.doc, answers(campaign)) == (A, {A + "best/": 1})
    user.press("Ctrl+Z")
    assert (user.doc, answers(campaign)) == (A, {})


def test_the_rest_of_a_site_is_rejected_and_restored_in_one_action(user, campaign):
    user.open(pool_pages(campaign, THREE), assessor="ann")
    user.press("Ctrl+R")
    assert answers(campaign) == {}
    user.press("F6", "Down", "Space", "Return")
    assert (user.doc, answers(campaign)) == (A + "x.htm", {A: 0, A + "y.htm": 0})
    user.press("Ctrl+Z")
    assert answers(campaign) == {}


def test_a_page_that_resembles_the_key_resource_is_offered_as_a_copy(user, campaign):
    text = "红旗软件公司提供桌面操作系统与服务器产品，欢迎各界用户下载试用。访问人数 {}"
    user.open(
        pool_pages(
            campaign, {A: text.format(1), A + "home.htm": text.format(2), A + "x.htm": "甲"}
        ),
        assessor="ann",
    )
    user.press("1", "Return")
    assert list(user.desk.desk.binders[0].states.values()) == [State.YES, State.COPY, State.PART]


def test_a_finished_topic_offers_its_yeses_for_review(user, campaign):
    user.open(pool_pages(campaign, THREE), assessor="ann")
    user.press("0", "1", "1", "Return")
    assert user.doc == A + "x.htm"
    user.press("0")
    assert user.doc == A + "y.htm"
    user.press("1")
    assert (user.doc, answers(campaign)) == (None, {A: 0, A + "x.htm": 0, A + "y.htm": 1})


def test_an_answer_that_cannot_be_stored_does_not_advance(user, campaign):
    user.open(pool_pages(campaign, THREE), assessor="ann")
    user.desk.desk.log.db.execute("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(campaign.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        user.press("1")
    assert "locked" in user.messages[0]
    assert (user.doc, answers(campaign)) == (A, {})
    user.press("0")
    assert answers(campaign) == {A: 0}


def test_a_page_whose_collection_is_gone_cannot_be_rejected(user, campaign, tmp_path):
    path = pool_pages(campaign, THREE)
    (tmp_path / "crawl").rename(tmp_path / "moved")
    user.open(path, assessor="ann")
    user.press("0")
    assert "is not there" in user.desk.stage.judged.card.reading.notice
    assert campaign.log.select() == []


def test_a_near_copy_stands_beside_its_target_with_differences_marked(user, demo):
    user.open(demo.path, assessor="ann")
    user.press("Ctrl+Left", "Ctrl+Left")
    stage = user.desk.stage
    assert user.doc == "http://mirror.yunlu-net.test/xinghuo/support/faq.htm"
    assert stage.target.card.reference == "http://www.xinghuo-linux.test/support/faq.htm"
    wait_until(lambda: 0 < (evaluate(user.frame, "CSS.highlights.get('differs')?.size") or 0) < 6)
    assert 50 < int(stage.likeness.text().rpartition(" ")[2].rstrip("%")) < 100
    user.press("1")
    assert qrels(demo, "nav")["102", "http://mirror.yunlu-net.test/xinghuo/support/faq.htm"] == 1


def test_a_page_can_be_nominated_after_the_work_is_done(user, campaign):
    user.open(pool_pages(campaign, THREE, {A + "best/": "更好"}), assessor="ann")
    user.press("0", "0", "0", "Ctrl+Right")
    wait_until(lambda: user.desk.stage.links.topLevelItemCount())
    user.press("]", "Ctrl+Return")
    assert (user.doc, answers(campaign)[A + "best/"]) == (A, 1)
    user.press("Ctrl+G", "Ctrl+Z")
    assert A + "best/" not in answers(campaign)


def test_a_judged_page_is_freed_without_the_collector(user, campaign):
    user.open(pool_pages(campaign, THREE), assessor="ann")
    first = weakref.ref(user.desk.stage.judged.content)
    gc.disable()
    try:
        user.press("0", "0")
        wait_until(lambda: first() is None)
    finally:
        gc.enable()
