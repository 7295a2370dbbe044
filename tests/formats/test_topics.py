import pytest

from assessor.formats.topics import TopicText, format_topics, read_topics
from assessor.support.errors import InputError

BLOCK = (
    "<top>\n<num> Number: {}\n<title> 操作系统\n<desc> Description：\n介绍操作系统的站点.\n</top>\n"
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_topics_without_numbers_are_numbered(saved, encoding):
    topics, notes = read_topics(saved((BLOCK.format("") * 2).encode(encoding)))
    assert topics == [TopicText(n, "操作系统", "介绍操作系统的站点.") for n in "12"]
    assert "numbered in order" in notes[0]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("<TOP><NUM>Number：７</NUM><TITLE>\nnew\nyork</TITLE></TOP>", [("7", "new york")]),
        ("<top><num> NP1 <desc> Description:\nR&amp;D</top>", [("NP1", "R&D")]),
        (
            "1\t臺灣大學圖書館\n2\t中央氣象局\n".encode("big5"),
            [("1", "臺灣大學圖書館"), ("2", "中央氣象局")],
        ),
        ('1\t"new york" hotels\n2\tb\n', [("1", '"new york" hotels'), ("2", "b")]),
        ('1\t"open\n2\t5"\n', [("1", '"open'), ("2", '5"')]),
        ('1\t"two\nlines"\n2\tb\n', [("1", "two lines"), ("2", "b")]),
        ("1:first one\n2：second\n", [("1", "first one"), ("2", "second")]),
        ('<!DOCTYPE t [<!ENTITY e "x">]><t><q id="3"><title>&e;y</title></q></t>', [("3", "xy")]),
    ],
)
def test_forms(saved, content, expected):
    assert [topic[:2] for topic in read_topics(saved(content))[0]] == expected


def test_a_row_that_is_passed_over_is_reported(saved):
    _topics, notes = read_topics(saved("one\tfirst\n2\tsecond\n"))
    assert notes == ["Line 1 was taken for a heading: one first"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BLOCK.format(1) + BLOCK.format(""), "line 8: This topic has no number"),
        ("1\ta\n1\tb\n", "line 2: Topic 1 is given twice"),
        ("<top><num>1<title>a<num>2<title>b", "field twice"),
        ("1\ta\n2\t\n", "line 2: Topic 2 has no title"),
        ("<a>" * 5000, "malformed"),
    ],
    ids=range(5),
)
def test_faults(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_topics(saved(text))


def test_entities_are_neither_fetched_nor_expanded_without_bound(saved):
    outside = f'<!ENTITY e9 SYSTEM "{saved("private", "other.txt").as_uri()}">'
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for entities in (outside, '<!ENTITY e0 "laugh">' + nested):
        with pytest.raises(InputError, match="malformed"):
            read_topics(saved(f'<!DOCTYPE t [{entities}]><t id="1"><title>&e9;</title></t>'))


def test_written_topics_read_back(saved):
    topics = [TopicText("TD1", "<title> & 中文", "Topic: a", "b"), TopicText("2", "x")]
    assert read_topics(saved(format_topics(topics)))[0] == topics


@pytest.mark.parametrize(
    ("name", "count", "last"),
    [
        ("ntcir8-zh.tsv", 73, "ACLIA2-CS-0100"),
        ("topics.451-550.txt", 100, "550"),
        ("topics.web.51-100.xml", 50, "100"),
        ("www2-topics-en.xml", 80, "0080"),
    ],
)
def test_real_topics(real_data, name, count, last):
    path = real_data / "topics" / name
    topics, notes = read_topics(path)
    assert (len(topics), topics[-1].id, notes) == (count, last, [])
    text = " ".join(path.read_text("utf-8").replace("&amp;", "&").split())
    for topic in topics:
        marks = (f"{topic.id} ", "<title> ", "<query>", "<content>")
        assert any(mark + topic.title in text for mark in marks), topic
