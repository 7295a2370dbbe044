"""Hand-ins: one person's events, without the pages."""

import hashlib
import json
import math
import re
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database, Migrations

from assessor.judging.events import EVENTS_SCHEMA, Answer, Basis, Event, EventLog, Role
from assessor.judging.tasks import CRITERIA, TASKS
from assessor.support.database import META_SCHEMA, FileKind, read_meta, value, write_meta
from assessor.support.errors import DAMAGED, InputError, RefusedError
from assessor.support.i18n import N_, _

_migrations = Migrations("hand-in")


@_migrations()
def create_tables(db: Database) -> None:
    db.executescript(META_SCHEMA + EVENTS_SCHEMA)


HAND_IN = FileKind(b"AShi", _migrations, N_("This is not a hand-in or a pack, or it is damaged."))
_ID = re.compile(r"[!-~]+")
_ACTION = re.compile(r"(\d{8}-\w+)?")
_TYPES = tuple(Event.__annotations__.values())


class HandIn(NamedTuple):
    campaign: str
    assessor: str
    events: list[Event]


def write_hand_in(hand_in: HandIn, path: Path) -> None:
    """Hand-ins are cumulative, so one may replace its owner's earlier one, and nothing else."""
    if path.exists() and path.stat().st_size and not _is_covered(path, hand_in):
        reason = _(
            "{file} exists and holds something that this hand-in does not. Choose another name."
        )
        raise RefusedError(reason.format(file=path))
    with HAND_IN.create(path) as db:
        digest = _digest(hand_in.events)
        write_meta(db, campaign=hand_in.campaign, assessor=hand_in.assessor, digest=digest)
        EventLog(db).add(hand_in.events)


def _is_covered(path: Path, hand_in: HandIn) -> bool:
    if not HAND_IN.matches(path):
        return False
    with HAND_IN.open(path) as db:
        earlier = read_hand_in(db, path)
    return earlier[:2] == hand_in[:2] and set(earlier.events) <= set(hand_in.events)


def read_hand_in(db: Database, path: Path) -> HandIn:
    """Its owner's events from a hand-in or a pack, untrusted until all of it checks out."""
    tables = value(
        db, "SELECT count(*) FROM sqlite_schema WHERE type = 'table' AND name IN ('meta', 'events')"
    )
    if tables == 2 and value(db, "PRAGMA quick_check") == "ok":
        meta = read_meta(db)
        events = EventLog(db).select("assessor = ?", meta.get("assessor"))
        is_named = "campaign" in meta and _is_name(meta.get("assessor"))
        if is_named and all(map(_is_sound, events)):
            digest = _digest(events)
            if meta.get("digest", digest) == digest:
                return HandIn(meta["campaign"], meta["assessor"], events)
    raise InputError(path, _(DAMAGED))


def _digest(events: list[Event]) -> str:
    return hashlib.sha256(json.dumps(sorted(events)).encode()).hexdigest()


def _is_name(name: object) -> bool:
    return isinstance(name, str) and name.isprintable() and bool(name.strip())


def _is_sound(event: Event) -> bool:
    return (
        all(map(isinstance, event, _TYPES))
        and event.task in TASKS
        and event.role in Role.__members__.values()
        and event.answer in Answer.__members__.values()
        and event.basis in Basis.__members__.values()
        and math.isfinite(event.seconds)
        and event.criterion in (0, *CRITERIA)
        and bool(
            _ID.fullmatch(event.doc) and _ID.fullmatch(event.id) and _ACTION.fullmatch(event.action)
        )
    )
