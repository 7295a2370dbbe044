"""Where a topic stands: its pool, its verdicts and its assignments, computed on reading."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cached_property
from itertools import filterfalse
from typing import TYPE_CHECKING, NamedTuple

from assessor.campaign.contributions import Contributions
from assessor.campaign.memory import kept_property
from assessor.campaign.pairs import Pair, PositivePairs
from assessor.campaign.rankings import TopicRankings
from assessor.campaign.resolved_ids import ResolvedIds
from assessor.campaign.sketches import Sketches
from assessor.campaign.targets import Target
from assessor.campaign.votes import contested_pages
from assessor.judging.events import Basis, Event, EventBatch, Role
from assessor.judging.tally import Tally
from assessor.judging.verdict import CONFLICT, NoVerdict
from assessor.judging.workload import Topic
from assessor.tasks.task import Grade, Task

if TYPE_CHECKING:
    from assessor.campaign.base import BaseCampaign


class Reason(StrEnum):
    """Why a page was assigned. It never leaves the campaign."""

    OWNER = "owner"
    OVERLAP = "overlap"
    RECHECK = "recheck"
    """The page was chosen for its weight, so it is no part of a random sample."""
    DECOY = "decoy"
    """The page was chosen at random, to hide the rechecks."""


SECOND_LOOKS = (Reason.RECHECK, Reason.DECOY)


class TaskFacts(NamedTuple):
    """What a topic's verdicts, pool and assignments rest on, apart from its own rows."""

    task: Task
    resolved: ResolvedIds
    withdrawn: set[str]
    departed: set[str]
    active_runs: set[int]


