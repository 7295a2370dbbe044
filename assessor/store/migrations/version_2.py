"""From version 1: tasks become data, answers become grades, and every row gets a checksum.

The checksums are left at 0 here, since every upgrade ends by computing them.
"""

import json
import zlib
from contextlib import suppress
from typing import Any

import msgspec
import numpy as np
import zstandard
from sqlite_utils import Database

from assessor.store.migrations.version_2_tasks import TASKS

_CHECKSUM = "checksum INTEGER NOT NULL DEFAULT 0"
_PAGES_PER_BLOCK = 32

_SHARED = f"""
    CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL, {_CHECKSUM}) STRICT;
    INSERT INTO meta (key, value) SELECT key, value FROM old_meta WHERE key <> 'digest';

    DROP INDEX superseding;
    DROP INDEX timed;
    -- The key lays the rows of a batch side by side, so a million events are read in one sweep.
    CREATE TABLE events (
        task TEXT NOT NULL, topic TEXT NOT NULL, assessor TEXT NOT NULL, role TEXT NOT NULL,
        wording INTEGER NOT NULL, basis TEXT NOT NULL, parent TEXT NOT NULL, answer ANY NOT NULL,
        doc TEXT NOT NULL, id TEXT NOT NULL, supersedes TEXT NOT NULL, action TEXT NOT NULL,
        reverts TEXT NOT NULL, digest TEXT NOT NULL, reason INTEGER NOT NULL, note TEXT NOT NULL,
        seen TEXT NOT NULL, seconds REAL NOT NULL, at TEXT NOT NULL, {_CHECKSUM},
        PRIMARY KEY (task, topic, assessor, role, wording, basis, parent, answer, doc, id)
    ) STRICT, WITHOUT ROWID;
    INSERT INTO events
        SELECT task, topic, assessor, role, wording, basis, parent,
            CASE answer WHEN 'yes' THEN 1 WHEN 'no' THEN 0 ELSE answer END,
            doc, id, supersedes, action, reverts, digest, criterion, note, seen, seconds, at, 0
        FROM old_events;
    CREATE INDEX superseding ON events (task, topic, supersedes) WHERE supersedes <> '';
    CREATE INDEX timed ON events (task, assessor, action, seconds) WHERE seconds > 0;
"""

_PACK = f"""
    -- An entry's archive is its block, and 0 for a page that was crawled but is not in the pack.
    CREATE TABLE entries (
        family TEXT NOT NULL, archive INTEGER NOT NULL, position INTEGER NOT NULL,
        url TEXT NOT NULL, docno TEXT NOT NULL, redirect TEXT NOT NULL, {_CHECKSUM},
        PRIMARY KEY (family, archive, position, url)
    ) STRICT, WITHOUT ROWID;
    INSERT OR IGNORE INTO entries
        SELECT family, (position + {_PAGES_PER_BLOCK - 1}) / {_PAGES_PER_BLOCK},
            max(position - 1, 0) % {_PAGES_PER_BLOCK}, url, docno, redirect, 0
        FROM old_entries;
    -- A block is a list of pages in MessagePack, compressed with zstd.
    CREATE TABLE blocks (number INTEGER PRIMARY KEY, pages BLOB NOT NULL, {_CHECKSUM}) STRICT;
"""

