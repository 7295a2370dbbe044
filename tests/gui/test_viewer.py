"""Reading a page in a pane."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from assessor.gui.viewer.card import Mode
from assessor.gui.viewer.pane import HistoryPane, Pane
from tests.gui.user import buttons_in, evaluate, pause, wait_until
from tests.gui.viewing import HOME, TEXT, click_on, frame_of, png, settled, text_of

COLOURS = {HOME: "#aa0000", HOME + "2": "#00aa00", HOME + "3": "#8888ff"}
COLOURED = {url: f"<body bgcolor={colour}>text" for url, colour in COLOURS.items()}


def colour_on_screen(pane):
    picture = pane.screen().grabWindow(pane.winId()).toImage()
    return picture.pixelColor(picture.width() // 2, picture.height() // 2).name()


@pytest.mark.parametrize("is_preloaded", [False, True])
def test_a_page_counts_as_shown_only_once_it_is_on_the_screen(viewer, is_preloaded):
    pane, seen = viewer.show(Pane(viewer.read(COLOURED))), {}
    pane.changed.connect(
        lambda: pane.is_shown and seen.setdefault(pane.reference, colour_on_screen(pane))
    )
    for url in COLOURED:
        pane.show_page(url, list(COLOURED) if is_preloaded else [])
        assert not pane.is_shown
        wait_until(lambda: pane.reference in seen)
        pause(400 * is_preloaded)
    assert seen == COLOURS


def test_a_hidden_pane_shows_nothing(viewer):
    pane = viewer.pane(COLOURED)
    pane.hide()
    assert not pane.is_shown
    pane.show_page(HOME + "2")
    pause(500)
    assert not pane.is_settled
    pane.show()
    assert text_of(pane) == "text"


@pytest.mark.parametrize(
    "html",
    [
        "<style>html { display: none; filter: grayscale(1) }</style>a",
        "<style>* { opacity: 0.9 !important; transform: rotate(3deg); margin: 9px }</style>a",
        "<frameset><frame src=gone></frameset>",
        "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'\">a",
        "<form name=body></form><img name=documentElement><p id=layout><p id=marks>a",
    ],
)
def test_a_page_cannot_keep_the_pane_from_seeing_it_drawn(viewer, html):
    assert viewer.pane({HOME: html}).notice.text() == ""


def test_a_page_that_is_not_there_is_settled_but_not_shown(viewer):
    pane = viewer.pane({HOME: "text"})
    pane.show_page(HOME + "gone.htm")
    assert not settled(pane).is_shown
    assert pane.card.findChild(QLabel).text() == "This page was not crawled."
    assert pane.page_above == HOME


def test_frames_base_styles_and_images_come_from_the_collection(viewer):
    pane = viewer.pane(
        {
            HOME: "<frameset cols='50%,*'><frame src=菜单.htm><frame src='main.htm?栏目=1'>",
            HOME + "菜单.htm": "<base href='http://www.a.test/in/'><link rel=stylesheet href=s.css>"
            "<img src=p.png><a href=next.htm>Linux 产品中心与技术支持</a>",
            HOME + "main.htm?栏目=1": "<meta charset=utf-8>朱镕基 linux 与 LINUX",
            HOME + "in/s.css": ("text/css", b"a { color: rgb(9, 8, 7) }"),
            HOME + "in/p.png": ("image/png", png()),
        }
    )
    menu, main = frame_of(pane).children()
    assert evaluate(menu, "getComputedStyle(document.links[0]).color") == "rgb(9, 8, 7)"
    assert evaluate(menu, "document.images[0].naturalWidth") == 7
    assert evaluate(main, TEXT) == "朱镕基 linux 与 LINUX"
    pane.mark(["linux"])
    wait_until(lambda: pane.card.view.hit_count == 3)
    pane.jump(1)
    pane.jump(1)
    assert [evaluate(f, "CSS.highlights.get('current').size") for f in (menu, main)] == [0, 1]


@pytest.mark.parametrize(
    "folder", ["http://my_site.a.test/", "http://a.test:18080/", "http://a.test/a//"]
)
def test_a_frame_is_found_under_an_odd_url(viewer, folder):
    pane = viewer.pane({folder + "i.htm": "<frameset><frame src=m.htm>", folder + "m.htm": "正文"})
    assert evaluate(frame_of(pane).children()[0], TEXT) == "正文"
    assert [frame.page.id for frame in pane.reading.frames] == [folder + "m.htm"]


def test_a_self_closed_script_does_not_swallow_an_xhtml_page(viewer):
    page = b'<html><head><script src="a.js"/></head><body><p>Body text</p></body></html>'
    pane = viewer.pane({HOME: ("application/xhtml+xml", page)})
    assert (text_of(pane), pane.content.text) == ("Body text", "Body text")


def test_a_picture_is_shown(viewer):
    pane = viewer.pane({HOME: ("image/png", png())})
    assert evaluate(frame_of(pane), "document.images[0].naturalWidth") == 7


def test_a_refresh_is_offered_and_never_followed(viewer):
    old = "<meta http-equiv=Refresh content='0;URL=/new.htm'>旧页"
    pane = viewer.pane({HOME: old, HOME + "new.htm": "新页"}, HistoryPane)
    pause(300)
    assert text_of(pane) == "旧页"
    assert pane.notice.text() == f"This page redirects to {HOME}new.htm"
    buttons_in(pane.notice, "Go there")[0].click()
    wait_until(lambda: pane.reference != HOME)
    assert text_of(pane) == "新页"


def test_links_are_followed_with_back_and_forward(viewer):
    folder = HOME + "firefox/index.shtml"
    pages = {HOME: "<a href=/firefox/>第一页</a>", folder: "<a href=gone.htm>第二页</a>"}
    pane = viewer.pane(pages, HistoryPane)
    click_on(pane, "a")
    wait_until(lambda: pane.reference != HOME)
    assert (text_of(pane), pane.content.page.id, pane.notice.text()) == ("第二页", folder, "")
    click_on(pane, "a")
    wait_until(lambda: pane.reading.notice == "This page was not crawled.")
    pane.go(-1)
    assert text_of(pane) == "第二页"
    pane.go(1)
    assert pane.reference == HOME + "firefox/gone.htm"


def test_plain_text_stays_text(viewer):
    assert text_of(viewer.pane({HOME: ("text/plain", b"<b>as typed</b>")})) == "<b>as typed</b>"


def test_the_text_view_puts_a_menu_on_one_line(viewer):
    pane = viewer.pane({HOME: "<li>首页<li>新闻<li>论坛<p>这一段才是网页自己的正文"})
    pane.toggle_mode(Mode.TEXT)
    assert text_of(pane) == "首页 · 新闻 · 论坛\n这一段才是网页自己的正文"


def test_a_passage_is_set_as_prose(viewer, tmp_path):
    passage = "Bees <b>start</b> to make honey, which is an art. " * 9
    (tmp_path / "p.jsonl").write_text(json.dumps({"doc_id": "7", "text": passage}) + "\n")
    viewer.campaign.imports.collection([tmp_path / "p.jsonl"])
    pane = viewer.show(Pane(viewer.read()), (1200, 500))
    pane.mark(["art"])
    pane.show_page("7")
    assert text_of(pane).strip() == passage.strip()
    view = pane.card.view
    assert view.hit_count == 9
    assert view.font().pointSizeF() > pane.font().pointSizeF()
    line = view.document().firstBlock().layout().lineAt(0)
    assert 50 < line.textLength() < 95
    assert view.document().size().width() <= view.viewport().width()
    assert (pane.title.text(), pane.path.isVisible()) == ("7", False)
    assert not buttons_in(pane, "Text")


def test_text_source_and_another_encoding(viewer):
    words = "中文网页的正文内容"
    pane = viewer.pane({HOME: f"<p>{words}</p>"})
    buttons_in(pane, "Text")[0].click()
    assert settled(pane).card.view.toPlainText() == words
    pane.toggle_mode(Mode.SOURCE)
    assert text_of(pane) == f"<p>{words}</p>"
    pane.toggle_mode(Mode.SOURCE)
    settled(pane).next_encoding()
    assert text_of(pane) == words.encode("gbk").decode("big5hkscs", "replace")
    pane.open_menu()
    encodings = next(each.menu() for each in pane.menu.actions() if each.menu())
    assert [each.text() for each in encodings.actions() if each.isChecked()] == ["Big5"]
    next(each for each in encodings.actions() if each.text() == "GBK").trigger()
    pane.menu.hide()
    assert text_of(pane) == words


@pytest.mark.parametrize("mode", [Mode.PAGE, Mode.TEXT])
def test_find_counts_its_matches(viewer, mode):
    pane = viewer.pane({HOME: "公益 慈善 <p hidden></p>" + "<p>捐款 C++" * 22, HOME + "2": "公益"})
    pane.toggle_mode(mode)
    pane.mark(["公益", "慈善"])
    wait_until(lambda: pane.is_shown and pane.card.view.hit_count == 2)
    field, count = pane.find_bar.field, pane.find_bar.count

    def sees(text):
        wait_until(lambda: count.text() == text)

    pane.find_text()
    QTest.keyClicks(field, "c++")
    sees("1 of 22")
    for _ in range(2):
        QTest.keyClick(field, Qt.Key.Key_Return)
    sees("3 of 22")
    for _ in range(3):
        QTest.keyClick(field, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    sees("22 of 22")
    QTest.keyClicks(field, "(")
    sees("Not found")
    QTest.keyClick(field, Qt.Key.Key_Escape)
    wait_until(lambda: not pane.is_finding and pane.card.view.hit_count == 2)
