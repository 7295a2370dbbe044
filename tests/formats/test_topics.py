import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assessor.formats.tables.faults import ColumnsError
from assessor.formats.topics import TopicText, format_topics, read_topics
from assessor.support.errors import InputError

BLOCK = (
    "<top>\n<num> Number: {}\n<title> 操作系统\n<desc> Description：\n介绍操作系统的站点.\n</top>\n"
)


def read(path, *arguments, **options):
    topics, notes = read_topics(path, *arguments, **options)
    return [tuple(filter(None, topic)) for topic in topics], " ".join(map(str, notes))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_topics_without_numbers_are_numbered(saved, encoding):
    topics, notes = read(saved((BLOCK.format("") * 2).encode(encoding)))
    assert topics == [(n, "操作系统", "介绍操作系统的站点.") for n in "12"]
    assert "numbered in order" in notes


TWO = {
    "query for title": "<top><num>1</num><query>a</query></top><top><num>2<title>b c",
    "attributes on top": "<topics><top lang='en'><num>1<title>a<top lang=en><num>2<title>b c",
    "a top is missing": "<top><num>1<title>a</top><num>2<title>b c</top>",
    "no tops": "<num>1<title>a\n<num>2<title>b c",
    "a preface": "Topics of 2004\n\n<top><num>1<title>a</top><top><num>2<title>b c</top>",
    "no root": "<TOPIC><NUM>1</NUM><TITLE>a</TITLE></TOPIC><TOPIC><NUM>2</NUM><TITLE>b c</TITLE>",
    "topic's text": '<topics><topic number="1">a</topic><topic number="2">b c</topic></topics>',
    "query's text": '<queries id="x"><query id="1">a</query><query id="2">b c</query></queries>',
    "any record's name": "<r><row><topic>1</topic><text>a</text></row>"
    "<row><topic>2</topic><text>b c</text></row></r>",
    "Indri": "<parameters><index>x</index><query><number>1</number><text>a</text></query>"
    "<query><number>2</number><text>b c</text></query></parameters>",
    "metadata first": "<SET><META><DESCRIPTION>All</DESCRIPTION></META>"
    "<TOPIC ID='1'><QUESTION>a</QUESTION></TOPIC><TOPIC ID='2'><QUESTION>b c</QUESTION></TOPIC>",
    "only attributes": '<t><q id="1" title="a"/><q id="2" title="b c"/></t>',
    "wrapped fields": "<topic id='1'><body><title>a</title></body></topic>"
    "<topic id='2'><!-- <title>x --><title>b <i>c</i></title></topic>",
    "CLEF": "<top><num>1</num><EN-title>a</EN-title></top><top><num>2</num><EN-title>b c",
    "colons": "1:a\n2:b c\n",
    "full-width colons": "1：a\n2：b c\n",
    "a numbered list": "1. a\n2) b c\n",
    "a Chinese list": "1、a\n2、b c\n",
    "SMART": ".I 1\n.W\na\n.A\nAna\n.I 2\n.W\nb\nc\n",
    "priorities": "1:1:a\n2:4:b c\n",
    "any order": "title,id\na,1\nb c,2\n",
    "unknown names": "code,needs\n1,a\n2,b c\n",
    "BEIR": '{"_id": "1", "text": "a", "metadata": {}}\n{"_id": "2", "text": "b c"}\n',
    "texts by id": '{"1": "a", "2": "b c"}',
    "records by id": '{"1": {"title": "a"}, "2": {"title": "b c"}}',
    "no numbers": "a\nb c\n",
    "a header and no numbers": "query\na\nb c\n",
}


