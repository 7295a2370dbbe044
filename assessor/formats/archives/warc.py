"""WARC 0.18 to 1.1 and WET, plain or gzipped record by record."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import BinaryIO, NamedTuple

from zlib_ng import zlib_ng as zlib

from assessor.formats.archives.hopping import LONGEST_HEAD, NO_RECORD, WRONG_LENGTH, Head, Hopper
from assessor.formats.archives.records import Container, Damage, DamagedRecordError, Record
from assessor.formats.archives.unzipped import GZIP, ZlibError
from assessor.formats.zipped import GZIP_MAGIC
from assessor.pages.page import MAX_PAGE_BYTES, NOT_MODIFIED, Page, check_size
from assessor.pages.reply import parse_reply, redirect_of
from assessor.pages.urls import escape
from assessor.support.i18n import N_

_VERSION = rb"WARC/[01]\.\d++ *+\r?\n"
# ClueWeb09 has blank lines within heads, so a head ends only after it has given the length.
_HEAD = re.compile(
    rb"[\r\n]*+(?P<head>%b(?:(?!(?i:content-length):|WARC/\d|HTTP/\d)[^\n]*+\n)*+"
    rb"(?i:content-length):[ \t]*+(?P<length>\d{1,15})[ \t]*+\r?\n(?:[^\r\n][^\n]*+\n)*+\r?\n)"
    % _VERSION
)
_PAGE_TYPES = (b"response", b"resource", b"revisit", b"conversion")
_USUAL_HEAD, _REPLY_START, _TRAILER = 3 * 2**10, 2**11, 8
_INPUT, _OUTPUT, _CLEAN_STRETCH = 2**14, 2**20, 2**18

_Records = Callable[[int, Head], Iterable[Record | Damage]]


class _Fields:
    """A head's fields, whose names may be in any case."""

    def __init__(self, head: Head) -> None:
        self._text = head["head"]
        self._lower = self._text.lower()

    def __getitem__(self, name: bytes) -> bytes:
        start = self._lower.find(b"\n%b:" % name)
        if start < 0:
            return b""
        # wget writes URLs in angle brackets.
        return self._text[start + len(name) + 2 : self._text.find(b"\n", start + 1)].strip(
            b"<> \t\r"
        )

    def page(self) -> tuple[str, str]:
        """Return a page's docno and URL. Both are empty for a record that is no page."""
        if self[b"warc-type"].lower() not in _PAGE_TYPES:
            return "", ""
        url, docno = self[b"warc-target-uri"], self[b"warc-trec-id"] or self[b"clueweb22-id"]
        return escape(docno), escape(url) if url[:4].lower() == b"http" else ""


def _records(offset: int, head: Head) -> list[Record | Damage]:
    fields = _Fields(head)
    docno, url = fields.page()
    if not (docno or url):
        return []
    reply = head.string[head.end() : head.end() + min(int(head["length"]), _REPLY_START)]
    found: list[Record | Damage] = [(docno, url, offset, redirect_of(url, reply))]
    if fields[b"warc-segment-number"]:
        found.append(Damage(offset, N_("The record is in segments. Only the first is shown.")))
    return found


def _hopper(records: _Records) -> Hopper:
    return Hopper(_VERSION, _HEAD, _USUAL_HEAD, records, _TRAILER)


class _Member(NamedTuple):
    """One gzip stream of a file, which should hold one record."""

    head: Head | None
    surplus: int
    """This counts the bytes after the record, and is negative if the record is cut short."""
    end: int


def _member_at(file: BinaryIO, offset: int, kept: int, most: float = math.inf) -> _Member:
    """Keep the first bytes, and give up after the `most`. Damage raises `ZlibError`."""
    file.seek(offset)
    inflater, start, size = zlib.decompressobj(GZIP), b"", 0
    while not inflater.eof and size <= most:
        data = inflater.unconsumed_tail or file.read(_INPUT)
        block = inflater.decompress(data, _OUTPUT)
        if not (data or block):
            raise ZlibError
        size += len(block)
        if len(start) < kept:
            start += block
    head = _HEAD.match(start, 0, LONGEST_HEAD)
    surplus = size - head.end() - int(head["length"]) if head else size
    return _Member(head, surplus, file.tell() - len(inflater.unused_data))


def _is_zipped(file: BinaryIO) -> bool:
    file.seek(0)
    return file.read(2) == GZIP_MAGIC


def has_gzip_member_per_record(file: BinaryIO) -> bool:
    """Return False for a WARC that is gzipped as a whole, or in blocks of many records."""
    offset = 0
    for _count in range(3):
        try:
            member = _member_at(file, offset, LONGEST_HEAD, _OUTPUT)
        except ZlibError:  # it ends or is damaged here, so see what the stream starts with
            file.seek(offset)
            with suppress(ZlibError):
                start = zlib.decompressobj(GZIP).decompress(file.read(_OUTPUT), _OUTPUT)
                return len(re.findall(_VERSION, start)) < 2
            return True
        if member.head and int(member.head["length"]) > _OUTPUT:
            member = _member_or_none(file, offset, int(member.head["length"]) + _OUTPUT) or member
        if not member.head or not 0 <= member.surplus <= _TRAILER:
            return False
        offset = member.end
    return True


