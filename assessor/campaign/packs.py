"""Writing packs for people who judge away from the campaign."""

from collections.abc import Container, Sequence
from itertools import count
from pathlib import Path

from assessor.campaign.assignment import enrol_active, extend_assignments
from assessor.campaign.campaign import Campaign
from assessor.campaign.desks import assessor_work, lead_work
from assessor.campaign.people import find_person
from assessor.campaign.standing import each_standing
from assessor.judging.events import Event
from assessor.judging.pack_order import PackOrder
from assessor.judging.work import Work
from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.support.output import safe_name
from assessor.support.processes import spread
from assessor.support.progress import Progress, silent

_WORTH_PROCESSES = 600


def write_packs(
    campaign: Campaign, folder: Path, names: Sequence[str] = (), progress: Progress = silent
) -> list[Path]:
    """A pack for each of the people named, or for everyone who has work."""
    standings = extend_assignments(campaign, progress)
    people = {name for standing in standings for name in standing.assigned}
    if names:
        people &= {find_person(campaign, name) for name in names}
    if not people:
        raise RefusedError(_("There is nothing to pack. Assign the work first."))
    return _write(
        campaign, [assessor_work(standings, name) for name in sorted(people)], folder, progress
    )


def write_lead_pack(
    campaign: Campaign, folder: Path, lead: str, progress: Progress = silent
) -> Path:
    work = lead_work(each_standing(campaign, progress=progress), enrol_active(campaign, lead))
    if not work.sheets:
        raise RefusedError(_("Nothing waits for a ruling."))
    return _write(campaign, [work], folder, progress)[0]


def _write(campaign: Campaign, works: list[Work], folder: Path, progress: Progress) -> list[Path]:
    index = campaign.index_path if campaign.collection else None
    counts = dict(campaign.db.execute("SELECT name, packs FROM assessors"))
    orders, numbers = [], dict[Path, int]()
    for work in works:
        number, path = _next_name(folder, work.assessor, counts[work.assessor], numbers)
        numbers[path] = number
        orders.append(PackOrder(path, campaign.id, work, _events(campaign, work), index))
    sizes = [2 * len(order.docs) if index else 0 for order in orders]
    try:
        spread(
            [order.write for order in orders],
            sizes,
            _WORTH_PROCESSES,
            _("Writing the packs"),
            progress,
        )
    finally:
        written = [(numbers[o.path], o.work.assessor) for o in orders if o.path.exists()]
        with campaign.db.atomic():
            campaign.db.conn.executemany("UPDATE assessors SET packs = ? WHERE name = ?", written)
    return list(numbers)


def _next_name(folder: Path, name: str, written: int, taken: Container[Path]) -> tuple[int, Path]:
    """A later pack gets a new name, so that copying it to a laptop never overwrites work."""
    paths = (
        (n, folder / f"{safe_name(name)}{f'-{n}' if n > 1 else ''}.pack")
        for n in count(written + 1)
    )
    return next((number, path) for number, path in paths if not path.exists() and path not in taken)


def _events(campaign: Campaign, work: Work) -> list[Event]:
    topics = (sheet.topic for sheet in work.sheets)
    return [e for t in topics for e in campaign.log.of_work(t.task, t.id, work.assessor, work.role)]
