"""Tianwang (天网), the format of CWT100g."""

import re
import zlib
from contextlib import suppress
from typing import BinaryIO

from assessor.formats.archives.hopping import NO_RECORD, Head, Hopper
from assessor.formats.archives.records import Container, Damage, DamagedRecordError, Record
from assessor.pages.page import Page, check_size
from assessor.pages.reply import inflate, parse_reply, redirect_of
from assessor.pages.urls import escape

_VERSION = re.compile(rb"version:[ \t]*\d[^\n]{0,40}\n")
_HEAD = re.compile(
    rb"[\r\n]*+(?P<head>%b(?:url:(?P<url>[^\n]*+)\n|origin:(?P<origin>[^\n]*+)\n"
    rb"|(?P<zipped>unzip-length):[^\n]*+\n"
    rb"|(?!url:|origin:|unzip-length:|length:|version:)[\w-]++:[^\n]*+\n)+"
    rb"length: *+(?P<length>\d{1,12}) *+\r?\n\r?\n)" % _VERSION.pattern
)
_USUAL_HEAD = 2**10
_LONGEST_ZIPPED_REDIRECT = 600


def _records(start: int, head: Head) -> list[Record | Damage]:
    url = escape((head["url"] or b"").strip())
    if not url:
        return [Damage(start, NO_RECORD)]
    may_redirect = head["zipped"] or head.string.startswith((b"30", b"10"), head.end() + 9)
    records: list[Record | Damage] = [
        ("", url, start, _redirect(url, head) if may_redirect else "")
    ]
    if head["origin"] and (origin := escape(head["origin"].strip())) not in ("", url):
        records.append(("", origin, start, url))
    return records


def _redirect(url: str, head: Head) -> str:
    """Told from the bytes that came with the head, so that no body is read."""
    data = head.string[head.end() : head.end() + int(head["length"])]
    if head["zipped"]:
        if len(data) > _LONGEST_ZIPPED_REDIRECT:
            return ""
        with suppress(zlib.error):
            data = zlib.decompressobj().decompress(data, _USUAL_HEAD)
    return redirect_of(url, data)


_HOPPER = Hopper(_VERSION.pattern, _HEAD, _USUAL_HEAD, _records)


def read(file: BinaryIO, offset: int) -> Page:
    head = _HOPPER.head_at(file, offset)
    if head is None or not head["url"]:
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
    "Tianwang",
    rb"(?m)^%b(?:[\w-]++:[^\n]*+\n){0,20}?url:" % _VERSION.pattern,
    _HOPPER.scan,
    read,
    _HOPPER.start_after,
)
