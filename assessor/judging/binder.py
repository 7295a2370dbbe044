"""Where one person stands on each page of one topic."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from enum import StrEnum

from assessor.judging.events import Answer, Basis, Bundle, Event, Role, unsuperseded
from assessor.judging.tally import Tally
from assessor.judging.verdict import CONFLICT, is_contested
from assessor.judging.work import Item, Sheet, Work, in_judging_order


class State(StrEnum):
    OPEN = "open"
    LATER = "later"
    YES = "yes"
    COPY = "copy"
    NO = "no"
    PART = "part"
    CANNOT_VIEW = "cannot-view"
    UNJUDGEABLE = "unjudgeable"

    @property
    def is_done(self) -> bool:
        return self not in (State.OPEN, State.LATER)


class Binder:
    """A sheet with its owner's events. `url_of` is asked about pages that they nominated."""

    def __init__(
        self, sheet: Sheet, work: Work, events: list[Event], url_of: Callable[[str], str]
    ) -> None:
        self.sheet, self.topic = sheet, sheet.topic
        self._work, self._url_of = work, url_of
        self._standing: dict[str, list[Event]] = defaultdict(list)
        self._nominated: set[str] = set()
        self._listed = {item.doc for item in sheet.items}
        self.items = sheet.items
        self.by_doc = {item.doc: item for item in self.items}
        self.states: dict[str, State] = {}
        self.done = 0
        self.record(unsuperseded(events))

    def item_doc(self, doc: str) -> str:
        return self.sheet.aliases.get(doc, doc)

    def standing(self, doc: str, role: str) -> list[Event]:
        return [event for event in self._standing.get(self.item_doc(doc), ()) if event.role == role]

    def note(self, item: Item) -> str:
        """An assessor's note on a page, or the reason for a lead's ruling."""
        role = Role.NOTE if self._work.role == Role.VOTE else Role.RULING
        return " / ".join(filter(None, (event.note for event in self.standing(item.doc, role))))

    def having(self, *states: State) -> list[Item]:
        return [item for item in self.items if self.states[item.doc] in states]

    def record(self, events: Iterable[Event]) -> None:
        """Take in events that are already on disk."""
        for event in events:
            standing = self._standing[self.item_doc(event.doc)]
            standing[:] = [old for old in standing if old.id not in event.supersedes]
            standing.append(event)
        answers = [e for each in self._standing.values() for e in each if e.role == self._work.role]
        self._list_nominated({self.item_doc(e.doc) for e in answers if e.basis == Basis.NOMINATED})
        counting = [event for event in answers if event.wording >= self.topic.since]
        found = self._rulings(counting) if self._work.role == Role.RULING else self._votes(counting)
        self.states = {doc: found.get(doc, State.OPEN) for doc in self.by_doc}
        self.done = len(self.items) - len(self.having(State.OPEN, State.LATER))

    def _list_nominated(self, nominated: set[str]) -> None:
        if nominated - self._listed != self._nominated:
            self._nominated = nominated - self._listed
            extra = [Item(doc, self._url_of(doc)) for doc in self._nominated]
            self.items = in_judging_order(
                [*self.sheet.items, *extra], self.topic, self._work.assessor
            )
            self.by_doc = {item.doc: item for item in self.items}

    def _votes(self, events: list[Event]) -> dict[str, State]:
        docs: dict[tuple[str, str, str], list[str]] = defaultdict(list)
        for event in events:
            if not (event.basis == Basis.PART and event.parent in self.sheet.lapsed):
                docs[event.basis, event.parent, event.answer].append(self.item_doc(event.doc))
        name = self._work.assessor
        bundles = [
            Bundle(name, Role.VOTE, self.topic.wording, *key, found) for key, found in docs.items()
        ]
        opinions = Tally(bundles, self.sheet.aliases).opinions[name]
        states: dict[str, State] = {}
        for bundle in bundles:
            if bundle.answer in (Answer.LATER, Answer.CANNOT_VIEW):
                unanswered = (doc for doc in bundle.docs if doc not in opinions)
                states.update(dict.fromkeys(unanswered, State(bundle.answer)))
            elif bundle.answer != Answer.NONE:
                derived = bundle.basis in (Basis.PART, Basis.COPY)
                counted = (
                    doc for doc in bundle.docs if opinions.get(doc, CONFLICT) == bundle.answer
                )
                states.update(
                    dict.fromkeys(counted, State(bundle.basis if derived else bundle.answer))
                )
        return states

    def _rulings(self, events: list[Event]) -> dict[str, State]:
        rulings: dict[str, list[Event]] = defaultdict(list)
        for event in (each for each in events if each.assessor not in self._work.withdrawn):
            if event.answer != Answer.NONE and self.item_doc(event.doc) in self.by_doc:
                rulings[self.item_doc(event.doc)].append(event)
        return {
            doc: State(ruled[0].answer)
            for doc, ruled in rulings.items()
            if len({ruling.answer for ruling in ruled}) == 1
            and not is_contested(ruled, ((vote.id, vote.answer) for vote in self.by_doc[doc].votes))
        }
