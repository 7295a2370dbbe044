"""The judging desk without its window: the queue, the answers, undo and redo."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from assessor.collection.source import PageSource
from assessor.judging.binder import Binder, State
from assessor.judging.events import Answer, Basis, Event, EventLog, Role, new_id, now
from assessor.judging.tasks import TD
from assessor.judging.work import Item, Work
from assessor.pages import urls
from assessor.pages.page import Page

IDLE_SECONDS = 120
"""The most time that one page is credited with; more means that its reader was away."""
_ANSWERS_FOR_PACE = 5


class Place(NamedTuple):
    binder: Binder
    item: Item

    @property
    def state(self) -> State:
        return self.binder.states[self.item.doc]


class Desk:
    """Every method that records has its events on disk before it returns."""

    def __init__(self, log: EventLog, work: Work, source: PageSource | None) -> None:
        self.log, self.work, self.source = log, work, source
        self._binders: dict[tuple[str, str], Binder] = {}
        self._events: dict[str, Event] = {}
        self._actions: dict[str, list[Event]] = defaultdict(list)
        self._undo: list[str] = []
        self._redo: list[str] = []
        self._seconds, self._decisions = 0.0, 0
        for sheet in work.sheets:
            events = log.of_work(sheet.topic.task, sheet.topic.id, work.assessor, work.role)
            self._binders[sheet.topic.task, sheet.topic.id] = Binder(
                sheet, work, events, self._url_of
            )
            self._remember(events)
        self.binders = list(self._binders.values())
        for action in sorted(self._actions):
            self._stack(action)
        self._serial = int(max(self._actions, default="0").partition("-")[0])

    # The queue

    def resume(self) -> Place | None:
        """The next page to judge, from where the last sitting stopped."""
        last = self._place_of(self._undo[-1]) if self._undo else None
        return next(self.upcoming(last), last if last and not last.state.is_done else None)

    def upcoming(self, after: Place | None) -> Iterator[Place]:
        """The open pages, finishing one topic before the next, and then those left for later."""
        start = self.binders.index(after.binder) if after else 0
        for wanted in (State.OPEN, State.LATER):
            for binder in self.binders[start:] + self.binders[:start]:
                items = binder.items
                if after and binder is after.binder and after.item.doc in binder.by_doc:
                    here = items.index(after.item)
                    items = items[here + 1 :] + items[:here]
                yield from (Place(binder, i) for i in items if binder.states[i.doc] is wanted)

    def progress(self) -> tuple[int, int]:
        return sum(b.done for b in self.binders), sum(len(b.items) for b in self.binders)

    def seconds_left(self) -> float | None:
        """From the active time spent on each page settled so far."""
        done, total = self.progress()
        if self._decisions < _ANSWERS_FOR_PACE or not done:
            return None
        return (total - done) * self._seconds / done

    def open_beneath(self, parent: Place) -> list[Item]:
        """The pages that a key resource can settle as part of its site."""
        binder, item = parent
        derives = self.work.role == Role.VOTE and binder.topic.task == TD and item.url
        if not derives or parent.state is not State.YES or item.doc in binder.sheet.lapsed:
            return []
        family = urls.family(urls.key(item.url))
        return [
            other
            for other in self.open_on_site(parent)
            if urls.is_beneath(other.url, item.url) or urls.family(urls.key(other.url)) == family
        ]

    def open_on_site(self, place: Place) -> list[Item]:
        site = place.item.site
        return [item for item in place.binder.having(State.OPEN, State.LATER) if item.site == site]

    # Recording

    def answer(
        self,
        place: Place,
        answer: Answer,
        digest: str,
        seconds: float = 0,
        criterion: int = 0,
        reason: str = "",
    ) -> None:
        event = self._event(place, answer, digest)._replace(
            seconds=min(seconds, IDLE_SECONDS),
            criterion=criterion,
            note=reason,
            seen=" ".join(vote.id for vote in place.item.votes),
        )
        self._act([event])

    def settle(self, parent: Place, parts: Iterable[Item], copies: Iterable[Item]) -> None:
        """Record pages as part of a key resource's site, or as copies of its page."""
        self._act(
            self._event(Place(parent.binder, item), answer, "")._replace(
                basis=basis, parent=parent.item.doc
            )
            for items, answer, basis in (
                (parts, Answer.NO, Basis.PART),
                (copies, Answer.YES, Basis.COPY),
            )
            for item in items
        )

    def reject(self, binder: Binder, items: Iterable[Item]) -> None:
        self._act(
            self._event(Place(binder, item), Answer.NO, "")._replace(basis=Basis.BULK)
            for item in items
        )

    def nominate(self, binder: Binder, page: Page) -> Place:
        """Say yes to a page, whether or not it is in the pool."""
        doc = binder.item_doc(page.id)
        event = self._event(Place(binder, Item(doc, page.url)), Answer.YES, page.digest)
        self._act([event if doc in binder.by_doc else event._replace(basis=Basis.NOMINATED)])
        return Place(binder, binder.by_doc[doc])

    def write_note(self, place: Place, text: str) -> None:
        if text != place.binder.note(place.item):
            event = self._event(place, Answer.NONE, "", Role.NOTE)._replace(note=text)
            self.log.add([event])
            place.binder.record([event])

    def undo(self) -> Place | None:
        """Take back the last action, and give the page that it was about."""
        return self._revert(self._undo)

    def redo(self) -> Place | None:
        return self._revert(self._redo)

    def _revert(self, stack: list[str]) -> Place | None:
        if not stack:
            return None
        action = stack[-1]
        restored = []
        for event in self._actions[action]:
            binder = self._binders[event.task, event.topic]
            current = " ".join(e.id for e in binder.standing(event.doc, event.role))
            before = [self._events[old] for old in event.supersedes.split() if old in self._events]
            blank = event._replace(
                answer=Answer.NONE, basis=Basis.DIRECT, parent="", criterion=0, note=""
            )
            restored += [
                old._replace(
                    assessor=event.assessor, id=new_id(), supersedes=current, seconds=0.0, at=now()
                )
                for old in before or [blank]
            ]
        self._act(list({(e.doc, e.answer): e for e in restored}.values()), reverts=action)
        return self._place_of(action) or next(self.upcoming(None), None)

    def _event(self, place: Place, answer: Answer, digest: str, role: Role | None = None) -> Event:
        topic, role = place.binder.topic, role or self.work.role
        earlier = place.binder.standing(place.item.doc, role)
        # A nominated page stays in the pool when its answer changes.
        nominated = any(event.basis == Basis.NOMINATED for event in earlier)
        return Event(
            task=topic.task,
            topic=topic.id,
            assessor=self.work.assessor,
            role=role,
            wording=topic.wording,
            basis=Basis.NOMINATED if nominated else Basis.DIRECT,
            parent="",
            answer=answer,
            doc=place.item.doc,
            id=new_id(),
            supersedes=" ".join(event.id for event in earlier),
            digest=digest,
            at=now(),
        )

    def _act(self, drafts: Iterable[Event], reverts: str = "") -> None:
        # A counter orders actions, since clocks go wrong; the random part keeps forks apart.
        action = f"{self._serial + 1:08d}-{secrets.token_hex(4)}"
        events = [draft._replace(action=action, reverts=reverts) for draft in drafts]
        if events:
            self.log.add(events)
            self._serial += 1
            self._binders[events[0].task, events[0].topic].record(events)
            self._remember(events)
            self._stack(action)

    def _remember(self, events: list[Event]) -> None:
        for event in events:
            self._events[event.id] = event
            self._seconds += event.seconds
            self._decisions += event.seconds > 0
            if event.action and event.assessor == self.work.assessor:
                self._actions[event.action].append(event)

    def _stack(self, action: str) -> None:
        reverts = self._actions[action][0].reverts
        for source, destination in ((self._undo, self._redo), (self._redo, self._undo)):
            if reverts and source[-1:] == [reverts]:
                source.pop()
                destination.append(action)
                return
        if self._place_of(action) or self._actions[action][0].basis == Basis.NOMINATED:
            self._undo.append(action)
        self._redo.clear()

    def _place_of(self, action: str) -> Place | None:
        """The first page of an action, unless that is no longer part of the work."""
        events = self._actions[action]
        binder = self._binders[events[0].task, events[0].topic]
        items = [
            binder.by_doc[doc] for e in events if (doc := binder.item_doc(e.doc)) in binder.by_doc
        ]
        return (
            Place(binder, min(items, key=binder.items.index) if len(items) > 1 else items[0])
            if items
            else None
        )

    def _url_of(self, doc: str) -> str:
        entry = self.source.find(doc) if self.source else None
        return entry.url if entry else urls.of_id(doc)
