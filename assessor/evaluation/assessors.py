"""How each person judges: how often yes, how fast, and whether that drifts."""

from collections import defaultdict
from statistics import median
from typing import NamedTuple

import numpy as np

from assessor.campaign.campaign import Campaign
from assessor.campaign.people import Timed, timings
from assessor.campaign.standing import Standing
from assessor.judging.events import Answer
from assessor.stats.agreement import divide
from assessor.stats.measures import Array
from assessor.stats.resampling import Estimate, intervals, resample_sums
from assessor.support.i18n import _

TOO_FAST_SECONDS = 1.0
STAGES = 4
"""Drift is shown over this many equal parts of a person's work."""


class Stage(NamedTuple):
    yes_share: float
    seconds: float


class Conduct(NamedTuple):
    name: str
    answers: int
    yes_share: Estimate
    ruled: int
    """Their answers on which a lead has ruled."""
    with_rulings: Estimate
    timed: int
    seconds: float | None
    too_fast: int
    drift: list[Stage]


def conduct(campaign: Campaign, task: str, standings: list[Standing]) -> list[Conduct]:
    counts: dict[str, list[tuple[int, int, int, int]]] = defaultdict(list)
    for standing in standings:
        tally = standing.tally
        for name, opinions in tally.opinions.items():
            answers = list(opinions.values())
            yes, no = answers.count(Answer.YES), answers.count(Answer.NO)
            ruled = [
                h for h, r in tally.rulings.items() if h in opinions and Answer.UNJUDGEABLE not in r
            ]
            upheld = sum(tally.rulings[head] == {opinions[head]} for head in ruled)
            counts[name].append((yes, yes + no, upheld, len(ruled)))
    timed, found = timings(campaign, task), []
    for name, by_topic in sorted(counts.items()):
        parts = np.array(by_topic)
        seconds = [each.seconds for each in timed.get(name, [])]
        found.append(
            Conduct(
                name,
                int(parts[:, 1].sum()),
                _share(parts[:, :2], _("no answers")),
                int(parts[:, 3].sum()),
                _share(parts[:, 2:], _("no rulings")),
                len(seconds),
                median(seconds) if seconds else None,
                sum(each < TOO_FAST_SECONDS for each in seconds),
                _drift(timed.get(name, [])),
            )
        )
    return found


def _share(parts: Array, why_undefined: str) -> Estimate:
    """From each topic's numerator and denominator."""
    parts = parts[parts[:, 1] > 0]
    if not len(parts):
        return Estimate(None, None, why_undefined)
    drawn = resample_sums(parts)
    span = intervals(divide(drawn[:, :1], drawn[:, 1:]))[0] if len(parts) > 1 else None
    return Estimate(float(parts[:, 0].sum() / parts[:, 1].sum()), span)


def _drift(answers: list[Timed]) -> list[Stage]:
    if len(answers) < 2 * STAGES:
        return []
    stages = np.array_split(np.array(answers, float), STAGES)
    return [Stage(float(stage[:, 1].mean()), float(np.median(stage[:, 0]))) for stage in stages]
