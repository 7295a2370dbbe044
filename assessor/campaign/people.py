"""The people and models whose judgments a campaign holds."""

import unicodedata
from typing import NamedTuple

from assessor.campaign.campaign import Campaign
from assessor.support.database import column
from assessor.support.errors import RefusedError
from assessor.support.i18n import _


class Timed(NamedTuple):
    seconds: float
    yes: bool


def known_name(campaign: Campaign, typed: str) -> str:
    """A name as the campaign has it, since another case or spacing must not make a second voter."""
    name = " ".join(unicodedata.normalize("NFKC", typed).split())
    if not name or not name.isprintable():
        raise RefusedError(_("Give a name."))
    known = column(campaign.db, "SELECT name FROM assessors")
    return next((each for each in known if each.casefold() == name.casefold()), name)


def enrol(campaign: Campaign, typed: str) -> str:
    name = known_name(campaign, typed)
    if name not in list_people(campaign, withdrawn=None):
        campaign.db.execute("INSERT INTO assessors (name) VALUES (?)", (name,))
    return name


def find_person(campaign: Campaign, typed: str) -> str:
    name = known_name(campaign, typed)
    if name not in list_people(campaign, withdrawn=None):
        raise RefusedError(_("The campaign knows nobody called “{name}”.").format(name=name))
    return name


def list_people(campaign: Campaign, *, withdrawn: bool | None = False) -> list[str]:
    sql = "SELECT name FROM assessors WHERE withdrawn = coalesce(?, withdrawn) ORDER BY name"
    return column(campaign.db, sql, withdrawn)


def timings(campaign: Campaign, task: str) -> dict[str, list[Timed]]:
    """Each person's direct answers at the desk, in the order given."""
    found: dict[str, list[Timed]] = {}
    sql = (
        "SELECT assessor, seconds, answer = 'yes' FROM events INDEXED BY timed"
        " WHERE task = ? AND seconds > 0 AND role = 'vote' AND answer IN ('yes', 'no')"
        " ORDER BY assessor, action"
    )
    for name, seconds, yes in campaign.db.execute(sql, (task,)):
        found.setdefault(name, []).append(Timed(seconds, yes))
    return found
