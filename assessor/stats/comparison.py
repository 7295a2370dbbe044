"""Comparing runs with one another, and one ranking of runs with another."""

import numpy as np

from assessor.stats.measures import Array
from assessor.stats.resampling import SEED

_EQUAL_WITHIN = 10  # decimal places; sums in another order must still tie
_PERMUTATIONS = (10_000, 200_000)
_BATCH = 2_000


def ranks(means: Array) -> Array:
    """1 for the best; tied runs share the better rank."""
    rounded = means.round(_EQUAL_WITHIN)
    return np.asarray(1 + (rounded[None, :] > rounded[:, None]).sum(1))


def kendall_tau(first: Array, second: Array) -> float | None:
    """Tau-b, or None where either ranking is all ties."""
    one, other = (np.sign(r[:, None] - r[None, :]) for r in (ranks(first), ranks(second)))
    scale = np.sqrt(float(np.abs(one).sum()) * np.abs(other).sum())
    return float((one * other).sum() / scale) if scale else None


def randomization_test(scores: Array) -> Array:
    """Two-sided paired p-values for each pair of runs, in the order of `np.triu_indices`."""
    runs, topics = scores.shape
    first, second = np.triu_indices(runs, 1)
    observed = np.abs(scores.sum(1)[first] - scores.sum(1)[second]) - 10.0**-_EQUAL_WITHIN
    # Holm multiplies by the number of pairs, so many pairs need finer p-values.
    permutations = int(np.clip(100 * len(first), *_PERMUTATIONS))
    extreme, tried = np.zeros(len(first)), np.zeros(len(first))
    close = np.arange(len(first))
    random = np.random.default_rng(SEED)
    for _batch in range(permutations // _BATCH):
        sums = scores @ random.choice((-1.0, 1.0), (topics, _BATCH))
        extreme[close] += (
            np.abs(sums[first[close]] - sums[second[close]]) >= observed[close, None]
        ).sum(1)
        tried[close] += _BATCH
        close = close[extreme[close] < 500]  # the others' p is known well enough
    return np.asarray((extreme + 1) / (tried + 1))


def holm(p_values: Array) -> Array:
    order = np.argsort(p_values)
    corrected = np.empty_like(p_values)
    corrected[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(corrected, 1)
