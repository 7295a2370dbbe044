"""Seeded bootstrap intervals."""

import numpy as np

from assessor.stats.measures import Array

RESAMPLES = 1000
SEED = 2004
Interval = tuple[float, float]


def resample_sums(parts: Array) -> Array:
    """Sums over the first axis, with its entries drawn anew for each of the resamples."""
    count = len(parts)
    weights = np.random.default_rng(SEED).multinomial(count, np.full(count, 1 / count), RESAMPLES)
    return np.tensordot(weights.astype(float), parts.astype(float), axes=1)


def intervals(resampled: Array) -> list[Interval | None]:
    """The 95% interval of each column. None where over half its resamples are undefined."""
    ordered = np.sort(resampled, axis=0)  # NaN sorts last
    defined = (~np.isnan(resampled)).sum(0)
    columns = np.arange(resampled.shape[1])
    tail = (0.025 * defined).astype(int)
    lows, highs = ordered[tail, columns].tolist(), ordered[defined - 1 - tail, columns].tolist()
    return [
        (low, high) if 2 * count >= len(resampled) else None
        for low, high, count in zip(lows, highs, defined, strict=True)
    ]


def mean_intervals(scores: Array) -> list[Interval | None]:
    """For each run's mean over topics."""
    runs, topics = scores.shape
    return intervals(resample_sums(scores.T) / topics) if topics > 1 else [None] * runs
