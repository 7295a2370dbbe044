"""Collections of plain texts, one on each line: JSON Lines, and TSV as MS MARCO writes it."""

import codecs
import json
import math
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, BinaryIO

from assessor.formats.archives.records import (
    Container,
    Damage,
    DamagedRecordError,
    Record,
    title_of,
)
from assessor.pages.page import MAX_PAGE_BYTES, Page
from assessor.pages.urls import escape
from assessor.support.i18n import N_

# Of several keys in one record, the first in these lists counts.
_ID_KEYS = ("doc_id", "docno", "docid", "_id", "id", "pid", "document_id", "passage_id")
_TEXT_KEYS = ("text", "contents", "body", "passage", "content", "segment", "abstract", "document")
_HEADER_NAMES = {"url", "title", *_ID_KEYS, *_TEXT_KEYS}

_Reader = Callable[[bytes], Page]


def _page(fields: dict[str, Any]) -> Page:
    url, title = (str(fields.get(key) or "") for key in ("url", "title"))
    page_id = next((fields[key] for key in _ID_KEYS if key in fields), url)
    texts = [fields[key] or "" for key in _TEXT_KEYS if key in fields]
    if page_id in (None, "") or type(page_id) not in (str, int) or not texts:
        raise DamagedRecordError
    text = next(filter(None, texts), "")
    # The mark tells the decoder what JSON has already settled.
    body = text.encode("utf-8-sig", "replace") if text else b""
    return Page(
        escape(str(page_id).encode(errors="replace")),
        escape(url.encode(errors="replace")),
        body,
        "text/plain",
        title=title.encode(errors="replace").decode(),
    )


def _json_page(line: bytes) -> Page:
    try:
        return _page(json.loads(line))
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise DamagedRecordError from error


def _cells(line: bytes) -> list[bytes]:
    return line.removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n").split(b"\t")


def _header(file: BinaryIO) -> list[str]:
    file.seek(0)
    names = [cell.decode("latin-1").lower() for cell in _cells(file.readline(2**10))]
    return names if sum(name in _HEADER_NAMES for name in names) > 1 else []


def _tsv_page(header: list[str], line: bytes) -> Page:
    """With no header, a line is `id text`, `id title text` or `id url title text`."""
    page_id, *cells = _cells(line)
    if header:
        named = dict(zip(header, [page_id, *cells], strict=False))
        page_id = next((named[key] for key in _ID_KEYS if key in named), page_id)
        url, title = named.get("url", b""), named.get("title", b"")
        cells = [_unquoted(named[key]) for key in _TEXT_KEYS if key in named][:1]
    else:
        url = cells.pop(0) if len(cells) > 1 and re.match(rb"https?://", cells[0]) else b""
        title = cells.pop(0) if len(cells) > 1 else b""
    if not (cells and page_id.strip()):
        raise DamagedRecordError
    legible = title_of(_unquoted(title))
    cells = [title, *cells] if title and not legible else cells
    return Page(
        escape(page_id.strip()), escape(url), b"\n".join(cells), "text/plain", title=legible
    )


def _unquoted(cell: bytes) -> bytes:
    is_quoted = re.fullmatch(rb'"(?:[^"]|"")*+"', cell)
    return cell[1:-1].replace(b'""', b'"') if is_quoted else cell


def _scan(
    file: BinaryIO, read: _Reader, offset: int, stop: float, fault: str
) -> Iterator[Record | Damage]:
    file.seek(offset)
    continued = False
    while offset < stop and (line := file.readline(MAX_PAGE_BYTES)):
        if line.strip() and not continued:
            try:
                page = read(line)
                yield page.id, page.url, offset, ""
            except DamagedRecordError:
                yield Damage(offset, fault)
        offset, continued = offset + len(line), not line.endswith(b"\n")


def _line_at(file: BinaryIO, offset: int) -> bytes:
    file.seek(offset)
    return file.readline(MAX_PAGE_BYTES)


def _start_after(file: BinaryIO, offset: int) -> int | None:
    rest = _line_at(file, offset)
    return offset + len(rest) if rest.endswith(b"\n") else None


def _scan_json(file: BinaryIO, start: int = 0, stop: float = math.inf) -> Iterator[Record | Damage]:
    return _scan(
        file,
        _json_page,
        start,
        stop,
        N_("The line is too long, or not JSON with an id and a text."),
    )


def _scan_tsv(file: BinaryIO, start: int = 0, stop: float = math.inf) -> Iterator[Record | Damage]:
    header = _header(file)
    start, fault = max(start, file.tell() if header else 0), N_("The line lacks an id or a text.")
    return _scan(file, partial(_tsv_page, header), start, stop, fault)


def _has_key(keys: tuple[str, ...]) -> bytes:
    return rb'(?=[^\n]*?"(?:%b)" *:)' % "|".join(keys).encode()


JSON_LINES = Container(
    "JSON Lines",
    rb"\A[^\w{\[]*+\{%b(?:%b|(?![^\n]*+\n)(?=.{9999}))"
    % (_has_key((*_ID_KEYS, "url")), _has_key(_TEXT_KEYS)),
    _scan_json,
    lambda file, offset: _json_page(_line_at(file, offset)),
    _start_after,
)
# The first lines must have an id and prose, so that no run, qrels or list of files is taken.
_PROSE_LINE = (
    rb"[^\s\0]{1,200}\t(?=[^\n]*?(?:[A-Za-z][,.]? [A-Za-z]|[\x80-\xff]))[^\n\0]*+(?:\n|\Z)"
)
TSV = Container(
    "TSV",
    rb"\A(?:[^\s\0]{1,20}(?:\t\w{1,20}){1,9}\r?\n)?%b(?:[^\s\0]{1,200}\t|\s*\Z)" % _PROSE_LINE,
    _scan_tsv,
    lambda file, offset: _tsv_page(_header(file), _line_at(file, offset)),
    _start_after,
)
