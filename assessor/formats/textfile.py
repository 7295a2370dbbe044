"""Reading a file that a person sent: bounded, unzipped, and of the kind that was asked for."""

import gzip
import re
import zlib
from collections.abc import Sequence
from pathlib import Path

from assessor.pages.decoding import ENCODINGS, detect_encoding
from assessor.support.errors import InputError
from assessor.support.i18n import N_, _
from assessor.support.output import SQLITE_MAGIC, is_left_by_system

MAX_FILE_BYTES = 128 * 2**20
MAX_LINE_BYTES = 64 * 2**10
GZIP_MAGIC = b"\x1f\x8b"

_OTHER_KINDS = (
    (re.escape(SQLITE_MAGIC), N_("This is a campaign, a pack or a hand-in, not a text file.")),
    (
        rb"PK\x03\x04|\xd0\xcf\x11\xe0|Rar!|7z\xbc\xaf|BZh\d1AY|\xfd7zXZ|%PDF-|\{\\rtf"
        rb"|(?s:.{257})ustar",
        N_("This is an archive or an office document. Unpack it, or save it as CSV or text."),
    ),
    (rb"version: ?1\.0\s|WARC/\d|\s*<DOC>", N_("This is a file of a collection.")),
    (rb'[\[\s]*\{\s*"', N_("This is JSON. Save it as CSV or text.")),
    (rb"(?i)\s*<(!doctype html|html)", N_("This is a web page. Save it as CSV or text.")),
)


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    with path.open("rb") as file:
        try:
            zipped = file.peek(2).startswith(GZIP_MAGIC)
            data = (gzip.GzipFile(fileobj=file) if zipped else file).read(limit + 1)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise InputError(path, _("The gzip file is damaged or cut short.")) from error
    for signature, reason in _OTHER_KINDS:
        if re.match(signature, data):
            raise InputError(path, _(reason))
    if len(data) > limit:
        reason = _("The file holds more than the limit of {limit} MB.")
        raise InputError(path, reason.format(limit=limit >> 20))
    if not data or data.isspace():
        raise InputError(path, _("The file is empty."))
    return data


def decode(path: Path, data: bytes, among: Sequence[str] = ENCODINGS) -> tuple[str, str]:
    """The text with LF line ends, and its encoding. Broken bytes survive as surrogates."""
    encoding = detect_encoding(data, among)
    if encoding is None:
        raise InputError(path, _("The file looks binary, not like text."))
    text = data.decode(encoding, "replace" if "16" in encoding else "surrogateescape")
    # Joined files carry a byte-order mark in the middle, and DOS ends a file with Ctrl+Z.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n")
    return text.lstrip("\ufeff").removesuffix("\x1a"), encoding


def files_within(paths: Sequence[Path]) -> list[Path]:
    """The files named, and those in the folders named, less what systems leave there."""
    files = []
    for path in paths:
        if not path.is_dir():
            files.append(path)
            continue
        for file in sorted(path.rglob("*"), key=lambda file: file.parts):
            parts = map(Path, file.relative_to(path).parts)
            if file.is_file() and not any(map(is_left_by_system, parts)):
                files.append(file)
    return list(dict.fromkeys(files))
