"""TRECWEB, the format of .GOV."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from assessor.formats.archives.records import Container, Damage, DamagedRecordError, Record
from assessor.pages.page import MAX_PAGE_BYTES, Page, check_size
from assessor.pages.reply import parse_reply, redirect_of
from assessor.pages.urls import escape
from assessor.support.i18n import N_

_START = re.compile(rb"<DOC>\s{0,99}<DOCNO>")
_HEAD = re.compile(
    rb"<DOC>\s*<DOCNO>\s*(?P<docno>[^<\s]+)\s*</DOCNO>\s*(?:<DOCOLDNO>[^<]*</DOCOLDNO>\s*)?"
    rb"<DOCHDR>\s*+(?P<url>\S++)[^\n]*+\n(?P<head>.*?)</DOCHDR>\r?\n?",
    re.DOTALL,
)
_BLOCK, _OVERLAP, _LONGEST_HEAD = 2**18, 2**7, 2**16


def _documents(file: BinaryIO, offset: int) -> Iterator[tuple[int, bytes]]:
    """Each document with its offset. Of one past the size limit, only its two ends are kept."""
    file.seek(offset)
    buffer, dropped, searched = bytearray(), 0, 1
    while block := file.read(_BLOCK):
        buffer += block
        while following := _START.search(buffer, searched):
            end = following.start()
            yield offset, bytes(buffer[:end])
            del buffer[:end]
            offset, dropped, searched = offset + dropped + end, 0, 1
        if len(buffer) > MAX_PAGE_BYTES + _BLOCK:
            dropped += len(buffer) - MAX_PAGE_BYTES - _OVERLAP
            del buffer[MAX_PAGE_BYTES:-_OVERLAP]
        searched = max(1, len(buffer) - _OVERLAP)
    yield offset, bytes(buffer)


def _end_of_body(document: bytes, start: int) -> int:
    """The last `</DOC>`, unless it is that of a following document whose start is lost."""
    other_head = document.find(b"</DOCHDR>", start)
    own_end = document.rfind(b"</DOC>", start, other_head) if other_head >= 0 else -1
    return own_end if own_end >= 0 else document.rfind(b"</DOC>", start)


def scan(file: BinaryIO) -> Iterator[Record | Damage]:
    for offset, document in _documents(file, 0):
        head, rest = _HEAD.match(document, 0, _LONGEST_HEAD), 0
        if head and (end := _end_of_body(document, head.end())) >= 0:
            url, rest = escape(head["url"]), end + len(b"</DOC>")
            yield escape(head["docno"]), url, offset, redirect_of(url, head["head"])
        if document[rest:].strip(b"\xef\xbb\xbf \t\r\n"):
            yield Damage(offset + rest, N_("The document lacks its DOCNO, its DOCHDR or its end."))


def read(file: BinaryIO, offset: int) -> Page:
    _offset, document = next(_documents(file, offset))
    check_size(len(document))
    head = _HEAD.match(document, 0, _LONGEST_HEAD)
    if head is None:
        raise DamagedRecordError
    http_head = head["head"].strip()
    if not http_head.startswith(b"HTTP"):
        http_head = b"HTTP/1.0 200 OK\n" + http_head
    body = document[head.end() : _end_of_body(document, head.end())]
    return parse_reply(
        escape(head["docno"]), escape(head["url"]), http_head.strip() + b"\n\n" + body
    )


TRECWEB = Container("TRECWEB", rb"\A\W*<DOC>\s*<DOCNO>", scan, read)
