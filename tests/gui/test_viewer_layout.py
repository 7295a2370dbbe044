"""Bringing into view what matters: a page's own content, or where it differs from another."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from assessor.gui.viewer.card import Mode
from assessor.gui.viewer.comparison import SideBySide
from assessor.gui.viewer.reader import Reader
from tests.gui.user import evaluate, pause, wait_until
from tests.gui.viewing import HOME, box_side, frame_of, is_in_view, png, settled, text_of

STYLE = "<link rel=stylesheet href=/s.css>"
MENU = "<ul>" + "".join(f"<li><a href={n}>栏目{n}</a>" for n in range(200)) + "</ul>"
ARTICLE = (
    "<h1 id=own>标题</h1>"
    + "<p>这是网页自己的正文内容，它应该出现在第一屏上，而不是在菜单的后面。" * 30
)
SHARED = "".join(f"<p>两个网页都有的第{n}段文字" for n in range(90))


def test_without_its_style_sheet_a_menu_is_compact_and_the_untouched_page_is_at_hand(viewer):
    pane = viewer.pane({HOME: STYLE + MENU + ARTICLE})
    compact = "".join(text_of(pane).split())
    assert is_in_view(pane, "#own")
    pane.toggle_mode(Mode.UNTOUCHED)
    assert not is_in_view(settled(pane), "#own")
    assert "".join(text_of(pane).split()) == compact


def test_a_page_with_its_style_sheet_keeps_its_layout(viewer):
    pages = {HOME: STYLE + MENU + ARTICLE, HOME + "s.css": ("text/css", b"li { height: 20px }")}
    assert box_side(viewer.pane(pages), "#own", "top") > 200 * 20


def test_headlines_and_tables_keep_their_lines(viewer):
    headlines = "".join(
        f"<li id=h{n}><a href={n}>今天发生的第{n}条重要新闻标题</a>" for n in range(8)
    )
    rows = "".join(f"<tr id=r{n}><td>{n}<td><a href={n}>球队名</a><td>3" for n in range(8))
    pane = viewer.pane({HOME: f"{STYLE}<ul>{headlines}</ul><div><table>{rows}</table></div>"})
    for first, second in (("#h0", "#h1"), ("#r0", "#r1")):
        assert box_side(pane, first, "bottom") <= box_side(pane, second, "top")


def test_missing_pictures_and_frames_give_up_their_room(viewer):
    gone = "<img src=gone.gif width=700 height=700><iframe src=gone.htm height=700></iframe>"
    pane = viewer.pane({HOME: f"{gone}<iframe src=here></iframe>{ARTICLE}", HOME + "here": "在"})
    assert is_in_view(pane, "#own")
    assert evaluate(frame_of(pane), "document.querySelector('iframe').src").endswith("/here")


def test_white_text_over_a_missing_picture_can_be_read(viewer):
    pane = viewer.pane(
        {HOME: "<body background=gone.gif><font id=w color=white>白</font><b id=b>黑"}
    )
    grounds = "[w, b].map((each) => getComputedStyle(each).backgroundColor).join()"
    assert evaluate(frame_of(pane), grounds) == "rgb(102, 102, 119),rgba(0, 0, 0, 0)"


def test_running_text_stands_still_where_it_can_be_read_unless_the_page_is_untouched(viewer):
    pane = viewer.pane({HOME: "<marquee width=300><b id=news>新闻</b></marquee>"})
    pause(200)
    assert box_side(pane, "#news", "left") == 8
    pane.toggle_mode(Mode.UNTOUCHED)
    wait_until(lambda: 8 < box_side(settled(pane), "#news", "left") < 290)


@pytest.mark.parametrize(
    ("cached", "asked"), [({}, 0), ({HOME + "0.png": ("image/png", png())}, 9)]
)
def test_a_page_asks_for_its_pictures_only_if_some_are_cached(viewer, monkeypatch, cached, asked):
    served, serve = set(), Reader._serve
    monkeypatch.setattr(
        Reader, "_serve", lambda reader, url, then: served.add(url) or serve(reader, url, then)
    )
    pane = viewer.pane({HOME: "".join(f"<img src={n}.png>" for n in range(9))} | cached)
    assert len(served) == asked
    assert evaluate(frame_of(pane), "document.images[0].naturalWidth") == (7 if cached else 0)


def test_markup_that_was_saved_as_text_does_not_show(viewer):
    saved = "<noscript>&lt;select name=site&gt;</noscript><noscript>&amp;lt;option</noscript>"
    assert text_of(viewer.pane({HOME: f"正文{saved}"})) == "正文"


def test_a_wide_page_fits_the_pane_at_any_size_and_can_still_be_zoomed(viewer):
    pane = viewer.pane({HOME: "<table width=1000><tr><td align=right><b id=edge>右边</table>"})

    def overhang():
        return box_side(pane, "#edge", "right") - pane.card.width()

    assert -30 < overhang() <= 0
    pane.resize(600, 590)
    wait_until(lambda: pane.card.width() == 600 and -30 < overhang() <= 0)
    pane.set_zoom(1.5)
    wait_until(lambda: overhang() > 200)


def compare(viewer, left, right):
    both = SideBySide(viewer.read({HOME: left, HOME + "2": right}))
    viewer.show(both, (1100, 590)).show_pages(HOME, HOME + "2")
    wait_until(lambda: both.left.is_shown and both.right.is_shown)
    return both


@pytest.mark.parametrize("own_paragraphs", [3, 300])
def test_two_pages_open_where_they_differ_and_not_at_a_date(viewer, own_paragraphs):
    left, right = (
        f"<p>{day}日{SHARED}"
        + "".join(
            f"<p class=own>只在{side}边网页上的第{n}段较长的文字" for n in range(own_paragraphs)
        )
        for day, side in ((1, "左"), (2, "右"))
    )
    both = compare(viewer, left, right)
    wait_until(lambda: is_in_view(both.left, ".own") and is_in_view(both.right, ".own"))
    marked = evaluate(frame_of(both.left), "CSS.highlights.get('differs').size")
    assert marked == (4 if own_paragraphs == 3 else 0)


def test_a_click_on_the_likeness_goes_to_the_next_difference(viewer):
    both = compare(viewer, *(f"<p id=a>访问 {n}{SHARED}<p id=b>更新 {n}" for n in (1, 2)))
    assert both.comparison.text() == "99% of the text is the same"
    for difference in ("#b", "#a"):
        QTest.mouseClick(both.comparison, Qt.MouseButton.LeftButton)
        wait_until(lambda place=difference: is_in_view(both.right, place))


@pytest.mark.parametrize(
    ("left", "right", "likeness"),
    [
        ("正文", "正文", "The pages are identical"),
        ("<b>正文", "<i>正文", "The text is the same"),
        ("<img src=a>", "<img src=b>", "Neither page has text"),
        ("<p>一样一样<p>左左", "<p>一样一样<p>右右", "50% of the text is the same"),
    ],
)
def test_how_alike_two_pages_are_is_said(viewer, left, right, likeness):
    both = compare(viewer, left, right)
    assert both.comparison.text() == likeness
    both.right.clear()
    assert both.comparison.isHidden()
