"""Making events, and changing files as another program or a bad disk would."""

import sqlite3
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from assessor.judging.events import Basis, Event, Role, derived_id

VERSION_1 = Path(__file__).with_name("version_1")


def vote(doc, **changes):
    event = Event("td", "1", "ana", Role.VOTE, 1, Basis.DIRECT, "", 1, doc, derived_id(doc))
    return replace(event, **changes)


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def flipped(data, position, bit=0):
    return data[:position] + bytes([data[position] ^ 1 << bit]) + data[position + 1 :]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
