"""The votes on which agreement is measured: those that two people gave independently."""

from collections import Counter, defaultdict
from enum import StrEnum
from itertools import chain, compress, count
from typing import NamedTuple

import numpy as np

from assessor.campaign.topic_state import SECOND_LOOKS, TopicState
from assessor.judging.events import Role
from assessor.judging.verdict import CONFLICT
from assessor.support.arrays import Array
from assessor.tasks.task import Grade, Task

NO_VOTE = CONFLICT


class Omission(StrEnum):
    """Why a page or a vote is in no agreement figure."""

    UNJUDGED = "unjudged"
    SINGLE = "single"
    TARGETS = "targets"
    WITHDRAWN = "withdrawn"
    CONFLICTING = "conflicting"
    DERIVED = "derived"
    SECOND_LOOKS = "rechecks"


class Votes(NamedTuple):
    """A row for each page, in order of topic and site."""

    labels: Array
    """Each judge has a column, with the position of their grade on the scale, or `NO_VOTE`."""
    topics: Array
    sites: Array
    """A site has another number in each topic."""

    def where(self, is_chosen: Array) -> "Votes":
        """Return some rows. Each judge's column stays in one piece, which makes pairs quick."""
        rows = np.flatnonzero(is_chosen)
        return Votes(self.labels.T.take(rows, axis=1).T, self.topics[rows], self.sites[rows])


def gather_votes(
    task: Task, states: list[TopicState], people: list[str], models: list[str]
) -> tuple[Votes, Counter[Omission]]:
    """Return the pages with two votes or more, a model's included, and count what was left out."""
    omitted = Counter(dict.fromkeys(Omission, 0))
    blocks = [np.empty((0, len(people) + len(models)), np.int8)]
    topics, sites = [np.empty(0, int)], [np.empty(0, int)]
    for position, state in enumerate(states):
        grades, pages = _topic_votes(state, people, models, omitted)
        numbers: dict[str, int] = defaultdict(count().__next__)
        site_of = np.array([numbers[state.resolved.site(page)] for page in pages], int)
        order = site_of.argsort(kind="stable")
        blocks.append(grades[order])
        sites.append(site_of[order] + sum(map(len, sites)))
        topics.append(np.full(len(pages), position))
    label_of = np.full(task.top_grade + 2, NO_VOTE, np.int8)  # `NO_VOTE` indexes the last entry
    label_of[task.grades] = range(len(task.grades))
    labels = np.asfortranarray(label_of[np.concatenate(blocks)])
    return Votes(labels, np.concatenate(topics), np.concatenate(sites)), omitted


def _topic_votes(
    state: TopicState, people: list[str], models: list[str], omitted: Counter[Omission]
) -> tuple[Array, list[str]]:
    tally = state.tally
    columns = [_first_looks(state, name, omitted) for name in people]
    columns += [tally.models.get(name, {}) for name in models]
    if not state.target:  # where there is one, whether a page is its copy is the very question
        columns = list(map(tally.by_group, columns))
    rows: dict[str, int] = defaultdict(count().__next__)
    sizes = list(map(len, columns))
    given = np.fromiter(chain.from_iterable(each.values() for each in columns), np.int8, sum(sizes))
    places = np.fromiter(map(rows.__getitem__, chain.from_iterable(columns)), int, sum(sizes))
    grades = np.full((len(rows), len(columns)), NO_VOTE, np.int8)
    grades[places, np.repeat(np.arange(len(columns)), sizes)] = given
    omitted[Omission.CONFLICTING] += int((given == CONFLICT).sum())
    grades[[rows[page] for page in tally.targets if page in rows]] = NO_VOTE

    has_voted = grades != NO_VOTE
    is_direct = has_voted[:, : len(people)].copy()
    for column, name in enumerate(people):
        is_direct[[rows[page] for page in _indirect(state, name) if page in rows], column] = False
    by_people, has_direct = has_voted[:, : len(people)].sum(1), is_direct.any(1)
    omitted[Omission.DERIVED] += int((~has_direct & (by_people > 0)).sum())
    omitted[Omission.SINGLE] += int((has_direct & (by_people == 1)).sum())
    omitted[Omission.TARGETS] += len(tally.targets)
    omitted[Omission.UNJUDGED] += len(_unanswered(state))
    omitted[Omission.WITHDRAWN] += sum(
        len(batch.docs)
        for batch in state.batches
        if batch.assessor in state.withdrawn
        and batch.role == Role.VOTE
        and isinstance(batch.answer, Grade)
    )
    kept, pages = np.flatnonzero(has_direct & (has_voted.sum(1) > 1)), list(rows)
    return grades[kept], [pages[row] for row in kept.tolist()]


def _unanswered(state: TopicState) -> set[str]:
    tally = state.tally
    return state.pages.difference(tally.joined, *tally.opinions.values()) if state.pages else set()


def _first_looks(state: TopicState, name: str, omitted: Counter[Omission]) -> dict[str, Grade]:
    """Second looks were chosen by their verdicts, so they are no random sample."""
    grades, reasons = state.tally.opinions.get(name, {}), state.all_assigned.get(name, {})
    second_looks = set(compress(reasons, map(set(SECOND_LOOKS).__contains__, reasons.values())))
    if second_looks.isdisjoint(grades):
        return grades
    omitted[Omission.SECOND_LOOKS] += len(second_looks.intersection(grades))
    return {page: grade for page, grade in grades.items() if page not in second_looks}


def _indirect(state: TopicState, name: str) -> set[str]:
    """Return the pages that a person answered only in bulk or by derivation."""
    tally = state.tally
    pages = tally.indirect.get(name, set())
    if state.target or not tally.joined:
        return pages
    direct = tally.opinions.get(name, {}).keys() - pages
    return tally.groups(pages) - tally.groups(direct)
