"""What the desk will show next is drawn beforehand, and a key then has nothing to load."""

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from assessor.gui.viewer.card import Card
from assessor.gui.viewer.web_view import WebView
from tests.gui.sites import pool_pages
from tests.gui.user import pause, wait_until

HOME = "http://www.a.test/"
LINKED = {f"{HOME}{number}/": f"<title>第{number}页</title>正文" for number in range(6)}
LINKS = "".join(f"<a href={url}>链接</a>" for url in LINKED)


def drawn(pane):
    return {card.reference for card in pane.findChildren(Card) if card.is_settled}


@pytest.fixture
def desk_with_links(user, campaign):
    user.open(pool_pages(campaign, {HOME: LINKS}, LINKED), assessor="ann")
    user.press("Return")
    return user.desk.columns


def test_five_pages_are_drawn_beneath_a_card_at_the_width_that_they_will_have(user, campaign):
    pages = {f"http://www.s{number}.test/": f"第{number}页" for number in range(8)}
    user.window.showNormal()
    user.window.resize(1366, 768)
    user.open(pool_pages(campaign, pages), assessor="ann")
    pane, order = user.desk.columns.panes.judged, user.desk.flow.desk.topics[0].items
    wait_until(lambda: drawn(pane) == {item.doc for item in order[:5]})
    widths = {view.width() for view in pane.findChildren(WebView)}
    user.press("Return", "0", "0")
    wait_until(lambda: drawn(pane) == {item.doc for item in order[2:7]})
    assert {view.width() for view in pane.findChildren(WebView)} == widths


def test_the_next_links_are_drawn_before_a_step_asks_for_them(user, desk_with_links):
    preview, docs = desk_with_links.panes.preview, list(LINKED)
    wait_until(lambda: drawn(preview) == set(docs[:2]))
    assert not desk_with_links.panes.is_previewing
    user.press("]")
    assert preview.is_shown
    wait_until(lambda: drawn(preview) == set(docs[:3]))
    user.press("Esc")
    wait_until(lambda: drawn(preview) == set(docs[1:3]))


def test_the_link_under_the_pointer_is_drawn_before_it_is_clicked(desk_with_links):
    links = desk_with_links.side.links.pages
    area = links.visualRect(links.model().index(1 + 3))
    for nudge in (0, 1):
        QTest.mouseMove(links.viewport(), area.center() + QPoint(nudge, 0))
        pause(10)
    wait_until(lambda: list(LINKED)[3] in drawn(desk_with_links.panes.preview))


def test_an_offers_next_page_is_drawn_before_an_arrow_asks_for_it(user, campaign):
    user.open(pool_pages(campaign, LINKED), assessor="ann")
    user.press("Return", "Del")
    preview = user.desk.columns.offer.preview
    docs = [item.doc for item in user.desk.flow.question.items]
    wait_until(lambda: drawn(preview) == set(docs[:2]))
    user.press("Down")
    wait_until(lambda: drawn(preview) == set(docs[1:3]))


@pytest.mark.parametrize(
    ("before", "key"),
    [((), Qt.Key.Key_Return), (("Return",), Qt.Key.Key_0), (("Return", "Del"), Qt.Key.Key_Escape)],
)
def test_a_key_paints_the_whole_desk_before_any_other_work_has_a_turn(user, campaign, before, key):
    def places():
        parts = user.desk.columns.panes.judged, user.desk.answers, user.desk.header
        widgets = (each for part in parts for each in part.findChildren(QWidget))
        return {each: each.geometry() for each in widgets if each.isVisible()}

    user.open(pool_pages(campaign, LINKED), assessor="ann")
    user.press(*before)
    pane = user.desk.columns.panes.judged
    wait_until(lambda: len(drawn(pane)) == 5)
    press = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(user.window.windowHandle(), press)
    assert pane.is_shown and pane.reference == user.doc
    painted = places()
    pause(10)
    assert {each: place for each, place in places().items() if each in painted} == painted
