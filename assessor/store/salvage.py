"""Reading all that is sound in a file that may be damaged, without writing to it."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from sqlite_utils import Database

from assessor.judging.events import Basis, Event, NoGrade, derived_id
from assessor.store.checksums import checksummed_tables, data_columns, row_checksum
from assessor.store.event_log import EventLog
from assessor.store.kinds import HAND_IN, upgrade
from assessor.store.migrations import version_1
from assessor.support.database import FileKind, companions_of, value, values
from assessor.support.errors import DamagedFileError, reading_untrusted
from assessor.support.i18n import N_, _, plural
from assessor.support.output import whole_file

Row = dict[str, Any]
_UNREADABLE = (sqlite3.Error, UnicodeDecodeError, MemoryError)
_JUDGMENTS_INTACT = N_("The file is damaged, but all of its judgments are sound.")


class Rows(NamedTuple):
    sound: list[Row]
    damaged: list[Row]
    is_whole: bool
    """No row is damaged, and none can be missing."""


class Salvage(NamedTuple):
    meta: dict[str, str]
    events: list[Event]
    """These are the sound events, and blanks over the answers that a lost event had replaced."""
    damage: str
    """This says what is damaged. It is empty for a sound file."""


@contextmanager
def open_untouched(kind: FileKind, path: Path) -> Iterator[Database]:
    """Open a file for reading. A write that was cut off is rolled back in a private copy."""
    left_over = [each for each in companions_of(path) if each.exists()]
    if not (left_over and kind.matches(path)):
        with kind.open(path, untouched=True) as db:
            yield db
        return
    with tempfile.TemporaryDirectory() as folder:
        shutil.copyfile(path, Path(folder, path.name))
        for companion in left_over:
            with suppress(FileNotFoundError):  # its writer has finished
                shutil.copyfile(companion, Path(folder, companion.name))
        with kind.open(Path(folder, path.name)) as db:
            yield db


def salvage_events(kind: FileKind, path: Path) -> Salvage:
    """Read a file's settings and events in the present format, whichever format it has."""
    with open_untouched(kind, path) as db, reading_untrusted(path):
        meta, events = read_rows(db, "meta"), read_rows(db, "events")
        version = kind.version(db)
        # Without checksums, nothing tells the sound events of a damaged file from the others.
        is_whole = meta.is_whole and events.is_whole
        if version == 1 and not (
            is_whole and (kind is not HAND_IN or version_1.matches_digest(db))
        ):
            raise DamagedFileError(path)
        replaced = [] if events.is_whole else _replaced_ids(db, events.damaged)
        if kind.is_outdated(db):
            meta, events = _upgraded(kind, version, path, meta, events)
    sound, unsound = [], list(events.damaged)
    for row in events.sound:
        try:
            sound.append(msgspec.convert(row, Event))
        except msgspec.ValidationError:
            unsound.append(row)
            replaced += str(row["supersedes"]).split()
    settings = {row["key"]: row["value"] for row in meta.sound}
    if events.is_whole and not unsound:
        return Salvage(settings, sound, "" if is_whole else _(_JUDGMENTS_INTACT))
    return Salvage(settings, sound + _blanks(sound, replaced), _describe(unsound))


def read_rows(db: Database, table: str) -> Rows:
    """Return as many of a table's rows as can be read, parted by their checksums."""
    columns, is_checked = data_columns(db, table), table in checksummed_tables(db)
    sql = f"SELECT {'checksum' if is_checked else 'NULL'}, {', '.join(columns)} FROM {table}"
    rows, is_whole = _scan(db, sql)
    if not is_whole:
        rows = _scan_from_both_ends(db, table, sql)
    try:
        is_whole &= value(db, f"PRAGMA integrity_check({table})") == "ok"
    except _UNREADABLE:
        is_whole = False
    sound: list[Row] = []
    damaged: list[Row] = []
    for checksum, *fields in rows:
        is_sound = not is_checked or checksum == row_checksum(fields)
        (sound if is_sound else damaged).append(dict(zip(columns, fields, strict=True)))
    return Rows(sound, damaged, is_whole and not damaged)


