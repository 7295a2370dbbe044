"""Writing packs for people who judge away from the campaign."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from assessor.campaign.assignment import enrol_active, extend_assignments
from assessor.campaign.campaign import Campaign
from assessor.campaign.desks import assessor_work, lead_work
from assessor.campaign.people import find_person
from assessor.campaign.standing import each_standing
from assessor.collection.packed import PagePacker
from assessor.judging.events import Basis, EventLog
from assessor.judging.pack import PACK
from assessor.judging.work import Work
from assessor.support.database import value, write_meta
from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.support.output import safe_name
from assessor.support.progress import Progress, silent


def write_packs(
    campaign: Campaign, folder: Path, names: Sequence[str] = (), progress: Progress = silent
) -> list[Path]:
    """A pack for each of the people named, or for everyone who has work."""
    extend_assignments(campaign, progress)
    standings = list(each_standing(campaign, progress=progress))
    people = {name for standing in standings for name in standing.assigned}
    if names:
        people &= {find_person(campaign, name) for name in names}
    if not people:
        raise RefusedError(_("There is nothing to pack. Assign the work first."))
    return [
        _write(campaign, assessor_work(standings, name), folder, progress)
        for name in sorted(people)
    ]


def write_lead_pack(
    campaign: Campaign, folder: Path, lead: str, progress: Progress = silent
) -> Path:
    work = lead_work(each_standing(campaign, progress=progress), enrol_active(campaign, lead))
    if not work.sheets:
        raise RefusedError(_("Nothing waits for a ruling."))
    return _write(campaign, work, folder, progress)


def _write(campaign: Campaign, work: Work, folder: Path, progress: Progress) -> Path:
    name = work.assessor
    # A later pack gets a new name, so that copying it to a laptop never overwrites work.
    for number in count(value(campaign.db, "SELECT packs + 1 FROM assessors WHERE name = ?", name)):
        path = folder / f"{safe_name(name)}{f'-{number}' if number > 1 else ''}.pack"
        if not path.exists():
            break
    with PACK.create(path) as db:
        write_meta(db, campaign=campaign.id, assessor=name, work=work.to_json())
        docs = {item.doc for sheet in work.sheets for item in sheet.items}
        for sheet in work.sheets:
            events = campaign.log.of_work(sheet.topic.task, sheet.topic.id, name, work.role)
            EventLog(db).add(events)
            docs.update(
                filter(None, [sheet.target]), (e.doc for e in events if e.basis == Basis.NOMINATED)
            )
        if campaign.collection:
            write_meta(db, pages="packed")
            PagePacker(campaign.collection, db).pack(
                docs, _("Packing for {name}").format(name=name), progress
            )
        # Counted first: a crash may skip a number, but never gives one twice.
        campaign.db.execute("UPDATE assessors SET packs = ? WHERE name = ?", (number, name))
    return path
