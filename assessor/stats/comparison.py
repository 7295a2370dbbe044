"""Comparing runs with one another, and one ranking of runs with another."""

import numpy as np

from assessor.stats.resampling import SEED
from assessor.support.arrays import Array

_EQUAL_WITHIN = 10  # decimal places; sums in another order must still tie
_SHUFFLES, _BATCH = 5_000, 20


def ranks(means: Array) -> Array:
    """Rank from 1 for the best. Tied runs share the better rank."""
    rounded = means.round(_EQUAL_WITHIN)
    return np.asarray(1 + (rounded[None, :] > rounded[:, None]).sum(1))


def kendall_tau(first: Array, second: Array) -> float | None:
    """Return tau-b, or None where either ranking is all ties."""
    one, other = (np.sign(r[:, None] - r[None, :]) for r in (ranks(first), ranks(second)))
    scale = np.sqrt(float(np.abs(one).sum()) * np.abs(other).sum())
    return float((one * other).sum() / scale) if scale else None


def tukey_hsd(scores: Array) -> Array:
    """Return a p-value for each pair of runs, by the randomized Tukey HSD test.

    Each topic's scores are shuffled among the runs. A pair's p is the share of shuffles in which
    the best and the worst run lie at least as far apart, which corrects for all pairs at once.
    """
    random = np.random.default_rng(SEED)
    batch = np.broadcast_to(scores.T, (_BATCH, *scores.T.shape))
    ranges = np.concatenate(
        [np.ptp(random.permuted(batch, axis=2).sum(1), axis=1) for _ in range(_SHUFFLES // _BATCH)]
    )
    sums = scores.sum(1)
    observed = np.abs(sums[:, None] - sums[None, :]) - 10.0**-_EQUAL_WITHIN
    as_extreme = len(ranges) - np.searchsorted(np.sort(ranges), observed)
    return np.asarray((as_extreme + 1) / (len(ranges) + 1))