@pytest.mark.parametrize("form", TWO)
def test_forms(saved, form):
    assert read(saved(TWO[form]))[0] == [("1", "a"), ("2", "b c")]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("<TOP><NUM>Number：７</NUM><TITLE>\nnew\nyork</TITLE></TOP>", [("7", "new york")]),
        ("<top><num> NP1 <desc> Description:\nR&amp;D</top>", [("NP1", "R&D")]),
        ("<q id='1'><title>b & b &section=2 < 3</title></q>", [("1", "b & b &section=2 < 3")]),
        ("<top><num>4<title><![CDATA[R&amp;<D>]]> caf&#233;</top>", [("4", "R&amp;<D> café")]),
        ("<top><num>1<title>number theory<narr> Narrative\nAny.", [("1", "number theory", "Any.")]),
        (
            "<top><num>1<title>a<NARR><BACK>One.</BACK><REL>Two.</REL></NARR></top>",
            [("1", "a", "One. Two.")],
        ),
        ("<topic number='1'><query>a</query><question>b?</question></topic>", [("1", "a", "b?")]),
        ('1\t"new york" hotels\n2\tb\n', [("1", '"new york" hotels'), ("2", "b")]),
        ('1\t"open\n2\t5"\n', [("1", '"open'), ("2", '5"')]),
        ('1\t"two\nlines"\n2\tb\n', [("1", "two lines"), ("2", "b")]),
        ("1:faq: cats, dogs\n2:b: c\n", [("1", "faq: cats, dogs"), ("2", "b: c")]),
        ("1\ta\tb\tc\n2\td\n", [("1", "a", "b", "c"), ("2", "d")]),
        ("1719#0\t1984\n6530#0\tb\n", [("1719#0", "1984"), ("6530#0", "b")]),
        ("2008 fair\nferry\nmuseum\n", [("1", "2008 fair"), ("2", "ferry"), ("3", "museum")]),
        ("编号,类型,关键词,信息需求\n1,导航,渡轮,找官网\n", [("1", "渡轮", "找官网")]),
        ('{"id": "7", "title": "a"}', [("7", "a")]),
        ('<!DOCTYPE t [<!ENTITY e "x">]><t><q id="3"><title>&e;y</title></q></t>', [("3", "xy")]),
    ],
)
def test_texts(saved, content, expected):
    assert read(saved(content))[0] == expected


@pytest.mark.parametrize(
    ("text", "encoding", "language", "noted"),
    [
        ("臺灣大學圖書館", "big5", "", True),
        ("北京大学图书馆", "gbk", "", False),
        ("Les employés préférés", "cp1252", "", True),
        ("café", "cp1252", "western", False),
        ("東京の図書館", "cp932", "japanese", False),
    ],
)
def test_encodings(saved, text, encoding, language, noted):
    topics, notes = read(saved(f"1\t{text}\n".encode(encoding)), language=language)
    assert (topics, "was read as" in notes) == ([("1", text)], noted)


