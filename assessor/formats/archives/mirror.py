"""A mirror folder, `host/path`, as wget writes it."""

import mimetypes
import os
import re
from collections.abc import Iterator
from pathlib import Path

from assessor.formats.archives.records import Record
from assessor.pages.page import Page, check_size
from assessor.pages.urls import escape
from assessor.support.output import path_from_bytes

NAME = "mirror"
_HOST = re.compile(r"[\w-]+(\.[\w-]+)+([:+]\d+)?|localhost([:+]\d+)?")
_RESOURCE_TYPES = (
    "image/",
    "font/",
    "text/css",
    "text/plain",
    "text/javascript",
    "application/pdf",
)


def hosts_in(folder: Path) -> list[Path]:
    """The hosts' folders; the folder itself where it is one host's."""
    if _HOST.fullmatch(folder.name) and any(folder.glob("*.htm*")):
        return [folder]
    return sorted(path for path in folder.iterdir() if _HOST.fullmatch(path.name) and path.is_dir())


def _url(host: Path, name: bytes) -> str:
    return f"http://{escape(os.fsencode(host.name)).replace('+', ':')}/{escape(name)}"


def scan(host: Path) -> Iterator[Record]:
    for folder, _folders, files in os.walk(host):
        for file in files:
            path = Path(folder, file)
            if path.is_symlink() or file.startswith("."):
                continue
            name = os.fsencode(path.relative_to(host).as_posix())
            url = _url(host, name)
            yield "", url, name, ""
            if file == "index.html":  # what wget calls a folder's own page
                yield "", url.removesuffix(file), name, url


def read(host: Path, name: bytes) -> Page:
    path = host / path_from_bytes(name)
    check_size(path.stat().st_size)
    # Any other ending, such as .php, names the program that wrote a page.
    guessed = mimetypes.guess_type(path.name.partition("?")[0])[0] or ""
    url = _url(host, name)
    return Page(
        url, url, path.read_bytes(), guessed if guessed.startswith(_RESOURCE_TYPES) else "text/html"
    )
