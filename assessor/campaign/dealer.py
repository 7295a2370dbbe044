"""Dealing out work: whole topics to their owners, and a share of the sites to a second person."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from assessor.campaign.topic_state import Reason, TopicState
from assessor.judging.workload import stable_hash
from assessor.store.campaign_file import CampaignFile
from assessor.store.records import AssignmentRow

TopicKey = tuple[str, str]


class Dealer:
    """It gives work to whoever has least, and writes nothing before `store`.

    It keeps the `assigned` of its states up to date, so they must not be a snapshot's.
    """

    def __init__(
        self, states: list[TopicState], people: list[str], owners: dict[TopicKey, str]
    ) -> None:
        self._states, self.people, self._owners = states, people, dict(owners)
        self._new_owners: dict[TopicKey, str | None] = {}
        self._rows: list[AssignmentRow] = []
        self._load: Counter[str] = Counter()
        self._shared: Counter[frozenset[str]] = Counter()
        for state in states:
            owner = owners.get(state.key, "")
            for name, pages in state.assigned.items():
                self._load[name] += len(state.undone(name))
                self._shared[frozenset((owner, name))] += len(pages)

    def store(self, file: CampaignFile) -> None:
        if self._rows or self._new_owners:
            with file.transaction():
                file.assignments.put(self._rows)
                for (task, topic), owner in self._new_owners.items():
                    file.topics.update({"task": task, "id": topic}, owner=owner)

    def choose_owners(self, states: Iterable[TopicState]) -> None:
        """Give each topic that has pages to deal a new owner, the largest first."""
        load = self._load.copy()
        sizes = +Counter({state: len(state.unassigned) for state in states})
        for state, size in sizes.most_common():
            owner = min(self.people, key=load.__getitem__, default=None)
            self.set_owner(state, owner)
            if owner:
                load[owner] += size

    def deal(self, overlap: float) -> int:
        """Give out the unassigned pages of the topics that have an owner. Return their number."""
        fresh = {
            s: pages for s in self._states if s.key in self._owners and (pages := s.unassigned)
        }
        given = sum(self.give(s, self._owners[s.key], fresh[s], Reason.OWNER) for s in fresh)
        return given + sum(self._give_overlap(s, pages, overlap) for s, pages in fresh.items())

    def give(self, state: TopicState, name: str, pages: Iterable[str], reason: str) -> int:
        given = {page: reason for page in pages if page not in state.assigned.get(name, {})}
        if given:
            state.assigned.setdefault(name, {}).update(given)
        docs = (state.members.get(page, [page])[0] for page in given)
        self._rows += (AssignmentRow(*state.key, name, doc, reason) for doc in docs)
        self._load[name] += len(given)
        return len(given)

    def move(self, state: TopicState, giver: str) -> int:
        """Take away a person's open pages. A topic that they have finished stays theirs."""
        undone = state.undone(giver)
        if not undone:
            return 0
        task, topic = state.key
        rows = state.campaign.file.assignments.select(task=task, topic=topic, assessor=giver)
        self._rows += (
            replace(row, cancelled=True) for row in rows if state.tally.canonical(row.doc) in undone
        )
        # Someone who has these pages already would add no second opinion.
        taker = min(
            self.people,
            key=lambda name: (
                len(undone.intersection(state.assigned.get(name, ()))),
                self._load[name],
            ),
            default=None,
        )
        if self._owners.get(state.key) == giver:
            self.set_owner(state, taker)
        for page in sorted(undone):
            reason = state.assigned[giver].pop(page)
            if taker and (reason == Reason.OWNER or page not in state.seen.get(taker, ())):
                self.give(state, taker, [page], reason)
        return len(undone)

    def _give_overlap(self, state: TopicState, pages: list[str], overlap: float) -> int:
        """A site that has a second person keeps them. Of the new sites, a share gets one."""
        owner, fresh = self._owners[state.key], set(pages)
        others = [name for name in self.people if name != owner]
        site_of = {page: state.resolved.site(docs[0]) for page, docs in state.members.items()}
        seconds = {
            site_of[page]: name
            for name in others
            for page, reason in state.assigned.get(name, {}).items()
            if reason == Reason.OVERLAP
        }
        sites = defaultdict(list)
        for page in pages:
            sites[site_of[page]].append(page)
        old = {site_of.get(page) for page in state.assigned[owner] if page not in fresh}
        new = sorted(
            sites.keys() - old - seconds.keys(),
            key=lambda site: stable_hash("overlap", *state.key, site),
        )
        # Rounding at random keeps the share right over many small topics.
        chance = int.from_bytes(stable_hash("rounding", *state.key)[:2]) / 2**16
        count = math.floor(overlap * len(new) + chance) if others else 0
        given = sum(
            self.give(state, seconds[site], sites[site], Reason.OVERLAP)
            for site in sorted(sites.keys() & seconds)
        )
        for site in new[:count]:
            second = min(
                others, key=lambda name: (self._shared[frozenset((owner, name))], self._load[name])
            )
            self._shared[frozenset((owner, second))] += len(sites[site])
            given += self.give(state, second, sites[site], Reason.OVERLAP)
        return given

    def set_owner(self, state: TopicState, owner: str | None) -> None:
        self._new_owners[state.key] = owner
        self._owners.pop(state.key, None)
        if owner:
            self._owners[state.key] = owner
