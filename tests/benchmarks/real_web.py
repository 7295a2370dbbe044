"""A made-up web of real-sized, well-linked pages, whose markup is that of chinese-web."""

import re
import zlib
from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from assessor.formats.archives import identify
from assessor.pages.urls import escape
from tests.benchmarks.web import HOME, HOME_NEAR_COPY, Web

_HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n"
_LINK = re.compile(
    r"""(<(?:a|area|frame)\s[^<>]*?\b(?:href|src)\s*=\s*["']?)"""
    r"""(?!javascript:|mailto:|#)([^"'\s<>]+)""",
    re.IGNORECASE,
)
_HOST = re.compile(r"(?<=//)(?:[\w-]+\.)+[a-z]{2,}", re.IGNORECASE | re.ASCII)
_BASE = re.compile(r"<base\s[^<>]*>", re.IGNORECASE)
_FOOTER = "".join(f'<a href="/{number}">{number}</a> ' for number in range(24))
_FEWEST_LINKS = 5
"""Without the pages that have fewer, and with the footer, a page has 35 KB and 130 links."""
_SAME_SITE, _CACHED = 70, 85
"""Of a hundred links, so many lead to a cached page of the same site, and so many to any."""
_HAN, _SHUFFLED_RANKS = range(0x4E00, 0xA000), 64


class _Template(NamedTuple):
    codes: np.ndarray
    """These are the page's characters, with `%b` in the place of each link."""
    encoding: str
    links: list[tuple[int, bool]]
    """Each link has a hash of its old URL, and is absolute or not."""


class RealWeb(Web):
    """Neighbouring pages come from one real site, so they share markup as real ones do.

    Every site swaps the Chinese characters for others that are about as common, so no two sites
    share a text. Where `only` is a set of URLs, all other pages stay tiny.
    """

    def __init__(self, seed, pages, chinese_web, raw=False, only=None):
        super().__init__(seed, pages, raw)
        self.only, self._seed = only, seed
        texts, counts = list(_real_texts(chinese_web)), defaultdict(Counter)
        self._templates = [_template(text + _FOOTER, encoding) for text, encoding in texts]
        for text, encoding in texts:
            counts[encoding].update(text)
        self._alphabets = {
            encoding: np.array([ord(c) for c, _ in found.most_common() if ord(c) in _HAN], int)
            for encoding, found in counts.items()
        }

    def reply(self, number):
        site = self.site_of(number)
        place = number - self.starts[site]
        # A home page and its copies are all of one kind.
        kin = range(number - place, number - place + 3) if place <= HOME_NEAR_COPY else [number]
        if self.only is not None and self.only.isdisjoint(map(self.url, kin)):
            return super().reply(number)
        counter = b"<p>%d</p>" % number if place == HOME_NEAR_COPY else b""
        lap, turn = divmod(HOME if place <= HOME_NEAR_COPY else place, len(self._templates))
        codes, encoding, links = self._templates[(self.starts[site] + turn) % len(self._templates)]
        swapped = _swaps(self, site, lap, encoding)[codes]
        page = swapped.tobytes().decode("utf-16-le").encode(encoding, "replace")
        return _HEAD + page % tuple(self._link(site, *link) for link in links) + counter

    def _link(self, site, hashed, is_absolute):
        home, end = self.starts[site : site + 2]
        hashed, lot = divmod(hashed, 100)
        if _SAME_SITE <= lot < _CACHED:
            return escape(self.url((home + hashed) % self.pages)).encode()
        url = escape(self.url(home + hashed % (end - home))).encode()
        url += b"" if lot < _SAME_SITE else b"?page=%d" % lot
        return url if is_absolute else url[url.index(b"/", len("http://")) :]


@lru_cache(maxsize=8)
def _swaps(web, site, lap, encoding):
    """Return the character that a site writes for each other one."""
    alphabet, swaps = web._alphabets[encoding], np.arange(2**16, dtype="<u2")
    noise = np.random.default_rng([web._seed, site, lap]).random(len(alphabet))
    swaps[alphabet] = alphabet[np.argsort(np.arange(len(alphabet)) // _SHUFFLED_RANKS + noise)]
    return swaps


def _real_texts(chinese_web):
    """Yield each page's source and true encoding, in order of URL."""
    lines = (chinese_web / "pages.tsv").read_text("utf-8").splitlines()[1:]
    encodings = dict(line.split("\t")[:2] for line in lines)
    pages = {}
    for archive in map(identify, sorted((chinese_web / "collection").iterdir())):
        found = (archive.read(record[2]) for record in archive.scan())
        pages |= {page.id: page for page in found if page.has_content and page.id in encodings}
    for url, page in sorted(pages.items()):
        encoding = encodings[url].removesuffix("-sig")
        if len(_LINK.findall(text := page.body.decode(encoding, "replace"))) >= _FEWEST_LINKS:
            yield text, encoding


def _template(text, encoding):
    links = []

    def take_link(match):
        links.append((zlib.crc32(match[2].encode()), "//" in match[2]))
        return f"{match[1]}%b"

    text = _LINK.sub(take_link, _BASE.sub("", text).replace("%", "%%"))
    text = _HOST.sub(lambda host: f"{host[0].rpartition('.')[0]}.test", text)
    return _Template(np.frombuffer(text.encode("utf-16-le"), "<u2"), encoding, links)
