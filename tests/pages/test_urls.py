from urllib.parse import urljoin

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from assessor.judging.location import is_beneath
from assessor.pages import urls


@pytest.mark.parametrize(
    ("url", "other"),
    [
        ("www.a.test", "http://www.a.test/"),
        ("HTTP://A.Test:80#top", "http://a.test/"),
        ("10.0.0.1:8080?q", "http://10.0.0.1:8080/?q"),
        ("http://a.test/x/../y/./z/..", "http://a.test/y/"),
        ("http://a.test/%7ex%d6%d0", "http://a.test/~x%D6%D0"),
    ],
)
def test_spellings_meet(url, other):
    assert urls.key(url) == urls.key(other)


@pytest.mark.parametrize("other", ["a/X/y?a&b", "a/x/y?b&a", "a/x%2Fy?a&b", "a:81/x/y?a&b"])
def test_other_pages_stay_apart(other):
    assert urls.key("a/x/y?a&b") != urls.key(other)


@given(st.text("aB./:?#%2e@[\\", max_size=14))
def test_a_key_does_not_depend_on_the_case_of_the_scheme(rest):
    assert urls.key("http://" + rest) == urls.key("HTTP://" + rest)


def test_sites_and_domains():
    assert urls.site("http://WWW.cs.school.edu.cn/x") == "cs.school.edu.cn"
    assert urls.domain("cs.school.edu.cn") == "school.edu.cn"
    assert urls.domain("www.online.sh.cn") == "online.sh.cn"
    assert urls.domain("www.library.sh.cn") == "library.sh.cn"
    assert urls.domain("10.0.0.1:81") == "10.0.0.1"
    assert is_beneath("a.test/x/1.htm", "www.a.test/x/index.asp")
    assert not is_beneath("a.test/xy", "a.test/x")


def test_subdomains_lie_beneath_their_host_but_not_beneath_a_public_suffix():
    assert is_beneath("http://bj.house.163.com/a/1.htm", "http://house.163.com/")
    assert not is_beneath("http://bj.house.163.com/", "http://house.163.com/news/")
    assert not is_beneath("http://www.library.sh.cn/", "http://www.sh.cn/")
    assert urls.folders_above("http://10.0.0.1/a/b") == ["10.0.0.1/", "10.0.0.1/a/"]


@pytest.mark.parametrize("link", ["http://[bad/", "mailto:a@b", "javascript:go()", "file:///x"])
def test_junk_leads_nowhere(link):
    assert urls.join("http://a.test/", link) is None


@pytest.mark.parametrize(
    ("link", "url"),
    [
        ("main.htm", "http://a.test/a//main.htm"),
        ("../b//c?u=http://d//", "http://a.test/a/b//c?u=http://d//"),
        ("//b.test//c", "http://b.test//c"),
    ],
)
def test_empty_segments_are_kept_as_a_browser_keeps_them(link, url):
    assert urls.join("http://a.test/a//i.htm", link) == url


@given(
    st.lists(st.sampled_from(["/", "a", ".", "..", "b.htm", "?x=1", "#f", ";"]), max_size=5),
    st.lists(st.sampled_from(["/", "../", "a", ".", "b.htm", "?x=1", "%D6"]), max_size=6),
)
def test_a_relative_link_leads_where_the_standard_library_says(base, link):
    base, link = "http://a.test/" + "".join(base), "".join(link)
    assume(link and "//" not in base[7:] and "//" not in link)
    assert urls.join(base, link) == urljoin(base, link).partition("#")[0]
