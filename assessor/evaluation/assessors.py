"""How each person judges: how often yes, how fast, and whether that drifts."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import median
from typing import NamedTuple

import numpy as np

from assessor.campaign.topic_state import TopicState
from assessor.evaluation.estimates import estimate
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
    for state in states:
        rulings = {page: verdict_of_rulings(said) for page, said in state.tally.rulings.items()}
        for name, grades in state.tally.opinions.items():
            said_yes = {p: g >= task.relevant_from for p, g in grades.items() if g != CONFLICT}
            yeses[name].append(list(said_yes.values()))
            upheld[name].append(
                [
                    said_yes[page] == task.is_relevant(ruling)
                    for page, ruling in rulings.items()
                    if page in said_yes and isinstance(ruling, Grade)
                ]
            )
    found = []
    for name in sorted(yeses):
        seconds = timings[name].seconds.tolist() if name in timings else []
        found.append(
            Conduct(
                name,
                answers=sum(map(len, yeses[name])),
                yes_share=_share(yeses[name], N_("no answers")),
                ruled=sum(map(len, upheld[name])),
                with_rulings=_share(upheld[name], N_("no rulings")),
                timed=len(seconds),
                seconds=median(seconds) if seconds else None,
                too_fast=sum(each < TOO_FAST_SECONDS for each in seconds),
                drift=_drift(task, timings[name]) if seconds else [],
            )
        )
    return found


def _share(by_topic: list[list[bool]], why_undefined: str) -> Estimate:
    parts = np.array([(sum(facts), len(facts)) for facts in by_topic if facts]).reshape(-1, 2)
    return estimate(
        lambda sums: {"share": divide(sums[..., 0], sums[..., 1])},
        parts,
        int(parts[:, 1].sum()),
        lambda _figure: why_undefined,
    )["share"]


def _drift(task: Task, answers: Timings) -> list[Period]:
    if len(answers.grades) < 2 * PERIODS:
        return []
    yeses = np.array_split(answers.grades >= task.relevant_from, PERIODS)
    seconds = np.array_split(answers.seconds, PERIODS)
    return [
        Period(float(said.mean()), float(np.median(taken)))
        for said, taken in zip(yeses, seconds, strict=True)
    ]
