"""What the collection said of each id, kept so that scores and export never need it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Self

from assessor.collection.copies import certain_copies, pages_read_for_copies
from assessor.collection.source import PageSource
from assessor.judging.workload import site_of
from assessor.pages import urls
from assessor.store.campaign_file import CampaignFile
from assessor.store.records import ResolvedIdRow
from assessor.support.errors import CollectionAwayError
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent, track

if TYPE_CHECKING:
    from assessor.campaign.base import BaseCampaign


class ResolvedIds:
    def __init__(self, file: CampaignFile) -> None:
        self.canonicals: dict[str, str] = {}
        """This has the canonical page for each id that is a certain copy or another spelling."""
        self.renamed: dict[str, str] = {}
        self.absent: set[str] = set()
        self._urls: dict[str, str] = {}
        for doc, resolved, canonical, url in file.resolved_id_rows():
            if resolved is None:
                self.absent.add(doc)
            elif resolved != doc:
                self.renamed[doc] = resolved
            if canonical != doc:
                self.canonicals[doc] = canonical
            if url != doc:
                self._urls[doc] = url

    def id(self, doc: str) -> str:
        return self.renamed.get(doc, doc)

    def ids(self, docs: Iterable[str]) -> set[str]:
        found = set(docs)
        respelled = self.renamed.keys() & found
        return (found - respelled) | {self.renamed[doc] for doc in respelled}

    def canonical(self, doc: str) -> str:
        return self.canonicals.get(doc, doc)

    def url(self, doc: str) -> str:
        return self._urls.get(doc, urls.of_id(doc))

    def site(self, doc: str) -> str:
        return site_of(doc, self.url(doc))

    def with_copies(self, canonicals: Iterable[str]) -> set[str]:
        """Return those of some canonical pages that have certain copies."""
        return self._members.keys() & canonicals

    def copies(self, doc: str) -> list[str]:
        """Return a document with its certain copies, the canonical one first."""
        canonical = self.canonical(doc)
        return [canonical, *self._members.get(canonical, ())]

    @cached_property
    def _members(self) -> dict[str, list[str]]:
        members = defaultdict(list)
        for doc, canonical in self.canonicals.items():
            if doc not in self.renamed:
                members[canonical].append(doc)
        return members


class Resolver:
    """It asks the collection about ids, and gathers the answers for `store`."""

    def __init__(self, source: PageSource | None) -> None:
        self.source = source
        self._rows: dict[str, ResolvedIdRow] = {}
        self._is_expecting = False

    def resolve(self, doc: str, *, keep: bool = False) -> str:
        """Return the collection's id, or "" for a document that it lacks.

        Copies are always recorded. Runs hold millions of ids, so the rest is only with `keep`.
        """
        if self.source is None:
            return doc
        records, family = self.source.look_up(doc)
        if not records:
            if keep:
                self._rows[doc] = ResolvedIdRow(doc, None, doc, urls.of_id(doc))
            return ""
        entry = records[0]
        if entry.id not in self._rows:
            group = certain_copies(self.source, entry, family)
            if len(group) > 1 or (keep and entry.docno):
                for each in group:
                    self._rows[each.id] = ResolvedIdRow(each.id, each.id, group[0].id, each.url)
        if keep and doc != entry.id:
            canonical = self._rows[entry.id].canonical if entry.id in self._rows else entry.id
            self._rows[doc] = ResolvedIdRow(doc, entry.id, canonical, entry.url)
        return entry.id

    def resolve_all(
        self, docs: Collection[str], progress: Progress = silent, *, keep: bool = False
    ) -> list[str]:
        if self.source is None:
            return list(docs)
        with self.expecting(docs, progress):
            # In this order, look-ups read few pages of the index.
            finding = track(sorted(docs), _("Finding the pages"), progress)
            found = {doc: self.resolve(doc, keep=keep) for doc in finding}
        return list(map(found.__getitem__, docs))

    @contextmanager
    def expecting(self, docs: Iterable[str], progress: Progress = silent) -> Iterator[None]:
        """Name the ids that a block will resolve, so that no gzipped file is read twice for it."""
        if (source := self.source) is None or self._is_expecting:  # an outer block named them
            yield
            return
        with source.reading_many():
            source.gather((p for doc in docs for p in pages_read_for_copies(source, doc)), progress)
            self._is_expecting = True
            try:
                yield
            finally:
                self._is_expecting = False

    def keep(self, docs: Collection[str], progress: Progress = silent) -> None:
        """Gather all there is to know of ids that are pooled, judged or targets."""
        self.resolve_all(docs, progress, keep=True)

    @classmethod
    def if_at_hand(cls, campaign: "BaseCampaign", docs: Collection[str]) -> Self:
        """Return a resolver that has kept some ids, or an empty one if the collection is away."""
        try:
            resolver = cls(campaign.collection)
            resolver.keep(docs)
        except CollectionAwayError:
            return cls(None)
        return resolver

    def store(self, file: CampaignFile) -> None:
        file.resolved_ids.put(self._rows.values())
