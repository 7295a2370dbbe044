"""A campaign's backups: making, listing and restoring them, and repairing the campaign."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from assessor.store.kinds import CAMPAIGN, checked_copy
from assessor.store.salvage import keep_copy, open_untouched, rebuild
from assessor.support.database import new_database, value
from assessor.support.errors import DamagedFileError, InputError, RefusedError, reading_untrusted
from assessor.support.i18n import _

_TIME = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r".*-(\d{8}-\d{6}-\d{6})(?:-([a-z]+))?")


class Occasion(StrEnum):
    """What a backup was made before."""

    MERGE = "merge"
    UPGRADE = "upgrade"
    RESTORE = "restore"
    REPAIR = "repair"
    REQUEST = "request"


class Backup(NamedTuple):
    path: Path
    made: datetime
    occasion: Occasion
    events: int | None
    """This is None for a backup that cannot be read."""


def backups_folder(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.stem}.backups")


def list_backups(campaign: Path) -> list[Backup]:
    """Return the newest first. The campaign itself may be damaged or missing."""
    backups = []
    for path in backups_folder(campaign).glob("*.campaign"):
        with suppress(ValueError):
            if parts := _NAME.fullmatch(path.stem):
                made, occasion = datetime.strptime(parts[1], _TIME), Occasion(parts[2] or "merge")
                backups.append(Backup(path, made, occasion, _count_events(path)))
    return sorted(backups, key=lambda backup: backup.made, reverse=True)


def back_up(db: Database, campaign: Path, occasion: Occasion) -> Path:
    path = _new_name(campaign, occasion)
    with new_database(path) as copy:
        db.conn.backup(copy.conn)
    return path


def restore(campaign: Path, backup: Path) -> Path | None:
    """Put a backup in the campaign's place, once it has been checked and the campaign kept.

    Return where the campaign was kept, if there was one.
    """
    with _read_sound_copy(backup) as copy:
        kept = _new_name(campaign, Occasion.RESTORE) if campaign.exists() else None
        if kept:
            keep_copy(campaign, kept)
        with new_database(campaign) as restored:
            copy.conn.backup(restored.conn)
    return kept


def repair(campaign: Path) -> tuple[str, Path]:
    """Drop a campaign's damaged events. Return what was damaged, and where the file was kept."""
    kept = _new_name(campaign, Occasion.REPAIR)
    with suppress(InputError):
        _read_sound_copy(campaign).close()
        raise RefusedError(_("{file} is sound, and needs no repair.").format(file=campaign))
    with pointing_to_backups(campaign):
        return rebuild(CAMPAIGN, campaign, ("sketches", "inputs"), kept), kept


@contextmanager
def pointing_to_backups(campaign: Path) -> Iterator[None]:
    """Add to any report of damage where the backups are."""
    try:
        yield
    except InputError as error:
        folder = backups_folder(campaign)
        has_lost_header = folder.is_dir() and not CAMPAIGN.matches(campaign)
        if not (isinstance(error, DamagedFileError) or has_lost_header):
            raise
        hint = _("Its backups are in {folder}.") if folder.is_dir() else _("It has no backups.")
        raise DamagedFileError(campaign, f"{error.reason} {hint.format(folder=folder)}") from error


def _read_sound_copy(path: Path) -> Database:
    with open_untouched(CAMPAIGN, path) as db:
        return checked_copy(db, path)


def _new_name(campaign: Path, occasion: Occasion) -> Path:
    return (
        backups_folder(campaign) / f"{campaign.stem}-{datetime.now():{_TIME}}-{occasion}.campaign"
    )


def _count_events(path: Path) -> int | None:
    with (
        suppress(InputError, OSError),
        open_untouched(CAMPAIGN, path) as db,
        reading_untrusted(path),
    ):
        return int(value(db, "SELECT count(*) FROM events"))
    return None
