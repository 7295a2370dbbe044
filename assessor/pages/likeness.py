"""Whether two pages are probably one page, and where they differ."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable

import numpy as np

from assessor.pages.content import Content

# Runs of characters need no word breaks, and dropping digits drops counters and dates.
_SHINGLE = 4
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_SIMILAR = 0.7
_SHORTEST_TEXT = 12
_SMALLEST_TEMPLATE_SAMPLE = 3
_PROBES = 24
_PROBE = re.compile(r"[^\W\d_]{4,8}")
_PROBE_ENCODINGS = ("utf-8", "gb18030", "big5hkscs", "utf-16-le")
_MANY_ESCAPED_LETTERS = re.compile(rb"(?:&#x?[0-9a-fA-F]{3,5};){4}")
MINHASH_SIZE = 64
MINHASH_MATCHES = 30
"""Pages that share 70% of their text match in fewer places less than once in ten thousand times."""
_MULTIPLIERS = np.array(
    [zlib.crc32(bytes([n])) * 2**31 + 1 for n in range(MINHASH_SIZE)], np.uint64
)


def shingles(content: Content) -> set[str]:
    # A frameset has no text of its own, so the names of its frames stand in for it.
    frames = [url.rpartition("/")[2] for url in content.frames]
    letters = _NOT_LETTERS.sub("", "".join([content.title, *(content.pieces or frames)])).lower()
    return {letters[start : start + _SHINGLE] for start in range(len(letters) - _SHINGLE + 1)}


def minhash(content: Content) -> bytes:
    """Return a sketch of a page's text. The share of equal numbers in two estimates their overlap."""
    found = shingles(content)
    if len(found) < _SHORTEST_TEXT:
        return b""
    hashes = np.fromiter((zlib.crc32(each.encode()) for each in found), np.uint64, len(found))
    hashes *= np.uint64(0x9E3779B97F4A7C15)
    hashes ^= hashes >> np.uint64(29)
    return np.array(
        [(hashes * each).min() >> np.uint64(32) for each in _MULTIPLIERS], "<u4"
    ).tobytes()


def _overlap(ours: set[str], theirs: set[str]) -> float:
    shared = len(ours & theirs)
    return shared / (len(ours) + len(theirs) - shared) if shared else 0.0


class Likeness:
    """Tells which pages have the text of one original. `neighbours` reveal its site's template."""

    def __init__(self, original: Content, neighbours: Iterable[Content] = ()) -> None:
        self._original = original
        self._whole = shingles(original)
        self._template = _template_of([shingles(neighbour) for neighbour in neighbours])
        phrases = _PROBE.findall("\n".join(original.pieces))
        spread = phrases[:: len(phrases) // _PROBES + 1]
        self._probes = _in_each_encoding(spread, original)
        self._titles = _in_each_encoding(_PROBE.findall(original.title)[:1], original)

    def resembles(self, other: Content) -> bool:
        if not (other.page.has_content and self._original.page.has_content):
            return False
        if other.page.body == self._original.page.body:
            return True
        if len(self._whole) < _SHORTEST_TEXT or not _may_hold(other, self._probes):
            return False
        theirs = shingles(other)
        own = self._whole - self._template
        if len(own) < _SHORTEST_TEXT:
            return theirs == self._whole
        return _overlap(own, theirs - self._template) >= _SIMILAR

    def shares_title(self, other: Content) -> bool:
        title = self._original.title.casefold()
        return bool(title) and _may_hold(other, self._titles) and other.title.casefold() == title


def _template_of(neighbours: list[set[str]]) -> set[str]:
    if len(neighbours) < _SMALLEST_TEMPLATE_SAMPLE:
        return set()
    counts = Counter(shingle for neighbour in neighbours for shingle in neighbour)
    needed = max(_SMALLEST_TEMPLATE_SAMPLE, len(neighbours) / 2)
    return {shingle for shingle, count in counts.items() if count >= needed}


def _in_each_encoding(phrases: list[str], original: Content) -> set[tuple[bytes, ...]]:
    encodings = {*_PROBE_ENCODINGS, original.encoding or "utf-8"} if phrases else set()
    return {tuple(phrase.encode(name, "replace") for phrase in phrases) for name in encodings}


def _may_hold(content: Content, probes: set[tuple[bytes, ...]]) -> bool:
    """A search of the raw bytes spares us decoding and parsing nearly all of the pages."""
    body = content.page.body
    return (
        not probes
        or bool(content.page.title)
        or any(3 * sum(probe in body for probe in each) >= len(each) for each in probes)
        or bool(_MANY_ESCAPED_LETTERS.search(body))
    )


def differences(content: Content, other: Content) -> list[str]:
    """Return the pieces of text in `content` that `other` lacks."""
    return sorted(set(content.pieces) - set(other.pieces))


def shared_text(content: Content, other: Content) -> float:
    """Return the share of their text that both pages have. It is 1 only where no piece differs."""
    ours, theirs = set(content.pieces), set(other.pieces)
    if ours == theirs:
        return 1.0
    return min(0.99, sum(map(len, ours & theirs)) / sum(map(len, ours | theirs)))
