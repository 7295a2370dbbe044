"""A recorded HTTP reply, with all the liberties that old servers and crawlers took."""

import re
import zlib
from contextlib import suppress

from assessor.pages import urls
from assessor.pages.page import MAX_PAGE_BYTES, Page, check_size

_STATUS = re.compile(rb"\s*HTTP/?[\d.]* +(\d{3})")
_INTERIM = re.compile(rb"(?:\s*+HTTP/1\.\d +1\d\d[^\n]*+\n(?:[\w-]++:[^\n]*+\n)*+)+(?=\s*+HTTP)")
_END_OF_HEAD = re.compile(rb"\n\r?\n")
_FIELD = re.compile(rb"^([\w-]+)[ \t]*:(.*)", re.MULTILINE)
_CHUNK_SIZE = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,8})[ \t]*(?:;[^\n]*)?\r?\n")
_MEDIA_TYPE = re.compile(rb"[\w.+-]+/[\w.+-]+")
_ZLIB_OR_GZIP, _RAW_DEFLATE = zlib.MAX_WBITS | 32, -zlib.MAX_WBITS
_WINDOWS = {
    b"gzip": [_ZLIB_OR_GZIP],
    b"x-gzip": [_ZLIB_OR_GZIP],
    b"deflate": [_ZLIB_OR_GZIP, _RAW_DEFLATE],
}


def parse_reply(page_id: str, url: str, data: bytes) -> Page:
    status, fields, body = _split(data)
    if b"chunked" in fields.get(b"transfer-encoding", b"").lower():
        body = _join_chunks(body)
    body = _decompress(body, fields.get(b"content-encoding", b"").lower())
    declared = _MEDIA_TYPE.match(fields.get(b"content-type", b""))
    media_type = declared[0].decode().lower() if declared else "text/html"
    return Page(page_id, url, body, media_type, status, _location(url, status, fields))


def redirect_of(url: str, start: bytes) -> str:
    """Where a reply redirects to, if anywhere, told from its first bytes."""
    if start[9:11] not in (b"30", b"10"):
        return ""
    # The last line may be cut short, and would then name another page.
    status, fields, _body = _split(start[: start.rfind(b"\n") + 1])
    return _location(url, status, fields)


def inflate(data: bytes, window: int = _ZLIB_OR_GZIP) -> bytes:
    """Decompress in bounded memory. A stream that is cut short gives what it has."""
    inflated = zlib.decompressobj(window).decompress(data, MAX_PAGE_BYTES + 1)
    check_size(len(inflated))
    return inflated


def _split(data: bytes) -> tuple[int, dict[bytes, bytes], bytes]:
    if interim := _INTERIM.match(data):
        data = data[interim.end() :]
    status = _STATUS.match(data)
    if not status:
        return 200, {}, data
    end = _END_OF_HEAD.search(data, status.end())
    head, body = (data[: end.start()], data[end.end() :]) if end else (data, b"")
    fields = {name.lower(): text.strip() for name, text in _FIELD.findall(head)}
    return int(status[1]), fields, body


def _location(url: str, status: int, fields: dict[bytes, bytes]) -> str:
    location = fields.get(b"location")
    return (location and 300 <= status < 400 and urls.join(url, urls.escape(location))) or ""


def _join_chunks(body: bytes) -> bytes:
    joined, position, count = bytearray(), 0, 0
    while size := _CHUNK_SIZE.match(body, position):
        position, count = size.end() + int(size[1], 16), count + 1
        if position == size.end():
            return bytes(joined)
        joined += body[size.end() : position]
    # Some crawlers join the chunks and keep the header, and a page may start with a number.
    is_chunked = count > 1 or (count and b"\r" in body[: body.find(b"\n")])
    return bytes(joined + body[position:].strip()) if is_chunked else body


def _decompress(body: bytes, encoding: bytes) -> bytes:
    if encoding == b"br":
        return _unbrotli(body) or body
    for window in _WINDOWS.get(encoding, ()):
        with suppress(zlib.error):
            return inflate(body, window) or body
    return body  # plain, or the crawler decompressed it and kept the header


def _unbrotli(body: bytes) -> bytes:
    import brotli

    try:
        plain: bytes = brotli.Decompressor().process(body, output_buffer_limit=MAX_PAGE_BYTES + 1)
    except brotli.error:
        return b""
    check_size(len(plain))
    return plain
