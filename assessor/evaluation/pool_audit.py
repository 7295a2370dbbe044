"""Is the pool enough? Whether judging can stop, and whether a new system is scored fairly."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from assessor.campaign.runs import Run
from assessor.evaluation.results import TaskResults, copies_apart
from assessor.judging.tasks import TASKS
from assessor.stats.comparison import kendall_tau, ranks
from assessor.stats.measures import Label

_DEPTHS = 100
_TIE = 1e-12


class Bounds(NamedTuple):
    run: Run
    low: float
    high: float


class Stopping(NamedTuple):
    measure: str
    bounds: list[Bounds]
    """Best first."""
    could_swap: list[tuple[Run, Run]]
    new_positives: list[int]
    """For each depth from 1, the relevant pages that no run ranks higher."""


class LeftOut(NamedTuple):
    run: Run
    unique: int
    """The positives that only its team pooled."""
    score: float
    score_without: float
    rank: int
    rank_without: int
    tau: float | None


def stopping(results: TaskResults) -> Stopping:
    measure, labels = TASKS[results.task].measures[0], results.results.labels
    low = results.means(measure)
    high = results.means(measure, np.where(labels == Label.OPEN, Label.YES, labels))
    order = np.argsort(-low, kind="stable").tolist()
    bounds = [Bounds(results.runs[i], float(low[i]), float(high[i])) for i in order]
    could_swap = [
        (above.run, below.run)
        for position, above in enumerate(bounds)
        for below in bounds[position + 1 :]
        if below.high > above.low + _TIE or (above.low < below.low + _TIE < above.high)
    ]
    items = results.results.items[..., :_DEPTHS]
    best = np.full(len(labels), _DEPTHS)
    for rank in reversed(range(items.shape[-1])):
        best[items[..., rank]] = rank
    found = np.bincount(best[labels == Label.YES], minlength=_DEPTHS)[: items.shape[-1]]
    return Stopping(measure, bounds, could_swap, found.tolist())


def leave_one_team_out(results: TaskResults, measure: str | None = None) -> list[LeftOut]:
    """Each run's score had its team not been pooled. Empty where nothing was."""
    measure = measure or TASKS[results.task].measures[0]
    if not any(standing.contributions for standing in results.standings):
        return []
    if measure.startswith(("RR", "Success")):
        results = copies_apart(results)
    unique = _unique_positives(results)
    before, rows = results.means(measure), []
    for team in dict.fromkeys(run.team for run in results.runs):
        labels = results.results.labels.copy()
        labels[unique[team]] = Label.OPEN
        after = results.means(measure, labels) if unique[team] else before
        tau, old, new = kendall_tau(before, after), ranks(before).tolist(), ranks(after).tolist()
        rows += [
            LeftOut(run, len(unique[team]), float(before[i]), float(after[i]), old[i], new[i], tau)
            for i, run in enumerate(results.runs)
            if run.team == team
        ]
    return sorted(rows, key=lambda row: row.rank)


def _unique_positives(results: TaskResults) -> dict[str, list[int]]:
    """Targets and nominated pages owe nothing to any team."""
    team_of = {run.id: run.team for run in results.runs}
    is_yes = (results.results.labels == Label.YES).tolist()
    unique = defaultdict(list)
    for standing, numbered in zip(results.standings, results.numbers, strict=True):
        tally = standing.tally
        positives = {group for group, item in numbered.items() if is_yes[item]}
        positives -= tally.groups(standing.nominated | tally.targets)
        heads = positives | {head for head, group in tally.joined.items() if group in positives}
        members = {copy for head in heads for copy in standing.register.copies(head)}
        teams = defaultdict(set)
        for run, docs in standing.contributions.items():
            for doc in docs & members:
                teams[tally.group(doc)].add(team_of[run])
        for group, found in teams.items():
            if len(found) == 1:
                unique[found.pop()].append(numbered[group])
    return unique
