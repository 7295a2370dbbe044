"""TRECWEB, the format of .GOV, and TRECTEXT, that of TREC's news collections."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, takewhile
from typing import BinaryIO

from assessor.formats.archives.records import (
    Container,
    Damage,
    DamagedRecordError,
    Record,
    title_of,
)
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
_BINARY = re.compile(rb"\s*+(?:%PDF|%!PS)|[^\0]{0,4096}+\0")
_TEXT_START = re.compile(rb"<DOC[ >]")
_DOCNO = re.compile(rb"""<DOC\s[^<>]*?\bid=["']([^"'\s]+)|<DOCNO>\s*+([^<\s]+)\s*+</DOCNO>""")
_TITLE = re.compile(rb"<(HEADLINE|TITLE|HEAD|HL|TI)>(.{0,2000}?)</\1>", re.DOTALL)
_URL = re.compile(rb"<URL>\s*+(https?://[^<\s]+)")
_MARKUP = re.compile(rb"<(DOCNO|DOCID)>[^<]*+</\1>|<!--[^>]*+>|</?[A-Za-z][^<>]{0,200}+>")
_ENTITIES = {b"amp": b"&", b"lt": b"<", b"gt": b">", b"quot": b'"', b"hyph": b"-", b"blank": b" "}
_BLOCK, _OVERLAP, _LONGEST_HEAD = 2**16, 2**7, 2**16


def _documents(
    file: BinaryIO, offset: int, start: re.Pattern[bytes] = _START
) -> Iterator[tuple[int, bytes]]:
    """Each document with its offset. Of one past the size limit, only its two ends are kept."""
    file.seek(offset)
    buffer, dropped, searched = bytearray(), 0, 1
    while block := file.read(_BLOCK):
        buffer += block
        while following := start.search(buffer, searched):
            end = following.start()
            yield offset, bytes(buffer[:end])
            del buffer[:end]
            offset, dropped, searched = offset + dropped + end, 0, 1
        if len(buffer) > MAX_PAGE_BYTES + _BLOCK:
            dropped += len(buffer) - MAX_PAGE_BYTES - _OVERLAP
            del buffer[MAX_PAGE_BYTES:-_OVERLAP]
        searched = max(1, len(buffer) - _OVERLAP)
    yield offset, bytes(buffer)


def _documents_within(
    file: BinaryIO, first: int, stop: float, start: re.Pattern[bytes]
) -> Iterator[tuple[int, bytes]]:
    return takewhile(lambda found: found[0] < stop, _documents(file, first, start))


def _start_after(start: re.Pattern[bytes], file: BinaryIO, offset: int) -> int | None:
    following = islice(_documents(file, offset, start), 1, None)
    return next((position for position, _document in following), None)


def _end_of_body(document: bytes, start: int) -> int:
    """The last `</DOC>`, unless it is that of a following document whose start is lost."""
    other_head = document.find(b"</DOCHDR>", start)
    own_end = document.rfind(b"</DOC>", start, other_head) if other_head >= 0 else -1
    return own_end if own_end >= 0 else document.rfind(b"</DOC>", start)


def scan(file: BinaryIO, first: int = 0, stop: float = math.inf) -> Iterator[Record | Damage]:
    for offset, document in _documents_within(file, first, stop, _START):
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
    page = parse_reply(
        escape(head["docno"]), escape(head["url"]), http_head.strip() + b"\n\n" + body
    )
    # .GOV holds the text that was extracted from a PDF or a Word file, under the old type.
    is_extracted = page.media_type.startswith("application/") and not _BINARY.match(page.body)
    return replace(page, media_type="text/plain") if is_extracted and not page.is_html else page


def _scan_texts(
    file: BinaryIO, first: int = 0, stop: float = math.inf
) -> Iterator[Record | Damage]:
    for offset, document in _documents_within(file, first, stop, _TEXT_START):
        docno, url = _names(document)
        if is_whole := bool(docno) and b"</DOC>" in document:
            yield docno, url, offset, ""
        rest = document.find(b"</DOC>") + len(b"</DOC>") if is_whole else 0
        if b"<DOC" in document[rest:] or b"</DOC>" in document[rest:]:
            yield Damage(offset + rest, N_("The document lacks its start, its DOCNO or its end."))


def _names(document: bytes) -> tuple[str, str]:
    document = document[:_LONGEST_HEAD].partition(b"</DOC>")[0]
    docno, url = _DOCNO.search(document), _URL.search(document)
    return escape(docno[1] or docno[2]) if docno else "", escape(url[1]) if url else ""


def _read_text(file: BinaryIO, offset: int) -> Page:
    """All fields are shown, since collections differ in which of them hold the text."""
    _offset, document = next(_documents(file, offset, _TEXT_START))
    check_size(len(document))
    document = document.partition(b"</DOC>")[0]
    title = _TITLE.search(document)
    heading = title_of(_plain(title[2])) if title else ""
    return Page(*_names(document), _plain(document), "text/plain", title=" ".join(heading.split()))


def _plain(tagged: bytes) -> bytes:
    text = re.sub(
        rb"&(\w{2,5});", lambda name: _ENTITIES.get(name[1], name[0]), _MARKUP.sub(b"", tagged)
    )
    return re.sub(rb"\n(?:[ \t\r]*+\n)++", b"\n\n", text).strip()


TRECWEB = Container(
    "TRECWEB",
    rb"\A\W*<DOC>\s*<DOCNO>(?s:.){0,9999}?<DOCHDR>",
    scan,
    read,
    partial(_start_after, _START),
)
TRECTEXT = Container(
    "TRECTEXT",
    rb"\A\W*(?:<[^<>]*>\s*){0,3}?<DOC(?: [^<>]*\bid=|>(?s:.){0,999}?<DOCNO>)",
    _scan_texts,
    _read_text,
    partial(_start_after, _TEXT_START),
)
