"""Markup that the libxml2 of lxml's Windows wheels would read unlike a browser."""

import pytest

from assessor.pages import tree


@pytest.mark.parametrize("tag", ["textarea", "iframe", "noframes", "noembed"])
def test_markup_that_a_browser_takes_as_text_gives_no_words_and_no_links(tag):
    markup = f"<p>一<{tag}><p><a href='x.htm'>模板</a></p></{tag}>二</p>"
    assert tree.shown_text(markup).split() == ["一二"]
    assert tree.select(tree.parse(markup), "//a") == []


def test_a_title_keeps_its_markup_as_text():
    parsed = tree.parse("<title>a <b>关于</b> c</title><p>x")
    assert tree.select(parsed, "//title/text()") == ["a <b>关于</b> c"]
    broken = tree.parse("<title网易</title><link href='a.css'><script>code</script><p>x")
    assert tree.select(broken, "//title/text()") == []


def test_loose_character_references_are_read_as_a_browser_reads_them():
    markup = "<a href='x?a&nbsp=1'>&#149;更多&nbsp品种&middot&#147;新&#148;</a>"
    assert tree.shown_text(markup) == "•更多 品种·“新”"
    assert tree.select(tree.parse(markup), "//a/@href") == ["x?a&nbsp=1"]
