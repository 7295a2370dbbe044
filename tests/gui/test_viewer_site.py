"""Seeing a page's site: the path above it, its links, and the rest of its folder."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from assessor.gui.viewer.link_panel import LinkPanel
from assessor.gui.viewer.page_list import PageRow
from assessor.gui.viewer.site_panel import SitePanel
from tests.gui.viewing import HOME, settled

LINUX = HOME + "os/linux/"
LINKS = ("../", "about.htm", "gone.htm", "kernel.htm", "http://b.test/", "http://bbs.a.test/")
SITE = {
    LINUX: "<title>Linux 专区</title>" + "".join(f"<a href={url}>链接</a>" for url in LINKS),
    LINUX + "about.htm": "<title><b>关于</b></title>我们",
    LINUX + "kernel.htm": "<title>内核编译入门</title>linux 的内核就是 Linux",
    HOME: "<title>开发园地</title>门户",
    "http://bbs.a.test/": "<title>论坛</title>linux",
    "http://b.test/": "<title>别的网站</title>linux",
}


def area_of(path, step):
    return next(area for part, area in path.placed_parts() if part.step == step)


def lines(panel):
    return [line[1:] if isinstance(line, PageRow) else line.heading for line in panel.pages.lines]


def click_line(panel, number):
    middle = panel.pages.visualRect(panel.pages.model().index(number)).center()
    QTest.mouseClick(panel.pages.viewport(), Qt.MouseButton.LeftButton, pos=middle)


def test_the_path_shows_titles_and_answers_and_leads_up(viewer):
    pane, followed = viewer.pane(SITE), []
    pane.link_followed.connect(followed.append)
    pane.answer_of = {HOME: "No", LINUX: "Yes"}.get
    pane.show_page(LINUX + "kernel.htm")
    assert (
        settled(pane).path.text() == "a.test 开发园地 No › os › linux Linux 专区 Yes › kernel.htm"
    )
    for step in pane.path.steps:
        QTest.mouseClick(
            pane.path, Qt.MouseButton.LeftButton, pos=area_of(pane.path, step).center()
        )
    pane.go_up()
    assert followed == [HOME, LINUX, LINUX]

    pane.resize(420, 300)
    assert pane.path.rect().contains(area_of(pane.path, pane.path.steps[-1]))
    pane.show_page(HOME)
    settled(pane).go_up()
    assert (pane.path.text(), len(followed)) == ("a.test/ Top of its site", 3)


def test_links_that_tell_most_come_first_and_the_rest_are_folded(viewer):
    panel, chosen = viewer.panel(LinkPanel, viewer.pane(SITE), ["linux"]), []
    panel.link_chosen.connect(chosen.append)
    assert panel.finding.text() == "1 of 2 linked pages on this site mention the topic."
    assert lines(panel) == [
        "Same site",
        ("内核编译入门", "/os/linux/kernel.htm", 2),
        ("<b>关于</b>", "/os/linux/about.htm", 0),
        "1 on the same domain",
        "2 not crawled",
        "1 on other sites",
    ]
    click_line(panel, 4)
    click_line(panel, 3)
    assert lines(panel)[4] == ("论坛", "bbs.a.test/", 1)
    assert lines(panel)[6:8] == [("链接", "/os/", 0), ("链接", "/os/linux/gone.htm", 0)]
    for number in (6, 1):
        click_line(panel, number)
    assert panel.upcoming == [LINUX + "about.htm", "http://bbs.a.test/"]
    for step in (1, 1, 1, -1):
        panel.step(step)
    kernel, about, forum = LINUX + "kernel.htm", LINUX + "about.htm", "http://bbs.a.test/"
    assert chosen == [kernel, about, forum, kernel, forum]


def test_the_whole_site_lists_its_pages_and_counts_those_on_the_topic(viewer):
    panel = viewer.panel(SitePanel, viewer.pane(SITE), ["linux"])
    assert panel.finding.text() == "2 of 3 cached pages under this folder mention the topic."
    assert lines(panel) == [
        "Above this folder",
        ("开发园地", "/", 0),
        "Under www.a.test/os/linux/",
        ("Linux 专区", "/os/linux/", 1),
        ("<b>关于</b>", "/os/linux/about.htm", 0),
        ("内核编译入门", "/os/linux/kernel.htm", 2),
    ]
    panel.show_page(None, [])
    assert (lines(panel), panel.finding.text()) == ([], "")
