import pytest

from assessor.formats.targets import read_targets
from assessor.support.errors import InputError


@pytest.mark.parametrize(
    "text",
    [
        "1 http://a.test/\n2 http://b.test/x y.htm\n",
        "topic,query,url\n1,night ferry,http://a.test/\n2,museum,http://b.test/x y.htm\n",
        "id,主页\n1,http://a.test/\n2,http://b.test/x y.htm\n",
        '{"1": "http://a.test/", "2": "http://b.test/x y.htm"}',
    ],
)
def test_forms(saved, text):
    targets = [target[1:4] for target in read_targets(saved(text))[0]]
    assert targets == [("1", "http://a.test/", ""), ("2", "http://b.test/x%20y.htm", "")]


def test_only_some_lines_may_give_a_kind(saved):
    targets, _notes = read_targets(saved("1 a.test HOME\n2 b.test/x y.htm\n3 c.test/x y.htm named"))
    assert [target.kind for target in targets] == ["home", "", "named"]


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("2 http://a.test/ http://www.a.test/", "http://www.a.test/"),
        ("2 http://b.test/x.asp NP", "NP"),
        ("2 www.b.test 主页", "主页"),
        ("2 hao123 http://c.test/", "http://c.test/"),
    ],
)
@pytest.mark.parametrize("before", ["", "1 http://a.test/\n"])
def test_an_extra_word_is_named(saved, before, line, word):
    with pytest.raises(InputError, match=f"too many: “{word}”"):
        read_targets(saved(before + line))


def test_an_unknown_kind_is_named(saved):
    with pytest.raises(InputError, match="line 2: The kind is “HP”"):
        read_targets(saved("topic,url,kind\n1,http://a.test/,HP\n"))
