"""The events of a campaign, a pack or a hand-in."""

import json
from collections.abc import Container, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

from assessor.judging.events import Event, EventBatch, Role, Supersession, superseded_ids
from assessor.store.table import RecordTable
from assessor.support.database import value, values

_BATCH_COLUMNS = "assessor, role, wording, basis, parent, answer"
_IS_CURRENT = "(?3 = '[]' OR id NOT IN (SELECT value FROM json_each(?3)))"


class Timings(NamedTuple):
    """The grades that a person gave at a desk, in the order given, and the time for each."""

    seconds: NDArray[np.float64]
    grades: NDArray[np.int64]


class EventLog:
    def __init__(self, db: Database, path: Path) -> None:
        self._db, self._table = db, RecordTable(db, path, "events", Event)

    def add(self, events: Iterable[Event]) -> int:
        """Store events durably, all or none. Return how many were new."""
        return self._table.add(events)

    def add_alike(self, template: Event, **columns: Sequence[object]) -> None:
        """Store new events that differ from a template only in the columns given."""
        self._table.add_alike(template, **columns)

    def select(self, **equal: object) -> list[Event]:
        return self._table.select(None, **equal)

    def count(self) -> int:
        return int(value(self._db, "SELECT count(*) FROM events"))

    def checksums(self) -> dict[str, int]:
        """Return the checksum of each event, by its id."""
        return dict(self._db.conn.execute("SELECT id, checksum FROM events"))

    def checksum_of(self, event: Event) -> int:
        return self._table.checksum_of(event)

    def of_work(self, task: str, topic: str, assessor: str, role: Role) -> list[Event]:
        """Return one person's votes and notes on a topic; for a lead, every lead's rulings."""
        if role == Role.RULING:
            return self.select(task=task, topic=topic, role=role)
        where = "task = ? AND topic = ? AND assessor = ? AND role IN (?, ?)"
        return self._table.select_where(where, (task, topic, assessor, role, Role.NOTE))

    def current(
        self, task: str, topic: str, withdrawn: Container[str], docs: Iterable[str]
    ) -> list[Event]:
        """Return the events on some pages of a topic that nothing supersedes."""
        return self._table.select_where(
            f"task = ?1 AND topic = ?2 AND {_IS_CURRENT}"
            " AND doc IN (SELECT value FROM json_each(?4))",
            (task, topic, self._superseded(task, topic, withdrawn), json.dumps(list(docs))),
        )

    def batches(self, task: str, topic: str, withdrawn: Container[str]) -> list[EventBatch]:
        """Return all of a topic's events that nothing supersedes."""
        rows = self._db.conn.execute(
            f"SELECT {_BATCH_COLUMNS}, group_concat(doc, ' ') FROM events"
            f" WHERE task = ?1 AND topic = ?2 AND {_IS_CURRENT} GROUP BY {_BATCH_COLUMNS}",
            (task, topic, self._superseded(task, topic, withdrawn)),
        )
        return [EventBatch._make((*shared, docs.split(" "))) for *shared, docs in rows]

    def timings(self, task: str) -> dict[str, Timings]:
        """The index lists each person's events in the order of their actions."""
        sql = """
            SELECT assessor, group_concat(CAST(round(1000 * seconds) AS INTEGER)),
                group_concat(answer)
            FROM events INDEXED BY timed
            WHERE task = ? AND seconds > 0 AND role = 'vote' AND typeof(answer) = 'integer'
            GROUP BY assessor
        """
        return {
            name: Timings(
                np.fromstring(times, int, sep=",") / 1000, np.fromstring(grades, int, sep=",")
            )
            for name, times, grades in self._db.conn.execute(sql, (task,))
        }

    def topics(self, task: str, *, at_desk: bool = False) -> list[str]:
        """Return the topics that have events; with `at_desk`, events that were not imported."""
        sql = "SELECT DISTINCT topic FROM events WHERE task = ? AND (action <> '' OR NOT ?)"
        return values(self._db, sql, task, at_desk)

    def docs(self) -> list[str]:
        return values(self._db, "SELECT DISTINCT doc FROM events")

    def page_digests(self) -> list[tuple[str, str]]:
        """Return each (document, digest) that was shown at a desk."""
        return list(
            self._db.conn.execute("SELECT DISTINCT doc, digest FROM events WHERE digest <> ''")
        )

    def _superseded(self, task: str, topic: str, withdrawn: Container[str]) -> str:
        rows = self._db.conn.execute(
            "SELECT id, assessor, basis, supersedes FROM events INDEXED BY superseding"
            " WHERE task = ? AND topic = ? AND supersedes <> ''",
            (task, topic),
        )
        return json.dumps(list(superseded_ids(list(map(Supersession._make, rows)), withdrawn)))
