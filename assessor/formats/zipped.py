"""Compressed files, and the files within a zip or a tar. Nothing is unpacked to disk."""

import bz2
import errno
import gzip
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from assessor.pages.decoding import SHORT_TEXT_ENCODINGS, detect_encoding
from assessor.support.errors import InputError
from assessor.support.i18n import _

MAX_FILE_BYTES = 128 * 2**20
MAX_ARCHIVE_BYTES = 2**30
MAX_MEMBERS = 2000
GZIP_MAGIC, ZIP_MAGIC = b"\x1f\x8b", b"PK\x03\x04"

_OPENERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    GZIP_MAGIC: gzip.open,
    rb"BZh\d1AY": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError, ValueError)
_ENCRYPTED, _NAMED_IN_UTF_8 = 0x1, 0x800


@contextmanager
def _unzipping(path: Path) -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, OSError) as error:
        # Damage has no number, or shows as a seek to before the start.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise
        raise InputError(path, _("The compressed file is damaged or cut short.")) from error
    except NotImplementedError as error:
        raise InputError(
            path, _("The archive is of a kind that cannot be read. Unpack it.")
        ) from error


@contextmanager
def decompressed(path: Path, file: IO[bytes]) -> Iterator[IO[bytes]]:
    """Give the content of a file that may be compressed with gzip, bzip2 or xz."""
    start = file.read(8)
    file.seek(0)
    for magic, opener in _OPENERS.items():
        if re.match(magic, start):
            with _unzipping(path), opener(file) as content:
                yield content
            return
    yield file


def is_tar(start: bytes) -> bool:
    return start[257:262] == b"ustar"


def read_within_limit(path: Path, file: IO[bytes], limit: int = MAX_FILE_BYTES) -> bytes:
    data = file.read(limit + 1)
    check_size(path, len(data), limit)
    return data


def check_size(path: Path, size: int, limit: int) -> None:
    if size > limit:
        reason = _("The file holds more than the limit of {limit} MB.")
        raise InputError(path, reason.format(limit=limit >> 20))


def zip_members(path: Path, file: IO[bytes], limit: int) -> Iterator[tuple[str, bytes]]:
    """Yield each file's name and content. The limits are checked before any is unzipped."""
    with _unzipping(path), zipfile.ZipFile(file) as archive:
        members = [member for member in archive.infolist() if not member.filename.endswith("/")]
        _check_limits(path, [member.file_size for member in members], limit)
        if any(member.flag_bits & _ENCRYPTED for member in members):
            raise InputError(path, _("The archive needs a password. Unpack it."))
        for member, name in zip(members, _zip_names(members), strict=True):
            with archive.open(member) as content:
                yield name, content.read(member.file_size + 1)


def tar_members(path: Path, file: IO[bytes]) -> Iterator[tuple[str, bytes]]:
    """Yield each file's name and content. Links and devices are passed over."""
    sizes = []
    with _unzipping(path), tarfile.open(fileobj=file, mode="r:", encoding="utf-8") as archive:
        for member in archive:
            sizes.append(member.size)
            _check_limits(path, sizes, MAX_ARCHIVE_BYTES)
            if member.isfile() and (content := archive.extractfile(member)):
                yield _legible([member.name.encode(errors="surrogateescape")])[0], content.read()
        # A tar that is cut between two files would otherwise pass for a shorter one.
        file.seek(archive.offset)
        if file.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise EOFError
        file.read(MAX_FILE_BYTES)  # a compressed file's checksum is at its end


def zip_names(path: Path, file: IO[bytes]) -> list[str]:
    with _unzipping(path), zipfile.ZipFile(file) as archive:
        return archive.namelist()


def _check_limits(path: Path, sizes: list[int], limit: int) -> None:
    if len(sizes) > MAX_MEMBERS:
        reason = _("The archive holds more than the limit of {limit} files.")
        raise InputError(path, reason.format(limit=MAX_MEMBERS))
    check_size(path, sum(sizes), limit)
    if max(sizes, default=0) > MAX_FILE_BYTES:
        reason = _("A file in the archive holds more than the limit of {limit} MB.")
        raise InputError(path, reason.format(limit=MAX_FILE_BYTES >> 20))


def _zip_names(members: list[zipfile.ZipInfo]) -> list[str]:
    """Chinese Windows writes names in GBK, which `zipfile` takes for code page 437."""
    unmarked = [member.filename for member in members if not member.flag_bits & _NAMED_IN_UTF_8]
    legible = _legible([name.encode("cp437", "replace") for name in unmarked])
    mended = dict(zip(unmarked, legible, strict=True))
    return [mended.get(member.filename, member.filename) for member in members]


def _legible(names: list[bytes]) -> list[str]:
    joined = b"\n".join(names)
    encoding = "ascii" if joined.isascii() else detect_encoding(joined, SHORT_TEXT_ENCODINGS)
    return [name.decode(encoding or "utf-8", "replace") for name in names]
