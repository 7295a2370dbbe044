"""The files of a collection, told apart by content.

To add a format, write a module with a `Container` and list it in `CONTAINERS`.
"""

import io
import math
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

from assessor.formats.archives import mirror, warc
from assessor.formats.archives.records import Damage, DamagedRecordError, Record
from assessor.formats.archives.texts import JSON_LINES, TSV
from assessor.formats.archives.tianwang import TIANWANG
from assessor.formats.archives.trecweb import TRECTEXT, TRECWEB
from assessor.formats.archives.unzipped import Unzipped
from assessor.formats.zipped import GZIP_MAGIC
from assessor.pages.page import Page
from assessor.support.errors import InputError
from assessor.support.i18n import N_, _

CONTAINERS = {each.name: each for each in (warc.WARC, TRECWEB, TRECTEXT, JSON_LINES, TIANWANG, TSV)}
_PACKED = (
    rb"PK\x03\x04|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!|\x1f\x9d|\x28\xb5\x2f\xfd|(?s:.{257})ustar"
)
_SNIFFED_BYTES = 2**18
_LARGE_BUFFER = 2**16
_SMALL_BUFFER = 2**10  # hopping from head to head, a larger one would only read bodies
_SKIPPED_PER_REPORT = 2**26


class Piece(NamedTuple):
    """One of some equal shares of a file. It has the records from one cut to the next."""

    cuts: tuple[int, ...] = (0,)
    """These are its own cut and all later ones, since a cut that leads to no record is void."""
    size: int = 0


_WHOLE = Piece()


class Archive(NamedTuple):
    """A file of records, or one host's folder in a mirror."""

    path: Path
    format: str
    zipped_whole: bool = False

    def split(self, count: int) -> list[Piece]:
        """Return pieces that processes can scan apart.

        A gzip stream cannot be entered midway, so each process unzips all that is before its piece.
        """
        size = self.path.stat().st_size
        if count < 2 or self.format == mirror.NAME:
            return [Piece(size=size)]
        if self.zipped_whole:
            with Unzipped(self.path) as file:
                size = file.likely_size()
        cuts = tuple(sorted({size * number // count for number in range(count)}))
        return [Piece(cuts[number:], size // len(cuts)) for number in range(len(cuts))]

    def scan(
        self, piece: Piece = _WHOLE, still_seeking: Callable[[], None] = lambda: None
    ) -> Iterator[Record | Damage]:
        """`still_seeking` is called on the way to the piece, and may cancel."""
        if self.format == mirror.NAME:
            yield from mirror.scan(self.path)
            return
        container = CONTAINERS[self.format]
        with self.open() as file:

            def first_start(cuts: tuple[int, ...]) -> int | None:
                for cut in cuts:
                    for step in range(file.tell(), cut, _SKIPPED_PER_REPORT):
                        still_seeking()
                        file.seek(step)
                        file.read(1)
                    if start := container.start_after(file, cut):
                        return start
                return None

            start = first_start(piece.cuts) if piece.cuts[0] else 0
            if start is None:
                return
            stop = first_start(piece.cuts[1:])
            yield from container.scan(file, start, stop or math.inf)
            if not stop and isinstance(file.raw, Unzipped) and file.raw.broken_at is not None:
                yield Damage(file.raw.broken_at, N_("The gzip stream breaks off here."))

    def read(self, position: int | bytes) -> Page:
        with self.reading() as read:
            return read(position)

    @contextmanager
    def reading(self) -> Iterator[Callable[[int | bytes], Page]]:
        """Keep the file open for many reads. In order, they unzip a gzipped file only once."""

        def read(position: int | bytes) -> Page:
            if isinstance(position, bytes):
                return mirror.read(self.path, position)
            assert file, "only a mirror has no file"
            try:
                return CONTAINERS[self.format].read(file, position)
            except zlib.error as error:
                raise DamagedRecordError from error

        with nullcontext() if self.format == mirror.NAME else self.open() as file:
            yield read

    def open(self) -> io.BufferedReader:
        raw = Unzipped(self.path) if self.zipped_whole else io.FileIO(self.path)
        hops = self.format in (TIANWANG.name, warc.WARC.name) and not self.zipped_whole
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
        if re.match(_PACKED, start):
            raise InputError(path, _("A collection is read plain or gzipped. Unpack this file."))
        if start.startswith(b"filedesc://"):
            raise InputError(path, _("This is an ARC file. Convert it to WARC first."))
        for container in CONTAINERS.values():
            if re.search(container.signature, start):
                by_record = (
                    zipped and container is warc.WARC and warc.has_gzip_member_per_record(file)
                )
                return Archive(path, container.name, zipped and not by_record)
    raise InputError(
        path, _("This is not a Tianwang, WARC, TRECWEB, TRECTEXT, JSON Lines or TSV file.")
    )
