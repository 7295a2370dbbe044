"""The files of a collection, told apart by content.

To add a format, write a module with a `Container` and list it in `CONTAINERS`.
"""

import io
import re
import zlib
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from assessor.formats.archives import mirror, warc
from assessor.formats.archives.records import Damage, DamagedRecordError, Record
from assessor.formats.archives.texts import JSON_LINES, TSV
from assessor.formats.archives.tianwang import TIANWANG
from assessor.formats.archives.trecweb import TRECWEB
from assessor.formats.archives.unzipped import Unzipped
from assessor.formats.zipped import GZIP_MAGIC
from assessor.pages.page import Page
from assessor.support.errors import InputError
from assessor.support.i18n import N_, _

CONTAINERS = {each.name: each for each in (warc.WARC, TRECWEB, JSON_LINES, TIANWANG, TSV)}
_SNIFFED_BYTES = 2**18
_LARGE_BUFFER = 2**16
_SMALL_BUFFER = 2**10  # hopping from head to head, a larger one would only read bodies


class Archive(NamedTuple):
    """A file of records, or one host's folder in a mirror."""

    path: Path
    format: str
    zipped_whole: bool = False

    def split(self, pieces: int) -> list[range | None]:
        """Spans to scan apart; None is the whole. Only unzipping is slow enough to need it."""
        if pieces < 2 or self.format != warc.WARC.name or self.zipped_whole:
            return [None]
        size = self.path.stat().st_size
        with self._open() as file:
            cuts = range(1, pieces) if file.read(2) == GZIP_MAGIC else ()
            starts = {warc.gzip_member_after(file, size * cut // pieces) or 0 for cut in cuts}
        return [range(*span) for span in pairwise(sorted({0, *starts, size}))]

    def scan(self, span: range | None = None) -> Iterator[Record | Damage]:
        if self.format == mirror.NAME:
            yield from mirror.scan(self.path)
            return
        with self._open() as file:
            yield from (
                warc.scan(file, span.start, span.stop)
                if span
                else CONTAINERS[self.format].scan(file)
            )
            if isinstance(file.raw, Unzipped) and file.raw.broken_at is not None:
                yield Damage(file.raw.broken_at, N_("The gzip stream breaks off here."))

    def read(self, position: int | bytes) -> Page:
        if isinstance(position, bytes):
            return mirror.read(self.path, position)
        with self._open() as file:
            try:
                return CONTAINERS[self.format].read(file, position)
            except zlib.error as error:
                raise DamagedRecordError from error

    def _open(self) -> io.BufferedReader:
        raw = Unzipped(self.path) if self.zipped_whole else io.FileIO(self.path)
        hops = self.format == TIANWANG.name
        return io.BufferedReader(raw, _SMALL_BUFFER if hops else _LARGE_BUFFER)


def identify(path: Path) -> Archive:
    with path.open("rb") as file:
        start = file.read(_SNIFFED_BYTES)
        zipped = start.startswith(GZIP_MAGIC)
        if zipped:
            try:
                start = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(start, _SNIFFED_BYTES)
            except zlib.error as error:
                raise InputError(path, _("The gzip file is damaged or cut short.")) from error
        if start.startswith(b"filedesc://"):
            raise InputError(path, _("This is an ARC file. Convert it to WARC first."))
        for container in CONTAINERS.values():
            if re.search(container.signature, start):
                by_record = (
                    zipped and container is warc.WARC and warc.has_gzip_member_per_record(file)
                )
                return Archive(path, container.name, zipped and not by_record)
    raise InputError(path, _("This is not a Tianwang, WARC, TRECWEB or JSON Lines file."))
