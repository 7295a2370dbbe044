"""Whether two pages are probably one page, and where they differ."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from assessor.pages.content import Content

# Runs of characters need no word breaks, and dropping digits drops counters and dates.
_SHINGLE = 4
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_SIMILAR = 0.7
_SHORTEST_TEXT = 12
_SMALLEST_TEMPLATE_SAMPLE = 3
_PROBES = 24
_PROBE = re.compile(r"[^\W\d_]{3,8}")
_MANY_ESCAPED_LETTERS = re.compile(r"(?:&#x?[0-9a-fA-F]{3,5};){4}")
_TITLE_END = re.compile("</title>", re.IGNORECASE)
_HAN = range(0x4E00, 0xA000)
_COMMON_IN_BIG5 = (b"\xa4\x40", b"\xc6\x7e")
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


def shingles(content: Content) -> set[str]:
    # A frameset has no text of its own, so the names of its frames stand in for it.
    frames = [url.rpartition("/")[2] for url in content.frames]
    text = "".join([content.title, *(content.pieces or frames)])
    letters = _in_either_script(_NOT_LETTERS.sub("", text).lower())
    return {letters[start : start + _SHINGLE] for start in range(len(letters) - _SHINGLE + 1)}


def minhash(content: Content) -> bytes:
    """Sketch a page's text. The share of equal numbers in two sketches estimates the overlap."""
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
        self._original, self._neighbours = original, neighbours

    @cached_property
    def _whole(self) -> set[str]:
        return shingles(self._original)

    @cached_property
    def _template(self) -> set[str]:
        return _template_of([shingles(neighbour) for neighbour in self._neighbours])

    @cached_property
    def _probes(self) -> list[str]:
        phrases = _PROBE.findall(_in_either_script("\n".join(self._original.pieces)))
        return phrases[:: len(phrases) // _PROBES + 1]

    def resembles(self, other: Content) -> bool:
        if not (other.page.has_content and self._original.page.has_content):
            return False
        if other.page.body == self._original.page.body:
            return True
        if len(self._whole) < _SHORTEST_TEXT or not _may_hold(other, self._probes):
            return False
        theirs, own = shingles(other), self._whole - self._template
        if len(own) < _SHORTEST_TEXT:
            return theirs == self._whole
        return _overlap(own, theirs - self._template) >= _SIMILAR

    def shares_title(self, other: Content) -> bool:
        ours = self._original.title.casefold()
        if not (ours and other.page.has_content):
            return False
        # Parsing no further than the title is many times faster.
        end = _TITLE_END.search(other.source)
        head = other.source[: end.end() if end else None].encode("utf-8", "replace")
        theirs = Content(replace(other.page, body=head), "utf-8").title.casefold()
        if _is_simplified(ours) == _is_simplified(theirs):
            return ours == theirs
        return _in_either_script(ours) == _in_either_script(theirs)


def _template_of(neighbours: list[set[str]]) -> set[str]:
    if len(neighbours) < _SMALLEST_TEMPLATE_SAMPLE:
        return set()
    counts = Counter(shingle for neighbour in neighbours for shingle in neighbour)
    needed = max(_SMALLEST_TEMPLATE_SAMPLE, len(neighbours) / 2)
    return {shingle for shingle, count in counts.items() if count >= needed}


def _may_hold(content: Content, probes: list[str]) -> bool:
    """A search of the source spares us parsing nearly all of the pages."""
    found = sum(probe in content.source for probe in probes)
    return (
        3 * found >= len(probes)
        or bool(content.page.title)
        or bool(_MANY_ESCAPED_LETTERS.search(content.source))
    )


def differences(pieces: Iterable[str], others: Iterable[str]) -> list[str]:
    """Return the pieces of one page's text that another page lacks."""
    return sorted(set(pieces) - set(others))


def shared_text(pieces: Iterable[str], others: Iterable[str]) -> float:
    """Return the share of their text that two pages have. It is 1 only where no piece differs."""
    ours, theirs = set(pieces), set(others)
    if ours == theirs:
        return 1.0
    return min(0.99, sum(map(len, ours & theirs)) / sum(map(len, ours | theirs)))
