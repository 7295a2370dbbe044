"""Hand-ins: one person's events, without the pages."""

from pathlib import Path
from typing import NamedTuple

from assessor.judging.events import Event
from assessor.store.event_log import EventLog
from assessor.store.kinds import CAMPAIGN, HAND_IN, PACK
from assessor.store.salvage import salvage_events
from assessor.store.table import Meta
from assessor.support.errors import DamagedFileError, InputError, RefusedError
from assessor.support.i18n import _


class HandIn(NamedTuple):
    campaign: str
    assessor: str
    """This is empty for a campaign's backup, which holds everyone's events."""
    events: list[Event]
    damage: str = ""


def write_hand_in(hand_in: HandIn, path: Path) -> None:
    """Hand-ins are cumulative, so one may replace its owner's earlier one, and nothing else."""
    if path.exists() and path.stat().st_size and not _is_covered(path, hand_in):
        reason = _(
            "{file} exists and holds something that this hand-in does not. Choose another name."
        )
        raise RefusedError(reason.format(file=path))
    with HAND_IN.create(path) as db:
        Meta(db, path).write(campaign=hand_in.campaign, assessor=hand_in.assessor)
        EventLog(db, path).add(hand_in.events)


def read_hand_in(path: Path, campaign_id: str) -> HandIn:
    """Read a hand-in, a pack or a backup of any version, and leave the file as it is."""
    kind = next((kind for kind in (PACK, CAMPAIGN) if kind.matches(path)), HAND_IN)
    meta, events, damage = salvage_events(kind, path)
    campaign = meta.get("id" if kind is CAMPAIGN else "campaign")
    owner = "" if kind is CAMPAIGN else meta.get("assessor")
    if campaign is None or owner is None:
        raise DamagedFileError(path)
    if campaign != campaign_id:
        raise InputError(path, _("This file belongs to another campaign."))
    # A lead's pack also carries the rulings of other leads.
    own = [event for event in events if kind is CAMPAIGN or event.assessor == owner]
    return HandIn(campaign_id, owner, own, damage)


def _is_covered(path: Path, hand_in: HandIn) -> bool:
    try:
        earlier = read_hand_in(path, hand_in.campaign) if HAND_IN.matches(path) else None
    except InputError:
        return False
    return (
        earlier is not None
        and earlier.assessor == hand_in.assessor
        and set(earlier.events) <= set(hand_in.events)
    )