_CAMPAIGN = f"""
    CREATE TABLE tasks (
        name TEXT PRIMARY KEY, position INTEGER NOT NULL, definition TEXT NOT NULL, {_CHECKSUM}
    ) STRICT;
    CREATE TABLE topics (
        task TEXT, id TEXT, position INTEGER NOT NULL, wording INTEGER NOT NULL,
        since INTEGER NOT NULL, owner TEXT, withdrawn INTEGER NOT NULL,
        is_practice INTEGER NOT NULL, {_CHECKSUM}, PRIMARY KEY (task, id)
    ) STRICT;
    INSERT INTO topics
        SELECT task, id, rowid, wording, since, owner, withdrawn, 0, 0 FROM old_topics;
    CREATE TABLE wordings (
        task TEXT, topic TEXT, number INTEGER, title TEXT NOT NULL, description TEXT NOT NULL,
        narrative TEXT NOT NULL, guidance TEXT NOT NULL, {_CHECKSUM},
        PRIMARY KEY (task, topic, number)
    ) STRICT;
    INSERT INTO wordings SELECT *, 0 FROM old_wordings;
    CREATE TABLE targets (
        task TEXT, topic TEXT, doc TEXT, kind TEXT NOT NULL, {_CHECKSUM},
        PRIMARY KEY (task, topic, doc)
    ) STRICT;
    INSERT INTO targets SELECT 'nav', *, 0 FROM old_targets;

    CREATE TABLE runs (
        id INTEGER PRIMARY KEY, task TEXT NOT NULL, team TEXT NOT NULL, name TEXT NOT NULL,
        digest TEXT NOT NULL, notes TEXT NOT NULL, revision INTEGER NOT NULL,
        reordered_topics INTEGER NOT NULL, official INTEGER, withdrawn INTEGER NOT NULL,
        {_CHECKSUM}
    ) STRICT;
    INSERT INTO runs
        SELECT id, task, team, name, digest,
            (SELECT json_group_array(json_object('text', value)) FROM json_each(findings)),
            1, 0, NULL, withdrawn, 0
        FROM old_runs;
    CREATE TABLE ranked_ids (
        task TEXT, topic TEXT, start INTEGER, submitted TEXT NOT NULL, resolved TEXT, {_CHECKSUM},
        PRIMARY KEY (task, topic, start)
    ) STRICT;
    INSERT INTO ranked_ids SELECT *, 0 FROM old_vocabulary;
    CREATE TABLE rankings (
        task TEXT, topic TEXT, run INTEGER, absent INTEGER NOT NULL, repeated INTEGER NOT NULL,
        respelled INTEGER NOT NULL, indexes BLOB NOT NULL, {_CHECKSUM},
        PRIMARY KEY (task, topic, run)
    ) STRICT;
    INSERT INTO rankings SELECT *, 0 FROM old_rankings;
    CREATE TABLE resolved_ids (
        id TEXT PRIMARY KEY, resolved TEXT, canonical TEXT NOT NULL, url TEXT NOT NULL, {_CHECKSUM}
    ) STRICT, WITHOUT ROWID;
    INSERT INTO resolved_ids SELECT *, 0 FROM old_documents;
    CREATE TABLE raw_ids (id TEXT PRIMARY KEY, raw BLOB NOT NULL, {_CHECKSUM}) STRICT;
    CREATE TABLE sketches (
        doc TEXT PRIMARY KEY, digest TEXT NOT NULL, minhash BLOB NOT NULL, leads_to TEXT NOT NULL,
        resembles TEXT NOT NULL, {_CHECKSUM}
    ) STRICT;
    CREATE TABLE changed_pages (doc TEXT PRIMARY KEY, digest TEXT NOT NULL, {_CHECKSUM}) STRICT;

    CREATE TABLE rounds (
        id INTEGER PRIMARY KEY, task TEXT NOT NULL, strategy TEXT NOT NULL, size INTEGER NOT NULL,
        inputs TEXT NOT NULL, added INTEGER NOT NULL, at TEXT NOT NULL, withdrawn INTEGER NOT NULL,
        {_CHECKSUM}
    ) STRICT;
    CREATE TABLE contributions (
        task TEXT, topic TEXT, round INTEGER, runs TEXT NOT NULL, docs TEXT NOT NULL,
        bits BLOB NOT NULL, {_CHECKSUM}, PRIMARY KEY (task, topic, round)
    ) STRICT;

    CREATE TABLE people (
        name TEXT PRIMARY KEY, packs INTEGER NOT NULL, pack_digest TEXT NOT NULL, handed_in TEXT,
        withdrawn INTEGER NOT NULL, has_left INTEGER NOT NULL, {_CHECKSUM}
    ) STRICT;
    INSERT INTO people
        SELECT name, packs, '', handed_in, withdrawn,
            name IN (SELECT assessor FROM old_assignments WHERE cancelled)
                AND name NOT IN (SELECT owner FROM old_topics WHERE owner IS NOT NULL),
            0
        FROM old_assessors;
    CREATE TABLE assignments (
        task TEXT, topic TEXT, assessor TEXT, doc TEXT, reason TEXT NOT NULL,
        cancelled INTEGER NOT NULL, {_CHECKSUM}, PRIMARY KEY (task, topic, assessor, doc)
    ) STRICT, WITHOUT ROWID;
    INSERT INTO assignments SELECT *, 0 FROM old_assignments;

    CREATE TABLE inputs (path BLOB PRIMARY KEY, {_CHECKSUM}) STRICT;
    INSERT INTO inputs SELECT *, 0 FROM old_inputs;
    CREATE TABLE releases (
        id INTEGER PRIMARY KEY, at TEXT NOT NULL, qrels BLOB NOT NULL, {_CHECKSUM}
    ) STRICT;
    INSERT INTO releases SELECT *, 0 FROM old_releases;
    CREATE TABLE seal (crc INTEGER NOT NULL) STRICT;
"""


def campaign(db: Database) -> None:
    old_tables = _set_aside(db)
    db.executescript(_SHARED + _CAMPAIGN)
    used = {task for (task,) in db.execute("SELECT task FROM topics")}
    for position, task in enumerate(TASKS):
        if task["name"] in used:
            row = (task["name"], position, json.dumps(task))
            db.execute("INSERT INTO tasks VALUES (?, ?, ?, 0)", row)
    for old in list(db.query("SELECT * FROM old_rounds")):
        db.execute(
            "INSERT INTO rounds"
            " VALUES (:id, :task, :strategy, :size, :inputs, :added, :at, :withdrawn, 0)",
            old | {"inputs": json.dumps(_round_inputs(db, old))},
        )
    _gather_contributions(db)
    _drop(db, old_tables)


