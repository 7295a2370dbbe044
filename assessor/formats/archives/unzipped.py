"""A file gzipped as a whole, as the plain file within."""

import io
from bisect import bisect_right
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, cast

from zlib_ng import zlib_ng as zlib

GZIP = zlib.MAX_WBITS | 16
ZlibError = cast(type[Exception], zlib.error)  # its stub takes the class for an instance
_INPUT, _REMEMBERED = 2**15, 2**21
_LEAST_SPACING, _MARKS_PER_FILE, _MARKED_FILES = 2**19, 1000, 3


class _Mark(NamedTuple):
    """A place from which unzipping can go on. Each takes about 40 KB."""

    position: int
    zipped_position: int
    inflater: Any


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
        self._position = 0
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
        if not self._start <= self._position <= self._end:
            nearest = bisect_right(self._marks, self._position, key=lambda mark: mark.position)
            mark = self._marks[nearest - 1]
            if self._position < self._start or mark.position > self._end:
                self._resume(mark)
        while self._position >= self._end and self._advance():
            pass
        skipped = self._position - self._start
        data = self._window[skipped : skipped + len(buffer)]
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def close(self) -> None:
        if hasattr(self, "_zipped"):
            self._zipped.close()
        super().close()

    @property
    def _end(self) -> int:
        return self._start + len(self._window)

    def _resume(self, mark: _Mark) -> None:
        self._window, self._start, self._pending = bytearray(), mark.position, b""
        self._inflater = mark.inflater.copy()
        self._zipped.seek(mark.zipped_position)

    def _advance(self) -> bool:
        end = self._end
        try:
            block = b"" if end == self.broken_at else self._inflate()
        except (EOFError, ZlibError):
            block, self.broken_at = b"", end
        self._window += block
        del self._window[:-_REMEMBERED]
        self._start = end + len(block) - len(self._window)
        is_due = (
            block
            and not self._inflater.eof
            and self._end > self._marks[-1].position + self._spacing
        )
        if is_due and len(self._marks) < 2 * _MARKS_PER_FILE:
            inflater = self._inflater.copy()
            self._marks.append(_Mark(self._end, self._zipped.tell() - len(self._pending), inflater))
        return bool(block)

    def _inflate(self) -> bytes:
        """Return the next bytes, or none at the end. One gzip stream may follow another."""
        while True:
            data = self._pending or self._zipped.read(_INPUT)
            if self._inflater.eof:
                self._pending = b""
                if not data:
                    return b""
                if not (data := data.lstrip(b"\0")):
                    continue
                self._inflater = zlib.decompressobj(GZIP)
            block: bytes = self._inflater.decompress(data, _REMEMBERED // 2)
            self._pending = self._inflater.unused_data or self._inflater.unconsumed_tail
            if block:
                return block
            if not data and not self._inflater.eof:
                raise EOFError
