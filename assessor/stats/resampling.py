"""Seeded bootstrap intervals."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from assessor.support.arrays import Array

RESAMPLES = 1000
SEED = 2004
FEWEST_UNITS = 5
"""A bootstrap that draws from fewer topics or sites than this is far too sure of itself."""
_FEW = 400
Interval = tuple[float, float]


class Estimate(NamedTuple):
    value: float | None
    interval: Interval | None = None
    reason: str = ""
    """This says, untranslated, why the value is missing, or else why the interval is."""


def resample_sums(parts: Array) -> Array:
    """Sum over the first axis, with its entries drawn anew for each of the resamples."""
    count, flat = len(parts), parts.reshape(len(parts), -1)
    shares = (1,) * count
    if count > _FEW:  # equal entries are drawn as one, and most of a large topic's sites are equal
        order = np.lexsort(flat.T)
        starts = np.flatnonzero(np.diff(flat[order], axis=0, prepend=np.nan).any(1))
        parts, shares = parts[order[starts]], tuple(np.diff(starts, append=count).tolist())
    # With the resamples last in memory, sums over the other, short axes are many times faster.
    return np.moveaxis(np.tensordot(parts.astype(float), _draws(shares), axes=(0, 1)), -1, 0)


@lru_cache(maxsize=16)
def _draws(shares: tuple[int, ...]) -> Array:
    """Return how often each resample draws each entry. Most pairs of people draw alike."""
    count = sum(shares)
    drawn = np.random.default_rng(SEED).multinomial(count, np.array(shares) / count, RESAMPLES)
    return drawn.astype(float)


def intervals(resampled: Array) -> list[Interval | None]:
    """Return each column's 95% interval.

    There is none where over half of the resamples are undefined, or where they do not vary: an
    interval of no width would only say that there is too little data.
    """
    ordered = np.sort(resampled, axis=0)  # NaN sorts last
    defined = (~np.isnan(resampled)).sum(0)
    columns = np.arange(resampled.shape[1])
    tail = (0.025 * defined).astype(int)
    lows, highs = ordered[tail, columns].tolist(), ordered[defined - 1 - tail, columns].tolist()
    return [
        (low, high) if 2 * count >= len(resampled) and high - low > 1e-12 else None
        for low, high, count in zip(lows, highs, defined, strict=True)
    ]


def mean_intervals(scores: Array) -> list[Interval | None]:
    """Return an interval for each run's mean over topics."""
    runs, topics = scores.shape
    return intervals(resample_sums(scores.T) / topics) if topics >= FEWEST_UNITS else [None] * runs
