"""WARC 0.18 to 1.1, plain or gzipped record by record."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, BinaryIO

from assessor.formats.archives.records import Container, Damage, DamagedRecordError, Record
from assessor.pages.page import MAX_PAGE_BYTES, NOT_MODIFIED, Page, check_size
from assessor.pages.reply import parse_reply, redirect_of
from assessor.pages.urls import escape
from assessor.support.i18n import N_

if TYPE_CHECKING:
    from fastwarc.warc import WarcRecord

_VERSION = re.compile(rb"WARC/[01]\.\d+\r?\n")
_RECORD_START = re.compile(_VERSION.pattern + rb"|\x1f\x8b\x08")
_SEARCH_BLOCK = 2**16
_CLEAN_STRETCH = 2**18
_PAGE_TYPES = (b"response", b"resource", b"revisit")
_REPLY_START = 2**11


def _records_from(file: BinaryIO, offset: int) -> Iterator["WarcRecord"]:
    from fastwarc.warc import ArchiveIterator

    file.seek(offset)
    # Out of quirks mode FastWARC stops at damage, which lets us say where it is.
    return iter(ArchiveIterator(file, parse_http=False, auto_decode="none"))


def _field(record: "WarcRecord", name: bytes) -> str:
    # wget writes URLs in angle brackets.
    return escape((record.headers.get_bytes(name) or b"").strip(b"<>"))


def has_gzip_member_per_record(file: BinaryIO) -> bool:
    """False for a WARC gzipped as a whole, in which FastWARC's offsets lead nowhere."""
    try:
        positions = [
            r.stream_pos for r, _count in zip(_records_from(file, 0), range(3), strict=False)
        ]
    except OSError:
        return True
    for position in positions:
        file.seek(position)
        if not _RECORD_START.match(file.read(16)):
            return False
    return len(set(positions)) == len(positions)


def gzip_member_after(file: BinaryIO, offset: int) -> int | None:
    """Where a record of a gzipped WARC starts, so that another process can scan from there."""
    start = _next_start(file, offset)
    while start is not None and start < offset + _CLEAN_STRETCH:
        # A WARC that was itself crawled lies in blocks of 64 KB, and cannot parse for longer.
        with suppress(OSError):
            if any(
                record.stream_pos > start + _CLEAN_STRETCH for record in _records_from(file, start)
            ):
                return start
        start = _next_start(file, start + 1)
    return None


def scan(file: BinaryIO, start: int = 0, end: float = math.inf) -> Iterator[Record | Damage]:
    """A record is held back until the next shows that its length was right."""
    offset: int | None = start
    reported = False
    while offset is not None and offset < end:
        last, held = offset, list[Record | Damage]()
        try:
            for record in _records_from(file, offset):
                if record.stream_pos >= end:
                    break
                yield from held
                last, held, reported = record.stream_pos, [], False
                held += _entries(record)
            yield from held
            return
        except OSError:
            if held and not _runs_into_next(file, last):
                yield from held
            if not reported:
                yield Damage(last, N_("This record, or the one after it, is damaged."))
            offset, reported = _next_start(file, last + 1), True


def _runs_into_next(file: BinaryIO, offset: int) -> bool:
    try:
        return bool(_VERSION.search(next(_records_from(file, offset)).reader.read(MAX_PAGE_BYTES)))
    except (OSError, StopIteration):
        return True


def _entries(record: "WarcRecord") -> Iterator[Record | Damage]:
    kind = record.headers.get_bytes(b"WARC-Type")
    url = _field(record, b"WARC-Target-URI") if kind in _PAGE_TYPES else ""
    if url[:4].lower() != "http":
        return
    start = record.reader.read(_REPLY_START)
    if len(start) + record.consume() < record.content_length:
        yield Damage(record.stream_pos, N_("The record is cut short or has a wrong length."))
    else:
        yield _field(record, b"WARC-TREC-ID"), url, record.stream_pos, redirect_of(url, start)


def _next_start(file: BinaryIO, offset: int) -> int | None:
    while True:
        file.seek(offset)
        block = file.read(_SEARCH_BLOCK + 16)
        if found := _RECORD_START.search(block):
            return offset + found.start()
        if len(block) <= _SEARCH_BLOCK:
            return None
        offset += _SEARCH_BLOCK


def read(file: BinaryIO, offset: int) -> Page:
    try:
        record = next(_records_from(file, offset))
        check_size(record.content_length)
        data = record.reader.read()
    except (OSError, StopIteration) as error:
        raise DamagedRecordError from error
    url = _field(record, b"WARC-Target-URI")
    page_id = _field(record, b"WARC-TREC-ID") or url
    kind = record.headers.get_bytes(b"WARC-Type")
    if kind == b"resource":
        declared = (record.headers.get("Content-Type") or "").partition(";")[0].strip()
        return Page(page_id, url, data, declared or "text/html")
    page = parse_reply(page_id, url, data)
    if kind == b"revisit" and not page.location:
        original = _field(record, b"WARC-Refers-To-Target-URI") or url
        return Page(page_id, url, b"", page.media_type, NOT_MODIFIED, original)
    return page


WARC = Container("WARC", rb"\A\s*WARC/[01]\.\d", scan, read)
