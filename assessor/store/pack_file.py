"""A pack: one person's workload, their events, and the pages to judge by."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from sqlite_utils import Database

from assessor.judging.events import Event
from assessor.judging.workload import Workload
from assessor.store.event_log import EventLog
from assessor.store.guarded_log import GuardedLog
from assessor.store.kinds import PACK, copy_to_memory, upgrade
from assessor.store.packed_pages import PackedPages, PageWriter
from assessor.store.salvage import open_untouched, rebuild, salvage_events
from assessor.store.table import Meta
from assessor.support.database import companions_of, is_writable, value
from assessor.support.errors import (
    DamagedFileError,
    InputError,
    ReadOnlyError,
    TaskError,
    reading_untrusted,
)
from assessor.support.i18n import N_, _
from assessor.tasks.task import Task

_UNFIT = N_(
    "The pack is too damaged to judge on. Ask for a new one, and carry your answers over to it."
)


@contextmanager
def create_pack(
    path: Path, workload: Workload, events: Iterable[Event], **settings: str
) -> Iterator[PageWriter]:
    """Write a pack, and let the caller add its pages."""
    events = list(events)
    with PACK.create(path) as db:
        Meta(db, path).write(
            assessor=workload.assessor,
            work=msgspec.json.encode(workload).decode(),
            handed_in=last_action(events, workload.assessor),
            **settings,
        )
        EventLog(db, path).add(events)
        yield PageWriter(db, path)


def last_action(events: Iterable[Event], assessor: str) -> str:
    return max((event.action for event in events if event.assessor == assessor), default="")


class PackFile:
    """Nothing is written to the file, nor upgraded in it, before `open_for_answers`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.meta, self.events, self.damage = salvage_events(PACK, path)
        self._db: Database | None = None
        self._log: GuardedLog | None = None
        try:
            self.campaign_id = self.meta["campaign"]
            self.workload = msgspec.json.decode(self.meta["work"], type=Workload)
            for task in self.workload.tasks:
                Task.from_fields(msgspec.to_builtins(task))
        except (LookupError, msgspec.DecodeError, TaskError, RecursionError) as error:
            raise DamagedFileError(path, _(_UNFIT if self.damage else PACK.wrong_kind)) from error

    def close(self) -> None:
        """Close the file. Answers that it has lost to a replacement are put back first."""
        if self._log:
            with suppress(InputError, OSError):
                self._log.check()
        if self._db:
            self._db.close()
        self._db = self._log = None

    def open_for_answers(self) -> GuardedLog:
        """Upgrade or repair the file as need be. A damaged one is kept beside it."""
        if not is_writable(self.path):
            reason = _("Answers cannot be stored here. Copy the pack to a folder of your own.")
            raise ReadOnlyError(self.path, reason)
        self.close()
        if self.damage or not _has_sound_structure(self.path):
            kept = self.path.with_name(f"{self.path.name}.damaged")
            try:
                self.damage = rebuild(PACK, self.path, ("entries", "blocks"), kept)
            except DamagedFileError as error:
                raise DamagedFileError(self.path, _(_UNFIT)) from error
        self._db = PACK.open(self.path)
        if PACK.is_outdated(self._db):
            upgrade(PACK, self._db, self.path)
        events, meta = EventLog(self._db, self.path), Meta(self._db, self.path).read()
        self._log = GuardedLog(PACK, self.path, events, meta, self.workload.assessor)
        self._log.remember(events.select())
        return self._log

    def note_hand_in(self, events: list[Event]) -> None:
        """Remember how far the answers were handed in, if the pack is open for answers."""
        self.meta["handed_in"] = last_action(events, self.workload.assessor)
        if self._db and self._log:
            self._log.check()
            Meta(self._db, self.path).write(handed_in=self.meta["handed_in"])

    def open_pages(self) -> PackedPages | None:
        """Return the pages on a connection of their own, or None where there are none."""
        if "pages" not in self.meta:
            return None
        db = PACK.open(self.path) if self._db else _open_for_reading(self.path)
        return PackedPages(db, self.path, self.meta.get("language", ""))


def _has_sound_structure(path: Path) -> bool:
    """Damage among the pages, or in the free space, could cost the answers stored after it."""
    with suppress(DamagedFileError), open_untouched(PACK, path) as db, reading_untrusted(path):
        return bool(value(db, "PRAGMA quick_check(1)") == "ok")
    return False


def _open_for_reading(path: Path) -> Database:
    """An old pack, or one whose last write was cut off, is read from a copy in memory."""
    with open_untouched(PACK, path) as db, reading_untrusted(path):
        if not (PACK.is_outdated(db) or any(map(Path.exists, companions_of(path)))):
            return PACK.open(path, untouched=True)
        copy = copy_to_memory(db)
    upgrade(PACK, copy, path)
    return copy
