"""Who agrees with whom."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from assessor.campaign.topic_state import TopicState
from assessor.evaluation.estimates import estimate, sum_by_unit
from assessor.evaluation.votes import NO_VOTE, Omission, Votes, gather_votes
from assessor.judging.verdict import CONFLICT
from assessor.stats import agreement as statistics
from assessor.stats.resampling import Estimate
from assessor.support.arrays import Array
from assessor.support.i18n import N_, _
from assessor.support.progress import Progress, silent, track
from assessor.tasks.task import Task


class Comparison(NamedTuple):
    """Two people, or one person `a` against all the others. A yes is any relevant grade."""

    a: str
    b: str
    both_yes: int
    only_a: int
    only_b: int
    both_no: int
    grades: list[list[int]]
    """This counts the pages by a's label and then by b's."""
    figures: dict[str, Estimate]

    @property
    def items(self) -> int:
        return self.both_yes + self.only_a + self.only_b + self.both_no


class Overall(NamedTuple):
    items: int
    """So many pages have two votes or more."""
    split: int
    """So many of them are relevant to one person and not to another."""
    figures: dict[str, Estimate]


@dataclass
class Agreement:
    task: Task
    overall: Overall
    pairs: list[Comparison]
    with_others: list[Comparison]
    models: list[Comparison]
    """These compare each model `a` with each person `b`."""
    by_topic: dict[str, Overall]
    left_out: Counter[Omission]

    @property
    def people(self) -> list[str]:
        """These are the people who share a page with someone."""
        return [each.a for each in self.with_others if each.items]


def measure_agreement(
    task: Task, states: list[TopicState], progress: Progress = silent
) -> Agreement:
    people = sorted({name for state in states for name in state.tally.opinions})
    models = sorted({name for state in states for name in state.tally.models})
    votes, left_out = gather_votes(task, states, people, models)
    by_people = votes._replace(labels=votes.labels[:, : len(people)])
    shared = by_people.where((by_people.labels != NO_VOTE).sum(1) > 1)
    counts = np.stack([(shared.labels == n).sum(1) for n in range(len(task.labels))], axis=1)

    pairs, with_others, against_models = [], [], []
    for a, name in enumerate(track(people, _("Comparing the assessors"), progress)):
        own = votes.where(votes.labels[:, a] != NO_VOTE)
        for b, other in enumerate(people[a + 1 :], a + 1):
            pairs.append(_compare(task, name, other, *_pair_terms(task, own, a, b)))
        for b, model in enumerate(models, len(people)):
            against_models.append(_compare(task, model, name, *_pair_terms(task, own, b, a)))
        rows = np.flatnonzero(shared.labels[:, a] != NO_VOTE)
        ours = np.eye(len(task.labels)).take(shared.labels[rows, a], axis=0)
        terms = ours[:, :, None] * (counts[rows] - ours)[:, None, :]
        parts = sum_by_unit(terms, shared.topics[rows], shared.sites[rows])
        with_others.append(_compare(task, name, "", parts, len(rows)))
    pairs = [pair for pair in pairs if pair.items]
    against_models = [pair for pair in against_models if pair.items]

    by_topic = {}
    for position in np.flatnonzero(np.bincount(shared.topics)).tolist():
        rows = np.arange(*np.searchsorted(shared.topics, [position, position + 1]))
        by_topic[states[position].topic.id] = _overall(task, counts[rows], shared.where(rows))
    overall = _overall(task, counts, shared)
    return Agreement(task, overall, pairs, with_others, against_models, by_topic, left_out)


def disagreements(
    states: list[TopicState], first: str, second: str
) -> dict[tuple[str, str], list[str]]:
    """Return each topic's pages that two people, or a model and a person, graded differently."""
    found = {}
    for state in states:
        judges = state.tally.models | state.tally.opinions
        one, other = judges.get(first, {}), judges.get(second, {})
        found[state.key] = [
            page
            for page in sorted(one.keys() & other.keys() - state.tally.targets)
            if one[page] != other[page] and CONFLICT not in (one[page], other[page])
        ]
    return found


def _pair_terms(task: Task, votes: Votes, a: int, b: int) -> tuple[Array, int]:
    """Return two judges' table of labels for each topic or site, and their number of pages."""
    size, first, second = len(task.labels), votes.labels[:, a], votes.labels[:, b]
    rows = np.flatnonzero((first != NO_VOTE) & (second != NO_VOTE))
    cells = np.eye(size * size).take(first[rows] * size + second[rows], axis=0)
    parts = sum_by_unit(cells, votes.topics[rows], votes.sites[rows])
    return parts.reshape(-1, size, size), len(rows)


def _compare(task: Task, a: str, b: str, parts: Array, pages: int) -> Comparison:
    table = parts.sum(0)
    (both_no, only_b), (only_a, both_yes) = _relevant_or_not(task, table).astype(int).tolist()
    figures = estimate(partial(_pair_figures, task), parts, pages, partial(_why, pages))
    return Comparison(a, b, both_yes, only_a, only_b, both_no, table.astype(int).tolist(), figures)


def _overall(task: Task, counts: Array, votes: Votes) -> Overall:
    parts = sum_by_unit(statistics.coincidences(counts), votes.topics, votes.sites)
    relevant = counts[:, task.grades.index(task.relevant_from) :].sum(1)
    split = int(((relevant > 0) & (relevant < counts.sum(1))).sum())
    figures = estimate(
        partial(_group_figures, task), parts, len(counts), partial(_why, len(counts))
    )
    return Overall(len(counts), split, figures)


def _relevant_or_not(task: Task, tables: Array) -> Array:
    if task.is_binary:
        return tables
    return statistics.dichotomize(tables, task.grades.index(task.relevant_from))


def _pair_figures(task: Task, tables: Array) -> dict[str, Array]:
    figures = statistics.binary_pair_statistics(_relevant_or_not(task, tables))
    if not task.is_binary:
        figures["cohen_kappa_quadratic"] = statistics.quadratic_kappa(tables, np.array(task.grades))
        figures["cohen_kappa_grades"] = statistics.cohen_kappa(tables)
    return figures


def _group_figures(task: Task, sums: Array) -> dict[str, Array]:
    figures = statistics.group_statistics(_relevant_or_not(task, sums))
    if not task.is_binary:
        nominal = statistics.group_statistics(sums)
        figures["krippendorff_alpha_ordinal"] = statistics.krippendorff_alpha(sums, ordinal=True)
        figures["krippendorff_alpha_grades"] = nominal["krippendorff_alpha"]
        figures["fleiss_kappa_grades"] = nominal["fleiss_kappa"]
    return figures


def _why(pages: int, figure: str) -> str:
    if not pages:
        return N_("no page has two votes")
    if figure in ("overlap", "positive_agreement"):
        return N_("nobody said yes")
    return N_("all answers are the same")
