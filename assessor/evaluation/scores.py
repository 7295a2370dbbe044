"""Scores of runs, with their intervals, and which of their differences are real."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from assessor.campaign.campaign import Campaign
from assessor.campaign.runs import Run
from assessor.campaign.standing import read_standings
from assessor.campaign.vocabulary import Vocabulary
from assessor.evaluation.results import TOP, TaskResults
from assessor.formats.targets import KINDS
from assessor.judging.tasks import TASKS, TD
from assessor.judging.verdict import Verdict
from assessor.stats.comparison import holm, randomization_test
from assessor.stats.measures import Array, Label, measure_name

SIGNIFICANCE = 0.05
KEY_SITES = f"KeySites@{TOP}"


@dataclass
class Scores:
    runs: list[Run]
    topics: list[str]
    by_topic: dict[str, Array]
    """For each measure, a score for each (run, topic)."""
    means: dict[str, Array]
    """For each measure and each of its splits, such as `RR(home)`, a score for each run."""

    @property
    def lead_measure(self) -> str:
        return next(iter(self.by_topic))

    @property
    def order(self) -> list[int]:
        """The runs, best first."""
        return list(np.argsort(-self.means[self.lead_measure], kind="stable").tolist())


class Difference(NamedTuple):
    better: Run
    worse: Run
    difference: float
    p_value: float
    """Holm-corrected."""


class Ranked(NamedTuple):
    rank: int
    doc: str
    verdict: Verdict | None
    """None for a page that the collection lacks."""
    is_first: bool
    """False for a repeat, or a copy of a page ranked higher."""
    is_known: bool
    """Whether it is pooled or has a verdict."""


def score(results: TaskResults, measures: Sequence[str] = ()) -> Scores:
    """By default the task's own measures, which for navigation are also split by kind of target."""
    by_topic = {}
    for typed in measures or TASKS[results.task].measures:
        if typed.lower() == KEY_SITES.lower():
            by_topic[KEY_SITES] = _key_sites(results)
        else:
            by_topic[measure_name(typed)] = results.scores(measure_name(typed))
    if results.task == TD and not measures:
        by_topic[KEY_SITES] = _key_sites(results)
    means = {name: scores.mean(1) for name, scores in by_topic.items()}
    for kind in KINDS:
        chosen = [bool(s.target and s.target.kind == kind) for s in results.standings]
        if any(chosen):
            means |= {f"{name}({kind})": each[:, chosen].mean(1) for name, each in by_topic.items()}
    return Scores(results.runs, [s.topic.id for s in results.standings], by_topic, means)


def differences(scores: Scores) -> list[Difference]:
    """Every pair of runs on the first measure, by a paired randomization test."""
    order = scores.order
    by_topic, means = (
        scores.by_topic[scores.lead_measure][order],
        scores.means[scores.lead_measure][order],
    )
    p_values = holm(randomization_test(by_topic)).tolist()
    first, second = np.triu_indices(len(order), 1)
    return [
        Difference(scores.runs[order[i]], scores.runs[order[j]], float(means[i] - means[j]), p)
        for i, j, p in zip(first.tolist(), second.tolist(), p_values, strict=True)
    ]


def ranking(campaign: Campaign, run: Run, topic: str) -> list[Ranked]:
    """One run's results for one topic, with their verdicts."""
    (standing,) = (s for s in read_standings(campaign, run.task) if s.topic.id == topic)
    vocabulary = Vocabulary(campaign, run.task, topic)
    ranked, seen = [], set()
    for rank, doc in enumerate(vocabulary.ranking(run.id), 1):
        if doc:
            group = standing.tally.group(doc)
            is_known = doc in standing.pool or group in standing.tally.verdicts
            ranked.append(
                Ranked(rank, doc, standing.tally.verdict(doc), group not in seen, is_known)
            )
            seen.add(group)
        else:
            ranked.append(
                Ranked(
                    rank,
                    vocabulary.submitted[vocabulary.places[run.id][rank - 1]],
                    None,
                    True,
                    False,
                )
            )
    return ranked


def _key_sites(results: TaskResults) -> Array:
    """The number of distinct sites among the key resources in each top ten."""
    labels, sites = results.results.labels, dict[str, int]()
    site_of = np.zeros(len(labels), int)
    for standing, numbered in zip(results.standings, results.numbers, strict=True):
        for group, verdict in standing.tally.verdicts.items():
            if verdict is Verdict.YES:
                site_of[numbered[group]] = sites.setdefault(
                    standing.register.site(group), len(sites) + 1
                )
    top = results.results
    found = np.sort(site_of[top.items[..., :TOP]] * top.where(Label.YES, TOP))
    return np.asarray((np.diff(found, prepend=0) > 0).sum(-1), float)
