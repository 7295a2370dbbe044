import os
import signal
import socket

import pytest
from PySide6.QtCore import QBuffer, QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from assessor.gui.viewer import web_view
from assessor.gui.viewer.text_view import TextView
from tests.gui.sites import pool_pages
from tests.gui.user import evaluate, pause, wait_until

HOME = "http://www.a.test/"
TEXT = "document.body.innerText"


def png():
    buffer, image = QBuffer(), QImage(7, 5, QImage.Format.Format_RGB32)
    image.fill(0)
    image.save(buffer, "PNG")
    return bytes(buffer.data().data())


def point_at(user, selector):
    box = f"document.querySelector('{selector}').getBoundingClientRect()"
    x, y = (evaluate(user.frame, f"{box}.{side} + 4") for side in ("left", "top"))
    return user.desk.stage.pane.card.view.focusProxy(), QPoint(int(x), int(y))


def click_on(user, selector):
    widget, point = point_at(user, selector)
    pause(200)  # the engine takes no input before its first frame
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point)


def link_rows(user):
    panel = user.desk.stage.links
    wait_until(lambda: panel.topLevelItemCount() and user.is_settled())
    groups = map(panel.topLevelItem, range(panel.topLevelItemCount()))
    return {
        g.text(0): [(g.child(i).text(0), g.child(i).text(1)) for i in range(g.childCount())]
        for g in groups
    }


def test_a_page_with_every_known_leak_makes_no_connection_and_reads_no_file(
    user, campaign, tmp_path
):
    (tmp_path / "secret.html").write_text("top secret")
    (tmp_path / "secret.png").write_bytes(png())
    (tmp_path / "secret.css").write_text("body { color: rgb(1, 2, 3) }")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        here, files = f"//127.0.0.1:{listener.getsockname()[1]}", tmp_path.as_uri()
        hints = (
            "preconnect",
            "dns-prefetch",
            "prefetch",
            "prerender",
            "preload",
            "stylesheet",
            "icon",
        )
        page = "".join(
            f'<link rel="{rel}" href="{s}:{here}/{rel}" as="image">'
            for rel in hints
            for s in ("http", "https")
        )
        page += f"""
            <meta http-equiv="refresh" content="0; url=http:{here}/refresh">
            <link rel="stylesheet" href="{files}/secret.css">
            <style>@import "http:{here}/i"; @font-face {{ font-family: f; src: url(http:{here}/f) }}
              body {{ font-family: f; background: url(http:{here}/b) }}</style>
            <a id="out" href="http:{here}/link" ping="http:{here}/ping">a link</a><br>
            <a id="blank" href="http:{here}/blank" target="_blank">another</a><br>
            <a id="save" href="http:{here}/save" download>a third</a><br>
            <a id="local" href="{files}/secret.html">a file</a>
            <form action="http:{here}/form" method="post"><button id="send">send</button></form>
            <img src="http:{here}/img"><img id="file" src="{files}/secret.png">
            <iframe src="http:{here}/frame"></iframe><iframe src="{files}/secret.html"></iframe>
            <iframe srcdoc="<link rel=preconnect href=http:{here}>
              <img src=http:{here}/inner>"></iframe>
            <object data="http:{here}/object"></object><embed src="{files}/secret.html">
            <video src="http:{here}/video" autoplay></video>
            <script>document.title = "ran";
              new WebSocket("ws:{here}/"); fetch("http:{here}/x")</script>"""
        user.open(pool_pages(campaign, {HOME: page}), assessor="ann")
        QTest.mouseMove(*point_at(user, "#out"))
        click_on(user, "#out")
        wait_until(lambda: user.desk.stage.is_previewing)
        for selector in ("#blank", "#save", "#local", "#send"):
            user.press("Esc")
            click_on(user, selector)
            pause(200)
        user.press("Esc")

        assert evaluate(user.frame, "document.title") == ""
        assert "a link" in evaluate(user.frame, TEXT)
        assert evaluate(user.frame, "document.querySelector('#file').naturalWidth") == 0
        assert evaluate(user.frame, "getComputedStyle(document.body).color") != "rgb(1, 2, 3)"
        assert not any("top secret" in str(evaluate(f, TEXT)) for f in user.frame.children())
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_frames_base_styles_and_images_come_from_the_collection(user, campaign):
    others = {
        HOME + "菜单.htm": "<base href='http://www.a.test/in/'><link rel=stylesheet href=s.css>"
        "<img src=p.png><a href=next.htm>Linux 产品中心与技术支持</a>",
        HOME + "main.htm?栏目=1": "<meta charset=utf-8>朱镕基 linux 与 LINUX",
        HOME + "in/s.css": ("text/css", b"a { color: rgb(9, 8, 7) }"),
        HOME + "in/p.png": ("image/png", png()),
        HOME + "in/next.htm": "<title>这是下一个页面</title>linux",
    }
    frameset = (
        "<frameset cols='50%,*'><frame src='菜单.htm'><frame src='main.htm?栏目=1'></frameset>"
    )
    user.open(pool_pages(campaign, {HOME: frameset}, others), assessor="ann")

    menu, main = user.frame.children()
    assert evaluate(menu, "getComputedStyle(document.links[0]).color") == "rgb(9, 8, 7)"
    assert evaluate(menu, "document.images[0].naturalWidth") == 7
    assert evaluate(main, TEXT) == "朱镕基 linux 与 LINUX"
    wait_until(lambda: user.desk.stage.judged.card.view.hit_count == 3)
    user.press(".", ".")
    assert [evaluate(f, "CSS.highlights.get('current').size") for f in (menu, main)] == [0, 1]
    assert ("Linux 产品中心与技术支持  /in/next.htm\n→ 这是下一个页面", "1") in link_rows(user)[
        "Same site: 3 cached of 3"
    ]


