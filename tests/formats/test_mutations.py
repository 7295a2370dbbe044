"""Whatever a parser is fed, it gives records or one of our errors, and it finishes."""

import gzip
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assessor.formats.archives import identify
from assessor.formats.archives.records import Damage, DamagedRecordError
from assessor.formats.qrels import read_qrels
from assessor.formats.runs import read_run
from assessor.formats.targets import read_targets
from assessor.formats.topics import read_topics
from assessor.pages import urls
from assessor.pages.content import Content
from assessor.support.errors import AssessorError
from tests.collection.records import jsonl, reply, tianwang, trecweb, warc
from tests.formats.writers import tar_of, workbook, zip_of

PAGE = b'<base href="/x/"><title>t</title><a href="y">z</a><script>location="q.htm"</script>'
CHUNKED = reply(b"3\r\nabc\r\n0\r\n\r\n", b"Transfer-Encoding: chunked", b"Content-Encoding: gzip")


def read_collection(path):
    archive = identify(path)
    for found in archive.scan():
        if not isinstance(found, Damage):
            with suppress(DamagedRecordError):
                content = Content(archive.read(found[2]))
                assert list(urls.readings(found[1]))
                assert None not in (content.title, content.text, content.links, content.resources)


SAMPLES = {
    "sewm": (read_run, b"1 1 2.5 http://a/\n1 2 1 http://b/c d\n2 1 0 e\n"),
    "trec": (read_run, b"qid,Q0,doc,rank,score,tag\n1,Q0,a,1,2.5,t\n1,Q0,b,2,1,t\n"),
    "qrels": (read_qrels, b"1 0 http://a/ 1\n1 0 b 0\n"),
    "targets": (read_targets, b"1\thttp://a/\thome\n2\tb.cn\n"),
    "top": (read_topics, b"<top>\n<num> Number: 1\n<title> a\n<desc> b\n</top>\n"),
    "xml": (read_topics, b'<t><topic number="1"><query>a</query></topic></t>'),
    "csv": (read_topics, b'id,title\n1,"a, b"\n2,c\n'),
    "json": (read_run, b'{"1": {"a": 2.5, "b": 1}, "2": {"c": 1}}'),
    "json lines": (read_topics, b'{"_id": "1", "text": "a"}\n{"_id": 2, "text": "b", "x": [1]}'),
    "header": (read_qrels, b"title\n,qid,docno,label\n,1,a,1\n,1,b,\n"),
    "zip": (read_run, zip_of({"a.txt": "1 Q0 a 1 2 t\n"})),
    "tar": (read_run, tar_of({"a.txt": "1 Q0 a 1 2 t\n"})),
    "workbook": (read_topics, workbook({"A": [["id", "title"], [1, "a"]]})),
    "tianwang": (
        read_collection,
        tianwang(b"http://a/", reply(PAGE)) + tianwang(b"http://b/", CHUNKED, zipped=True),
    ),
    "warc": (read_collection, warc(b"http://a/", reply(PAGE)) + warc(b"http://b/", CHUNKED)),
    "warc.gz": (read_collection, gzip.compress(warc(b"http://a/", reply(PAGE)), mtime=0) * 3),
    "trecweb": (read_collection, trecweb(b"G1", b"http://a/", PAGE) * 2),
    "jsonl": (read_collection, jsonl("d1", "text", url="http://a/") * 2),
}
INSERTS = st.one_of(
    st.binary(max_size=3),
    st.sampled_from([*' \t\n\r,;"#<>&-[\\\0\u3000１ı', "9" * 30, "e999", "&#1;"]).map(str.encode),
)
EDITS = st.lists(st.tuples(st.integers(0, 999), st.integers(0, 6), INSERTS), min_size=1, max_size=4)


@pytest.mark.parametrize("kind", SAMPLES)
@settings(max_examples=80)
@given(edits=EDITS)
def test_mutated_input(saved, kind, edits):
    read, data = SAMPLES[kind]
    for place, removed, inserted in edits:
        place %= len(data) + 1
        data = data[:place] + inserted + data[place + removed :]
    with suppress(AssessorError):
        read(saved(data))


@pytest.mark.parametrize("read", [read_run, read_qrels, read_targets, read_topics])
@pytest.mark.parametrize("filler", [" ", "1", " 1", "a ", '"', ",", "/ ", "< "])
def test_long_lines(saved, read, filler):
    for start in ("1 Q0 a", "1 0 a/", "1 1 "):
        with suppress(AssessorError):
            read(saved(start + filler * (60_000 // len(filler)) + "x.\n"))


@pytest.mark.parametrize(
    "data",
    [
        b"version: 1.0\n" + b"url: a\n" * 9000,
        b"version: 1.0\n" * 20_000 + b"url: a\n",
        tianwang(b"http://a/", b"") + b"version:" * 200_000,
        b"<DOC><DOCNO>a</DOCNO><DOCHDR>" + b"a" * 30_000 + b"\n" * 30_000,
        b"WARC/1.0\n" * 2000,
    ],
    ids=range(5),
)
def test_repetitive_collections(saved, data):
    with suppress(AssessorError):
        read_collection(saved(data))
