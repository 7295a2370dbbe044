"""Who agrees with whom."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np

from assessor.campaign.topic_state import TopicState
from assessor.evaluation.estimates import Sample, count_by_unit, estimate, sum_by_unit
from assessor.evaluation.votes import NO_VOTE, Omission, Votes, gather_votes
from assessor.judging.verdict import CONFLICT
from assessor.stats import agreement as statistics
from assessor.stats.resampling import Estimate
from assessor.support.arrays import Array, reuse_freed_memory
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
    reuse_freed_memory()
    people = sorted({name for state in states for name in state.tally.opinions})
    models = sorted({name for state in states for name in state.tally.models})
    votes, left_out = gather_votes(task, states, people, models)
    by_people = votes._replace(labels=votes.labels[:, : len(people)])
    shared = by_people.where((by_people.labels != NO_VOTE).sum(1) > 1)
    counts = np.stack([(shared.labels == n).sum(1) for n in range(len(task.labels))])

    pairs: list[Comparison] = []
    with_others: list[Comparison] = []
    against_models: list[Comparison] = []
    for a, name in enumerate(track(people, _("Comparing the assessors"), progress)):
        own = votes.where(votes.labels[:, a] != NO_VOTE)
        others = enumerate(people[a + 1 :], a + 1)
        pairs += _compare(task, {(name, other): _pair(task, own, a, b) for b, other in others})
        others = enumerate(models, len(people))
        against_models += _compare(task, {(m, name): _pair(task, own, b, a) for b, m in others})
        with_others += _compare(task, {(name, ""): _against_others(shared, counts, a)})
    pairs = [pair for pair in pairs if pair.items]
    against_models = [pair for pair in against_models if pair.items]

    positions = np.flatnonzero(np.bincount(shared.topics))
    bounds = [*np.searchsorted(shared.topics, positions).tolist(), len(shared.topics)]
    scopes = [slice(None), *starmap(slice, pairwise(bounds))]
    overall, *of_topics = _overall(task, counts, shared, scopes)
    by_topic = dict(zip((states[n].topic.id for n in positions.tolist()), of_topics, strict=True))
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


def _pair(task: Task, votes: Votes, a: int, b: int) -> Sample:
    """Return two judges' table of labels."""
    size, first, second = len(task.labels), votes.labels[:, a], votes.labels[:, b]
    rows = np.flatnonzero((first != NO_VOTE) & (second != NO_VOTE))
    cells = first.take(rows).astype(int) * size + second.take(rows)
    return count_by_unit(cells, size, votes.topics.take(rows), votes.sites.take(rows))


def _against_others(votes: Votes, counts: Array, judge: int) -> Sample:
    """Return the table of a judge's labels against each other vote on the same page."""
    rows = np.flatnonzero(votes.labels[:, judge] != NO_VOTE)
    ours = votes.labels[rows, judge] == np.arange(len(counts))[:, None]
    terms = ours[:, None] * (counts.take(rows, axis=1) - ours)
    return sum_by_unit(terms, votes.topics[rows], votes.sites[rows])


def _compare(task: Task, samples: dict[tuple[str, str], Sample]) -> Iterator[Comparison]:
    figures = estimate(partial(_pair_figures, task), list(samples.values()), _why)
    for ((a, b), sample), its_figures in zip(samples.items(), figures, strict=True):
        table = sample.parts.sum(-1)
        (both_no, only_b), (only_a, both_yes) = _relevant_or_not(task, table).astype(int).tolist()
        yield Comparison(a, b, both_yes, only_a, only_b, both_no, table.tolist(), its_figures)


def _overall(task: Task, counts: Array, votes: Votes, scopes: list[slice]) -> Iterator[Overall]:
    """Yield the agreement on each stretch of the pages."""
    terms = statistics.coincidences(counts)
    samples = [sum_by_unit(terms[..., s], votes.topics[s], votes.sites[s]) for s in scopes]
    relevant = counts[task.grades.index(task.relevant_from) :].sum(0)
    is_split = (relevant > 0) & (relevant < counts.sum(0))
    figures = estimate(partial(_group_figures, task), samples, _why)
    for scope, sample, its_figures in zip(scopes, samples, figures, strict=True):
        yield Overall(sample.pages, int(is_split[scope].sum()), its_figures)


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
