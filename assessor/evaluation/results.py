"""A task's rankings and verdicts as arrays, on which any rescoring is a change of labels."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, replace
from itertools import count, repeat

import numpy as np

from assessor.campaign.campaign import Campaign
from assessor.campaign.runs import Run, list_runs
from assessor.campaign.standing import Standing, read_standings
from assessor.campaign.vocabulary import Vocabulary, first_occurrences
from assessor.judging.verdict import Verdict
from assessor.stats.measures import Array, Label, Results, evaluate
from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent, track

TOP = 10
"""Down to this rank even unpooled results are told apart, so that bounds count each once."""

# Items that stand for any number of results, and so belong to no topic.
_NOTHING, _ABSENT, _UNPOOLED, _NOT_TARGET = range(4)
_SHARED = (Label.NOTHING, Label.VOID, Label.OPEN, Label.SETTLED)
_LABELS = {
    Verdict.YES: Label.YES,
    Verdict.NO: Label.NO,
    Verdict.UNJUDGEABLE: Label.VOID,
    Verdict.DISPUTED: Label.OPEN,
}


@dataclass(frozen=True)
class TaskResults:
    task: str
    runs: list[Run]
    standings: list[Standing]
    """Of the topics that have a verdict (rule 11)."""
    numbers: list[dict[str, int]]
    """For each topic, the item of each group."""
    results: Results

    def scores(self, measure: str, labels: Array | None = None) -> Array:
        """For each (run, topic), under the verdicts or under other `labels`."""
        results = self.results if labels is None else replace(self.results, labels=labels)
        return evaluate(results, measure)

    def means(self, measure: str, labels: Array | None = None) -> Array:
        return np.asarray(self.scores(measure, labels).mean(1))


def load_results(
    campaign: Campaign,
    task: str,
    progress: Progress = silent,
    already_read: list[Standing] | None = None,
) -> TaskResults:
    runs = list_runs(campaign, task)
    if not runs:
        raise RefusedError(_("The task has no runs to score. Import runs first."))
    standings: list[Standing] = []
    numbers, rankings = [], []
    labels, topics = list(_SHARED), [0] * len(_SHARED)
    for standing in track(
        already_read or read_standings(campaign, task), _("Reading the judgments"), progress
    ):
        if not standing.has_verdict:
            continue
        vocabulary = Vocabulary(campaign, *standing.key)
        found = _label_groups(standing, vocabulary)
        numbered = dict(zip(found, count(len(labels))))
        items = _items(standing, vocabulary, numbered)
        rankings.append([items[vocabulary.places.get(run.id, slice(0))] for run in runs])
        labels += found.values()
        topics += [len(standings)] * len(found)
        standings.append(standing)
        numbers.append(numbered)
    if not standings:
        raise RefusedError(_("No page has a verdict yet."))
    results = Results(*_stack(rankings), np.array(labels, np.int8), np.array(topics))
    return TaskResults(task, runs, standings, numbers, results)


def copies_apart(results: TaskResults) -> TaskResults:
    """With the confirmed copies of targets as items of their own, which an audit can relabel.

    Only the measures of the first hit, RR and Success, keep their values.
    """
    if not any(standing.target and standing.tally.joined for standing in results.standings):
        return results
    standings = list(map(copy, results.standings))
    for standing in standings:
        if standing.target:
            standing.tally = standing.tally.apart()
    return load_results(standings[0].campaign, results.task, already_read=standings)


def _label_groups(standing: Standing, vocabulary: Vocabulary) -> Mapping[str, Label]:
    tally = standing.tally
    if standing.target:
        labels = dict.fromkeys(map(tally.group, standing.pool), Label.OPEN)
    else:
        top = {place for places in vocabulary.places.values() for place in places[:TOP].tolist()}
        docs = filter(None, map(vocabulary.ids.__getitem__, top))
        labels = dict.fromkeys(map(tally.group, docs), Label.OPEN)
    labels.update(
        zip(tally.verdicts, map(_LABELS.__getitem__, tally.verdicts.values()), strict=True)
    )
    return labels


def _items(standing: Standing, vocabulary: Vocabulary, numbered: dict[str, int]) -> Array:
    """The item at each place of the topic's vocabulary."""
    tally, register = standing.tally, standing.register
    item_of = numbered | {"": _ABSENT}
    for head in (*tally.joined, *register.with_copies(numbered)):
        if tally.group(head) in numbered:
            item_of.update(dict.fromkeys(register.copies(head), numbered[tally.group(head)]))
    other = _NOT_TARGET if standing.target else _UNPOOLED
    return np.fromiter(
        map(item_of.get, vocabulary.ids, repeat(other)), np.int32, len(vocabulary.ids)
    )


def _stack(rankings: list[list[Array]]) -> tuple[Array, Array]:
    depth = max(1, *(len(ranking) for by_run in rankings for ranking in by_run))
    items = np.full((len(rankings[0]), len(rankings), depth), _NOTHING, np.int32)
    first = np.ones(items.shape, bool)
    for topic, by_run in enumerate(rankings):
        for run, ranking in enumerate(by_run):
            items[run, topic, : len(ranking)] = ranking
            first[run, topic, : len(ranking)] = first_occurrences(ranking)
    return items, first | (items < len(_SHARED))
