"""Comparing runs with one another, and one ranking of runs with another."""

import numpy as np

from assessor.stats.resampling import SEED
from assessor.support.arrays import Array

_EQUAL_WITHIN = 10  # decimal places; sums in another order must still tie
_TRIALS = 5_000
_MOST_SHUFFLES, _FEWEST_PER_TOPIC = 50 * _TRIALS, 250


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

    A trial shuffles each topic's scores among the runs. A pair's p is the share of trials in which
    the best and the worst run lie at least as far apart, which corrects for all pairs at once.
    With many topics, trials draw on fewer shuffles of each, and differ in how they combine them.
    """
    random, (runs, topics) = np.random.default_rng(SEED), scores.shape
    shuffles = min(max(_MOST_SHUFFLES // topics, _FEWEST_PER_TOPIC), _TRIALS)
    trials = np.zeros((_TRIALS, runs))
    for of_topic in scores.T:
        shuffled = random.permuted(np.tile(of_topic, (shuffles, 1)), axis=1)
        trials += shuffled.take(random.permutation(_TRIALS) % shuffles, axis=0)
    ranges = np.ptp(trials, axis=1)
    sums = scores.sum(1)
    observed = np.abs(sums[:, None] - sums[None, :]) - 10.0**-_EQUAL_WITHIN
    as_extreme = len(ranges) - np.searchsorted(np.sort(ranges), observed)
    return np.asarray((as_extreme + 1) / (len(ranges) + 1))
