import gzip
import zlib

import pytest

from assessor.support.errors import UnreadablePageError
from tests.collection.records import redirect, reply, tianwang

A, B, C = (tianwang(b"http://%c.test/" % name, reply(b"page %c" % name)) for name in b"abc")
URL = b"http://x.test/"


@pytest.mark.parametrize(
    "record",
    [
        tianwang(URL, reply(b"body"), (b"date", b"Tue, 15 Apr 2003"), (b"ip", b"x.test")),
        tianwang(URL, reply(b"body"), (b"time", b"now"), end=b"\r\n"),
        tianwang(URL, reply(b"body"), (b"new-field", b"x" * 3000), colon=b":"),
        tianwang(URL, reply(b"body"), zipped=True),
        tianwang(URL, reply(b"body", end=b"\r\n\n")),
        tianwang(URL, reply(b"body", end=b"\n\n")),
        tianwang(URL, reply(gzip.compress(b"body"), b"Content-Encoding: gzip")),
        tianwang(URL, reply(b"1\r\nb\r\n3\r\nody\r\n0\r\n\r\n", b"Transfer-Encoding: chunked")),
        tianwang(URL, reply(b"body"))[:-1],
        tianwang(URL, reply(b"body")) + b"\n" * 3000,
    ],
    ids=range(10),
)
def test_variants(collection_of, record):
    collection = collection_of(A, record, B)
    assert collection.page("x.test").body == b"body"
    assert (collection.size, list(collection.damage())) == (3, [])


def test_origins_and_redirects_lead_to_the_page(collection_of):
    collection = collection_of(
        tianwang(URL, reply(b"body"), (b"origin", b"http://old.test/")),
        tianwang(b"http://older.test/", redirect(b"http://old.test"), zipped=True),
    )
    assert collection.page("old.test").id == collection.page("older.test").id == URL.decode()
    assert collection.size == 1


def test_the_first_record_with_content_wins(collection_of):
    replies = [b"", reply(b"gone", status=404), reply(b"first"), reply(b"second")]
    collection = collection_of(*(tianwang(URL, data) for data in replies))
    assert (collection.size, collection.page("x.test").body) == (1, b"first")


def test_a_record_within_a_page_is_text(collection_of):
    collection = collection_of(A, tianwang(URL, reply(b"like this:\n" + B)), C)
    assert (collection.size, collection.page("b.test")) == (3, None)


@pytest.mark.parametrize(
    "damaged",
    [
        b"\0" * 5000,
        tianwang(URL, reply(b"body text"), error=-3),
        tianwang(URL, reply(b"body text"), error=20),
        tianwang(URL, reply(b"body text"), error=10**9),
        tianwang(URL, reply(b"x" * 500))[:200],
        tianwang(URL, reply(b"\nversion: 1.0\nurl: http://no/\nlength: 2\n\nwords"))[5:],
    ],
    ids=range(6),
)
@pytest.mark.parametrize("before", [A, b""], ids=["within", "first"])
def test_damage_costs_only_its_record(collection_of, before, damaged):
    collection = collection_of(before, damaged, b"\n", B, C)
    assert collection.size == 2 + bool(before)
    assert collection.page("b.test").body == b"page b"
    assert [offset for _file, offset, _reason in collection.damage()] == [len(before)]


def test_a_bomb_and_a_huge_page_are_refused(collection_of):
    bomb = zlib.compress(b" " * 100 * 2**20, 1)
    collection = collection_of(
        tianwang(b"http://one.test/", bomb, (b"unzip-length", b"10")),
        tianwang(b"http://two.test/", reply(bomb, b"Content-Encoding: deflate")),
        tianwang(b"http://three.test/", b" " * 17 * 2**20),
    )
    for url in ("one.test", "two.test", "three.test"):
        with pytest.raises(UnreadablePageError, match="limit of 16 MB"):
            collection.page(url)


def test_a_broken_zlib_stream_is_named(collection_of):
    with pytest.raises(UnreadablePageError, match="byte 0"):
        collection_of(tianwang(URL, b"junk", (b"unzip-length", b"10"))).page("x.test")
