"""A file gzipped as a whole, as the plain file within."""

import gzip
import io
import zlib
from pathlib import Path
from typing import Any

_BLOCK, _REMEMBERED = 2**16, 2**21


class Unzipped(io.RawIOBase):
    """Remembers its last bytes, since gzip starts the file again for any step back.

    Damage ends the file, so that the records before it are all read.
    """

    def __init__(self, path: Path) -> None:
        self._window = bytearray()
        self._start = self._position = 0
        self.broken_at: int | None = None
        self._zipped = gzip.GzipFile(path)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + {io.SEEK_SET: 0, io.SEEK_CUR: self._position}[whence]
        return self._position

    def readinto(self, buffer: Any) -> int:
        if self._position < self._start:
            self._zipped.rewind()
            self._window, self._start = bytearray(), 0
        while self._position >= self._start + len(self._window) and self._advance():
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

    def _advance(self) -> bool:
        end = self._start + len(self._window)
        try:
            block = b"" if end == self.broken_at else self._zipped.read1(_BLOCK)
        except (EOFError, zlib.error, gzip.BadGzipFile):
            block, self.broken_at = b"", end
        self._window += block
        del self._window[:-_REMEMBERED]
        self._start = end + len(block) - len(self._window)
        return bool(block)
