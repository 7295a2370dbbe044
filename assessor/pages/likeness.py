"""Whether two pages are probably one page, and where they differ."""

import html
import re
import zlib
from collections.abc import Iterable
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from assessor.pages.content import Content
from assessor.pages.decoding import byte_encodings_of
from assessor.pages.words import squeeze

Shingles = NDArray[np.uint64]
"""These are the distinct hashes of a text's runs of letters, in ascending order."""

# Runs of characters need no word breaks, and dropping digits drops counters and dates.
_SHINGLE = 4
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_SIMILAR = 0.7
_SHORTEST_TEXT = 12
_SMALLEST_TEMPLATE_SAMPLE = 3
_PROBES = 24
_PROBE = re.compile(r"[^\W\d_]{3,8}")
_MANY_ESCAPED_LETTERS = re.compile(rb"&#(?:x?[0-9a-fA-F]{3,5};&#){3}")
_TITLE = re.compile(rb"<title[^<>]*+>(.{0,2000}?)(?:</title|\Z)", re.IGNORECASE | re.DOTALL)
_ASCII = bytes(range(128))
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_HAN = range(0x4E00, 0xA000)
_COMMON_IN_BIG5 = (b"\xa4\x40", b"\xc6\x7e")
_HASHED_AT_ONCE = 1000
MINHASH_SIZE = 64
MINHASH_MATCHES = 30
"""Pages that share 70% of their text match in fewer places less than once in ten thousand times."""
_MULTIPLIERS = np.array(
    [zlib.crc32(bytes([n])) * 2**31 + 1 for n in range(MINHASH_SIZE)], np.uint64
)


def _in_either_script(text: str) -> str:
    """Blank out the characters that simplified and traditional Chinese write differently."""
    return text.translate(_script_blanks())


@cache
def _script_blanks() -> dict[int, str]:
    first, last = _COMMON_IN_BIG5

    def is_shared(character: str) -> bool:
        return _is_simplified(character) and first <= character.encode("big5", "ignore") <= last

    return {code: "*" for code in _HAN if not is_shared(chr(code))}


def _is_simplified(text: str) -> bool:
    return all(each.encode("gb2312", "ignore") for each in text if ord(each) in _HAN)


def shingles(content: Content) -> Shingles:
    # A frameset has no text of its own, so the names of its frames stand in for it.
    pieces = content.pieces or [url.rpartition("/")[2] for url in content.frames]
    letters = _in_either_script(_NOT_LETTERS.sub("", "".join([content.title, *pieces])).lower())
    codes = np.frombuffer(letters.encode("utf-32-le"), "<u4")
    hashes = np.zeros(max(0, len(codes) - _SHINGLE + 1), np.uint64)
    for start in range(_SHINGLE):
        hashes = (hashes + codes[start : start + len(hashes)]) * _MIXER
        hashes ^= hashes >> np.uint64(29)
    return np.unique_counts(hashes).values


