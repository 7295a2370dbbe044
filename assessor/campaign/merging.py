"""Merging hand-ins and packs: a set union of events, after a backup."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from assessor.campaign.campaign import Campaign
from assessor.campaign.people import enrol
from assessor.campaign.register import register_documents
from assessor.formats.textfile import files_within
from assessor.judging.events import Basis, Event, now
from assessor.judging.handin import HAND_IN, HandIn
from assessor.judging.pack import PACK, load_hand_in
from assessor.support.database import column
from assessor.support.errors import CollectionAwayError, InputError, RefusedError, explain
from assessor.support.i18n import _
from assessor.support.output import whole_file
from assessor.support.progress import Progress, silent, track


class Merged(NamedTuple):
    path: Path
    assessor: str
    events: int
    new: int


@dataclass
class MergeReport:
    merged: list[Merged] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    backup: Path | None = None


def merge(campaign: Campaign, paths: Sequence[Path], progress: Progress = silent) -> MergeReport:
    """A file is merged whole or refused whole, and a refusal does not stop the others."""
    files = [file for file in files_within(paths) if file in paths or _may_be_hand_in(file)]
    if not files:
        raise RefusedError(_("No hand-in or pack was found."))
    report = MergeReport()
    known = set(column(campaign.db, "SELECT id FROM events"))
    fresh: list[HandIn] = []
    for path in track(files, _("Reading the hand-ins"), progress):
        try:
            hand_in = load_hand_in(path, campaign.id)
        except (InputError, OSError) as error:
            report.refusals.append(str(explain(error)))
            continue
        new = [event for event in hand_in.events if event.id not in known]
        known.update(event.id for event in new)
        report.merged.append(Merged(path, hand_in.assessor, len(hand_in.events), len(new)))
        if new:
            fresh.append(hand_in._replace(events=new))
    if fresh:
        report.backup = back_up(campaign)
        with campaign.db.atomic():
            for hand_in in fresh:
                _store(campaign, hand_in.assessor, hand_in.events)
    return report


def back_up(campaign: Campaign) -> Path:
    stem = campaign.path.stem
    path = (
        campaign.path.with_name(f"{stem}.backups")
        / f"{stem}-{datetime.now():%Y%m%d-%H%M%S-%f}.campaign"
    )
    with whole_file(path) as draft, closing(sqlite3.connect(draft)) as copy:
        campaign.db.conn.backup(copy)
    return path


def _may_be_hand_in(path: Path) -> bool:
    return path.suffix in (".handin", ".pack") or HAND_IN.matches(path) or PACK.matches(path)


def _store(campaign: Campaign, assessor: str, events: list[Event]) -> None:
    name = enrol(campaign, assessor)
    # Another spelling of a name must not make a second voter.
    campaign.log.add(events if name == assessor else (e._replace(assessor=name) for e in events))
    campaign.db.execute("UPDATE assessors SET handed_in = ? WHERE name = ?", (now(), name))
    # A merge must not wait for the collection. Its copies of a retrieved page are known already.
    with suppress(CollectionAwayError):
        register_documents(
            campaign, {event.doc for event in events if event.basis == Basis.NOMINATED}
        )
