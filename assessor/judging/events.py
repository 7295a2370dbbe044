"""Judgments as append-only events, in a campaign, a pack and a hand-in alike."""

import json
import secrets
from collections.abc import Iterable
from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple

from sqlite_utils import Database

from assessor.support.database import column


class Role(StrEnum):
    VOTE = "vote"
    RULING = "ruling"
    MODEL = "model"
    NOTE = "note"


class Answer(StrEnum):
    YES = "yes"
    NO = "no"
    LATER = "later"
    CANNOT_VIEW = "cannot-view"
    UNJUDGEABLE = "unjudgeable"
    NONE = "none"
    """What an undo leaves, and what a note says."""


class Basis(StrEnum):
    DIRECT = "direct"
    IMPORTED = "imported"
    NOMINATED = "nominated"
    BULK = "bulk"
    PART = "part"
    """A no, derived from the key resource `parent`."""
    COPY = "copy"
    """A yes that confirms a copy of `parent`."""


class Event(NamedTuple):
    task: str
    topic: str
    assessor: str
    role: str
    wording: int
    basis: str
    parent: str
    answer: str
    doc: str
    id: str
    supersedes: str = ""
    """Event ids, separated by blanks."""
    action: str = ""
    """Shared by the events of one key press. A desk's actions sort in the order they were made."""
    reverts: str = ""
    """The action that this one undoes."""
    digest: str = ""
    criterion: int = 0
    note: str = ""
    seen: str = ""
    """The ids of the votes that a ruling was made in view of."""
    seconds: float = 0.0
    at: str = ""


class Bundle(NamedTuple):
    """Unsuperseded events that differ only in their page: all that a verdict needs."""

    assessor: str
    role: str
    wording: int
    basis: str
    parent: str
    answer: str
    docs: list[str]


# The key lays each bundle's rows side by side, so a million events are read in one sweep.
EVENTS_SCHEMA = """
    CREATE TABLE events (
        task TEXT NOT NULL CHECK (task IN ('td', 'nav')), topic TEXT NOT NULL,
        assessor TEXT NOT NULL, role TEXT NOT NULL, wording INTEGER NOT NULL, basis TEXT NOT NULL,
        parent TEXT NOT NULL, answer TEXT NOT NULL, doc TEXT NOT NULL, id TEXT NOT NULL,
        supersedes TEXT NOT NULL, action TEXT NOT NULL, reverts TEXT NOT NULL, digest TEXT NOT NULL,
        criterion INTEGER NOT NULL, note TEXT NOT NULL, seen TEXT NOT NULL, seconds REAL NOT NULL,
        at TEXT NOT NULL,
        PRIMARY KEY (task, topic, assessor, role, wording, basis, parent, answer, doc, id)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX superseding ON events (task, topic, supersedes) WHERE supersedes <> '';
    CREATE INDEX timed ON events (task, assessor, action, seconds) WHERE seconds > 0;
"""
_BUNDLED = "assessor, role, wording, basis, parent, answer"
_UNSUPERSEDED = "task = ? AND topic = ? AND id NOT IN (SELECT value FROM json_each(?))"


def new_id() -> str:
    return secrets.token_hex(12)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def unsuperseded(events: list[Event]) -> list[Event]:
    superseded = {old for event in events for old in event.supersedes.split()}
    return [event for event in events if event.id not in superseded]


class EventLog:
    def __init__(self, db: Database) -> None:
        self.db = db

    def add(self, events: Iterable[Event]) -> int:
        """Store events durably, all or none. Gives how many were new."""
        marks = ", ".join("?" * len(Event._fields))
        with self.db.atomic():
            sql = f"INSERT INTO events VALUES ({marks}) ON CONFLICT DO NOTHING"
            return max(0, self.db.conn.executemany(sql, events).rowcount)

    def select(self, where: str = "1", *parameters: object) -> list[Event]:
        rows = self.db.conn.execute(
            f"SELECT {', '.join(Event._fields)} FROM events WHERE {where}", parameters
        )
        return list(map(Event._make, rows))

    def of_work(self, task: str, topic: str, assessor: str, role: str) -> list[Event]:
        """One person's votes and notes on a topic; for a lead, every lead's rulings."""
        where = "task = ? AND topic = ? AND "
        if role == Role.RULING:
            return self.select(where + "role = ?", task, topic, role)
        return self.select(
            where + "assessor = ? AND role IN (?, ?)", task, topic, assessor, role, Role.NOTE
        )

    def standing(self, task: str, topic: str) -> list[Event]:
        """The events of a topic that nothing supersedes."""
        return self.select(_UNSUPERSEDED, task, topic, self._superseded(task, topic))

    def bundles(self, task: str, topic: str) -> list[Bundle]:
        superseded = self._superseded(task, topic)
        rows = self.db.conn.execute(
            f"SELECT {_BUNDLED}, group_concat(doc, ' ') FROM events"
            " WHERE task = ?1 AND topic = ?2"
            " AND (?3 = '[]' OR id NOT IN (SELECT value FROM json_each(?3)))"
            f" GROUP BY {_BUNDLED}",
            (task, topic, superseded),
        )
        return [Bundle._make((*shared, docs.split(" "))) for *shared, docs in rows]

    def _superseded(self, task: str, topic: str) -> str:
        sql = (
            "SELECT supersedes FROM events INDEXED BY superseding"
            " WHERE task = ? AND topic = ? AND supersedes <> ''"
        )
        return json.dumps(" ".join(column(self.db, sql, task, topic)).split())
