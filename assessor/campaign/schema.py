"""The tables of a campaign. A released migration never changes: add another below it."""

from sqlite_utils import Database, Migrations

from assessor.judging.events import EVENTS_SCHEMA
from assessor.support.database import META_SCHEMA, FileKind
from assessor.support.i18n import N_

_migrations = Migrations("campaign")


@_migrations()
def create_tables(db: Database) -> None:
    db.executescript(f"""
        {META_SCHEMA}
        {EVENTS_SCHEMA}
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
        -- Each topic's distinct ids, a line each; every import appends a row, from place `start`.
        -- `resolved` is NULL where all ids are as submitted. An absent id is an empty line in it.
        CREATE TABLE vocabulary (
            task TEXT, topic TEXT, start INTEGER, submitted TEXT NOT NULL, resolved TEXT,
            PRIMARY KEY (task, topic, start)
        ) STRICT;
        -- `places` holds little-endian 32-bit places in the topic's vocabulary.
        CREATE TABLE rankings (
            task TEXT, topic TEXT, run INTEGER REFERENCES runs, absent INTEGER NOT NULL,
            repeated INTEGER NOT NULL, respelled INTEGER NOT NULL, places BLOB NOT NULL,
            PRIMARY KEY (task, topic, run)
        ) STRICT;
        -- What the collection said of an id, where that is more than "it is this URL".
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
    """)


CAMPAIGN = FileKind(b"AScp", _migrations, N_("This is not a campaign, or it is damaged."))
