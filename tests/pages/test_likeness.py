import random

from assessor.pages.content import Content
from assessor.pages.likeness import Likeness, differences
from assessor.pages.page import Page


def prose(seed, length):
    letters = random.Random(seed).choices(
        "的一是在不了有和人这中大为上个国我以要他时来用们", k=length
    )
    return "".join(f"<p>{''.join(letters[n : n + 12])}" for n in range(0, length, 12))


def page(name, html, encoding="utf-8", **fields):
    return Page(name, f"http://a.test/{name}", html.encode(encoding), **fields)


def test_a_copy_may_have_another_counter_and_encoding():
    original = Content(page("a", prose(1, 300) + "<p>访问 1041"))
    copy = page("b", prose(1, 300) + "<p>访问 2077", "gbk")
    assert Likeness(original).resembles(copy)
    assert differences(Content(copy), original) == ["访问 2077"]
    assert not Likeness(original).resembles(page("c", prose(2, 300)))


def test_empty_pages_and_errors_resemble_nothing():
    for html, status in [("", 200), ("<img src=x>", 200), (prose(1, 99), 404)]:
        original = Content(page("a", html, status=status))
        assert not Likeness(original).resembles(page("b", html, status=status))


def test_a_shared_template_makes_no_copy():
    pages = [page(str(n), prose("menu", 2000) + prose(n, 100)) for n in range(6)]
    likeness = Likeness(Content(pages[0]), map(Content, pages[2:]))
    assert not likeness.resembles(pages[1])
    assert likeness.resembles(page("copy", pages[0].body.decode()))
