"""Judgments as append-only events, in a campaign, a pack and a hand-in alike."""

import hashlib
import secrets
from collections.abc import Container, Iterable, Sequence
from datetime import UTC, datetime
from enum import StrEnum
from typing import Annotated, NamedTuple, Protocol

from msgspec import Meta, Struct

from assessor.tasks.task import Grade


class Role(StrEnum):
    VOTE = "vote"
    RULING = "ruling"
    MODEL = "model"
    NOTE = "note"
    COMPARISON = "comparison"
    """A lead says whether `doc` and `parent` are one page."""


class NoGrade(StrEnum):
    """What an event says when it gives no grade."""

    LATER = "later"
    CANNOT_VIEW = "cannot-view"
    UNJUDGEABLE = "unjudgeable"
    SAME_PAGE = "same"
    DIFFERENT_PAGES = "different"
    NONE = "none"
    """An undo leaves this, and a note says it."""


Answer = Grade | NoGrade


class Basis(StrEnum):
    DIRECT = "direct"
    IMPORTED = "imported"
    NOMINATED = "nominated"
    BULK = "bulk"
    PART = "part"
    """The lowest grade, derived from the key resource `parent`."""
    COPY = "copy"
    """The grade of `parent`, of which the page is a confirmed copy."""
    RETRACTION = "retraction"
    """It takes an event back, so that those which that event superseded count again."""


DERIVED = (Basis.PART, Basis.COPY)
_ID_BYTES = 12
_Word = Annotated[str, Meta(pattern=r"\A[!-~]+\Z")]


class Event(Struct, frozen=True, gc=False):
    task: _Word
    topic: str
    assessor: str
    role: Role
    wording: Annotated[int, Meta(ge=1)]
    basis: Basis
    parent: str
    answer: Answer
    doc: _Word
    id: _Word
    supersedes: str = ""
    """These are event ids, separated by blanks."""
    action: Annotated[str, Meta(pattern=r"\A(\d{8}-\w+)?\Z")] = ""
    """The events of one key press share this. A desk's actions sort in the order they were made."""
    reverts: str = ""
    """This is the action that the event undoes."""
    digest: str = ""
    """This identifies the content of the page that was shown."""
    reason: Annotated[int, Meta(ge=0, le=9)] = 0
    note: str = ""
    seen: str = ""
    """These are the ids of the votes that a ruling was made in view of."""
    seconds: Annotated[float, Meta(ge=0, le=1e9)] = 0.0
    at: str = ""


class EventBatch(NamedTuple):
    """Current events that differ only in their page, which is all that a verdict needs."""

    assessor: str
    role: str
    wording: int
    basis: str
    parent: str
    answer: Answer
    docs: list[str]


class Supersession(NamedTuple):
    """The part of an event that says which others it replaces."""

    id: str
    assessor: str
    basis: str
    supersedes: str


class DeskLog(Protocol):
    """Where a desk finds its owner's events, and stores new ones."""

    def of_work(self, task: str, topic: str, assessor: str, role: Role) -> list[Event]: ...

    def add(self, events: Sequence[Event]) -> object:
        """Store the events on disk, all or none."""


def new_id() -> str:
    return new_ids(1)[0]


def new_ids(count: int) -> list[str]:
    return secrets.token_bytes(_ID_BYTES * count).hex(" ", _ID_BYTES).split()


def derived_id(*facts: str) -> str:
    """Return an id for an event that must come out the same wherever it is made."""
    return hashlib.sha256("\n".join(facts).encode()).hexdigest()[:24]


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def superseded_ids(
    events: Sequence[Event] | Sequence[Supersession], withdrawn: Container[str] = ()
) -> set[str]:
    """Return the ids of the events that others have replaced.

    A retracted event, or one by a `withdrawn` person, replaces nothing by itself. Whatever
    replaced it in turn still replaces what came before it.
    """
    retracted = {
        old
        for event in events
        if event.basis == Basis.RETRACTION and event.assessor not in withdrawn
        for old in event.supersedes.split()
    }
    void = {e.id: e.supersedes for e in events if e.assessor in withdrawn or e.id in retracted}
    waiting = [
        old
        for event in events
        if event.id not in void and event.basis != Basis.RETRACTION
        for old in event.supersedes.split()
    ]
    superseded = set()
    while waiting:
        superseded.add(old := waiting.pop())
        waiting += void.pop(old, "").split()
    return superseded | retracted


def current_events(events: Iterable[Event], withdrawn: Container[str] = ()) -> list[Event]:
    listed = list(events)
    superseded = superseded_ids([event for event in listed if event.supersedes], withdrawn)
    return [event for event in listed if event.id not in superseded]
