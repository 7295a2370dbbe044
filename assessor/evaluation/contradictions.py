"""Verdicts that sit badly with one another, or with the runs and the collection."""

from collections.abc import Iterator
from typing import NamedTuple

from assessor.campaign.changed_pages import ChangedPage
from assessor.campaign.pairs import PairKind
from assessor.campaign.runs import Run
from assessor.campaign.topic_state import TopicState
from assessor.support.i18n import Note, note

_PAIRS = {
    PairKind.NESTED: note("A page and a page above it are both relevant."),
    PairKind.LOOK_ALIKE: note("Two relevant pages look like copies."),
}


class Contradiction(NamedTuple):
    topic: str
    finding: Note
    docs: list[str]


def contradictions(
    states: list[TopicState], runs: list[Run], changed: list[ChangedPage]
) -> list[Contradiction]:
    found = [
        Contradiction(page.topic, note("The page has changed since it was judged."), [page.doc])
        for page in changed
    ]
    for state in states:
        found += _in_target(state, runs) if state.target else _in_positives(state)
        found += [
            Contradiction(pair.topic, _PAIRS[pair.kind], [pair.upper, pair.lower])
            for pair in state.open_pairs
        ]
    return found


def _in_target(state: TopicState, runs: list[Run]) -> Iterator[Contradiction]:
    retrieved = state.tally.groups(state.rankings.retrieved(run.id for run in runs))
    if runs and state.target and retrieved.isdisjoint(state.tally.groups(state.target.docs)):
        yield Contradiction(state.topic.id, note("No run found the target."), state.target.docs)


def _in_positives(state: TopicState) -> Iterator[Contradiction]:
    """Only a finished topic can be said to have too few positives, or too many."""
    if state.open or state.disputed or any(map(state.undone, state.assigned)):
        return
    positives, judged = state.tally.positives, len(state.credited_grades())
    credited = state.relevant_count
    if judged and not positives:
        yield Contradiction(state.topic.id, note("The topic has no positive."), [])
    if 3 * credited > judged:
        finding = note(
            "Over a third of the judged pages are positive: {positives} of {judged}.",
            positives=credited,
            judged=judged,
        )
        yield Contradiction(state.topic.id, finding, positives)
