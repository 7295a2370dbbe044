"""Tianwang (天网), the format of CWT100g."""

import re
import zlib
from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import BinaryIO

from assessor.formats.archives.records import Container, Damage, DamagedRecordError, Record
from assessor.pages.page import Page, check_size
from assessor.pages.reply import inflate, parse_reply, redirect_of
from assessor.pages.urls import escape
from assessor.support.i18n import N_

_VERSION = re.compile(rb"version:[ \t]*\d[^\n]{0,40}\n")
_HEAD = re.compile(
    rb"[\r\n]*+(?P<head>%b(?:url:(?P<url>[^\n]*+)\n|origin:(?P<origin>[^\n]*+)\n"
    rb"|(?P<zipped>unzip-length):[^\n]*+\n"
    rb"|(?!url:|origin:|unzip-length:|length:|version:)[\w-]++:[^\n]*+\n)+"
    rb"length: *+(?P<length>\d{1,12}) *+\r?\n\r?\n)" % _VERSION.pattern
)
_BETWEEN_RECORDS = re.compile(rb"[\r\n]*(?:version:|$)")
_USUAL_HEAD, _LONGEST_HEAD = 2**10, 2**16
_SEARCH_BLOCK, _OVERLAP = 2**18, 2**7
_LONGEST_ZIPPED_REDIRECT = 600

_Head = re.Match[bytes]


def _head_at(file: BinaryIO, offset: int) -> _Head | None:
    for size in (_USUAL_HEAD, _LONGEST_HEAD):
        file.seek(offset)
        if head := _HEAD.match(file.read(size)):
            return head if (head["url"] or b"").strip() else None
    return None


def _end(offset: int, head: _Head) -> int:
    return offset + head.end() + int(head["length"])


def _ends_cleanly(file: BinaryIO, end: int) -> bool:
    """Whether the file reaches `end`, and stops or starts a record there."""
    file.seek(end - 1)
    around = file.read(64)
    return bool(around and _BETWEEN_RECORDS.match(around, 1))


def _next_record(file: BinaryIO, offset: int) -> int | None:
    """The first place from which a record parses and leads on to another."""
    while True:
        file.seek(offset)
        block = file.read(_SEARCH_BLOCK + _OVERLAP)
        if not block:
            return None
        for candidate in _VERSION.finditer(block):
            start = offset + candidate.start()
            head = _head_at(file, start)
            if head and _ends_cleanly(file, _end(start, head)):
                return start
        offset += _SEARCH_BLOCK


def scan(file: BinaryIO) -> Iterator[Record | Damage]:
    """Hop from head to head. A record counts only once its end is confirmed."""
    offset, head = 0, _head_at(file, 0)
    while True:
        if head and (following := _head_at(file, end := _end(offset, head))):
            yield from _records(offset, head)
            offset, head = end, following
            continue
        resume = yield from _recover(file, offset, head)
        if resume is None:
            return
        offset, head = resume, _head_at(file, resume)


def _recover(
    file: BinaryIO, offset: int, head: _Head | None
) -> Generator[Record | Damage, None, int | None]:
    """Deal with a record that no other follows, and say where to go on."""
    if head is None:
        yield Damage(offset, N_("No record starts here."))
        return _next_record(file, offset + 1)
    end = _end(offset, head)
    file.seek(end - 1)
    around = file.read(_USUAL_HEAD)
    if 0 < len(around) < _USUAL_HEAD and not around[1:].strip(b" \t\r\n\x1a"):
        yield from _records(offset, head)
        return None
    resume = _next_record(file, end if _ends_cleanly(file, end) else offset + head.end())
    if around[1:2] in (b"\r", b"\n") and (resume is None or resume > end):
        yield from _records(offset, head)
        yield Damage(end + 1, N_("No record starts here."))
    else:
        yield Damage(
            offset + head.start("head"), N_("The record is cut short or has a wrong length.")
        )
    return resume


def _records(offset: int, head: _Head) -> list[Record]:
    url, start = escape(head["url"].strip()), offset + head.start("head")
    may_redirect = head["zipped"] or head.string.startswith(b"30", head.end() + len("HTTP/1.1 "))
    records: list[Record] = [("", url, start, _redirect(url, head) if may_redirect else "")]
    if head["origin"] and (origin := escape(head["origin"].strip())) not in ("", url):
        records.append(("", origin, start, url))
    return records


def _redirect(url: str, head: _Head) -> str:
    """Told from the bytes that came with the head, so that no body is read."""
    data = head.string[head.end() : head.end() + int(head["length"])]
    if head["zipped"]:
        if len(data) > _LONGEST_ZIPPED_REDIRECT:
            return ""
        with suppress(zlib.error):
            data = zlib.decompressobj().decompress(data, _USUAL_HEAD)
    return redirect_of(url, data)


def read(file: BinaryIO, offset: int) -> Page:
    head = _head_at(file, offset)
    if head is None:
        raise DamagedRecordError
    check_size(int(head["length"]))
    file.seek(offset + head.end())
    data = file.read(int(head["length"]))
    url = escape(head["url"].strip())
    return parse_reply(url, url, inflate(data) if head["zipped"] else data)


def format_record(url: bytes, reply: bytes, date: str) -> bytes:
    head = b"version: 1.0\nurl: %b\ndate: %b\nlength: %d\n\n" % (url, date.encode(), len(reply))
    return head + reply + b"\n"


TIANWANG = Container(
    "Tianwang", rb"(?m)^%b(?:[\w-]++:[^\n]*+\n){0,20}?url:" % _VERSION.pattern, scan, read
)
