"""How each person judges: how often yes, how fast, and whether that drifts."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import median
from typing import NamedTuple

import numpy as np

from assessor.campaign.topic_state import TopicState
from assessor.evaluation.estimates import Sample, estimate
from assessor.judging.verdict import CONFLICT, verdict_of_rulings
from assessor.stats.agreement import divide
from assessor.stats.resampling import Estimate
from assessor.store.event_log import Timings
from assessor.support.i18n import N_
from assessor.tasks.task import Grade, Task

TOO_FAST_SECONDS = 1.0
PERIODS = 4
"""Drift is shown over this many equal parts of a person's work."""


class Period(NamedTuple):
    yes_share: float
    seconds: float


class Conduct(NamedTuple):
    """One person's way of judging. A yes is any relevant grade."""

    name: str
    answers: int
    yes_share: Estimate
    ruled: int
    """A lead has ruled on so many of the pages that they answered."""
    with_rulings: Estimate
    timed: int
    seconds: float | None
    too_fast: int
    drift: list[Period]


def conduct(task: Task, states: list[TopicState], timings: Mapping[str, Timings]) -> list[Conduct]:
    yeses, upheld = defaultdict(list), defaultdict(list)
    relevant = list(filter(task.is_relevant, task.grades))
    for state in states:
        rulings = {page: verdict_of_rulings(said) for page, said in state.tally.rulings.items()}
        for name, grades in state.tally.opinions.items():
            given = list(grades.values())
            answers = len(given) - given.count(CONFLICT)
            yeses[name].append((sum(map(given.count, relevant)), answers))
            ruled = [
                task.is_relevant(grades[page]) == task.is_relevant(ruling)
                for page, ruling in rulings.items()
                if grades.get(page, CONFLICT) != CONFLICT and isinstance(ruling, Grade)
            ]
            upheld[name].append((sum(ruled), len(ruled)))
    found = []
    for name in sorted(yeses):
        seconds = timings[name].seconds.tolist() if name in timings else []
        found.append(
            Conduct(
                name,
                answers=sum(count for _yes, count in yeses[name]),
                yes_share=_share(yeses[name], N_("no answers")),
                ruled=sum(count for _upheld, count in upheld[name]),
                with_rulings=_share(upheld[name], N_("no rulings")),
                timed=len(seconds),
                seconds=median(seconds) if seconds else None,
                too_fast=sum(each < TOO_FAST_SECONDS for each in seconds),
                drift=_drift(task, timings[name]) if seconds else [],
            )
        )
    return found


def _share(by_topic: list[tuple[int, int]], why_undefined: str) -> Estimate:
    """Take how many of how many pages there are in each topic."""
    parts = np.array([(some, count) for some, count in by_topic if count]).reshape(-1, 2).T
    (figures,) = estimate(
        lambda sums: {"share": divide(*sums)},
        [Sample(parts, int(parts[1].sum()))],
        lambda _pages, _figure: why_undefined,
    )
    return figures["share"]


def _drift(task: Task, answers: Timings) -> list[Period]:
    if len(answers.grades) < 2 * PERIODS:
        return []
    yeses = np.array_split(answers.grades >= task.relevant_from, PERIODS)
    seconds = np.array_split(answers.seconds, PERIODS)
    return [
        Period(float(said.mean()), median(taken.tolist()))
        for said, taken in zip(yeses, seconds, strict=True)
    ]
