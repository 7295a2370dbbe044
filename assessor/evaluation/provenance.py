"""Why a qrels line says what it says."""

from typing import NamedTuple

from assessor.campaign.base import BaseCampaign
from assessor.campaign.topic_state import TopicState
from assessor.judging.events import DERIVED, Event, NoGrade, Role, current_events
from assessor.judging.verdict import Verdict
from assessor.support.i18n import N_
from assessor.tasks.task import Task

_NOT_ANSWERS = (NoGrade.LATER, NoGrade.CANNOT_VIEW, NoGrade.NONE)


class Said(NamedTuple):
    event: Event
    wording: str
    discounted: str
    """This says, untranslated, why the event does not count. It is empty where it does."""


class Provenance(NamedTuple):
    task: Task
    doc: str
    verdict: Verdict
    ground: str
    """This says, untranslated, which rule gave the verdict."""
    credited_as: str
    """The page earns its credit under this id, which is its own unless it is a copy."""
    history: list[Said]


def explain_verdict(campaign: BaseCampaign, task: str | None, topic: str, page: str) -> Provenance:
    state, doc = campaign.judgments.locate(task, topic, page)
    tally, group = state.tally, state.tally.group(doc)
    events = campaign.file.events.select(task=state.task.name, topic=state.topic.id)
    current = {event.id for event in current_events(events, state.withdrawn)}
    titles = campaign.topics.titles_by_wording(state.topic)
    history = [
        Said(
            event,
            f"{event.wording}: {titles.get(event.wording, '')}",
            _discounted(state, event, event.id in current),
        )
        for event in sorted(events, key=lambda e: (e.role, e.assessor, e.action, e.at))
        if tally.group(event.doc) == group
        or (event.role == Role.COMPARISON and tally.group(event.parent) == group)
    ]
    ground = _ground(state, group)
    return Provenance(state.task, doc, tally.verdict(doc), ground, state.credited(doc), history)


def _ground(state: TopicState, group: str) -> str:
    tally = state.tally
    if group in tally.groups(tally.rulings):
        return N_("A lead ruled on it.")
    if group in tally.groups(tally.targets):
        return N_("It is the topic's target, or a copy of the target.")
    if group not in tally.verdicts:
        return N_("No vote on it counts.")
    if state.task.is_binary:
        return N_("The votes that count decide, one for each person.")
    return N_("The median of the grades that count decides, one for each person.")


def _discounted(state: TopicState, event: Event, is_current: bool) -> str:
    if not is_current:
        return N_("superseded")
    if event.role == Role.MODEL:
        return N_("a model's label")
    if event.assessor in state.withdrawn:
        return N_("withdrawn")
    if not state.counts(event):
        return N_("before a substantive rewording")
    if event.answer in _NOT_ANSWERS:
        return N_("not an answer")
    counted = state.tally.opinions.get(event.assessor, {})
    if event.basis in DERIVED and state.tally.canonical(event.doc) not in counted:
        return N_("the yes that it was derived from has fallen")
    return ""
