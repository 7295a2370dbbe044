"""Which relevant pages look alike, remembered so that it is known while the collection is away."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations, compress, product
from typing import TYPE_CHECKING

import numpy as np
from msgspec.structs import replace

from assessor.collection.copies import resembling, stand_ins
from assessor.collection.source import PageSource
from assessor.collection.workers import map_pages
from assessor.pages import urls
from assessor.pages.likeness import MINHASH_MATCHES, MINHASH_SIZE, minhash
from assessor.store.records import SketchRow
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent, track

if TYPE_CHECKING:
    from assessor.campaign.base import BaseCampaign


class Sketches:
    """Each page is compared once, with all that were sketched before it in any topic."""

    def __init__(self, campaign: "BaseCampaign") -> None:
        self._campaign = campaign
        self.unstored: list[SketchRow] = []

    def add(self, docs: Iterable[str], progress: Progress = silent) -> None:
        """Sketch the pages that are new, on all cores, and compare them."""
        new = sorted({doc for doc in docs if doc not in self._index.rows})
        if not (new and (source := self._campaign.collection)):
            return
        stage = _("Comparing the relevant pages")
        with source.reading_many():
            sketched = map_pages(source, _sketch, [[doc] for doc in new], stage, progress)
            for row in track(sketched, stage, progress):
                compared = replace(row, resembles=" ".join(self._resembled(source, row)))
                self._index.add([compared])
                self.unstored.append(compared)

    def look_alikes(self, docs: Iterable[str]) -> list[tuple[str, str]]:
        """Return the pairs among some pages. A page not sketched yet needs the collection."""
        wanted = set(docs)
        if self._campaign.collection_signature is None:
            return []
        self.add(wanted)
        by_content = defaultdict(list)
        for doc in wanted:
            by_content[_content_of(self._index.rows[doc])].append(doc)
        pairs = [pair for same in by_content.values() for pair in combinations(same, 2)]
        for content, same in by_content.items():
            alike = (
                doc for other in self._index.alike[content] for doc in by_content.get(other, ())
            )
            pairs += product(same, alike)
        return pairs

    @cached_property
    def _index(self) -> "_SketchIndex":
        index, stored = _SketchIndex(), self._campaign.file.sketches
        index.add(self._campaign.memory.keep("sketches", stored.checksums, stored.select))
        return index

    def _resembled(self, source: PageSource, row: SketchRow) -> list[str]:
        doc, candidates = row.doc, self._index.candidates(row)
        alike = set(resembling(source, doc, candidates)) if candidates else set()
        # Likeness discounts the template of the original's site, so across sites it has two ways.
        elsewhere = (c for c in set(candidates) - alike if urls.site(c) != urls.site(doc))
        alike.update(other for other in elsewhere if resembling(source, other, [doc]))
        return sorted(alike)


def _sketch(source: PageSource, docs: Sequence[str]) -> SketchRow:
    (doc,) = docs
    page = source.readable_page(doc)
    if page is None:
        return SketchRow(doc, "", b"", "", "")
    content = source.content(page)
    digest = page.digest if page.has_content else ""
    return SketchRow(doc, digest, minhash(content), " ".join(stand_ins(source, content)), "")


class _SketchIndex:
    """It finds the few pages that are worth reading to compare them with a new one."""

    def __init__(self) -> None:
        self.rows: dict[str, SketchRow] = {}
        self.alike: dict[str, set[str]] = defaultdict(set)
        """Each content has here those that it was found to resemble."""
        self._leading_to: dict[str, list[str]] = defaultdict(list)
        self._hashed: dict[str, str] = {}
        """One page stands for each content that has a minhash."""
        self._minhashes = bytearray()

    def add(self, rows: Sequence[SketchRow]) -> None:
        self.rows.update((row.doc, row) for row in rows)
        for row in rows:
            others = (self.rows[doc] for doc in row.resembles.split() if doc in self.rows)
            self.alike[_content_of(row)].update(map(_content_of, others))
            for doc in (row.doc, *row.leads_to.split()):
                self._leading_to[doc].append(row.doc)
            if row.minhash and _content_of(row) not in self._hashed:
                self._hashed[_content_of(row)] = row.doc
                self._minhashes += row.minhash

    def candidates(self, row: SketchRow) -> list[str]:
        ends = (row.doc, *row.leads_to.split())
        found = {doc for end in ends for doc in self._leading_to.get(end, ())}
        if row.minhash and _content_of(row) not in self._hashed:
            known = np.frombuffer(self._minhashes, "<u4").reshape(-1, MINHASH_SIZE)
            matches = (known == np.frombuffer(row.minhash, "<u4")).sum(1) >= MINHASH_MATCHES
            found.update(compress(self._hashed.values(), matches.tolist()))
        return sorted(found)


def _content_of(row: SketchRow) -> str:
    """Pages with the same bytes share this, and are compared with others only once."""
    return row.digest or row.doc
