"""A file gzipped as a whole, as the plain file within."""

import io
from bisect import bisect_right
from collections import deque
from functools import lru_cache
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple, cast

from zlib_ng import zlib_ng as zlib

GZIP = zlib.MAX_WBITS | 16
ZlibError = cast(type[Exception], zlib.error)  # its stub takes the class for an instance
_INPUT, _OUTPUT, _REMEMBERED, _SAMPLE = 2**15, 2**20, 2**21, 2**23
_LEAST_SPACING, _MARKS_PER_FILE, _MARKED_FILES = 2**19, 1000, 3


class _Mark(NamedTuple):
    """A place from which unzipping can go on. Each takes about 40 KB."""

    position: int
    zipped_position: int
    inflater: Any


class _Block(NamedTuple):
    position: int
    data: bytes


_position_of = attrgetter("position")


@lru_cache(maxsize=_MARKED_FILES)
def _marks_of(_path: Path, _size: int, _modified: int) -> list[_Mark]:
    return [_Mark(0, 0, zlib.decompressobj(GZIP))]


class Unzipped(io.RawIOBase):
    """This leaves marks as it reads, so that a file is unzipped from its start only once.

    Damage ends the file, so that the records before it are all read.
    """

    def __init__(self, path: Path) -> None:
        self._zipped = path.open("rb")
        status = path.stat()
        self._marks = _marks_of(path, status.st_size, status.st_mtime_ns)
        self._spacing = max(_LEAST_SPACING, 5 * status.st_size // _MARKS_PER_FILE)
        self._position, self._zipped_size = 0, status.st_size
        self.broken_at: int | None = None
        self._resume(self._marks[0])

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + {io.SEEK_SET: 0, io.SEEK_CUR: self._position}[whence]
        return self._position

    def readinto(self, buffer: Any) -> int:
        position, start = self._position, self._blocks[0].position
        if not start <= position <= self._end:
            mark = self._marks[bisect_right(self._marks, position, key=_position_of) - 1]
            if position < start or mark.position > self._end:
                self._resume(mark)
        while position >= self._end and self._advance():
            pass
        block = self._blocks[bisect_right(self._blocks, position, key=_position_of) - 1]
        data = memoryview(block.data)[position - block.position :][: len(buffer)]
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def likely_size(self) -> int:
        """Estimate the plain size from the file's start, since gzip notes it only modulo 4 GB."""
        while self._end < _SAMPLE and self._advance():
            pass
        return self._end * self._zipped_size // self._zipped_position

    def close(self) -> None:
        if hasattr(self, "_zipped"):
            self._zipped.close()
        super().close()

    @property
    def _zipped_position(self) -> int:
        return self._zipped.tell() - len(self._pending)

    def _resume(self, mark: _Mark) -> None:
        self._blocks, self._end = deque([_Block(mark.position, b"")]), mark.position
        self._inflater, self._pending = mark.inflater.copy(), b""
        self._zipped.seek(mark.zipped_position)

    def _advance(self) -> bool:
        try:
            data = b"" if self._end == self.broken_at else self._inflate()
        except (EOFError, ZlibError):
            data, self.broken_at = b"", self._end
        if not data:
            return False
        while len(self._blocks) > 1 and self._blocks[1].position < self._end - _REMEMBERED:
            self._blocks.popleft()
        self._blocks.append(_Block(self._end, data))
        self._end += len(data)
        is_due = not self._inflater.eof and self._end > self._marks[-1].position + self._spacing
        if is_due and len(self._marks) < 2 * _MARKS_PER_FILE:
            self._marks.append(_Mark(self._end, self._zipped_position, self._inflater.copy()))
        return True

    def _inflate(self) -> bytes:
        """Return the next bytes, or none at the end. One gzip stream may follow another."""
        while True:
            # Damage spoils a whole read, which must be the same from whatever mark we came.
            data = self._pending or self._zipped.read(_INPUT - self._zipped.tell() % _INPUT)
            if self._inflater.eof:
                self._pending = b""
                if not data:
                    return b""
                if not (data := data.lstrip(b"\0")):
                    continue
                self._inflater = zlib.decompressobj(GZIP)
            block: bytes = self._inflater.decompress(data, _OUTPUT)
            self._pending = self._inflater.unused_data or self._inflater.unconsumed_tail
            if block:
                return block
            if not data and not self._inflater.eof:
                raise EOFError