def rebuild(kind: FileKind, path: Path, expendable: tuple[str, ...], kept: Path) -> str:
    """Write a damaged file anew from its sound rows, and keep the old one. Return the damage.

    Only the events and the `expendable` tables may lose rows.
    """
    salvage = salvage_events(kind, path)
    with open_untouched(kind, path) as old, reading_untrusted(path):
        if kind.is_outdated(old):
            raise DamagedFileError(path)
        tables = {t: read_rows(old, t) for t in checksummed_tables(old) if t != "events"}
    if not all(rows.is_whole or table in expendable for table, rows in tables.items()):
        raise DamagedFileError(path, _("More than its judgments is damaged."))
    keep_copy(path, kept)
    with kind.create(path) as new:
        EventLog(new, path).add(salvage.events)
        for table, rows in tables.items():
            _insert(new, table, rows.sound)
    return salvage.damage or _(_JUDGMENTS_INTACT)


def keep_copy(path: Path, kept: Path) -> None:
    """Copy a file as it is, with any journal that belongs to it."""
    for source, copy in zip(
        [path, *companions_of(path)], [kept, *companions_of(kept)], strict=True
    ):
        if source.exists():
            with whole_file(copy) as draft:
                shutil.copyfile(source, draft)


def _scan(db: Database, sql: str) -> tuple[list[tuple[Any, ...]], bool]:
    rows: list[tuple[Any, ...]] = []
    try:
        for row in db.conn.execute(sql):
            rows.append(row)
    except _UNREADABLE:
        with suppress(*_UNREADABLE):  # Python reads one row ahead, and drops the last sound one
            rows += db.conn.execute(f"{sql} LIMIT 1 OFFSET {len(rows)}")
        return rows, False
    return rows, True


def _scan_from_both_ends(db: Database, table: str, sql: str) -> list[tuple[Any, ...]]:
    """Lose only the broken part. A broken text stops nothing, and fails its row's checksum."""
    key = values(db, "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", table)
    backwards = f"{sql} ORDER BY {', '.join(f'{name} DESC' for name in key)}"
    db.conn.text_factory = lambda data: data.decode("utf-8", "replace")
    try:
        return list(dict.fromkeys(_scan(db, sql)[0] + _scan(db, backwards)[0]))
    finally:
        db.conn.text_factory = str


def _insert(db: Database, table: str, rows: list[Row]) -> None:
    is_checked = table in checksummed_tables(db)
    columns = data_columns(db, table) + (["checksum"] if is_checked else [])
    fields = (tuple(row.values()) for row in rows)
    db.conn.executemany(
        f"INSERT OR IGNORE INTO {table} ({', '.join(columns)})"
        f" VALUES ({', '.join('?' * len(columns))})",
        ((*row, row_checksum(row)) for row in fields) if is_checked else fields,
    )


def _upgraded(
    kind: FileKind, version: int, path: Path, meta: Rows, events: Rows
) -> tuple[Rows, Rows]:
    with kind.blank(version) as memory:
        _insert(memory, "meta", meta.sound)
        _insert(memory, "events", events.sound)
        upgrade(kind, memory, path)
        return read_rows(memory, "meta"), events._replace(sound=read_rows(memory, "events").sound)


def _replaced_ids(db: Database, damaged: list[Row]) -> list[str]:
    """The index holds a second copy of what each event supersedes, in another part of the file."""
    sql = (
        "SELECT CAST(supersedes AS BLOB) FROM events INDEXED BY superseding WHERE supersedes <> ''"
    )
    indexed = [(text or b"").decode("ascii", "replace") for (text,) in _scan(db, sql)[0]]
    return " ".join([*indexed, *(str(row["supersedes"]) for row in damaged)]).split()


def _blanks(sound: list[Event], replaced: list[str]) -> list[Event]:
    """An answer that was changed must not count again because the change is lost."""
    orphans = set(replaced).difference(*(event.supersedes.split() for event in sound))
    return [
        Event(
            task=event.task,
            topic=event.topic,
            assessor=event.assessor,
            role=event.role,
            wording=event.wording,
            basis=Basis.DIRECT,
            parent="",
            answer=NoGrade.NONE,
            doc=event.doc,
            id=derived_id("lost", event.id),
            supersedes=event.id,
        )
        for event in sound
        if event.id in orphans
    ]


def _describe(damaged: list[Row]) -> str:
    if not damaged:
        return _("The file is damaged, and some judgments may be missing from it.")
    return plural(
        "{count} judgment is damaged, and was left out.",
        "{count} judgments are damaged, and were left out.",
        len(damaged),
    )
