"""Whether two pages are probably one page, and where they differ."""

import re
from collections import Counter
from collections.abc import Iterable

from assessor.pages import urls
from assessor.pages.content import Content
from assessor.pages.page import Page

# Runs of characters need no word breaks, and dropping digits drops counters and dates.
_SHINGLE = 4
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_SIMILAR = 0.7
_SHORTEST_TEXT = 12
_SMALLEST_TEMPLATE_SAMPLE = 3
_PROBES = 24
_PROBE = re.compile(r"[^\W\d_]{4,8}")


def shingles(content: Content) -> set[str]:
    # A frameset has no text of its own, so the names of its frames stand in for it.
    frames = [url.rpartition("/")[2] for url in content.frames]
    letters = _NOT_LETTERS.sub("", "".join([content.title, *(content.pieces or frames)])).lower()
    return {letters[start : start + _SHINGLE] for start in range(len(letters) - _SHINGLE + 1)}


def _overlap(ours: set[str], theirs: set[str]) -> float:
    shared = len(ours & theirs)
    return shared / (len(ours) + len(theirs) - shared) if shared else 0.0


class Likeness:
    """Tells which pages resemble one original. `neighbours` reveal its site's template."""

    def __init__(self, original: Content, neighbours: Iterable[Content] = ()) -> None:
        self._original = original.page
        self._whole = shingles(original)
        self._template = self._template_of([shingles(neighbour) for neighbour in neighbours])
        self._probes = _probes(original)

    def resembles(self, page: Page) -> bool:
        if not (page.has_content and self._original.has_content):
            return False
        if page.url and is_variant(page.url, self._original.url):
            return True
        if len(self._whole) < _SHORTEST_TEXT or not self._may_resemble(page):
            return False
        theirs = shingles(Content(page))
        own = self._whole - self._template
        if len(own) < _SHORTEST_TEXT:
            return theirs == self._whole
        return _overlap(own, theirs - self._template) >= _SIMILAR

    def _template_of(self, neighbours: list[set[str]]) -> set[str]:
        if len(neighbours) < _SMALLEST_TEMPLATE_SAMPLE:
            return set()
        counts = Counter(shingle for neighbour in neighbours for shingle in neighbour)
        needed = max(_SMALLEST_TEMPLATE_SAMPLE, len(neighbours) / 2)
        return {shingle for shingle, count in counts.items() if count >= needed}

    def _may_resemble(self, page: Page) -> bool:
        """A search of the raw bytes spares us parsing nearly all of the pages."""
        return not self._probes or any(
            3 * sum(probe in page.body for probe in probes) >= len(probes)
            for probes in self._probes
        )


def _probes(original: Content) -> set[tuple[bytes, ...]]:
    """Phrases spread over a page's text, once in each encoding that a copy may be in."""
    phrases = _PROBE.findall("\n".join(original.pieces))
    spread = phrases[:: len(phrases) // _PROBES + 1]
    literal = [phrase for phrase in spread if phrase in original.source]
    encodings = {"utf-8", "gb18030", original.encoding or "utf-8"} if literal else set()
    return {tuple(phrase.encode(name, "replace") for phrase in literal) for name in encodings}


def is_variant(url: str, other: str) -> bool:
    """Whether URLs differ only by `www.`, a default file name, case or a last slash."""
    first, second = (urls.family(urls.key(each)).lower().rstrip("/") for each in (url, other))
    return first == second


def differences(content: Content, other: Content) -> list[str]:
    """The pieces of text in `content` that `other` lacks."""
    return sorted(set(content.pieces) - set(other.pieces))


def shared_text(content: Content, other: Content) -> float:
    """The share of all their text that both pages have. It is 1 only where no piece differs."""
    ours, theirs = set(content.pieces), set(other.pieces)
    if ours == theirs:
        return 1.0
    return min(0.99, sum(map(len, ours & theirs)) / sum(map(len, ours | theirs)))
