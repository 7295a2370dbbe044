"""Reading a file that a person sent: bounded, unzipped, and of a kind that holds text.

A file in an archive, or a sheet in a workbook, has a path as if that were a folder:
`runs.zip/team/one.txt`, `topics.xlsx/Sheet2`.
"""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import IO

from assessor.formats import workbook, zipped
from assessor.pages.decoding import ENCODINGS, detect_encoding
from assessor.support.errors import InputError
from assessor.support.i18n import N_, _, abbreviate
from assessor.support.output import SQLITE_MAGIC, is_left_by_system

_SNIFFED_BYTES, _CHUNK_BYTES = 512, 8 * 2**20
_OTHER_KINDS = (
    (re.escape(SQLITE_MAGIC), N_("This is a campaign, a pack or a hand-in, not a text file.")),
    (
        rb"Rar!|7z\xbc\xaf|\x28\xb5\x2f\xfd|\x1f\x9d",
        N_("The archive is of a kind that cannot be read. Unpack it."),
    ),
    (rb"%PDF-|\{\\rtf|PAR1", N_("This is no text file. Save it as CSV or text.")),
    (rb"version: ?1\.0\s|WARC/\d|\s*<DOC>", N_("This is a file of a collection.")),
    (rb"(?i)\s*<(!doctype html|html)", N_("This is a web page. Save it as CSV or text.")),
)

_Members = dict[str, bytes]
"""The files of an archive by name, each compressed on its own so that any is quick to read."""


def read_bytes(path: Path, limit: int = zipped.MAX_FILE_BYTES) -> bytes:
    """Return the content of a file, or of the only file in an archive."""
    if members := _members(path):
        if len(members) > 1:
            reason = _("It holds several files or sheets: {names}. Name one, as in {example}")
            example = path / next(iter(members))
            raise InputError(path, reason.format(names=abbreviate(members), example=example))
        return read_bytes(path / next(iter(members)), limit)
    with _open(path) as file, zipped.decompressed(path, file) as content:
        # One read of `limit` bytes would fetch that much memory from the system for each file.
        chunks = iter(partial(content.read, _CHUNK_BYTES), b"")
        data = b"".join(islice(chunks, limit // _CHUNK_BYTES + 1))
    for signature, reason in _OTHER_KINDS:
        if re.match(signature, data):
            raise InputError(path, _(reason))
    zipped.check_size(path, len(data), limit)
    if not data or data.isspace():
        raise InputError(path, _("The file is empty."))
    return data


def decode(path: Path, data: bytes, among: Sequence[str] = ENCODINGS) -> tuple[str, str]:
    """Return the text with LF line ends, and its encoding. Broken bytes survive as surrogates."""
    encoding = detect_encoding(data, among)
    if encoding is None:
        raise InputError(path, _("The file looks binary, not like text."))
    text = data.decode(encoding, "replace" if "16" in encoding else "surrogateescape")
    # Joined files carry a byte-order mark in the middle, and DOS ends a file with Ctrl+Z.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n")
    return text.lstrip("\ufeff").removesuffix("\x1a"), encoding


def files_within(paths: Sequence[Path]) -> list[Path]:
    """Return the files named, and those in the folders named, less what systems leave there."""
    files = []
    for path in paths:
        if not path.is_dir():
            files.append(path)
            continue
        for file in sorted(path.rglob("*"), key=lambda file: file.parts):
            if file.is_file() and not _is_litter(file.relative_to(path)):
                files.append(file)
    return list(dict.fromkeys(files))


def unpacked(paths: Sequence[Path]) -> list[Path]:
    """Return `files_within`, with each archive's files in its place.

    A faulty archive stays as it is, so that reading it gives the reason.
    """
    files = []
    for path in files_within(paths):
        inner = []
        with suppress(InputError, OSError):
            inner = [path / name for name in _members(path)]
        is_lone_sheet = len(inner) == 1 and path.suffix.lower() in workbook.ENDINGS
        files += unpacked(inner) if inner and not is_lone_sheet else [path]
    return list(dict.fromkeys(files))


def file_on_disk(path: Path) -> Path:
    """Return the archive that holds a path, or else the path itself."""
    return next((parent for parent in path.parents if parent.is_file()), path)


def _is_litter(path: Path) -> bool:
    return any(is_left_by_system(Path(part)) for part in path.parts)


def _open(path: Path) -> IO[bytes]:
    archive = file_on_disk(path)
    if archive == path:
        return path.open("rb")
    import zstandard

    while members := _members(archive):
        inner = path.relative_to(archive).as_posix()
        if inner in members:
            return io.BytesIO(zstandard.decompress(members[inner]))
        holder = next((name for name in members if inner.startswith(f"{name}/")), None)
        if holder is None:
            break
        archive /= holder
    raise InputError(path, _("There is no such file or folder."))


def _members(path: Path) -> _Members:
    """Return nothing for a file that is no archive."""
    with _open(path) as file, zipped.decompressed(path, file) as content:
        start = content.read(_SNIFFED_BYTES)
    if start.startswith((zipped.ZIP_MAGIC, workbook.OLD_OFFICE_MAGIC)) or zipped.is_tar(start):
        status = file_on_disk(path).stat()
        return _unpack(path.absolute(), path, status.st_size, status.st_mtime_ns)
    return {}


@lru_cache(maxsize=3)
def _unpack(_absolute: Path, path: Path, _size: int, _modified: int) -> _Members:
    import zstandard

    members: _Members = {}
    with _open(path) as file, zipped.decompressed(path, file) as content:
        for name, data in _contents(path, content):
            parts = [part for part in re.split(r"[/\\:]", name) if part not in ("", ".", "..")]
            if parts and not _is_litter(Path(*parts)):
                members["/".join(parts)] = zstandard.compress(data, 1)
    if not members:
        raise InputError(path, _("The file is empty."))
    return dict(sorted(members.items()))


def _contents(path: Path, file: IO[bytes]) -> Iterator[tuple[str, bytes]]:
    start = file.read(_SNIFFED_BYTES)
    file.seek(0)
    names = zipped.zip_names(path, file) if start.startswith(zipped.ZIP_MAGIC) else []
    file.seek(0)
    if start.startswith(workbook.OLD_OFFICE_MAGIC) or workbook.is_workbook(names):
        return workbook.sheets(path, zipped.read_within_limit(path, file))
    if "[Content_Types].xml" in names:
        raise InputError(path, _("This is no text file. Save it as CSV or text."))
    if file_on_disk(path) != path:
        raise InputError(path, _("This is an archive within an archive. Unpack the outer one."))
    if names:
        return zipped.zip_members(path, file, zipped.MAX_ARCHIVE_BYTES)
    return zipped.tar_members(path, file)