def pack(db: Database) -> None:
    old_tables = _set_aside(db)
    db.executescript(_SHARED + _PACK)
    for (work,) in db.execute("SELECT value FROM meta WHERE key = 'work'").fetchall():
        db.execute("UPDATE meta SET value = ? WHERE key = 'work'", [_workload(json.loads(work))])
    _gather_blocks(db)
    _drop(db, old_tables)


def hand_in(db: Database) -> None:
    old_tables = _set_aside(db)
    db.executescript(_SHARED)
    _drop(db, old_tables)


def _set_aside(db: Database) -> list[str]:
    tables = [name for name in db.table_names() if not name.startswith(("_", "sqlite_"))]
    for name in tables:
        db.execute(f"ALTER TABLE {name} RENAME TO old_{name}")
    return [f"old_{name}" for name in tables]


def _drop(db: Database, tables: list[str]) -> None:
    for name in tables:
        db.execute(f"DROP TABLE {name}")


def _gather_contributions(db: Database) -> None:
    rounds = db.execute("SELECT DISTINCT task, topic, round FROM old_contributions").fetchall()
    sql = "SELECT run, docs FROM old_contributions WHERE task = ? AND topic = ? AND round = ?"
    for key in rounds:
        brought = {str(run): set(docs.split()) for run, docs in db.execute(sql, key) if docs}
        if docs := sorted(set[str]().union(*brought.values())):
            bits = np.packbits([list(map(its.__contains__, docs)) for its in brought.values()], 1)
            row = (*key, " ".join(brought), " ".join(docs), bits.tobytes())
            db.execute("INSERT INTO contributions VALUES (?, ?, ?, ?, ?, ?, 0)", row)


def _round_inputs(db: Database, old: dict[str, Any]) -> dict[str, Any]:
    """Version 1 kept only the names of a round's runs, so assume no more than they show."""
    labels = json.loads(old["runs"])
    runs = db.execute("SELECT id, team, name FROM runs WHERE task = ?", [old["task"]]).fetchall()
    brought = db.execute("SELECT run, topic FROM old_contributions WHERE round = ?", [old["id"]])
    contributions = brought.fetchall()
    chosen = {run for run, _topic in contributions}
    for label in labels:
        fits = [run for run, team, name in runs if label in (name, f"{team}/{name}")]
        if chosen.isdisjoint(fits):
            chosen.update(sorted(fits)[:1])
    known = [run for run, _team, _name in runs if run <= max(chosen, default=0)]
    # An unknown collection has the round checked against today's inputs. Only a round with a
    # budget cannot be checked, since another such round always finds something to add.
    has_budget = old["strategy"] not in ("depth", "automatic")
    meta = dict(db.execute("SELECT key, value FROM meta"))
    return {
        "chosen": sorted(chosen),
        "revisions": dict.fromkeys(known, 1),
        "topics": {topic: [] for _run, topic in contributions},
        "collection": meta.get("collection") if has_budget else "unknown",
        "is_upgraded": True,
    }


def _workload(work: dict[str, Any]) -> str:
    topic_fields = (
        "task",
        "id",
        "title",
        "description",
        "narrative",
        "guidance",
        "wording",
        "since",
    )
    topics = [
        {
            "topic": dict(zip(topic_fields, sheet["topic"], strict=True)),
            "items": [
                {"doc": doc, "url": url, "copies": copies, "votes": list(map(_vote, votes))}
                for doc, url, copies, votes in sheet["items"]
            ],
            "target": sheet["target"],
            "aliases": sheet["aliases"],
            "lapsed": sheet["lapsed"],
        }
        for sheet in work.pop("sheets")
    ]
    used = {each["topic"]["task"] for each in topics}
    return json.dumps(work | {"topics": topics, "tasks": [t for t in TASKS if t["name"] in used]})


def _vote(fields: list[Any]) -> dict[str, Any]:
    vote = dict(zip(("id", "assessor", "answer", "basis", "reason", "note"), fields, strict=True))
    return vote | {"answer": {"yes": 1, "no": 0}.get(vote["answer"], vote["answer"])}


def _gather_blocks(db: Database) -> None:
    (count,) = db.execute("SELECT coalesce(max(number), 0) FROM old_pages").fetchone()
    for number, start in enumerate(range(0, count, _PAGES_PER_BLOCK), 1):
        pages: list[dict[str, Any] | None] = [None] * _PAGES_PER_BLOCK
        sql = "SELECT * FROM old_pages WHERE number > ? AND number <= ?"
        for page in db.query(sql, (start, start + _PAGES_PER_BLOCK)):
            with suppress(zlib.error):  # a damaged page must not cost its owner the pack
                page["body"] = zlib.decompressobj().decompress(page["body"], 2**24)
                pages[page.pop("number") - start - 1] = page
        block = zstandard.compress(msgspec.msgpack.encode(pages))
        db.execute("INSERT INTO blocks VALUES (?, ?, 0)", (number, block))
