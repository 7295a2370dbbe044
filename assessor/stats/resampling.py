"""Seeded bootstrap intervals."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from assessor.support.arrays import Array

RESAMPLES = 1000
SEED = 2004
FEWEST_UNITS = 5
"""A bootstrap that draws from fewer topics or sites than this is far too sure of itself."""
_DRAWN_AT_ONCE = 2**16
Interval = tuple[float, float]


class Estimate(NamedTuple):
    value: float | None
    interval: Interval | None = None
    reason: str = ""
    """This says, untranslated, why the value is missing, or else why the interval is."""


def resample_sums(parts: Array) -> Array:
    """Replace the last axis with its sums, when its entries are drawn anew for each resample."""
    units = parts.shape[-1]
    sums = parts.reshape(-1, units).astype(float, copy=False) @ _draws(units).astype(float)
    return np.asarray(sums.reshape(*parts.shape[:-1], RESAMPLES))


@lru_cache(maxsize=128)
def _draws(units: int) -> Array:
    """Return how often each unit is drawn in each resample."""
    random, step = np.random.default_rng(SEED), max(1, _DRAWN_AT_ONCE // units)
    counts = np.empty((units, RESAMPLES), np.uint8)
    for some in np.split(counts, range(step, RESAMPLES, step), axis=1):
        drawn = random.integers(units, size=some.shape) * some.shape[1] + np.arange(some.shape[1])
        some[:] = np.bincount(drawn.ravel(), minlength=some.size).reshape(some.shape)
    return counts


def intervals(resampled: Array) -> list[Interval | None]:
    """Return each row's 95% interval.

    There is none where over half of the resamples are undefined, or where they do not vary: an
    interval of no width would only say that there is too little data.
    """
    ordered = np.sort(resampled)  # NaN sorts last
    defined = np.full(len(ordered), RESAMPLES)
    with_nan = np.isnan(ordered[:, -1])
    defined[with_nan] -= np.isnan(ordered[with_nan]).sum(1)
    rows, tail = np.arange(len(ordered)), (0.025 * defined).astype(int)
    lows, highs = ordered[rows, tail].tolist(), ordered[rows, defined - 1 - tail].tolist()
    return [
        (low, high) if 2 * count >= RESAMPLES and high - low > 1e-12 else None
        for low, high, count in zip(lows, highs, defined.tolist(), strict=True)
    ]


def mean_intervals(scores: Array) -> list[Interval | None]:
    """Return an interval for each run's mean over topics."""
    runs, topics = scores.shape
    if topics < FEWEST_UNITS:
        return [None] * runs
    return intervals(resample_sums(scores) / topics)
