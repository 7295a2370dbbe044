"""Agreement on nominal and ordered labels. An undefined statistic is NaN.

Every statistic is a function of sums, over any leading axes, so a bootstrap only re-adds them.
"""

import numpy as np

from assessor.support.arrays import Array


def divide(numerator: Array, denominator: Array) -> Array:
    return np.asarray(numerator / np.where(np.abs(denominator) > 1e-12, denominator, np.nan))


def _beyond_chance(observed: Array, chance: Array) -> Array:
    return divide(observed - chance, 1 - chance)


def _gwet_chance(shares: Array) -> Array:
    return np.asarray((shares * (1 - shares)).sum(-1) / (shares.shape[-1] - 1))


def _weighted_agreement(observed: Array, expected: Array, distances: Array) -> Array:
    both = (-1, -2)
    return 1 - divide((observed * distances).sum(both), (expected * distances).sum(both))


def _outer(first: Array, second: Array) -> Array:
    return np.asarray(first[..., :, None] * second[..., None, :])


def _squared_distances(positions: Array) -> Array:
    return np.asarray((positions[..., :, None] - positions[..., None, :]) ** 2)


def dichotomize(tables: Array, first_relevant: int) -> Array:
    """Reduce tables of (..., label, label) to not relevant against relevant."""
    sides = np.eye(2)[(np.arange(tables.shape[-1]) >= first_relevant).astype(int)]
    return np.asarray(np.einsum("...ij,ik,jl->...kl", tables, sides, sides))


def cohen_kappa(tables: Array, distances: Array | None = None) -> Array:
    """Take tables of (..., first's label, second's label). Without distances it is unweighted."""
    expected = divide(_outer(tables.sum(-1), tables.sum(-2)), tables.sum((-1, -2), keepdims=True))
    nominal = 1 - np.eye(tables.shape[-1])
    return _weighted_agreement(tables, expected, nominal if distances is None else distances)


def quadratic_kappa(tables: Array, grades: Array) -> Array:
    return cohen_kappa(tables, _squared_distances(grades))


def binary_pair_statistics(tables: Array) -> dict[str, Array]:
    """Take tables of two by two, in which label 1 is yes."""
    items, both = tables.sum((-1, -2)), tables[..., 1, 1]
    either = items - tables[..., 0, 0]
    shares = divide(tables.sum(-1) + tables.sum(-2), 2 * items[..., None])
    return {
        "overlap": divide(both, either),
        "positive_agreement": divide(2 * both, both + either),
        "cohen_kappa": cohen_kappa(tables),
        "gwet_ac1": _beyond_chance(divide(both + tables[..., 0, 0], items), _gwet_chance(shares)),
    }


def coincidences(counts: Array) -> Array:
    """Turn each item's votes per label into two tables of its pairs of votes.

    In the first, as Krippendorff has it, every vote weighs 1. In the second, as Fleiss has it,
    every item does. Each item needs two votes or more.
    """
    votes = counts.sum(1)[:, None, None]
    pairs = _outer(counts, counts) - counts[:, :, None] * np.eye(counts.shape[1])
    return np.stack([pairs / (votes - 1), pairs / (votes * (votes - 1))], axis=1)


def krippendorff_alpha(sums: Array, *, ordinal: bool = False) -> Array:
    """Take summed `coincidences`."""
    observed = sums[..., 0, :, :]
    totals = observed.sum(-1)
    expected = divide(_outer(totals, totals), totals.sum(-1)[..., None, None] - 1)
    mid_ranks = totals.cumsum(-1) - totals / 2
    distances = _squared_distances(mid_ranks) if ordinal else 1 - np.eye(totals.shape[-1])
    return _weighted_agreement(observed, expected, distances)


def group_statistics(sums: Array) -> dict[str, Array]:
    """Take summed `coincidences`, and treat the labels as unordered."""
    by_item = divide(sums[..., 1, :, :], sums[..., 1, :, :].sum((-1, -2), keepdims=True))
    observed, shares = np.trace(by_item, axis1=-2, axis2=-1), by_item.sum(-1)
    return {
        "krippendorff_alpha": krippendorff_alpha(sums),
        "fleiss_kappa": _beyond_chance(observed, (shares**2).sum(-1)),
        "gwet_ac1": _beyond_chance(observed, _gwet_chance(shares)),
    }