def minhash(content: Content) -> bytes:
    """Sketch a page's text. The share of equal numbers in two sketches estimates the overlap."""
    hashes = shingles(content)
    if len(hashes) < _SHORTEST_TEXT:
        return b""
    parts = np.array_split(hashes, len(hashes) // _HASHED_AT_ONCE + 1)
    least = np.min([np.multiply.outer(_MULTIPLIERS, part).min(1) for part in parts], 0)
    return bytes((least >> np.uint64(32)).astype("<u4").tobytes())


def _overlap(ours: Shingles, theirs: Shingles) -> float:
    shared = len(np.intersect1d(ours, theirs, assume_unique=True))
    return shared / (len(ours) + len(theirs) - shared) if shared else 0.0


class Likeness:
    """Tells which pages have the text of one original. `neighbours` reveal its site's template.

    A search of their bytes spares us decoding and parsing nearly all of the other pages.
    """

    def __init__(self, original: Content, neighbours: Iterable[Content] = ()) -> None:
        self._original, self._neighbours = original, neighbours
        self._encodings = byte_encodings_of(original.language)

    def resembles(self, other: Content) -> bool:
        if not (other.page.has_content and self._original.page.has_content):
            return False
        if other.page.body == self._original.page.body:
            return True
        if len(self._whole) < _SHORTEST_TEXT or not self._may_have_text(other):
            return False
        theirs = shingles(other)
        if np.array_equal(theirs, self._whole):
            return True
        own = self._without_template(self._whole)
        return (
            len(own) >= _SHORTEST_TEXT and _overlap(own, self._without_template(theirs)) >= _SIMILAR
        )

    def shares_title(self, other: Content) -> bool:
        if not (self._title and other.page.has_content):
            return False
        return self._may_have_title(other) and self._is_own_title(other.title)

    @cached_property
    def _title(self) -> str:
        return self._original.title.casefold()

    @cached_property
    def _whole(self) -> Shingles:
        return shingles(self._original)

    @cached_property
    def _template(self) -> Shingles:
        neighbours = [shingles(neighbour) for neighbour in self._neighbours]
        found, counts = np.unique_counts(np.concatenate([np.empty(0, np.uint64), *neighbours]))
        return found[counts >= max(_SMALLEST_TEMPLATE_SAMPLE, len(neighbours) / 2)]

    def _without_template(self, found: Shingles) -> Shingles:
        return np.setdiff1d(found, self._template, assume_unique=True)

    @cached_property
    def _probes(self) -> set[tuple[bytes, ...]]:
        """These are some of the original's phrases, in each encoding.

        Unless all ASCII, a phrase loses its ASCII bytes, and is sought among a page's other bytes.
        """
        phrases = _PROBE.findall(_in_either_script("\n".join(self._original.pieces)))
        phrases = phrases[:: len(phrases) // _PROBES + 1]
        encoded = ([each.encode(name, "replace") for each in phrases] for name in self._encodings)
        return {tuple(each.translate(None, _ASCII) or each for each in found) for found in encoded}

    def _may_have_text(self, other: Content) -> bool:
        body = other.page.body
        if _hides_text(other) or _MANY_ESCAPED_LETTERS.search(body):
            return True
        letters = body.translate(None, _ASCII)
        # An ASCII phrase is the same in every encoding, and much the slowest to seek.
        distinct = set().union(*self._probes)
        found = {each for each in distinct if each in (body if each.isascii() else letters)}
        return any(3 * sum(map(found.__contains__, each)) >= len(each) for each in self._probes)

    def _may_have_title(self, other: Content) -> bool:
        if _hides_text(other):
            return True
        title = _TITLE.search(other.page.body)
        readings = {title[1].decode(name, "replace") for name in self._encodings} if title else ()
        return any(self._is_own_title(squeeze(html.unescape(each))) for each in readings)

    def _is_own_title(self, title: str) -> bool:
        ours, theirs = self._title, title.casefold()
        if len(ours) != len(theirs) or _in_either_script(ours) != _in_either_script(theirs):
            return False
        return ours == theirs or _is_simplified(ours) != _is_simplified(theirs)


def _hides_text(content: Content) -> bool:
    """A search of the bytes misses a title that is kept apart, UTF-16 and ISO 2022."""
    return bool(content.page.title) or b"\0" in content.page.body or b"\x1b" in content.page.body


def differences(pieces: Iterable[str], others: Iterable[str]) -> list[str]:
    """Return the pieces of one page's text that another page lacks."""
    return sorted(set(pieces) - set(others))


def shared_text(pieces: Iterable[str], others: Iterable[str]) -> float:
    """Return the share of their text that two pages have. It is 1 only where no piece differs."""
    ours, theirs = set(pieces), set(others)
    if ours == theirs:
        return 1.0
    return min(0.99, sum(map(len, ours & theirs)) / sum(map(len, ours | theirs)))
