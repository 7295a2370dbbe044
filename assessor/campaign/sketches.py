"""Which relevant pages look alike, remembered so that it is known while the collection is away."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from msgspec.structs import replace

from assessor.collection.copies import resembling, stand_ins
from assessor.collection.source import PageSource
from assessor.pages.likeness import MINHASH_MATCHES, MINHASH_SIZE, minhash
from assessor.store.records import SketchRow

if TYPE_CHECKING:
    from assessor.campaign.base import BaseCampaign


class Sketches:
    """Each page is compared once, with all that were sketched before it in any topic."""

    def __init__(self, campaign: "BaseCampaign") -> None:
        self._campaign = campaign
        self.unstored: list[SketchRow] = []

    def look_alikes(self, docs: Iterable[str]) -> list[tuple[str, str]]:
        """Return the pairs among some pages. A page not sketched yet needs the collection."""
        wanted = set(docs)
        if self._campaign.collection_signature is None:
            return []
        for doc in sorted(wanted - self._index.rows.keys()):
            assert self._campaign.collection
            row = self._sketch(self._campaign.collection, doc)
            self._index.add(row)
            self.unstored.append(row)
        rows = map(self._index.rows.__getitem__, wanted)
        return [
            (row.doc, other) for row in rows for other in row.resembles.split() if other in wanted
        ]

    @cached_property
    def _index(self) -> "_SketchIndex":
        index = _SketchIndex()
        for row in self._campaign.file.sketches.select():
            index.add(row)
        return index

    def _sketch(self, source: PageSource, doc: str) -> SketchRow:
        page = source.readable_page(doc)
        if page is None:
            return SketchRow(doc, "", b"", "", "")
        content = source.content(page)
        digest = page.digest if page.has_content else ""
        row = SketchRow(doc, digest, minhash(content), " ".join(stand_ins(source, content)), "")
        candidates = self._index.candidates(row)
        alike = set(resembling(source, doc, candidates)) if candidates else set()
        # Likeness discounts the template of the original's site, so it can hold one way only.
        alike.update(c for c in set(candidates) - alike if resembling(source, c, [doc]))
        return replace(row, resembles=" ".join(sorted(alike)))


class _SketchIndex:
    """It finds the few pages that are worth reading to compare them with a new one."""

    def __init__(self) -> None:
        self.rows: dict[str, SketchRow] = {}
        self._by_key: dict[str, list[str]] = defaultdict(list)
        self._hashed: list[str] = []
        self._minhashes = bytearray()

    def add(self, row: SketchRow) -> None:
        self.rows[row.doc] = row
        for key in _keys(row):
            self._by_key[key].append(row.doc)
        if row.minhash:
            self._hashed.append(row.doc)
            self._minhashes += row.minhash

    def candidates(self, row: SketchRow) -> list[str]:
        found = {doc for key in _keys(row) for doc in self._by_key.get(key, ())}
        if row.minhash:
            known = np.frombuffer(self._minhashes, "<u4").reshape(-1, MINHASH_SIZE)
            matches = (known == np.frombuffer(row.minhash, "<u4")).sum(1)
            found.update(self._hashed[n] for n in np.flatnonzero(matches >= MINHASH_MATCHES))
        return sorted(found)


def _keys(row: SketchRow) -> list[str]:
    """Two pages share a key if they have the same bytes, or lead to one page."""
    return [row.doc, *row.leads_to.split(), *row.digest.split()]
