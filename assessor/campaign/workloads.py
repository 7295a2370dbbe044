"""The work that a campaign lays before an assessor, or before a lead."""

import hashlib
from collections.abc import Iterable, Mapping, Set

import msgspec
from msgspec.structs import replace

from assessor.campaign.topic_state import TopicState
from assessor.campaign.votes import events_of_pages, votes_by_page
from assessor.judging.events import Role
from assessor.judging.workload import Item, Solution, TopicWork, Workload, in_judging_order
from assessor.tasks.task import Grade

Pages = Mapping[tuple[str, str], Iterable[str]]
"""This has documents by (task, topic)."""


def assessor_workload(
    states: Iterable[TopicState], name: str, *, whole_pool: bool = False
) -> Workload:
    """Return a person's pages. The practice topics of their tasks come first."""
    found: dict[TopicState, TopicWork] = {}
    for state in sorted(states, key=lambda state: not state.topic.is_practice):
        solutions = practice_solutions(state) if state.topic.is_practice else None
        assigned = state.members if whole_pool else state.assigned.get(name, {})
        if pages := assigned if solutions is None else solutions:
            items = {page: _item(state, page) for page in pages}
            if solutions:
                items = {page: replace(items[page], solution=solutions[page]) for page in items}
            judged = {d for batch in state.batches if batch.assessor == name for d in batch.docs}
            found[state] = _topic_work(state, name, items, judged)
            found[state].lapsed = sorted(state.tally.lapsed.get(name, ()))
    tasks = dict.fromkeys(s.task for s in found if whole_pool or not s.topic.is_practice)
    topics = [work for state, work in found.items() if state.task in tasks]
    return Workload(name, Role.VOTE, list(tasks), topics)


def work_digest(states: Iterable[TopicState], name: str) -> str:
    """Return what changes whenever a new pack would ask something else of a person."""
    asked = [
        (s.task, s.topic, sorted(s.assigned[name]), sorted(s.tally.lapsed.get(name, ())))
        for s in states
        if name in s.assigned
    ]
    return hashlib.sha256(msgspec.msgpack.encode(asked)).hexdigest()[:24]


def lead_workload(states: Iterable[TopicState], name: str, pages: Pages | None = None) -> Workload:
    """Return the lead's queue with the rulings made so far, or else just the `pages` asked for."""
    found: dict[TopicState, TopicWork] = {}
    for state in states:
        if pages is None:
            wanted = {*state.disputed, *state.unviewable, *state.tally.rulings}
        else:
            wanted = set(map(state.tally.canonical, pages.get(state.key, ())))
        if wanted:
            events = events_of_pages(state, wanted)
            votes = votes_by_page(state, events, wanted)
            items = {p: replace(_item(state, p), votes=tuple(votes.get(p, ()))) for p in wanted}
            ruled = {event.doc for event in events if event.role == Role.RULING}
            found[state] = _topic_work(state, name, items, ruled)
    tasks = list(dict.fromkeys(state.task for state in found))
    withdrawn = sorted({name for state in found for name in state.withdrawn})
    return Workload(name, Role.RULING, tasks, list(found.values()), withdrawn)


def practice_solutions(state: TopicState) -> dict[str, Solution]:
    """Return the pages to practise on, which are those that the lead has graded."""
    solutions = {}
    for event in filter(state.counts, events_of_pages(state, state.tally.rulings.keys())):
        page = state.tally.canonical(event.doc)
        is_ruling = event.role == Role.RULING and state.tally.rulings.get(page) == {event.answer}
        if is_ruling and isinstance(event.answer, Grade):
            explanation = event.note or state.task.reason_name(event.reason)
            solutions[page] = Solution(event.answer, explanation)
    return solutions


def _item(state: TopicState, page: str) -> Item:
    members = state.members.get(page, [page])
    doc = page if page in members else members[0]
    return Item(doc, state.resolved.url(doc), tuple(other for other in members if other != doc))


def _topic_work(
    state: TopicState, name: str, items: dict[str, Item], judged: Set[str]
) -> TopicWork:
    known = {*judged, *(copy for item in items.values() for copy in item.copies)}
    under = ((doc, items.get(state.tally.canonical(doc))) for doc in sorted(known))
    return TopicWork(
        state.topic,
        in_judging_order(items.values(), state.topic, name),
        state.target.docs[0] if state.target else "",
        {doc: item.doc for doc, item in under if item and item.doc != doc},
    )