@pytest.mark.parametrize(
    ("text", "declared", "encoding"),
    [
        ("préférés", "ISO-8859-1", "latin-1"),
        ("朱镕基", "gb2312", "gbk"),
        ("図書館", "EUC-JP", "euc_jp"),
        ("Łódź", "ISO-8859-2", "iso8859-2"),
        ("saved again as 万国码", "gb2312", "utf-8"),
    ],
)
def test_a_declared_encoding(saved, text, declared, encoding):
    xml = f'<?xml version="1.0" encoding="{declared}"?><topic id="1">{text}</topic>'
    assert read(saved(xml.encode(encoding))) == ([("1", text)], "")


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("one\tfirst\n2\tsecond\n", "Line 1 was taken for a heading: one first"),
        ("title,id\n#ferry,1\nb,2\n", "Line 2 was taken for a comment."),
        ("<top><num>1<title>a<type> home<desc>b", "This field was left out: <type>."),
        ("<topic id='1' kind='x'><query>a</query>b</topic>", "left out: <kind>, <text>."),
        ("<top><num>1</num><title>a</title><title>b</title></top>", "left out: <title 2>."),
        ("id,title,author\n1,a,ana\n", "This field was left out: author."),
        ('[{"id": 1, "query": "a", "answers": ["b"]}]', "This field was left out: answers."),
    ],
)
def test_nothing_is_dropped_without_a_note(saved, content, note):
    assert note in read(saved(content))[1]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("nr,sorte,frage\n1,nav,a\n2,info,b\n", "id,-,title"),
        ("1,nav,a\n2,nav,b\n3,nav,c\n4,nav,d\n", "id,-,title"),
        ("<topic number='1'><disease>x</disease><gene>a</gene></topic>", "id,-,title"),
        ("A\ta\nB\tb\n", "id,title"),
        ("a\n2008 fair\n1998 cup\n1984 book\nferry\n", "title"),
    ],
)
def test_unclear_columns_are_asked_about(saved, text, columns):
    with pytest.raises(ColumnsError) as refusal:
        read_topics(saved(text))
    assert tuple(columns.split(",")) in refusal.value.choices
    assert read_topics(saved(text), columns.split(","))[0][0].title == "a"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BLOCK.format(1) + BLOCK.format(""), "line 7: This topic has no number"),
        ("1 a b\n2 c\nnight ferry\n", "line 3: This topic has no number"),
        ("1\ta\n1\tb\n2\t\n", "(?s)line 2: Topic 1 is given twice.*line 3: Topic 2 has no title"),
        ("<top><num>1<title>a<num>2<title>b", "field twice"),
        ('1,a\n2,"b\n3,c\n', "line 2: A quotation mark"),
        ('{"id": 1, "text": "a"}\n{"id": 2, "text"\n', "line 2: The JSON is malformed"),
        ("<a>" * 5000, "no rows"),
        ("[" * 5000, "nested too deeply"),
        ("1\t北京大学\n".encode("gbk") + b"2\t\xff\n", "line 2: The text is not valid"),
    ],
    ids=range(9),
)
def test_faults(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_topics(saved(text))


def test_entities_are_neither_fetched_nor_expanded_without_bound(saved):
    outside = f'<!ENTITY e9 SYSTEM "{saved("private", "other.txt").as_uri()}">'
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for entities in (outside, '<!ENTITY e0 "laugh">' + nested):
        with pytest.raises(InputError, match="not a short plain text"):
            read_topics(saved(f'<!DOCTYPE t [{entities}]><t id="1"><title>&e9;</title></t>'))


WORDS = ["<title>", "&", "&amp;", "中文", "Topic:", "Description:", "Narrative", "a", '"', "#"]
TEXTS = st.lists(st.sampled_from(WORDS), max_size=3).map(" ".join)


@given(TEXTS.filter(bool), TEXTS, TEXTS)
def test_written_topics_read_back(saved, title, description, narrative):
    topics = [TopicText("TD1", title, description, narrative), TopicText("2", "x")]
    assert read_topics(saved(format_topics(topics))) == (topics, [])


@pytest.mark.parametrize(
    ("name", "count", "id", "title"),
    [
        ("topics/ntcir8-zh.tsv", 73, "ACLIA2-CS-0012", "什么是SARS病毒？"),
        ("topics/topics.451-550.txt", 100, "451", "What is a Bengals cat?"),
        ("topics/topics.web.51-100.xml", 50, "51", "horse hooves"),
        ("topics/www2-topics-en.xml", 80, "0002", "calendar"),
        ("other-campaigns/topics.microblog2012.txt", 60, "MB051", "British Government cuts"),
        (
            "other-campaigns/topics.epidemic-qa.expert.prelim.json",
            45,
            "EQ001",
            "coronavirus origin",
        ),
        ("other-campaigns/topics.mq.20001-20500.txt", 500, "20001", "obama family tree"),
        ("other-campaigns/queries2016.xml", 300, "101003", "inguinal hernia success rate"),
        ("other-campaigns/scifact-queries.jsonl", 1109, "0", "0-dimensional biomaterials lack"),
    ],
)
def test_real_topics(real_data, name, count, id, title):
    topics = {topic.id: topic for topic in read_topics(real_data / name)[0]}
    assert len(topics) == count
    assert topics[id].title.startswith(title)
    if ".json" not in name:
        text = " ".join(html.unescape((real_data / name).read_text("utf-8")).split())
        assert all(topic.title in text and topic.description in text for topic in topics.values())
