"""The browser of the collection: sites, addresses and search."""

import threading

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from assessor.gui.viewer import search_status
from assessor.gui.viewer.browser import Browser
from assessor.gui.widgets.dialogs import Form
from tests.gui.user import wait_until
from tests.gui.viewing import HOME, text_of

PAGES = {
    HOME: "<title>茶叶网</title>一",
    HOME + "2": "<title>绿茶的历史 TCP/IP</title>二",
    "http://b.test/": "三",
}


def browse(viewer, **options):
    return viewer.show(Browser(viewer.read(PAGES), **options), (1200, 600))


def listed(viewer, browser):
    wait_until(lambda: viewer.reader.is_idle and not browser.status.is_building)
    return [(row.title, row.place) for section in browser.found.sections for row in section.rows]


def test_sites_and_their_pages_are_listed_with_titles_and_need_no_search_index(viewer, tmp_path):
    browser = browse(viewer)
    assert listed(viewer, browser) == [("a.test", "茶叶网"), ("b.test", "")]
    browser.found.step(1)
    assert text_of(browser.pane) == "一"
    QTest.keyClick(browser.search, Qt.Key.Key_Return)
    assert listed(viewer, browser) == [
        ("茶叶网", "www.a.test/"),
        ("绿茶的历史 TCP/IP", "www.a.test/2"),
    ]
    assert not list(tmp_path.glob("*-search"))


def test_words_build_the_index_and_show_the_best_hit(viewer):
    browser = browse(viewer, words="茶")
    assert [title for title, _place in listed(viewer, browser)] == ["茶叶网", "绿茶的历史 TCP/IP"]
    assert text_of(browser.pane) == "一"
    QTest.keyClick(browser.search, Qt.Key.Key_Down)
    assert text_of(browser.pane) == "二"
    browser.search.setText("tcp/ip")
    assert len(listed(viewer, browser)) == 1
    browser.search.setText("咖啡")
    assert listed(viewer, browser) == []
    assert "No page" in browser.status.message.text()


def test_enter_in_the_box_does_not_accept_the_dialog(viewer):
    form, browser = Form(None, "Pick", "", "Take it"), Browser(viewer.read(PAGES))
    form.add(browser)
    viewer.show(form)
    QTest.keyClick(browser.search, Qt.Key.Key_Return)
    assert form.isVisible()


def hold_the_build(monkeypatch):
    released, prepare = threading.Event(), search_status.prepare

    def slowly(collection, progress):
        while not released.wait(0.01):
            progress("Reading", 1, 2)
        prepare(collection, progress)

    monkeypatch.setattr(search_status, "prepare", slowly)
    return released


def test_pages_show_during_a_build_and_a_cancelled_one_waits_to_be_continued(viewer, monkeypatch):
    released, browser = hold_the_build(monkeypatch), browse(viewer, words="茶")
    wait_until(lambda: "Reading" in browser.status.message.text())
    browser.search.setText("http://b.test/")
    wait_until(lambda: browser.pane.content)
    assert text_of(browser.pane) == "三"
    browser.status.cancel_button.click()
    wait_until(lambda: not browser.status.is_building)
    released.set()
    browser.search.setText("绿茶")
    assert listed(viewer, browser) == []
    assert browser.status.resume_button.isVisible()
    browser.status.resume_button.click()
    assert listed(viewer, browser) == [("绿茶的历史 TCP/IP", "www.a.test/2")]
    assert not browser.status.message.isVisible()


def test_closing_stops_the_build(viewer, monkeypatch):
    hold_the_build(monkeypatch)
    browser = browse(viewer, words="茶")
    wait_until(lambda: browser.status.is_building)
    browser.close()
    wait_until(lambda: not browser.status.is_building)


def test_a_collection_that_is_away_is_named(viewer, tmp_path):
    browser = browse(viewer)
    listed(viewer, browser)
    (tmp_path / "crawl").unlink()
    browser.search.setText("茶")
    assert listed(viewer, browser) == []
    assert "crawl is not there" in browser.status.message.text()
