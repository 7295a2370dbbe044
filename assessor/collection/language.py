"""Proposing a collection's language from a sample of its pages."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from assessor.collection.index import Collection
from assessor.formats.archives import Archive
from assessor.formats.archives.records import Damage, DamagedRecordError
from assessor.formats.archives.tianwang import TIANWANG
from assessor.pages.decoding import CHINESE, propose_language
from assessor.support.errors import UnreadablePageError

_SAMPLED_FILES, _SAMPLED_PAGES, _SAMPLED_BYTES = 20, 100, 2**15


def likely_language(collection: Collection) -> str:
    archives = [each.archive for each in collection.archives.values()]
    if any(archive.format == TIANWANG.name for archive in archives):
        return CHINESE
    sample = archives[:: len(archives) // _SAMPLED_FILES + 1]
    count = _SAMPLED_PAGES // len(sample)
    return propose_language(body for archive in sample for body in _first_bodies(archive, count))


def _first_bodies(archive: Archive, count: int) -> Iterator[bytes]:
    """Later pages would be slow to reach in a file that is gzipped as a whole."""
    with suppress(OSError), archive.reading() as read:  # a file that is away gives no sample
        for record in islice(archive.scan(), count):
            with suppress(DamagedRecordError, UnreadablePageError):
                page = None if isinstance(record, Damage) else read(record[2])
                if page and page.is_text and not page.body.isascii():
                    yield page.body[:_SAMPLED_BYTES].rpartition(b"<")[0] or page.body
