"""JSON Lines with `doc_id` and `text`, and optionally `url` and `title`."""

import json
from collections.abc import Iterator
from typing import BinaryIO

from assessor.formats.archives.records import Container, Damage, DamagedRecordError, Record
from assessor.pages.page import MAX_PAGE_BYTES, Page
from assessor.pages.urls import escape
from assessor.support.i18n import N_


def _page(line: bytes) -> Page:
    try:
        fields = json.loads(line)
        page_id, url = (str(fields["doc_id"]), str(fields.get("url") or ""))
        if not page_id or fields["doc_id"] is None:
            raise DamagedRecordError
        title = str(fields.get("title") or "").encode(errors="replace").decode()
        # The mark tells the decoder what JSON has already settled.
        body = fields["text"].encode("utf-8-sig", "replace") if fields["text"] else b""
        return Page(escape(page_id.encode()), escape(url.encode()), body, "text/plain", title=title)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise DamagedRecordError from error


def scan(file: BinaryIO) -> Iterator[Record | Damage]:
    offset, continued = 0, False
    while line := file.readline(MAX_PAGE_BYTES):
        if line.strip() and not continued:
            try:
                page = _page(line)
                yield page.id, page.url, offset, ""
            except DamagedRecordError:
                yield Damage(offset, N_("The line is too long, or not JSON with doc_id and text."))
        offset, continued = offset + len(line), not line.endswith(b"\n")


def read(file: BinaryIO, offset: int) -> Page:
    file.seek(offset)
    return _page(file.readline(MAX_PAGE_BYTES))


JSON_LINES = Container("JSON Lines", rb'\A[^\w{]*+\{[^\n]*?"doc_id"', scan, read)
