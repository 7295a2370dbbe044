import gzip

import pytest

from assessor.pages.reply import parse_reply, redirect_of

URL = "http://a.test/x/"


@pytest.mark.parametrize(
    ("field", "body", "expected"),
    [
        (b"Transfer-Encoding: chunked", b"2;x\r\nab\r\n9\r\ncut", b"abcut"),
        (b"Transfer-Encoding: chunked", b"12\njoined by the crawler", b"12\njoined by the crawler"),
        (b"Content-Encoding: gzip", b"\nunzipped", b"\nunzipped"),
        (b"Content-Encoding: gzip", gzip.compress(b"cut")[:-8], b"cut"),
        (b"Content-Encoding: deflate", gzip.compress(b"raw")[10:-8], b"raw"),
    ],
    ids=range(5),
)
def test_bodies(field, body, expected):
    assert (
        parse_reply(URL, URL, b"HTTP/1.1 200 OK\r\n%b\r\n\r\n%b" % (field, body)).body == expected
    )


def test_half_a_location_is_no_redirect():
    assert redirect_of(URL, b"HTTP/1.1 302 X\r\nLocation: /new/\r\n") == "http://a.test/new/"
    assert redirect_of(URL, b"HTTP/1.1 302 X\r\nLocation: /") == ""
