import pytest

from assessor.pages.content import Content, Via
from assessor.pages.page import Page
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
    html = """<link rel=StyleSheet href=s.css><link rel=next href=2.htm><img src=i.gif>
        <style>@import url("t.css");</style><p style="background: url(b.gif)">"""
    assert content(html).style_sheets == [URL + "s.css", URL + "t.css"]
    assert set(content(html).resources) == {URL + n for n in ("i.gif", "s.css", "t.css", "b.gif")}


@pytest.mark.parametrize(
    "html",
    [
        "<meta http-equiv=refresh content='3; url=new'>" + "长文" * 200,
        "<script>top.location.replace('new')</script>",
        """<script>setTimeout("location.href=\\"new\\"", 900)</script>""",
        "<script>window.navigate('new')</script>",
        """<body onload="window.location = 'new'">""",
        "<frameset><frame src=new></frameset>",
    ],
)
def test_a_page_stands_for_the_one_that_it_forwards_to_or_frames(html):
    assert content(html).stands_for == URL + "new"


@pytest.mark.parametrize("part", ["<script>location='new'</script>", "<iframe src=new></iframe>"])
def test_a_page_with_text_of_its_own_stands_for_no_other(part):
    assert content("长文" * 200 + part).stands_for == ""


def test_markup_that_was_saved_as_text_is_not_text():
    html = "<noscript>&lt;select&gt;</noscript><noscript>words</noscript><textarea><b></textarea>"
    assert content(html).pieces == ["words"]


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-16"])
@pytest.mark.parametrize("size", range(900, 906))
def test_a_page_is_cut_between_characters(encoding, size):
    whole = content("<p>欢迎来到我的个人主页" * 200, encoding)
    start = whole.cut_to(size)
    assert (start.is_cut, whole.is_cut, start.page) == (True, False, whole.page)
    assert set(start.pieces) == {"欢迎来到我的个人主页"}


def test_the_language_decides_the_encoding():
    page = Page(URL, URL, "<title>Préférences générales de l’été</title>".encode("cp1252"))
    assert Content(page, language="western").title == "Préférences générales de l’été"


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


def test_topic_words():
    assert split_words("北京的天气 Linux") == ["北京", "天气", "linux"]
    assert count_words("LINUX 北京北京", ["北京", "linux"]) == 3
    assert count_words("Arts start c++ 艺术art", ["art", "c++"]) == 3
    assert count_words("anything", []) == 0


def test_the_outline_of_a_real_page_leads_wherever_the_page_does(chinese_web):
    source, leading = chinese_web.collection, 0
    for site in source.sites("", 1000):
        for entry in source.site_entries(f"{site}/", 1000):
            content = source.content(source.page_at(entry))
            outline = content.outline(with_scripts=True)
            found = outline.redirects + outline.embedded + outline.style_sheets if outline else []
            imported = "@import" in content.source
            wanted = (
                content.redirects + content.embedded + ([] if imported else content.style_sheets)
            )
            assert set(wanted) <= set(found), entry.id
            leading += bool(wanted)
    assert leading > 300
