"""A pack: one person's work, their events, and the pages to judge it by."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from sqlite_utils import Database, Migrations

from assessor.collection.packed import PACKED_SCHEMA, PackedPages
from assessor.judging.desk import Desk
from assessor.judging.events import EVENTS_SCHEMA, Event, EventLog
from assessor.judging.handin import HAND_IN, HandIn, read_hand_in, write_hand_in
from assessor.judging.work import Work
from assessor.support.database import META_SCHEMA, FileKind, read_meta
from assessor.support.errors import AssessorError, InputError, explain
from assessor.support.i18n import N_, _

_migrations = Migrations("pack")


@_migrations()
def create_tables(db: Database) -> None:
    db.executescript(META_SCHEMA + EVENTS_SCHEMA + PACKED_SCHEMA)


PACK = FileKind(b"ASpk", _migrations, N_("This is not a pack, or it is damaged."))


class Pack:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.db = PACK.open(path)
        self.log = EventLog(self.db)
        try:
            meta = read_meta(self.db)
            self.campaign_id, self.work = meta["campaign"], Work.from_json(meta["work"])
        except (LookupError, ValueError, TypeError, RecursionError, sqlite3.Error) as error:
            self.db.close()
            raise InputError(path, _(PACK.wrong_kind)) from error
        self.has_pages = "pages" in meta

    def close(self) -> None:
        if source := self.__dict__.get("source"):
            source.close()
        self.db.close()

    @cached_property
    def source(self) -> PackedPages | None:
        """On a connection of its own, so that reading ahead never joins an answer's transaction."""
        return PackedPages(PACK.open(self.path)) if self.has_pages else None

    def desk(self) -> Desk:
        return Desk(self.log, self.work, self.source)

    @property
    def hand_in_name(self) -> str:
        return f"{self.path.stem}.handin"

    def hand_in(self, path: Path) -> int:
        """Write all of the owner's events so far. Gives their number."""
        events = self.log.select("assessor = ?", self.work.assessor)
        write_hand_in(HandIn(self.campaign_id, self.work.assessor, events), path)
        return len(events)

    def missing_from(self, path: Path) -> list[Event]:
        """The events that the owner's other pack or hand-in has, and this pack lacks."""
        other = load_hand_in(path, self.campaign_id)
        if other.assessor != self.work.assessor:
            raise InputError(path, _("This is the work of {name}.").format(name=other.assessor))
        known = {event.id for event in self.log.select()}
        return [event for event in other.events if event.id not in known]

    def left_behind(self, elsewhere: Iterable[Path] = ()) -> dict[Path, list[Event]]:
        """What can be carried over from the owner's packs, beside this one or `elsewhere`."""
        found = {}
        for path in {*self.path.parent.glob("*.pack"), *elsewhere} - {self.path}:
            with suppress(AssessorError, OSError, sqlite3.Error):
                with PACK.open(path) as db:
                    is_owners = read_meta(db).get("assessor") == self.work.assessor
                if is_owners and (events := self.missing_from(path)):
                    found[path] = events
        return found


def load_hand_in(path: Path, campaign_id: str) -> HandIn:
    """Read a hand-in, or a pack as if it were one."""
    try:
        with (PACK if PACK.matches(path) else HAND_IN).open(path) as db:
            hand_in = read_hand_in(db, path)
    except sqlite3.Error as error:
        raise InputError(path, explain(error) or _(HAND_IN.wrong_kind)) from error
    if hand_in.campaign != campaign_id:
        raise InputError(path, _("This file belongs to another campaign."))
    return hand_in