def _member_or_none(file: BinaryIO, offset: int, most: float = math.inf) -> _Member | None:
    try:
        return _member_at(file, offset, LONGEST_HEAD, most)
    except ZlibError:
        return None


def _next_member(file: BinaryIO, offset: int) -> int | None:
    while True:
        file.seek(offset)
        block = file.read(LONGEST_HEAD + 2)
        if (found := block.find(GZIP_MAGIC + b"\x08")) >= 0:
            return offset + found
        if len(block) <= LONGEST_HEAD:
            return None
        offset += LONGEST_HEAD


def start_after(file: BinaryIO, offset: int) -> int | None:
    """Return where a record starts, so that another process can scan from there."""
    if not _is_zipped(file):
        return _hopper(_records).start_after(file, offset)
    start = _next_member(file, offset)
    while start is not None and start < offset + _CLEAN_STRETCH:
        # A WARC that was itself crawled lies in blocks of 64 KB, and cannot parse for longer.
        position = start
        while (member := _member_or_none(file, position)) and member.head:
            if (position := member.end) > start + _CLEAN_STRETCH:
                return start
        start = _next_member(file, start + 1)
    return None


def scan(
    file: BinaryIO, start: int = 0, stop: float = math.inf, records: _Records = _records
) -> Iterator[Record | Damage]:
    if not _is_zipped(file):
        yield from _hopper(records).scan(file, start, stop)
        return
    offset: int | None = start
    stop, is_lost = min(stop, file.seek(0, 2)), False
    while offset is not None and offset < stop:
        member = _member_or_none(file, offset)
        if member and member.head:
            if member.surplus >= 0:
                yield from records(offset, member.head)
            if not 0 <= member.surplus <= _TRAILER:
                yield Damage(offset, WRONG_LENGTH)
            offset, is_lost = member.end, False
        elif member and member.surplus <= _TRAILER:
            offset = member.end
        else:
            if not is_lost:
                yield Damage(offset, NO_RECORD)
            offset, is_lost = member.end if member else _next_member(file, offset + 1), True


def _record_at(file: BinaryIO, offset: int) -> tuple[_Fields, bytes]:
    file.seek(offset)
    if is_zipped := file.read(2) == GZIP_MAGIC:
        most = MAX_PAGE_BYTES + LONGEST_HEAD
        try:
            head = _member_at(file, offset, most, most).head
        except ZlibError as error:
            raise DamagedRecordError from error
    else:
        head = _hopper(_records).head_at(file, offset)
    if head is None:
        raise DamagedRecordError
    check_size(length := int(head["length"]))
    if is_zipped:
        return _Fields(head), head.string[head.end() : head.end() + length]
    file.seek(offset + head.end())
    return _Fields(head), file.read(length)


def read(file: BinaryIO, offset: int) -> Page:
    fields, data = _record_at(file, offset)
    (docno, url), kind = fields.page(), fields[b"warc-type"].lower()
    if kind in (b"resource", b"conversion"):
        declared = fields[b"content-type"].partition(b";")[0].strip().decode("latin-1").lower()
        usual = "text/html" if kind == b"resource" else "text/plain"
        return Page(docno or url, url, data, declared or usual)
    page = parse_reply(docno or url, url, data)
    if kind == b"revisit" and not page.location:
        original = escape(fields[b"warc-refers-to-target-uri"]) or url
        return Page(page.id, url, b"", page.media_type, NOT_MODIFIED, original)
    return page


class Revisit:
    """What a revisit record says of the record whose content it repeats."""

    def __init__(self, file: BinaryIO, offset: int) -> None:
        fields = _record_at(file, offset)[0]
        self._id, self._date = fields[b"warc-refers-to"], fields[b"warc-refers-to-date"]
        # Where the server said “not modified”, the digest is that of nothing.
        has_digest = b"not-modified" not in fields[b"warc-profile"]
        self._digest = fields[b"warc-payload-digest"] if has_digest else b""

    def may_repeat(self, file: BinaryIO, offset: int) -> bool:
        """Judge a record of the right URL, by the best evidence that both records have."""
        fields = _record_at(file, offset)[0]
        if self._is_known(fields) or (self._date and self._date == fields[b"warc-date"]):
            return True
        return not (
            (self._id and fields[b"warc-record-id"])
            or (self._date and fields[b"warc-date"])
            or (self._digest and fields[b"warc-payload-digest"])
        )

    def find_in(self, file: BinaryIO) -> int | None:
        """Look through a file for the record, under any URL."""

        def matching(offset: int, head: Head) -> list[Record | Damage]:
            fields = _Fields(head)
            is_original = fields[b"warc-type"].lower() != b"revisit" and self._is_known(fields)
            return _records(offset, head) if is_original else []

        found = scan(file, records=matching) if self._id or self._digest else ()
        return next((int(each[2]) for each in found if not isinstance(each, Damage)), None)

    def _is_known(self, fields: _Fields) -> bool:
        return bool(self._id and self._id == fields[b"warc-record-id"]) or bool(
            self._digest and self._digest == fields[b"warc-payload-digest"]
        )


WARC = Container("WARC", rb"\A\s*WARC/[01]\.\d", scan, read, start_after)
