"""URLs as crawlers, runs and links spell them, and the keys under which they meet.

All functions take and give printable ASCII: `escape` is the way in from bytes or Chinese text.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice, product
from typing import TYPE_CHECKING
from urllib.parse import unquote_to_bytes, urljoin

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

DOCNO_MARK = " "
"""In an index, this starts a family that is a docno. No URL's family does."""

_UNPRINTABLE = re.compile(rb"[^!-~]+")
_PRINTABLE = bytes(range(0x21, 0x7F))
_PLAIN = re.compile(r"http://([a-z0-9.-]++/[^%#]*+(?:%(?:[89A-F][0-9A-F]|20)[^%#]*+)*)")
_PLAIN_RELATIVE = re.compile(
    r"(?P<folder>/|(?:\.\./)*+)(?P<rest>(?:[\w%~-][\w%~.-]*+/?)++(?:\?[\w%~.=&+-]++)?)", re.ASCII
)
_PARTS = re.compile(r"(?:(https?):/*|//)?(?:[^/?#]*@)?([^/?#]*)([^?#]*)(\?[^#]*)?", re.IGNORECASE)
_ESCAPE = re.compile(r"%([0-9a-fA-F]{2})")
_MEANINGFUL_ESCAPES = b"%/?#&=+"
_HIGH_ESCAPE = re.compile(r"%[89A-F][0-9A-F]")
_DEFAULT_FILE = re.compile(r"(?<=/)(?:index|default)\.[^/]*+$", re.IGNORECASE)
_WEB_URL = re.compile(r"https?://[^/]|[\w-]+(\.[\w-]+)+(:\d+)?(/|$)", re.IGNORECASE)
_EMPTY_SEGMENT = re.compile(r"(?<=[^:])/(?=/)")
_FILLER = "\x7f"
_RECODINGS = (("utf-8", "gb18030"), ("gb18030", "utf-8"), ("utf-8", "big5hkscs"))
_MAX_FOLDERS = 64


def _percent(match: re.Match[bytes]) -> bytes:
    return b"%" + match[0].hex("%").upper().encode()


def escape(raw: bytes) -> str:
    """Return a URL or docno as an id: spaces and all bytes outside printable ASCII are escaped."""
    return (_UNPRINTABLE.sub(_percent, raw) if raw.translate(None, _PRINTABLE) else raw).decode()


def escape_text(text: str) -> str:
    return escape(text.encode("utf-8", "surrogateescape"))


def readable(url: str) -> str:
    """Return a URL with its Chinese legible, for display only."""
    if "%" in url and _HIGH_ESCAPE.search(url.upper()):
        raw = unquote_to_bytes(url)
        for encoding in ("utf-8", "gb18030"):
            with suppress(UnicodeError):
                return raw.decode(encoding)
    return url


def brief(url: str) -> str:
    """Return a readable URL without the usual scheme."""
    return readable(url).removeprefix("http://")


def of_id(doc: str) -> str:
    """Return the URL of a document that no collection describes: its id, unless a docno."""
    return doc if is_web(doc) else ""


def is_web(url: str) -> bool:
    return bool(_WEB_URL.match(url))


def key(url: str) -> str:
    """Return `host/path?query`, which is the same for all spellings of one URL in one encoding."""
    plain = _PLAIN.fullmatch(url)
    if plain and "/." not in url:
        return plain[1]
    parts = _PARTS.match(_ESCAPE.sub(_even_escape, url))
    assert parts, "every group is optional"
    scheme, host, path, query = parts.groups("")
    host = host.lower().removesuffix(":443" if scheme.lower() == "https" else ":80")
    return host + _without_dot_segments(path or "/") + query


def _even_escape(match: re.Match[str]) -> str:
    byte = int(match[1], 16)
    needed = not 0x20 < byte < 0x7F or byte in _MEANINGFUL_ESCAPES
    return match[0].upper() if needed else chr(byte)


def _without_dot_segments(path: str) -> str:
    kept: list[str] = []
    segments = path.split("/")[1:]
    for segment in segments:
        if segment == "..":
            del kept[-1:]
        elif segment != ".":
            kept.append(segment)
    if segments[-1] in (".", ".."):
        kept.append("")
    return "/" + "/".join(kept)


