"""The files of Assessor 1.0.0. This module is frozen."""

import hashlib
import json

from sqlite_utils import Database

_SHARED = """
    CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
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
_PACK = """
    CREATE TABLE entries (
        family TEXT NOT NULL, archive INTEGER NOT NULL, position NOT NULL, url TEXT NOT NULL,
        docno TEXT NOT NULL, redirect TEXT NOT NULL, PRIMARY KEY (family, archive, position, url)
    ) WITHOUT ROWID;
    CREATE TABLE pages (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL, url TEXT NOT NULL, body BLOB NOT NULL,
        media_type TEXT NOT NULL, status INTEGER NOT NULL, location TEXT NOT NULL,
        title TEXT NOT NULL
    ) STRICT;
"""
_CAMPAIGN = """
    CREATE TABLE topics (
        task TEXT NOT NULL, id TEXT NOT NULL, wording INTEGER NOT NULL, since INTEGER NOT NULL,
        owner TEXT, withdrawn INTEGER NOT NULL DEFAULT 0, UNIQUE (task, id)
    ) STRICT;
    CREATE TABLE wordings (
        task TEXT, topic TEXT, number INTEGER, title TEXT NOT NULL, description TEXT NOT NULL,
        narrative TEXT NOT NULL, guidance TEXT NOT NULL, PRIMARY KEY (task, topic, number)
    ) STRICT;
    CREATE TABLE targets (
        topic TEXT, doc TEXT, kind TEXT NOT NULL, PRIMARY KEY (topic, doc)
    ) STRICT;
    CREATE TABLE runs (
        id INTEGER PRIMARY KEY, task TEXT NOT NULL, team TEXT NOT NULL, name TEXT NOT NULL,
        digest TEXT NOT NULL, findings TEXT NOT NULL, withdrawn INTEGER NOT NULL DEFAULT 0,
        UNIQUE (task, team, name)
    ) STRICT;
    CREATE TABLE vocabulary (
        task TEXT, topic TEXT, start INTEGER, submitted TEXT NOT NULL, resolved TEXT,
        PRIMARY KEY (task, topic, start)
    ) STRICT;
    CREATE TABLE rankings (
        task TEXT, topic TEXT, run INTEGER REFERENCES runs, absent INTEGER NOT NULL,
        repeated INTEGER NOT NULL, respelled INTEGER NOT NULL, places BLOB NOT NULL,
        PRIMARY KEY (task, topic, run)
    ) STRICT;
    CREATE TABLE documents (
        id TEXT PRIMARY KEY, resolved TEXT, head TEXT NOT NULL, url TEXT NOT NULL
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE rounds (
        id INTEGER PRIMARY KEY, task TEXT NOT NULL, strategy TEXT NOT NULL,
        size INTEGER NOT NULL, runs TEXT NOT NULL, added INTEGER NOT NULL, at TEXT NOT NULL,
        withdrawn INTEGER NOT NULL DEFAULT 0
    ) STRICT;
    CREATE TABLE contributions (
        task TEXT, topic TEXT, round INTEGER REFERENCES rounds, run INTEGER REFERENCES runs,
        docs TEXT NOT NULL, PRIMARY KEY (task, topic, round, run)
    ) STRICT;
    CREATE TABLE assessors (
        name TEXT PRIMARY KEY, packs INTEGER NOT NULL DEFAULT 0, handed_in TEXT,
        withdrawn INTEGER NOT NULL DEFAULT 0
    ) STRICT;
    CREATE TABLE assignments (
        task TEXT, topic TEXT, assessor TEXT, doc TEXT, reason TEXT NOT NULL,
        cancelled INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (task, topic, assessor, doc)
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE inputs (path BLOB PRIMARY KEY) STRICT;
    CREATE TABLE releases (
        id INTEGER PRIMARY KEY, at TEXT NOT NULL, qrels BLOB NOT NULL
    ) STRICT;
"""


def campaign(db: Database) -> None:
    db.executescript(_SHARED + _CAMPAIGN)


def pack(db: Database) -> None:
    db.executescript(_SHARED + _PACK)


def hand_in(db: Database) -> None:
    db.executescript(_SHARED)


def matches_digest(db: Database) -> bool:
    """A hand-in of this version has one digest over all of its events."""
    meta = dict(db.conn.execute("SELECT key, value FROM meta"))
    events = db.conn.execute("SELECT * FROM events WHERE assessor = ?", (meta.get("assessor"),))
    return hashlib.sha256(json.dumps(sorted(events)).encode()).hexdigest() == meta.get("digest")
