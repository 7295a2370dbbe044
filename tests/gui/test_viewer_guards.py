"""A cached page is untrusted: it reaches nothing, takes no typing, and stalls nothing."""

import os
import signal
import socket

import pytest
from PySide6.QtTest import QTest

from assessor.collection.links import MAX_LINKS
from assessor.gui.viewer import web_view
from assessor.gui.viewer.card import Card, Mode
from assessor.gui.viewer.link_panel import LinkPanel
from assessor.gui.viewer.text_view import TextView
from tests.gui.user import evaluate, pause, wait_until
from tests.gui.viewing import HOME, TEXT, click_on, frame_of, png, point_at, settled, text_of


@pytest.mark.parametrize(
    ("mode", "has_picture"), [(Mode.PAGE, False), (Mode.PAGE, True), (Mode.UNTOUCHED, True)]
)
def test_a_page_with_every_known_leak_makes_no_connection_and_reads_no_file(
    viewer, tmp_path, mode, has_picture
):
    """A page with no cached picture does not even ask for any, so both kinds are tried."""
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
        picture = {HOME + "a.png": ("image/png", png())} if has_picture else {}
        pane, followed = viewer.pane({HOME: f"{page}<img src=a.png>"} | picture), []
        pane.toggle_mode(mode)
        settled(pane).link_followed.connect(followed.append)
        QTest.mouseMove(*point_at(pane, "#out"))
        for selector in ("#out", "#blank", "#save", "#local", "#send"):
            click_on(pane, selector)
            pause(200)
        wait_until(lambda: {f"http:{here}/link", f"http:{here}/blank"} <= set(followed))

        frame = frame_of(pane)
        assert evaluate(frame, "document.title") == ""
        assert "a link" in evaluate(frame, TEXT)
        assert evaluate(frame, "document.querySelector('#file').naturalWidth") == 0
        assert evaluate(frame, "getComputedStyle(document.body).color") != "rgb(1, 2, 3)"
        assert not any("top secret" in str(evaluate(each, TEXT)) for each in frame.children())
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize(
    "field",
    [
        "<input id=f autofocus>",
        "<textarea id=f></textarea>",
        "<select id=f><option>a<option>loupan1</select>",
        "<button id=f>go</button>",
    ],
)
def test_a_form_looks_disabled_and_takes_no_typing(viewer, field):
    pane = viewer.pane({HOME: f"<form>{field}</form>搜索"})
    before = evaluate(frame_of(pane), "f.value")
    click_on(pane, "#f")
    QTest.keyClicks(pane.card.view.focusProxy(), "loupan1")
    pause(100)
    assert evaluate(frame_of(pane), "f.value") == before
    assert evaluate(frame_of(pane), "f.disabled && document.activeElement === document.body")
    assert float(evaluate(frame_of(pane), "getComputedStyle(f).opacity")) < 0.5


@pytest.mark.parametrize("editable", ["contenteditable", "style='-webkit-user-modify: read-write'"])
def test_an_editable_page_takes_no_typing(viewer, editable):
    pane = viewer.pane({HOME: f"<p {editable}>正文"})
    click_on(pane, "p")
    QTest.keyClicks(pane.card.view.focusProxy(), "loupan1")
    pause(100)
    assert text_of(pane) == "正文"


def test_a_crashed_renderer_leaves_the_text(viewer):
    pane = viewer.pane({HOME: "正文"})
    os.kill(pane.card.view.page().renderProcessPid(), getattr(signal, "SIGKILL", signal.SIGTERM))
    wait_until(lambda: isinstance(pane.card.view, TextView) and pane.is_shown)
    assert text_of(pane) == "正文"
    assert pane.notice.text() == "The page could not be drawn, so here is its text."


def test_a_page_that_takes_too_long_is_shown_as_text(viewer, monkeypatch):
    monkeypatch.setattr(web_view, "LOAD_TIMEOUT_MS", 0)
    assert viewer.pane({HOME: "正文"}).card.view.toPlainText() == "正文"


def test_of_a_10_mb_table_only_the_start_is_read(viewer):
    table = "<table>" + "<tr><td>第一列<td>second<td>12345" * 350_000
    pane = viewer.pane({HOME: table})
    assert pane.is_shown
    assert pane.notice.text().startswith("This page is very long")
    assert len(pane.content.source) < len(table) / 8
    assert len(pane.content.page.body) > 10_000_000


def test_a_page_of_20000_links_and_one_that_links_to_it_are_shown(viewer):
    many = "<title>目录</title>" + "".join(
        f"<a href={n}.htm>第{n}页</a><br>" for n in range(20_000)
    )
    pane = viewer.pane({HOME: "<a href=all.htm>all</a>", HOME + "all.htm": many})
    panel = viewer.panel(LinkPanel, pane, ["页"])
    assert panel.pages.lines[1].title == "目录"
    pane.show_page(HOME + "all.htm")
    assert settled(pane).is_shown
    panel = viewer.panel(LinkPanel, pane, ["页"])
    assert panel.finding.text().endswith(f"Only its first {MAX_LINKS} links are listed.")


def test_a_page_that_failed_while_it_was_preloaded_is_tried_again(viewer):
    pane = viewer.pane({HOME: "首页", HOME + "next": "下一页"})
    pane.preload([HOME + "next"])
    wait_until(lambda: sum(card.is_settled for card in pane.findChildren(Card)) == 2)
    waiting = next(card for card in pane.findChildren(Card) if card is not pane.card)
    os.kill(waiting.view.page().renderProcessPid(), signal.SIGTERM)
    wait_until(lambda: isinstance(waiting.view, TextView))
    pane.show_page(HOME + "next")
    assert isinstance(settled(pane).card.view, web_view.WebView)