def readings(url: str) -> Iterator[str]:
    """Yield the keys that a URL may stand for, since its Chinese may be GBK, UTF-8 or Big5."""
    url_key = key(url)
    yield url_key
    if _HIGH_ESCAPE.search(url_key):
        path, mark, query = url_key.partition("?")
        others = islice(product(_recodings(path), _recodings(query)), 1, None)
        yield from (p + mark + q for p, q in others)


def _recodings(part: str) -> list[str]:
    raw = re.sub(rb"%[89A-F][0-9A-F]", lambda match: unquote_to_bytes(match[0]), part.encode())
    found = [part]
    for written, meant in _RECODINGS:
        with suppress(UnicodeError):
            found.append(escape(raw.decode(written).encode(meant)))
    return list(dict.fromkeys(found))


def family(url: str) -> str:
    """Return what URLs share when they differ only by `www.` or a default file name."""
    return family_of_key(key(url))


def family_of_key(url_key: str) -> str:
    place = url_key.removeprefix("www.")
    if "/index." not in (lowered := place.lower()) and "/default." not in lowered:
        return place
    path, mark, query = place.partition("?")
    return _DEFAULT_FILE.sub("", path) + mark + query


def site(url: str) -> str:
    """Return the host, `www.` aside."""
    return key(url).partition("/")[0].removeprefix("www.")


def path(url: str) -> str:
    return "/" + key(url).partition("/")[2]


def folder(url: str) -> str:
    """Return the key of the folder that a page is in, or is the entry page of."""
    return key(url).partition("?")[0].rpartition("/")[0] + "/"


def is_entry_page(url: str) -> bool:
    """Tell whether a URL is a folder's own, or that of its default file."""
    return family(url).partition("?")[0].endswith("/")


def domain(url: str) -> str:
    """Return what sister hosts share, such as `pku.edu.cn`. An IP address has only itself."""
    return _registered_domain(site(url).partition(":")[0])


@lru_cache(maxsize=65_536)
def _registered_domain(host: str) -> str:
    if host.rpartition(".")[2].isdigit():
        return host
    return _public_suffixes("xn--" in host).privatesuffix(host) or host


@cache
def _public_suffixes(with_punycode: bool) -> "PublicSuffixList":
    """Encoding the list's names is a good part of the time that it takes to load."""
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList(accept_encoded_idn=with_punycode)


def hosts_above(host: str) -> list[str]:
    """Return the hosts that a site lies beneath, from its registered domain down."""
    name, mark, _port = host.partition(":")
    labels, shortest = name.split("."), _registered_domain(name).count(".") + 1
    counts = range(shortest, len(labels) + bool(mark))  # another port is beneath the plain host
    return [".".join(labels[-count:]) for count in counts]


def is_variant(url: str, other: str) -> bool:
    """Tell whether URLs differ only by `www.`, a default file name, case or a last slash."""
    return variant_key(url) == variant_key(other)


def variant_key(url: str) -> str:
    return family(url).lower().rstrip("/")


def folders_above(url: str) -> list[str]:
    """Return the families of the hosts and folders that a page lies beneath, from the top down.

    Only a folder's URL or its default file has pages beneath it. A root has its subdomains.
    """
    place = family(url)
    slashes = islice(re.finditer("/", place.partition("?")[0]), _MAX_FOLDERS)
    folders = [f"{host}/" for host in hosts_above(site(url))[:_MAX_FOLDERS]]
    folders += (place[: slash.end()] for slash in slashes)
    return [folder for folder in folders if folder != place]


def join(base: str, reference: str) -> str | None:
    """Return the web URL that a link leads to, less its fragment, or None for any other link."""
    if _PLAIN.fullmatch(reference) and "\\" not in reference:  # most links, and ten times faster
        return reference
    if relative := _PLAIN_RELATIVE.fullmatch(reference):  # a page's links share a few folders
        start = _resolve(base, relative["folder"] or "./")
        return start and start + relative["rest"]
    return _resolve(base, reference)


@lru_cache(maxsize=256)
def _resolve(base: str, reference: str) -> str | None:
    try:
        # A browser keeps the empty segment in `a//b`. So does `urljoin`, if something fills it.
        url = urljoin(_filled(base), _filled(reference.replace("\\", "/"))).replace(_FILLER, "")
    except ValueError:
        return None
    return url.partition("#")[0] if url[:8].lower().startswith(("http://", "https://")) else None


def _filled(url: str) -> str:
    return _EMPTY_SEGMENT.sub("/" + _FILLER, url) if "//" in url else url
