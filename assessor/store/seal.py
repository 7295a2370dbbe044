"""A checksum of a whole campaign, which spares an untouched one the check of every row."""

import weakref
from pathlib import Path

from sqlite_utils import Database
from zlib_ng import zlib_ng

from assessor.support.database import value

_HEADER_BYTES = 100
# SQLite's header, less its constant start, its two change counters and its writer's version.
_STABLE_HEADER = [(16, 24), (28, 92)]
_CHUNK_BYTES = 2**18


class FileReader:
    """It reads a database directly, since SQLite gives the bytes only as one large copy."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("rb", buffering=0)
        weakref.finalize(self, self._file.close)

    def crc(self, spans: list[tuple[int, int]]) -> int:
        crc = 0
        for start, stop in spans:
            for position in range(start, stop, _CHUNK_BYTES):
                self._file.seek(position)
                crc = zlib_ng.crc32(self._file.read(min(_CHUNK_BYTES, stop - position)), crc)
        return crc


_readers: weakref.WeakValueDictionary[tuple[int, int], FileReader] = weakref.WeakValueDictionary()


def shared_reader(path: Path) -> FileReader:
    """Each connection keeps this, since closing a file drops all of a process's locks on it."""
    status = path.stat()
    key = status.st_dev, status.st_ino
    return _readers.get(key) or _readers.setdefault(key, FileReader(path))


def is_sealed(db: Database, path: Path) -> bool:
    """Tell whether a campaign has exactly the bytes that it had when it was last sealed."""
    return bool(value(db, "SELECT crc FROM seal") == _file_checksum(db, path))


def seal(db: Database, path: Path) -> None:
    """This must run in a transaction that has written nothing yet."""
    crc = _file_checksum(db, path)
    if crc != value(db, "SELECT crc FROM seal"):
        db.execute("DELETE FROM seal")
        db.execute("INSERT INTO seal (crc) VALUES (?)", (crc,))


def _file_checksum(db: Database, path: Path) -> int:
    """Leave out what sealing itself changes: the file's counters, and the seal's own page."""
    size = value(db, "PRAGMA page_size")
    own = size * (value(db, "SELECT rootpage FROM sqlite_schema WHERE name = 'seal'") - 1)
    end = size * value(db, "PRAGMA page_count")
    return shared_reader(path).crc([*_STABLE_HEADER, (_HEADER_BYTES, own), (own + size, end)])
