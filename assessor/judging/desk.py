"""One person's queue of pages, with their answers, undo and redo."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from assessor.collection.source import PageSource
from assessor.judging.events import Answer, Basis, DeskLog, Event, NoGrade, Role, new_id, now
from assessor.judging.history import History
from assessor.judging.topic_progress import PageState, State, TopicProgress
from assessor.judging.workload import Item, Workload
from assessor.pages import urls
from assessor.pages.page import Page
from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.tasks.task import LOWEST_GRADE, Grade

IDLE_SECONDS = 120
"""A page is credited with at most this time; more means that its reader was away."""
_ANSWERS_FOR_PACE = 5


class DeskPage(NamedTuple):
    """An item within its topic."""

    progress: TopicProgress
    item: Item

    @property
    def is_listed(self) -> bool:
        """This is false for a page whose nomination was undone."""
        return self.item.doc in self.progress.states

    @property
    def answer(self) -> PageState:
        return self.progress.states.get(self.item.doc, PageState())

    @property
    def is_done(self) -> bool:
        return self.answer.state.is_done


class Desk:
    """Every method that records has its events on disk before it returns."""

    def __init__(self, log: DeskLog, workload: Workload, source: PageSource | None) -> None:
        self.log, self.workload, self.source = log, workload, source
        self.changed_docs: set[str] = set()
        """The last action may have changed the states of these pages."""
        self._topics: dict[tuple[str, str], TopicProgress] = {}
        stored: list[Event] = []
        for work in workload.topics:
            events = log.of_work(*work.topic.key, workload.assessor, workload.role)
            self._topics[work.topic.key] = TopicProgress(work, workload, events, self._url_of)
            stored += events
        self.topics = list(self._topics.values())
        self._history = History(workload.assessor, self._is_undoable)
        self._history.add(stored)

    @property
    def is_lead(self) -> bool:
        return self.workload.role == Role.RULING

    # The queue

    def resume(self) -> DeskPage | None:
        """Return the next page to judge, from where the owner last stopped."""
        history = self._history
        last = self._page_of(history.actions[history.undo[-1]]) if history.undo else None
        return next(self.upcoming(last), last if last and not last.is_done else None)

    def upcoming(self, after: DeskPage | None) -> Iterator[DeskPage]:
        """Yield the open pages, one topic before the next, and then those left for later."""
        start = self.topics.index(after.progress) if after else 0
        for wanted in (State.OPEN, State.LATER):
            for progress in self.topics[start:] + self.topics[:start]:
                items = progress.items if progress.counts[wanted] else []
                order: Iterable[int] = range(len(items))
                if items and after and progress is after.progress and after.is_listed:
                    here = progress.positions[after.item.doc]
                    order = chain(range(here + 1, len(items)), range(here))
                for item in map(items.__getitem__, order):
                    if progress.states[item.doc].state is wanted:
                        yield DeskPage(progress, item)

    def progress(self) -> tuple[int, int]:
        """Return how many pages are done, and how many there are."""
        return sum(t.done for t in self.topics), sum(len(t.items) for t in self.topics)

    def seconds_left(self) -> float | None:
        """Estimate from the active time spent on each page settled so far."""
        done, total = self.progress()
        if self._history.timed_answers < _ANSWERS_FOR_PACE or not done:
            return None
        return (total - done) * self._history.seconds / done

    # Recording

    def answer(
        self,
        page: DeskPage,
        answer: Answer,
        digest: str = "",
        seconds: float = 0,
        reason: int = 0,
        note: str = "",
    ) -> None:
        self._check(page, answer, reason)
        self._act([replace(self._event(page, answer, digest, seconds), reason=reason, note=note)])

    def answer_all(self, pages: Iterable[DeskPage], answer: Answer, note: str = "") -> None:
        """Give one answer to pages that were not opened one by one, as one action."""
        events = []
        for page in pages:
            self._check(page, answer)
            events.append(replace(self._event(page, answer), basis=Basis.BULK, note=note))
        self._act(events)

    def settle(self, parent: DeskPage, parts: Iterable[Item], copies: Iterable[Item]) -> None:
        """Record pages as part of a key resource's site, or as copies of its page."""
        grade = parent.answer.grade
        assert grade is not None
        self._act(self._derived_events(parent, grade, parts, copies))

    def answer_with_site(
        self, page: DeskPage, parts: list[Item], copies: list[Item], digest: str, seconds: float
    ) -> None:
        """Give a page the highest grade and `settle` others by it, as one action."""
        grade = page.progress.task.top_grade
        event = self._event(page, grade, digest, seconds)
        self._act([event, *self._derived_events(page, grade, parts, copies)])

    def nominate(self, progress: TopicProgress, page: Page) -> DeskPage:
        """Give a page the highest grade, whether or not it is in the pool."""
        doc = progress.item_doc(page.id)
        nominee = DeskPage(progress, Item(doc, page.url))
        event = self._event(nominee, progress.task.top_grade, page.digest)
        self._act([event if nominee.is_listed else replace(event, basis=Basis.NOMINATED)])
        return DeskPage(progress, progress.item(doc))

    def write_note(self, page: DeskPage, text: str) -> None:
        if text != page.progress.note(page.item):
            event = replace(self._event(page, NoGrade.NONE, role=Role.NOTE), note=text)
            self.log.add([event])
            self.changed_docs = page.progress.record([event])

    @property
    def can_undo(self) -> bool:
        return bool(self._history.undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._history.redo)

    def undo(self) -> DeskPage | None:
        """Take back the last action, and return the page that it was about."""
        return self._revert(self._history.undo)

    def redo(self) -> DeskPage | None:
        return self._revert(self._history.redo)

    def _check(self, page: DeskPage, answer: Answer, reason: int = 0) -> None:
        task = page.progress.task
        states = (NoGrade.UNJUDGEABLE,) if self.is_lead else (NoGrade.LATER, NoGrade.CANNOT_VIEW)
        is_possible = answer in task.grades if isinstance(answer, Grade) else answer in states
        if not is_possible or not 0 <= reason <= len(task.reasons):
            raise RefusedError(_("The task does not offer this answer."))

    def _revert(self, stack: list[str]) -> DeskPage | None:
        if not stack:
            return None
        action, restored = stack[-1], []
        for event in (events := self._history.actions[action]):
            current = self._topics[event.task, event.topic].current_events(event.doc, event.role)
            restored += self._history.reversal(event, current)
        self._act({(e.doc, e.answer): e for e in restored}.values(), reverts=action)
        return self._page_of(events) or next(self.upcoming(None), None)

    def _derived_events(
        self, parent: DeskPage, grade: Grade, parts: Iterable[Item], copies: Iterable[Item]
    ) -> Iterator[Event]:
        kinds = ((parts, LOWEST_GRADE, Basis.PART), (copies, grade, Basis.COPY))
        for items, answer, basis in kinds:
            for item in items:
                event = self._event(DeskPage(parent.progress, item), answer)
                yield replace(event, basis=basis, parent=parent.item.doc)

    def _event(
        self,
        page: DeskPage,
        answer: Answer,
        digest: str = "",
        seconds: float = 0,
        role: Role | None = None,
    ) -> Event:
        topic, role = page.progress.topic, role or self.workload.role
        earlier = page.progress.current_events(page.item.doc, role)
        # A nominated page stays in the pool when its answer changes.
        nominated = any(event.basis == Basis.NOMINATED for event in earlier)
        return Event(
            task=topic.task,
            topic=topic.id,
            assessor=self.workload.assessor,
            role=role,
            wording=topic.wording,
            basis=Basis.NOMINATED if nominated else Basis.DIRECT,
            parent="",
            answer=answer,
            doc=page.item.doc,
            id=new_id(),
            supersedes=" ".join(event.id for event in earlier),
            digest=digest,
            seen=" ".join(vote.id for vote in page.item.votes),
            seconds=float(min(seconds, IDLE_SECONDS)),
            at=now(),
        )

    def _act(self, drafts: Iterable[Event], reverts: str = "") -> None:
        action = self._history.next_action()
        events = [replace(draft, action=action, reverts=reverts) for draft in drafts]
        if events:
            self.log.add(events)
            by_topic = defaultdict(list)
            for event in events:
                by_topic[event.task, event.topic].append(event)
            changes = [self._topics[key].record(its) for key, its in by_topic.items()]
            self.changed_docs = set().union(*changes)
            self._history.add(events)

    def _is_undoable(self, action: list[Event]) -> bool:
        return self._page_of(action) is not None or action[0].basis == Basis.NOMINATED

    def _page_of(self, events: list[Event]) -> DeskPage | None:
        """Return the first page of an action, unless that is no longer part of the work."""
        progress = self._topics[events[0].task, events[0].topic]
        docs = {progress.item_doc(event.doc) for event in events}
        positions = [progress.positions[doc] for doc in docs if doc in progress.positions]
        return DeskPage(progress, progress.items[min(positions)]) if positions else None

    def _url_of(self, doc: str) -> str:
        entry = self.source.find(doc) if self.source else None
        return entry.url if entry else urls.of_id(doc)
