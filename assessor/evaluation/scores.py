"""Scores of runs, and which of their differences are real."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from assessor.campaign.runs import Run
from assessor.campaign.topic_state import TopicState
from assessor.evaluation.results import TaskResults
from assessor.formats.tables.cells import KINDS
from assessor.judging.verdict import NoVerdict, Verdict
from assessor.stats.comparison import tukey_hsd
from assessor.stats.measures import Measure
from assessor.stats.resampling import Interval, mean_intervals
from assessor.support.arrays import Array

SIGNIFICANCE = 0.05


@dataclass
class Scores:
    runs: list[Run]
    topics: list[str]
    by_topic: dict[str, Array]
    """For each measure, this has a score for each (run, topic)."""
    means: dict[str, Array]
    """For each measure and each of its splits, such as `RR(home)`, this has each run's score."""

    @property
    def first_measure(self) -> str:
        return next(iter(self.by_topic))

    @cached_property
    def order(self) -> list[int]:
        """These are the positions of the runs, best first."""
        return best_first(self.means[self.first_measure])

    @cached_property
    def intervals(self) -> list[Interval | None]:
        """Each run has the interval of its first measure here."""
        return mean_intervals(self.by_topic[self.first_measure])


class Difference(NamedTuple):
    better: Run
    worse: Run
    difference: float
    p_value: float

    @property
    def is_significant(self) -> bool:
        return self.p_value < SIGNIFICANCE


class RankedPage(NamedTuple):
    rank: int
    doc: str
    verdict: Verdict | None
    """This is None for a page that is neither pooled nor judged."""
    is_absent: bool
    is_repeat: bool
    """The page, or a copy of it, is also ranked higher."""


def best_first(means: Array) -> list[int]:
    return list(np.argsort(-means, kind="stable").tolist())


def score(results: TaskResults, measures: Sequence[Measure]) -> Scores:
    """Where targets have kinds, also give the mean over the topics of each kind."""
    states = [topic.state for topic in results.topics]
    by_topic = {str(measure): measure.evaluate(results.arrays) for measure in measures}
    means = {name: scores.mean(1) for name, scores in by_topic.items()}
    for kind in KINDS:
        chosen = [bool(state.target and state.target.kind == kind) for state in states]
        if any(chosen):
            means |= {f"{name}({kind})": each[:, chosen].mean(1) for name, each in by_topic.items()}
    return Scores(results.runs, [state.topic.id for state in states], by_topic, means)


def differences(scores: Scores) -> list[Difference]:
    """Test every pair of runs on the first measure."""
    means = scores.means[scores.first_measure].tolist()
    p_values = tukey_hsd(scores.by_topic[scores.first_measure]).tolist()
    return [
        Difference(scores.runs[a], scores.runs[b], means[a] - means[b], p_values[a][b])
        for a, b in combinations(scores.order, 2)
    ]


def ranked_pages(state: TopicState, run: Run) -> list[RankedPage]:
    """Return one run's results for one topic, with their verdicts."""
    pages, seen = [], set()
    for rank, doc in enumerate(state.rankings.ranking(run.id), 1):
        if not doc:
            submitted = state.rankings.submitted[state.rankings.indexes[run.id][rank - 1]]
            pages.append(RankedPage(rank, submitted, None, is_absent=True, is_repeat=False))
            continue
        item, verdict = state.credited(doc), state.tally.verdict(doc)
        shown = None if verdict is NoVerdict.OPEN and doc not in state.pool else verdict
        pages.append(RankedPage(rank, doc, shown, is_absent=False, is_repeat=item in seen))
        seen.add(item)
    return pages