class TopicState:
    """Each attribute is read when it is first asked for. A "page" here is a canonical page."""

    def __init__(
        self,
        campaign: "BaseCampaign",
        facts: TaskFacts,
        sketches: Sketches,
        topic: Topic,
        target: Target | None,
    ) -> None:
        self.campaign, self._facts, self.sketches = campaign, facts, sketches
        self.task, self.resolved, self.withdrawn = facts.task, facts.resolved, facts.withdrawn
        self.topic, self.key, self.target = topic, topic.key, target

    @cached_property
    def kept(self) -> dict[object, object]:
        """This holds each `kept_property`, which may rest on nothing but the `_basis`."""
        memory = self.campaign.memory
        # Outside a snapshot, the rows can change between two readings.
        return memory.keep(self.key, self._basis, dict) if memory.is_of_snapshot else {}

    def _basis(self) -> object:
        return self._facts, self.topic, self.target, self.campaign.file.topic_checksums(*self.key)

    @cached_property
    def rankings(self) -> TopicRankings:
        return TopicRankings(self.campaign.file, *self.key)

    # Judgments

    @kept_property
    def batches(self) -> list[EventBatch]:
        """These are all the events that nothing supersedes, whether they count or not."""
        return self.campaign.file.events.batches(*self.key, self.withdrawn)

    def events_on(self, docs: Iterable[str]) -> list[Event]:
        """Return the events on some documents that nothing supersedes."""
        return self.campaign.file.events.current(*self.key, self.withdrawn, docs)

    def counts(self, event: EventBatch | Event) -> bool:
        return event.wording >= self.topic.since and event.assessor not in self.withdrawn

    @kept_property
    def tally(self) -> Tally:
        targets = self.target.docs if self.target else []
        return Tally(
            self.task, filter(self.counts, self.batches), self.resolved.canonicals, targets
        )

    @kept_property
    def voted(self) -> set[str]:
        """These documents carry a grade that counts."""
        return self.resolved.ids(
            doc
            for batch in filter(self.counts, self.batches)
            if batch.role != Role.MODEL and isinstance(batch.answer, Grade)
            for doc in batch.docs
        )

    @kept_property
    def seen(self) -> dict[str, set[str]]:
        """This has the pages on which each person said anything, whether it counts or not."""
        seen: dict[str, set[str]] = defaultdict(set)
        for batch in self.batches:
            seen[batch.assessor].update(map(self.tally.canonical, batch.docs))
        return dict(seen)

    @property
    def has_verdict(self) -> bool:
        return bool(self.tally.count_with(self.task.grades))

    @kept_property
    def disputed(self) -> list[str]:
        return self.tally.groups_with([NoVerdict.DISPUTED])

    @kept_property
    def judged_count(self) -> int:
        """So many pooled documents have a verdict that is not disputed."""
        disputed, group = set(self.disputed), self.tally.group
        in_dispute = sum(group(doc) in disputed for doc in self.pool) if disputed else 0
        return len(self.pool) - len(self.open) - in_dispute

    def is_tie(self, disputed: str) -> bool:
        """Tell whether a dispute is between people's votes, so that one more would settle it."""
        tally = self.tally
        grades = (tally.by_group(given).get(disputed) for given in tally.opinions.values())
        return disputed not in tally.groups(tally.rulings) and CONFLICT not in grades

    @kept_property
    def unviewable(self) -> set[str]:
        """These are the pooled pages that someone could not view, and that have no verdict."""
        pages = set[str]().union(*self.tally.unviewable.values())
        return {p for p in pages if p in self.pages and self.tally.verdict(p) is NoVerdict.OPEN}

    @kept_property
    def contested(self) -> set[str]:
        """These are the ruled pages with a contrary vote that the lead had not seen."""
        return contested_pages(self)

    # The pool

    @kept_property
    def contributions(self) -> Contributions:
        rows = self.campaign.file.active_contributions(*self.key)
        return Contributions(rows, self._facts.active_runs, self.resolved.renamed)

    @kept_property
    def nominated(self) -> set[str]:
        return self.resolved.ids(
            doc
            for batch in self.batches
            if batch.basis == Basis.NOMINATED and batch.assessor not in self.withdrawn
            for doc in batch.docs
        )

    @kept_property
    def pool(self) -> set[str]:
        return (self.nominated | self.contributions.docs) - self.resolved.absent

    @kept_property
    def pages(self) -> set[str]:
        """These are the pooled pages that a person may have to judge."""
        copies = self.resolved.canonicals.keys() & self.pool
        return (self.pool - copies).union(map(self.tally.canonical, copies)) - self.tally.targets

    @kept_property
    def members(self) -> dict[str, list[str]]:
        """This has the pooled documents, in order, of each of the `pages`."""
        members = defaultdict(list)
        for doc in sorted(self.pool):
            members[self.tally.canonical(doc)].append(doc)
        return {page: docs for page, docs in members.items() if page in self.pages}

    @kept_property
    def open(self) -> set[str]:
        """These are the pooled documents that have no answer that counts."""
        groups = self.tally.groups(self.pool) - self.tally.verdicts.keys()
        return {doc for doc in self.pool if self.tally.group(doc) in groups} if groups else set()

    def new_to_judge(self, docs: Iterable[str]) -> set[str]:
        """Return the groups that pooling some documents would add to the work."""
        groups = self.tally.groups(docs) - self.tally.verdicts.keys()
        return groups - self.tally.groups(self.pool) if groups else groups

    # Assignments

    @kept_property
    def assigned(self) -> dict[str, dict[str, str]]:
        """For each person, this has the `Reason` for each page that is still theirs to judge."""
        assigned = self._assignments(cancelled=False)
        for name, reasons in assigned.items():
            for page in reasons.keys() - self.pages:
                if reasons[page] not in SECOND_LOOKS or page not in self.tally.verdicts:
                    del reasons[page]
            if name in self._facts.departed:  # what reopens goes to someone else
                for page in self._undone_among(reasons, name):
                    del reasons[page]
        return {
            name: pages for name, pages in assigned.items() if pages and name not in self.withdrawn
        }

    @kept_property
    def all_assigned(self) -> dict[str, dict[str, str]]:
        """This is as `assigned`, with the pages that were cancelled or have left the pool."""
        return self._assignments(cancelled=True)

    def _assignments(self, *, cancelled: bool) -> dict[str, dict[str, str]]:
        canonical_of = self.resolved.canonicals.get
        stored = self.campaign.file.assigned_docs(*self.key, cancelled=cancelled)
        return {
            name: dict(zip(map(canonical_of, docs, docs), reasons, strict=True))
            for name, docs, reasons in stored
        }

    def undone(self, name: str) -> set[str]:
        """Return a person's assigned pages that have neither their answer nor a ruling."""
        return self._undone_among(self.assigned.get(name, {}), name)

    def _undone_among(self, pages: dict[str, str], name: str) -> set[str]:
        tally = self.tally
        unanswered = set(filterfalse(tally.opinions.get(name, {}).__contains__, pages))
        return unanswered.difference(tally.unviewable.get(name, ()), tally.rulings)

    @property
    def unassigned(self) -> list[str]:
        """These pages have no verdict, and nobody is being asked about them."""
        waiting = self.pages.difference(*self.assigned.values())
        return sorted(page for page in waiting if self.tally.verdict(page) is NoVerdict.OPEN)

    # Qrels and credit

    @cached_property
    def pairs(self) -> PositivePairs:
        return PositivePairs(self)

    @property
    def open_pairs(self) -> list[Pair]:
        return self.pairs.open

    @property
    def credited_as(self) -> dict[str, str]:
        """This maps a group to the look-alike with which it shares one credit."""
        return self.pairs.credited_as

    @property
    def relevant_count(self) -> int:
        """So many pages are relevant, with look-alikes counted once."""
        return len(self.tally.positives - self.credited_as.keys())

    def credited(self, doc: str) -> str:
        """Return the one id under which a document and all its copies earn credit."""
        group = self.tally.group(doc)
        return self.credited_as.get(group, group)

    def credited_grades(self) -> dict[str, Grade]:
        """Return the qrels with one line for each page, however many URLs it has."""
        return {
            group: verdict
            for group, verdict in sorted(self.tally.verdicts.items())
            if isinstance(verdict, Grade) and group not in self.credited_as
        }

    def credited_ranking(self, run: int) -> list[str]:
        """Return a ranking in the ids of `credited_grades`. What earns nothing keeps its place."""
        seen, ids = {""}, []
        indexes = self.rankings.indexes[run].tolist() if run in self.rankings.indexes else []
        for rank, doc in enumerate(map(self._credited_ids.__getitem__, indexes), 1):
            ids.append(f"assessor:earns-nothing:{rank}" if doc in seen else doc)
            seen.add(doc)
        return ids

    @cached_property
    def _credited_ids(self) -> list[str]:
        return [doc and self.credited(doc) for doc in self.rankings.ids]

    def qrels(self, runs: list[int]) -> Iterator[tuple[str, Grade]]:
        """Yield the grade of each pooled or judged document, target, and copy that `runs` found."""
        listed = self.pool | self.voted
        for target in self.tally.targets:
            listed.update(self.resolved.copies(target))
        grouped = (self.resolved.canonicals.keys() & listed) | self.resolved.with_copies(listed)
        if copies := {copy for doc in grouped for copy in self.resolved.copies(doc)} - listed:
            listed |= copies & self.rankings.retrieved(runs)
        for doc in sorted(listed):
            if isinstance(verdict := self.tally.verdict(doc), Grade):
                yield doc, verdict
