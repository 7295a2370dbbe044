"""Why a qrels line says what it says."""

from typing import NamedTuple

from assessor.campaign.campaign import Campaign
from assessor.campaign.standing import Standing, locate
from assessor.campaign.topics import wording_titles
from assessor.judging.events import Answer, Basis, Event, Role, unsuperseded
from assessor.judging.verdict import Verdict
from assessor.support.i18n import _


class Said(NamedTuple):
    event: Event
    wording: str
    discounted: str
    """Why the event does not count; empty where it does."""


class Provenance(NamedTuple):
    doc: str
    verdict: Verdict
    ground: str
    history: list[Said]


def explain_verdict(campaign: Campaign, task: str, label: str, reference: str) -> Provenance:
    standing, doc = locate(campaign, task, label, reference)
    tally = standing.tally
    group = tally.group(doc)
    events = [
        e
        for e in campaign.log.select("task = ? AND topic = ?", *standing.key)
        if tally.group(e.doc) == group
    ]
    current, titles = set(unsuperseded(events)), wording_titles(campaign, standing.topic)
    history = [
        Said(
            event,
            f"{event.wording}: {titles.get(event.wording, '')}",
            _discounted(standing, event, event in current),
        )
        for event in sorted(
            events, key=lambda event: (event.role, event.assessor, event.action, event.at)
        )
    ]
    if group in map(tally.group, tally.rulings):
        ground = _("A lead ruled on it.")
    elif group in map(tally.group, tally.targets):
        ground = _("It is the topic's target, or a copy of the target.")
    elif group in tally.verdicts:
        ground = _("The votes that count decide, one for each person.")
    else:
        ground = _("No vote on it counts.")
    return Provenance(doc, tally.verdict(doc), ground, history)


def _discounted(standing: Standing, event: Event, is_current: bool) -> str:
    if not is_current:
        return _("superseded")
    if event.role == Role.MODEL:
        return _("a model's label")
    if event.assessor in standing.withdrawn:
        return _("withdrawn")
    if not standing.counts(event):
        return _("before a substantive rewording")
    if event.answer not in (Answer.YES, Answer.NO, Answer.UNJUDGEABLE):
        return _("not an answer")
    counted = standing.tally.opinions.get(event.assessor, {})
    if event.basis in (Basis.PART, Basis.COPY) and standing.tally.head(event.doc) not in counted:
        return _("the yes that it was derived from has fallen")
    return ""
