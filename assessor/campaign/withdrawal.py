"""Withdrawing and restoring. Nothing is deleted: what is withdrawn only stops counting."""

from enum import StrEnum

from assessor.campaign.campaign import Campaign
from assessor.campaign.people import find_person
from assessor.campaign.runs import find_runs
from assessor.campaign.topics import find_topic
from assessor.support.errors import RefusedError
from assessor.support.i18n import _


class Subject(StrEnum):
    RUN = "run"
    ROUND = "round"
    TOPIC = "topic"
    ASSESSOR = "assessor"


def set_withdrawn(
    campaign: Campaign, subject: Subject, name: str, withdrawn: bool, task: str | None = None
) -> None:
    key: tuple[object, ...]
    match subject:
        case Subject.RUN:
            (run,) = find_runs(campaign, campaign.choose_task(task), [name], withdrawn=None)
            table, where, key = "runs", "id = ?", (run.id,)
        case Subject.ROUND:
            table, where, key = "rounds", "id = ?", (name,)
        case Subject.TOPIC:
            topic = find_topic(campaign, campaign.choose_task(task), name)
            table, where, key = "topics", "task = ? AND id = ?", topic[:2]
        case Subject.ASSESSOR:
            table, where, key = "assessors", "name = ?", (find_person(campaign, name),)
    if not campaign.db.execute(
        f"UPDATE {table} SET withdrawn = ? WHERE {where}", (withdrawn, *key)
    ).rowcount:
        raise RefusedError(_("The campaign has no round {round}.").format(round=name))
