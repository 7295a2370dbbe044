import gzip

import pytest

from assessor.pages.content import Content, Via
from assessor.pages.page import Page
from assessor.pages.reply import parse_reply, redirect_of
from assessor.pages.words import count_words, split_words

URL = "http://a.test/x/"


def content(html, encoding="utf-8", **fields):
    return Content(Page(URL, URL, html.encode(encoding), **fields))


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-16"])
def test_a_false_label_is_ignored(encoding):
    html = '<meta charset="utf-8"><title>王喆的 \n个人主页</title>欢迎来到我的个人主页'
    assert content(html, encoding).title == "王喆的 个人主页"


def test_text_survives_old_markup():
    html = "<font>" * 400 + "a<b>b</b><p>c&#1;<script>no</script><!--no--></html>d"
    assert content(html).text.split() == ["ab", "c", "d"]


def test_plain_empty_and_binary_pages():
    assert content("<b>x", media_type="text/plain").text == "<b>x"
    assert (content("").text, content("<!---->").links) == ("", [])
    assert content("\0\1\2\3" * 99).encoding is None


def test_links():
    html = """<base href="/b/"><meta http-equiv=Refresh content="0; URL='r'"><iframe src=f></iframe>
        <a href="1?a&section=2#s"><img alt=one></a><map><area href="..\\2" alt=two></map>
        <a href="mailto:a@b">m</a><script>location.href = "s"; menu("m/3.htm")</script>"""
    assert [(url.removeprefix("http://a.test"), *rest) for url, *rest in content(html).links] == [
        ("/b/r", "", Via.REFRESH),
        ("/b/f", "", Via.FRAME),
        ("/b/1?a&section=2", "one", Via.ANCHOR),
        ("/2", "two", Via.ANCHOR),
        ("/b/s", "", Via.SCRIPT_REDIRECT),
        ("/b/m/3.htm", "", Via.SCRIPT),
    ]


@pytest.mark.parametrize(("value", "count"), [("30", 0), ("1;", 0), ("0 url=r", 1), ("0,r", 1)])
def test_refreshes(value, count):
    assert len(content(f'<meta http-equiv=refresh content="{value}">').links) == count


def test_a_link_keeps_the_bytes_of_its_page():
    page = Page(URL, URL, '<a href="淺.htm">x</a>'.encode("gbk"))
    assert Content(page, "gb18030").links[0].url == URL + "%9C%5C.htm"


def test_resources():
    html = '<link href=s.css><img src=i.gif><p style="background: url(b.gif)">'
    assert content(html).resources == [URL + name for name in ("i.gif", "s.css", "b.gif")]


@pytest.mark.parametrize(
    ("start", "unit"),
    [
        ("", "<a href=x><b>y"),
        ("", "<div>x"),
        ("", "x<br>"),
        ("", "<img src=a><input src=b onclick=c style=d>"),
        ("", "</html>x"),
        ("<script>", "location='"),
        ("<script>", "=aaaaaaaa"),
        ("<style>", "url(  "),
        ("<meta http-equiv=refresh content='", "; "),
    ],
)
def test_repetitive_pages_finish(start, unit):
    page = content(start + unit * 20_000 + "'>")
    assert None not in (page.title, page.text, page.pieces, page.links, page.resources)


@pytest.mark.parametrize(
    ("field", "body", "expected"),
    [
        (b"Transfer-Encoding: chunked", b"2;x\r\nab\r\n9\r\ncut", b"abcut"),
        (b"Transfer-Encoding: chunked", b"12\njoined by the crawler", b"12\njoined by the crawler"),
        (b"Content-Encoding: gzip", b"\nunzipped", b"\nunzipped"),
        (b"Content-Encoding: gzip", gzip.compress(b"cut")[:-8], b"cut"),
        (b"Content-Encoding: deflate", gzip.compress(b"raw")[10:-8], b"raw"),
    ],
    ids=range(5),
)
def test_bodies(field, body, expected):
    assert (
        parse_reply(URL, URL, b"HTTP/1.1 200 OK\r\n%b\r\n\r\n%b" % (field, body)).body == expected
    )


def test_half_a_location_is_no_redirect():
    assert redirect_of(URL, b"HTTP/1.1 302 X\r\nLocation: /new/\r\n") == "http://a.test/new/"
    assert redirect_of(URL, b"HTTP/1.1 302 X\r\nLocation: /") == ""


def test_topic_words():
    assert split_words("北京的天气 Linux") == ["北京", "天气", "linux"]
    assert count_words("LINUX 北京北京", ["北京", "linux"]) == 3
