"""The votes that a lead sees on a page, and the rulings that they contest."""

from collections import defaultdict
from collections.abc import Set
from typing import TYPE_CHECKING

from assessor.judging.events import Event, NoGrade, Role
from assessor.judging.verdict import is_contested
from assessor.judging.workload import Vote
from assessor.tasks.task import Grade

if TYPE_CHECKING:
    from assessor.campaign.topic_state import TopicState


def events_of_pages(state: "TopicState", pages: Set[str]) -> list[Event]:
    """Return the current events on some pages, under any of their ids or confirmed copies."""
    tally = state.tally
    docs = set[str]().union(*(batch.docs for batch in state.batches))
    others = (state.resolved.canonicals.keys() & docs) | (tally.joined.keys() & docs)
    copies = (doc for doc in others if tally.canonical(doc) in pages or tally.group(doc) in pages)
    return state.events_on((docs - others).intersection(pages).union(copies))


def votes_by_page(
    state: "TopicState", events: list[Event], pages: Set[str]
) -> dict[str, list[Vote]]:
    """Return the votes that count, and the labels of models. Copies stand with originals."""
    tally = state.tally
    notes = {(e.assessor, tally.canonical(e.doc)): e.note for e in events if e.role == Role.NOTE}
    votes = defaultdict(list)
    for event in sorted(filter(state.counts, events), key=lambda event: event.assessor):
        page, is_model = tally.canonical(event.doc), event.role == Role.MODEL
        counted = (tally.models if is_model else tally.opinions).get(event.assessor, ())
        is_shown = (
            page in counted
            if isinstance(event.answer, Grade)
            else event.answer == NoGrade.CANNOT_VIEW
        )
        if is_shown and event.role in (Role.VOTE, Role.MODEL):
            said = event.answer, event.basis, event.reason, notes.get((event.assessor, page), "")
            vote = Vote(event.id, event.assessor, *said, is_model)
            votes[page if page in pages else tally.group(page)].append(vote)
    return votes


def contested_pages(state: "TopicState") -> set[str]:
    ruled = state.tally.rulings
    if not ruled:
        return set()
    events = events_of_pages(state, ruled.keys())
    rulings = defaultdict(list)
    for event in filter(state.counts, events):
        page = state.tally.canonical(event.doc)
        if event.role == Role.RULING and event.answer in ruled.get(page, ()):
            rulings[page].append(event)
    votes = votes_by_page(state, events, rulings.keys())
    return {
        page
        for page, its_rulings in rulings.items()
        if is_contested(its_rulings, ((v.id, v.answer) for v in votes[page] if not v.is_model))
    }
