"""Where one person stands on each page of one topic."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import NamedTuple

from assessor.judging.events import (
    DERIVED,
    Basis,
    Event,
    EventBatch,
    NoGrade,
    Role,
    current_events,
)
from assessor.judging.outline import Outline
from assessor.judging.site_index import SiteIndex
from assessor.judging.tally import Tally
from assessor.judging.verdict import is_contested
from assessor.judging.workload import Item, TopicWork, Workload, judging_order
from assessor.tasks.task import Grade


class State(StrEnum):
    OPEN = "open"
    LATER = "later"
    GRADED = "graded"
    COPY = "copy"
    PART = "part"
    CANNOT_VIEW = "cannot-view"
    UNJUDGEABLE = "unjudgeable"

    @property
    def is_done(self) -> bool:
        return self not in (State.OPEN, State.LATER)


class PageState(NamedTuple):
    state: State = State.OPEN
    grade: Grade | None = None
    reason: int = 0
    parent: str = ""
    """This is the key resource of which the page is a part or a copy."""


class TopicProgress:
    """A topic's work with its owner's events. `url_of` is asked about pages that they nominated.

    Recording an answer looks only at the pages that it can affect, however large the topic.
    """

    def __init__(
        self, work: TopicWork, workload: Workload, events: list[Event], url_of: Callable[[str], str]
    ) -> None:
        self.work, self.topic, self.task = work, work.topic, workload.task(work.topic.task)
        self._workload, self._url_of = workload, url_of
        self._events: dict[str, list[Event]] = defaultdict(list)
        self._derived_from: dict[str, set[str]] = defaultdict(set)
        self._assigned = {item.doc for item in work.items}
        self._nominated: set[str] = set()
        self.states = dict.fromkeys(self._assigned, PageState())
        self.counts = Counter({State.OPEN: len(self.states)})
        self.changes: list[str] = []
        """A page is added here each time that its state may have changed."""
        self._sites: SiteIndex | None
        self._outline: Outline | None
        self._list(work.items)
        self.record(events)

    @property
    def done(self) -> int:
        return len(self.items) - self.counts[State.OPEN] - self.counts[State.LATER]

    @property
    def is_finished(self) -> bool:
        return self.done == len(self.items)

    @property
    def sites(self) -> SiteIndex:
        if self._sites is None:
            self._sites = SiteIndex(self.items)
        return self._sites

    @property
    def outline(self) -> Outline:
        if self._outline is None:
            self._outline = Outline(self.items)
        return self._outline

    def item_doc(self, doc: str) -> str:
        return self.work.aliases.get(doc, doc)

    def item(self, doc: str) -> Item:
        return self.items[self.positions[doc]]

    def current_events(self, doc: str, role: Role) -> list[Event]:
        events = (e for e in self._events.get(self.item_doc(doc), ()) if e.role == role)
        return current_events(events, self._workload.withdrawn)

    def note(self, item: Item) -> str:
        """Return an assessor's note on a page, or the reason for a lead's ruling."""
        role = Role.NOTE if self._workload.role == Role.VOTE else Role.RULING
        events = self.current_events(item.doc, role)
        notes = (event.note for event in events if event.assessor not in self._workload.withdrawn)
        return " / ".join(filter(None, notes))

    def is_positive(self, doc: str) -> bool:
        """Tell whether the owner found a page relevant in its own right, and not as a copy."""
        found = self.states.get(doc, PageState())
        return found.state is State.GRADED and self.task.is_relevant(found.grade)

    def positives(self) -> list[Item]:
        return [item for item in self.items if self.is_positive(item.doc)]

    def record(self, events: Iterable[Event]) -> set[str]:
        """Take in events that are already on disk. Return the pages that may have changed."""
        touched = set()
        for event in events:
            doc = self.item_doc(event.doc)
            self._events[doc].append(event)
            touched.add(doc)
            if event.basis in DERIVED:
                self._derived_from[self.item_doc(event.parent)].add(doc)
        self._list_nominated(touched - self._assigned)
        affected = _closure(touched, lambda doc: self._derived_from.get(doc, ()))
        is_lead = self._workload.role == Role.RULING
        found = self._ruled_states(affected) if is_lead else self._voted_states(affected)
        for doc in filter(self.states.__contains__, affected):
            self.changes.append(doc)
            self.counts[self.states[doc].state] -= 1
            self.states[doc] = found.get(doc, PageState())
            self.counts[self.states[doc].state] += 1
        return affected

    def _list(self, items: list[Item]) -> None:
        self.items = items
        self._sites = self._outline = None
        self.positions = {item.doc: position for position, item in enumerate(items)}

    def _list_nominated(self, docs: set[str]) -> None:
        nominated = (self._nominated - docs) | {
            doc
            for doc in docs
            if any(e.basis == Basis.NOMINATED for e in self.current_events(doc, Role.VOTE))
        }
        if nominated != self._nominated:
            self._nominated = nominated
            items, order = list(self.work.items), judging_order(self.topic, self._workload.assessor)
            for doc in sorted(nominated):
                insort(items, Item(doc, self._url_of(doc)), key=order)
            self._list(items)
            unanswered = PageState()
            self.states = {doc: self.states.get(doc, unanswered) for doc in self.positions}
            self.counts = Counter(found.state for found in self.states.values())

    def _counting_events(self, doc: str) -> list[Event]:
        return [
            event
            for event in self.current_events(doc, self._workload.role)
            if event.wording >= self.topic.since
            and event.answer != NoGrade.NONE
            and event.assessor not in self._workload.withdrawn
            and not (event.basis == Basis.PART and event.parent in self.work.lapsed)
        ]

    def _voted_states(self, docs: set[str]) -> dict[str, PageState]:
        def parents(doc: str) -> list[str]:
            events = self._events.get(doc, ())
            return [self.item_doc(event.parent) for event in events if event.basis in DERIVED]

        events = [e for doc in _closure(docs, parents) for e in self._counting_events(doc)]
        name = self._workload.assessor
        batches = (
            EventBatch(name, e.role, e.wording, e.basis, e.parent, e.answer, [e.doc])
            for e in events
        )
        opinions = Tally(self.task, batches, self.work.aliases).opinions[name]
        states = {}
        for event in events:
            doc = self.item_doc(event.doc)
            if not isinstance(event.answer, Grade):
                if doc not in opinions:
                    states[doc] = PageState(State(event.answer))
            elif opinions.get(doc) == event.answer:
                state = State(event.basis) if event.basis in DERIVED else State.GRADED
                states[doc] = PageState(state, event.answer, event.reason, event.parent)
        return states

    def _ruled_states(self, docs: set[str]) -> dict[str, PageState]:
        states = {}
        for doc in filter(self.positions.__contains__, docs):
            rulings = self._counting_events(doc)
            votes = ((vote.id, vote.answer) for vote in self.item(doc).votes if not vote.is_model)
            if len({ruling.answer for ruling in rulings}) == 1 and not is_contested(rulings, votes):
                answer = rulings[0].answer
                states[doc] = (
                    PageState(State.GRADED, answer, rulings[0].reason)
                    if isinstance(answer, Grade)
                    else PageState(State(answer))
                )
        return states


def _closure(start: set[str], neighbours: Callable[[str], Iterable[str]]) -> set[str]:
    found, waiting = set(start), list(start)
    while waiting:
        new = set(neighbours(waiting.pop())) - found
        found |= new
        waiting += new
    return found
