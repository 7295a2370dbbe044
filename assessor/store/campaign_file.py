"""The organizer's file: its tables, the few queries that span them, and opening it safely."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from assessor.store import backups, records
from assessor.store.event_log import EventLog
from assessor.store.guarded_log import GuardedLog
from assessor.store.kinds import CAMPAIGN, checked_copy, copy_to_memory, transaction, upgrade
from assessor.store.seal import is_sealed, seal, shared_reader
from assessor.store.table import Meta, RecordTable
from assessor.support.database import is_writable, value, values
from assessor.support.errors import (
    AssessorError,
    naming,
    reading_untrusted,
)
from assessor.support.output import refuse_existing

_IS_ACTIVE = "round IN (SELECT id FROM rounds WHERE NOT withdrawn)"


class AssignedDocs(NamedTuple):
    assessor: str
    docs: list[str]
    reasons: list[str]


class CampaignFile:
    def __init__(self, path: Path, db: Database) -> None:
        self.path, self.db = path, db
        self._is_in_memory = not value(db, "SELECT length(file) FROM pragma_database_list")
        self._reader = None if self._is_in_memory else shared_reader(path)
        self.meta, self.events = Meta(db, path), EventLog(db, path)
        self.tasks = RecordTable(db, path, "tasks", records.TaskRow)
        self.topics = RecordTable(db, path, "topics", records.TopicRow)
        self.wordings = RecordTable(db, path, "wordings", records.WordingRow)
        self.targets = RecordTable(db, path, "targets", records.TargetRow)
        self.runs = RecordTable(db, path, "runs", records.RunRow)
        self.ranked_ids = RecordTable(db, path, "ranked_ids", records.RankedIdsRow)
        self.rankings = RecordTable(db, path, "rankings", records.RankingRow)
        self.resolved_ids = RecordTable(db, path, "resolved_ids", records.ResolvedIdRow)
        self._raw_ids = RecordTable(db, path, "raw_ids", records.RawIdRow)
        self.sketches = RecordTable(db, path, "sketches", records.SketchRow)
        self.changed_pages = RecordTable(db, path, "changed_pages", records.ChangedPageRow)
        self.rounds = RecordTable(db, path, "rounds", records.RoundRow)
        self.contributions = RecordTable(db, path, "contributions", records.ContributionsRow)
        self.people = RecordTable(db, path, "people", records.PersonRow)
        self.assignments = RecordTable(db, path, "assignments", records.AssignmentRow)
        self.inputs = RecordTable(db, path, "inputs", records.InputRow)
        self.releases = RecordTable(db, path, "releases", records.ReleaseRow)

    @staticmethod
    def create(path: Path) -> None:
        refuse_existing(path)
        with CAMPAIGN.create(path) as db:
            Meta(db, path).write(id=secrets.token_hex(16))

    @classmethod
    def open(cls, path: Path) -> "CampaignFile":
        """Check the whole file, and upgrade it after a backup if it is of an earlier version."""
        with backups.pointing_to_backups(path):
            db = CAMPAIGN.open(path)
            try:
                with reading_untrusted(path):
                    is_outdated = CAMPAIGN.is_outdated(db)
                    if is_outdated or not is_sealed(db, path):
                        checked_copy(db, path).close()
                if is_outdated and not is_writable(path):
                    return cls(path, _upgraded_in_memory(db, path))
                if is_outdated:
                    backups.back_up(db, path, backups.Occasion.UPGRADE)
                    upgrade(CAMPAIGN, db, path)
            except BaseException:
                db.close()
                raise
        return cls(path, db)

    def reopen(self) -> "CampaignFile":
        """Return another connection to this file, which has been checked already."""
        if self._is_in_memory:
            return self.snapshot()
        return CampaignFile(self.path, CAMPAIGN.open(self.path))

    def snapshot(self) -> "CampaignFile":
        """Return a copy in memory, on which a long read sees one moment and holds nobody up."""
        with naming(self.path):
            copy = copy_to_memory(self.db)
        copy.execute("PRAGMA query_only = ON")
        return CampaignFile(self.path, copy)

    def verify(self) -> None:
        """Check every row, though the seal may vouch for them."""
        with backups.pointing_to_backups(self.path):
            checked_copy(self.db, self.path).close()

    def close(self) -> None:
        if self._reader and self.db.conn.total_changes:
            # Without a seal, the next opening only takes longer.
            with suppress(AssessorError, OSError), self.transaction():
                seal(self.db, self.path)
        self._reader = None
        self.db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Write all or nothing. It holds the desk up, so work out beforehand what to write."""
        with naming(self.path), transaction(self.db):
            yield

    def back_up(self, occasion: backups.Occasion) -> Path:
        return backups.back_up(self.db, self.path, occasion)

    def desk_log(self, assessor: str) -> GuardedLog:
        return GuardedLog(CAMPAIGN, self.path, self.events, self.meta.read(), assessor)

    @property
    def revision(self) -> tuple[int, int]:
        """This changes whenever anyone writes to the campaign."""
        return value(self.db, "PRAGMA data_version"), self.db.conn.total_changes

    def add_raw_ids(self, raw_ids: dict[str, bytes]) -> None:
        """Remember how ids were submitted. The first spelling of each stays."""
        self._raw_ids.add(records.RawIdRow(doc, raw) for doc, raw in raw_ids.items())

    def raw_ids(self) -> dict[str, bytes]:
        return {row.id: row.raw for row in self._raw_ids.select()}

    # The large tables are read in bulk, on the word of the check at opening.

    def ranked_id_lines(self, task: str, topic: str, *, resolved: bool) -> bytes:
        """Return a topic's ranked ids, each followed by a line feed."""
        column = "coalesce(resolved, submitted)" if resolved else "submitted"
        sql = (
            f"SELECT CAST({column} AS BLOB) FROM ranked_ids"
            " WHERE task = ? AND topic = ? ORDER BY start"
        )
        return b"\n".join([*values(self.db, sql, task, topic), b""])

    def ranked_id_chunks(self, task: str) -> list[tuple[str, int, int]]:
        """Return (topic, start, checksum) for each stretch of a task's ranked ids."""
        sql = "SELECT topic, start, checksum FROM ranked_ids WHERE task = ? ORDER BY topic, start"
        return list(self.db.conn.execute(sql, (task,)))

    def ranking_indexes(self, task: str, topic: str) -> dict[int, bytes]:
        sql = "SELECT run, indexes FROM rankings WHERE task = ? AND topic = ?"
        return dict(self.db.conn.execute(sql, (task, topic)))

    def ranking_totals(self, task: str) -> list[tuple[int, ...]]:
        """Return (run, topics, results, absent, repeated, respelled) for each run."""
        sql = (
            "SELECT run, count(*), sum(length(indexes)) / 4, sum(absent), sum(repeated),"
            " sum(respelled) FROM rankings WHERE task = ? GROUP BY run"
        )
        return list(self.db.conn.execute(sql, (task,)))

    def ranked_topics(self, task: str) -> list[tuple[str, int]]:
        """Return each (topic, run) that has a ranking."""
        return list(self.db.conn.execute("SELECT topic, run FROM rankings WHERE task = ?", (task,)))

    def resolved_id_rows(self) -> Iterator[tuple[str, str | None, str, str]]:
        """Leave out the ids that are their own URL and their own canonical page."""
        sql = (
            "SELECT id, resolved, canonical, url FROM resolved_ids"
            " WHERE (resolved, canonical, url) IS NOT (id, id, id)"
        )
        return iter(self.db.conn.execute(sql))

    def active_contributions(self, task: str, topic: str) -> list[records.ContributionsRow]:
        """Return what the rounds that are not withdrawn took for a topic."""
        where = f"task = ? AND topic = ? AND {_IS_ACTIVE}"
        return self.contributions.select_where(where, (task, topic))

    def topic_checksums(self, task: str, topic: str) -> list[object]:
        """Return what changes whenever a topic's events, assignments or contributions do."""
        sources = {"events": "", "assignments": "", "contributions": f"AND {_IS_ACTIVE}"}
        sql = "SELECT group_concat(checksum) FROM {} WHERE task = ? AND topic = ? {}"
        return [value(self.db, sql.format(*source), task, topic) for source in sources.items()]

    def assigned_docs(self, task: str, topic: str, *, cancelled: bool) -> list[AssignedDocs]:
        """Return each person's assignments in a topic, with or without the `cancelled` ones."""
        sql = """
            SELECT assessor, group_concat(doc, ' '), group_concat(reason, ' ') FROM assignments
            WHERE task = ? AND topic = ? AND (? OR NOT cancelled) GROUP BY assessor
        """
        rows = self.db.conn.execute(sql, (task, topic, cancelled))
        return [AssignedDocs(name, docs.split(" "), why.split(" ")) for name, docs, why in rows]

    def assigned_people(self) -> list[str]:
        return values(self.db, "SELECT DISTINCT assessor FROM assignments WHERE NOT cancelled")

    def pooled_and_assigned_docs(self) -> set[str]:
        sql = "SELECT docs FROM contributions UNION SELECT doc FROM assignments"
        return set(" ".join(values(self.db, sql)).split())


def _upgraded_in_memory(db: Database, path: Path) -> Database:
    """Return a copy that can only be read, and close the original."""
    with db:
        copy = copy_to_memory(db)
    upgrade(CAMPAIGN, copy, path)
    copy.execute("PRAGMA query_only = ON")
    return copy
