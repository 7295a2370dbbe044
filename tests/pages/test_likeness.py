import random

import numpy as np
import pytest

from assessor.pages.content import Content
from assessor.pages.likeness import MINHASH_MATCHES, Likeness, differences, minhash, shared_text
from assessor.pages.page import Page

SIMPLIFIED = """<title>图书馆简介</title><p>本馆创办于一九五二年，是一所综合性研究型公共图书馆。
<p>馆内设有阅览室、报告厅和展览厅，每天为读者提供借书、还书和参考咨询服务。
<p>欢迎各界人士前来参观，开放时间为上午九点至下午五点，节假日照常开放。"""
TRADITIONAL = """<title>圖書館簡介</title><p>本館創辦於一九五二年，是一所綜合性研究型公共圖書館。
<p>館內設有閱覽室、報告廳和展覽廳，每天為讀者提供借書、還書和參考諮詢服務。
<p>歡迎各界人士前來參觀，開放時間為上午九點至下午五點，節假日照常開放。"""


def prose(seed, length):
    letters = random.Random(seed).choices(
        "的一是在不了有和人这中大为上个国我以要他时来用们", k=length
    )
    return "".join(f"<p>{''.join(letters[n : n + 12])}" for n in range(0, length, 12))


def page(name, html, encoding="utf-8", **fields):
    return Content(Page(name, f"http://a.test/{name}", html.encode(encoding), **fields))


def matches(content, other):
    ours, theirs = (np.frombuffer(minhash(each), "<u4") for each in (content, other))
    return (ours == theirs).sum()


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
def test_a_copy_may_have_another_counter_and_encoding(encoding):
    original = page("a", prose(1, 300) + "<p>访问 1041")
    copy, other = page("b", prose(1, 300) + "<p>访问 2077", encoding), page("c", prose(2, 300))
    assert [Likeness(original).resembles(each) for each in (copy, other)] == [True, False]
    assert matches(original, copy) >= MINHASH_MATCHES > matches(original, other)
    assert differences(copy.pieces, original.pieces) == ["访问 2077"]


def test_a_twin_in_traditional_characters_is_a_copy():
    twins = page("gb", SIMPLIFIED, "gbk"), page("big5", TRADITIONAL, "big5")
    for one, other in (twins, reversed(twins)):
        assert Likeness(one).resembles(other)
        assert Likeness(one).shares_title(other)
    assert matches(*twins) >= MINHASH_MATCHES


def test_titles_in_one_script_must_be_equal():
    original = Likeness(page("a", "<title>广东省通信管理局</title>"))
    assert original.shares_title(page("b", "<TITLE> 广东省通信管理局 </TITLE>" + prose(1, 9000)))
    assert not original.shares_title(page("c", "<title>辽宁省通信管理局</title>"))
    assert not Likeness(page("d", "no title")).shares_title(page("e", "nor here"))


def test_empty_pages_and_errors_resemble_nothing():
    for html, status in [("", 200), (prose(1, 99), 404)]:
        original = page("a", html, status=status)
        assert not Likeness(original).resembles(page("b", html, status=status))
    assert not Likeness(page("a", "<img src=x>")).resembles(page("b", "<img src=y>"))


def test_a_shared_template_makes_no_copy():
    pages = [page(str(n), prose("menu", 2000) + prose(n, 100)) for n in range(6)]
    likeness = Likeness(pages[0], pages[2:])
    assert not likeness.resembles(pages[1])
    assert likeness.resembles(page("copy", pages[0].source, "gbk"))


def test_shared_text_is_whole_only_where_nothing_differs():
    assert shared_text(["abc", "d"], ["d", "abc"]) == 1
    assert shared_text(["abc", "d"], ["abc"]) == 0.75
    assert shared_text(["a" * 999, "1"], ["a" * 999, "2"]) == 0.99
