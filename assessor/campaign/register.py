"""What the collection said of each id, kept so that scores and export never need it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

from assessor.campaign.campaign import Campaign
from assessor.collection.copies import certain_copies
from assessor.collection.source import PageSource
from assessor.judging.work import site_of
from assessor.pages import urls
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent, track


class Register:
    def __init__(self, campaign: Campaign) -> None:
        self.heads: dict[str, str] = {}
        """The head of each id that is a certain copy, or another spelling, of it."""
        self.renamed: dict[str, str] = {}
        self.absent: set[str] = set()
        self._urls: dict[str, str] = {}
        for doc, resolved, head, url in campaign.db.execute("SELECT * FROM documents"):
            if resolved is None:
                self.absent.add(doc)
            elif resolved != doc:
                self.renamed[doc] = resolved
            if head != doc:
                self.heads[doc] = head
            if url != doc:
                self._urls[doc] = url

    def id(self, doc: str) -> str:
        return self.renamed.get(doc, doc)

    def ids(self, docs: Iterable[str]) -> set[str]:
        found = set(docs)
        respelled = self.renamed.keys() & found
        return (found - respelled) | {self.renamed[doc] for doc in respelled}

    def url(self, doc: str) -> str:
        return self._urls.get(doc, urls.of_id(doc))

    def site(self, doc: str) -> str:
        return site_of(doc, self.url(doc))

    def sites(self, docs: Iterable[str]) -> list[str]:
        return list(map(self.site, docs))

    def with_copies(self, heads: Iterable[str]) -> set[str]:
        return self._members.keys() & heads

    def copies(self, doc: str) -> list[str]:
        """A document and its certain copies."""
        head = self.heads.get(doc, doc)
        return [head, *self._members.get(head, ())]

    @cached_property
    def _members(self) -> dict[str, list[str]]:
        members = defaultdict(list)
        for doc, head in self.heads.items():
            if doc not in self.renamed:
                members[head].append(doc)
        return members


class Resolver:
    """Asks the collection about ids, and gathers the rows that `store` adds to the register."""

    def __init__(self, source: PageSource | None) -> None:
        self.source = source
        self._rows: dict[str, tuple[str | None, str, str]] = {}

    def resolve(self, doc: str, *, keep: bool = False) -> str:
        """The collection's id, or "" for a document that it lacks.

        Copies are always recorded. Runs hold millions of ids, so the rest is only with `keep`.
        """
        if self.source is None:
            return doc
        records, family = self.source.look_up(doc)
        if not records:
            if keep:
                self._rows[doc] = (None, doc, urls.of_id(doc))
            return ""
        entry = records[0]
        if entry.id not in self._rows:
            group = certain_copies(self.source, entry, family)
            if len(group) > 1 or (keep and entry.docno):
                self._rows.update((each.id, (each.id, group[0].id, each.url)) for each in group)
        if keep and doc != entry.id:
            head = self._rows[entry.id][1] if entry.id in self._rows else entry.id
            self._rows[doc] = (entry.id, head, entry.url)
        return entry.id

    def keep(self, docs: Collection[str], progress: Progress = silent) -> None:
        """Record all there is to know of ids that are pooled, judged or targets."""
        if self.source:
            for doc in track(docs, _("Finding the pages"), progress):
                self.resolve(doc, keep=True)

    def store(self, campaign: Campaign) -> None:
        rows = ((doc, *facts) for doc, facts in self._rows.items())
        campaign.db.conn.executemany("INSERT OR REPLACE INTO documents VALUES (?, ?, ?, ?)", rows)


def register_documents(
    campaign: Campaign, docs: Collection[str], progress: Progress = silent
) -> None:
    resolver = Resolver(campaign.collection)
    resolver.keep(docs, progress)
    resolver.store(campaign)