def test_a_refresh_is_offered_and_never_followed(user, campaign):
    page = "<meta http-equiv=Refresh content='0;URL=/new.htm'>旧页"
    user.open(pool_pages(campaign, {HOME: page}, {HOME + "new.htm": "新页"}), assessor="ann")
    pause(300)
    assert evaluate(user.frame, TEXT) == "旧页"
    user.click(f"This page redirects to {HOME}new.htm")
    wait_until(lambda: user.desk.stage.is_previewing and user.is_settled())
    assert evaluate(user.frame, TEXT) == "新页"


def test_links_open_beside_the_page_with_back_and_forward(user, campaign):
    others = {HOME + "b.htm": "<a href=gone.htm>第二页</a>"}
    user.open(pool_pages(campaign, {HOME: "<a href=b.htm>第一页</a>"}, others), assessor="ann")
    stage = user.desk.stage
    click_on(user, "a")
    wait_until(lambda: stage.is_previewing and user.is_settled())
    click_on(user, "a")
    wait_until(lambda: stage.preview.card.reading.notice == "This page was not crawled.")
    user.press("Alt+Left")
    assert evaluate(user.frame, TEXT) == "第二页"
    user.press("Alt+Right")
    assert stage.preview.card.reference == HOME + "gone.htm"
    user.press("Esc")
    assert evaluate(user.frame, TEXT) == "第一页"


def test_plain_text_stays_text(user, campaign):
    user.open(pool_pages(campaign, {HOME: ("text/plain", b"<b>as typed</b>")}), assessor="ann")
    assert evaluate(user.frame, TEXT) == "<b>as typed</b>"


def test_text_source_and_another_encoding(user, campaign):
    user.open(pool_pages(campaign, {HOME: "<p>中文网页的正文内容</p>"}), assessor="ann")
    user.press("Ctrl+T")
    assert user.desk.stage.judged.card.view.toPlainText() == "中文网页的正文内容"
    user.press("Ctrl+U")
    assert user.desk.stage.judged.card.view.toPlainText() == "<p>中文网页的正文内容</p>"
    user.press("Ctrl+U", "Ctrl+E")
    assert evaluate(user.frame, TEXT) == "中文网页的正文内容".encode("gbk").decode(
        "big5hkscs", "replace"
    )


def test_added_words_and_find_are_marked(user, campaign):
    user.open(
        pool_pages(campaign, {HOME: "公益 慈善 捐款 捐款 捐款"}, title="公益慈善"), assessor="ann"
    )
    stage = user.desk.stage
    wait_until(lambda: stage.judged.card.view.hit_count == 2)
    user.press("Ctrl+K")
    stage.words.insert("捐款")
    user.press("Return")
    wait_until(lambda: stage.judged.card.view.hit_count == 5)
    stage.finder.setText("慈")
    wait_until(lambda: stage.judged.card.view.hit_count == 1)


def test_a_click_in_a_text_box_does_not_swallow_the_keys(user, campaign):
    user.open(pool_pages(campaign, {HOME: "<input autofocus>搜索"}), assessor="ann")
    click_on(user, "input")
    pause(200)
    user.press("1")
    assert user.desk.desk.progress() == (1, 1)


def test_a_crashed_renderer_leaves_the_text_and_the_keys(user, campaign):
    user.open(pool_pages(campaign, {HOME: "正文"}), assessor="ann")
    card = user.desk.stage.judged.card
    os.kill(card.view.page().renderProcessPid(), getattr(signal, "SIGKILL", signal.SIGTERM))
    wait_until(lambda: isinstance(card.view, TextView))
    assert card.view.toPlainText() == "正文"
    user.press("0")
    assert user.desk.desk.progress() == (1, 1)


def test_a_page_that_takes_too_long_is_shown_as_text(user, campaign, monkeypatch):
    monkeypatch.setattr(web_view, "LOAD_TIMEOUT_MS", 0)
    user.open(pool_pages(campaign, {HOME: "正文"}), assessor="ann")
    assert user.desk.stage.judged.card.view.toPlainText() == "正文"
