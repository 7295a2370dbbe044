"""WARC as real crawlers and collections write it."""

import gzip

import brotli
import pytest

from assessor.support.errors import RefusedError, UnreadablePageError
from tests.collection.records import reply, warc

URL = b"http://a.test/%d"
SPELLINGS = {
    "LF line ends": lambda record: record.replace(b"\r\n", b"\n"),
    "lower-case fields": lambda record: record.replace(b"WARC-T", b"warc-t").replace(
        b"-Le", b"-le"
    ),
    "a blank line in the head": lambda record: record.replace(b"\nWARC-TREC", b"\n\r\nWARC-TREC"),
    "ClueWeb22": lambda record: record.replace(b"WARC-TREC-ID", b"ClueWeb22-ID"),
    "no trailer": lambda record: record.rstrip(),
}
ZIPPINGS = {
    "plain": b"".join,
    "by record": lambda records: b"".join(map(gzip.compress, records)),
    "as a whole": lambda records: gzip.compress(b"".join(records)),
    "in two parts": lambda records: (
        gzip.compress(records[0]) + gzip.compress(b"".join(records[1:]))
    ),
}


@pytest.mark.parametrize("zipping", ZIPPINGS)
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_page_is_read_under_its_docno(collection_of, spelling, zipping):
    records = [warc(URL % n, b"page %d" % n, b"WARC-TREC-ID: doc-%d" % n) for n in range(5)]
    collection = collection_of(ZIPPINGS[zipping](list(map(SPELLINGS[spelling], records))))
    pages = [collection.page(f"doc-{n}") for n in range(5)]
    assert [(page.url, page.body) for page in pages] == [
        (f"http://a.test/{n}", b"page %d" % n) for n in range(5)
    ]
    assert (collection.size, list(collection.damage())) == (5, [])


@pytest.mark.parametrize(
    "data",
    [
        b"HTTP/1.1 100 Continue\r\nServer: IIS\r\n\r\n"
        + reply(gzip.compress(b"text"), b"Content-Encoding: gzip"),
        reply(brotli.compress(b"text"), b"Content-Encoding: br"),
        reply(b"text", b"Content-Encoding: br"),
    ],
    ids=["100 Continue", "brotli", "brotli that the crawler undid"],
)
def test_replies(collection_of, data):
    page = collection_of(warc(URL % 1, data)).page("a.test/1")
    assert (page.status, page.body) == (200, b"text")


def test_wet_records_are_plain_text(collection_of):
    collection = collection_of(warc(URL % 1, b"a <b> c", kind=b"conversion"))
    assert collection.content(collection.page("a.test/1")).text == "a <b> c"


def test_segments_are_reported(collection_of):
    collection = collection_of(
        warc(URL % 1, reply(b"first"), b"WARC-Segment-Number: 1"),
        warc(URL % 1, b"second", b"WARC-Segment-Number: 2", kind=b"continuation"),
    )
    assert ["segments" in reason for _path, _offset, reason in collection.damage()] == [True]


def test_a_file_with_no_page_is_refused(collection_of, index):
    with pytest.raises(RefusedError, match="holds no page"):
        collection_of(warc(URL % 1, b"GET / HTTP/1.1\r\n\r\n", kind=b"request"))
    assert not list(index.parent.iterdir())


def revisiting(collection_of, *fields, url=b"http://b.test/"):
    def crawl(number, body):
        marks = [b"WARC-Record-ID: <urn:%d>", b"WARC-Date: 202%d", b"WARC-Payload-Digest: sha1:%d"]
        return warc(b"http://a.test/", reply(body), *(mark % number for mark in marks))

    again = warc(url, reply(b""), *fields, kind=b"revisit")
    return collection_of(crawl(1, b"old"), crawl(2, b"new"), again).page(url.decode())


NAMED = b"WARC-Refers-To-Target-URI: http://a.test/"


@pytest.mark.parametrize(
    "fields",
    [
        [NAMED, b"WARC-Refers-To-Date: 2022"],
        [NAMED, b"WARC-Payload-Digest: sha1:2"],
        [b"WARC-Refers-To: <urn:2>"],
        [b"WARC-Payload-Digest: sha1:2"],
    ],
)
def test_a_revisit_shows_the_record_that_it_means(collection_of, fields):
    page = revisiting(collection_of, *fields)
    assert (page.id, page.body) == ("http://b.test/", b"new")


def test_a_revisit_never_shows_another_version(collection_of):
    with pytest.raises(UnreadablePageError, match="repeat"):
        revisiting(collection_of, NAMED, b"WARC-Refers-To-Date: 2023")
