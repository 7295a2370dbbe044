"""Agreement on nominal labels. An undefined statistic is NaN.

Every statistic is a function of sums, over any leading axes, so a bootstrap only re-adds them.
"""

import numpy as np

from assessor.stats.measures import Array


def divide(numerator: Array, denominator: Array) -> Array:
    return np.asarray(numerator / np.where(np.abs(denominator) > 1e-12, denominator, np.nan))


def _beyond_chance(observed: Array, chance: Array) -> Array:
    return divide(observed - chance, 1 - chance)


def _gwet_chance(shares: Array) -> Array:
    return np.asarray((shares * (1 - shares)).sum(-1) / (shares.shape[-1] - 1))


def pair_statistics(tables: Array) -> dict[str, Array]:
    """From contingency tables (..., first's label, second's label); label 0 is yes."""
    items = tables.sum((-1, -2))
    observed = divide(np.trace(tables, axis1=-2, axis2=-1), items)
    first, second = (divide(tables.sum(axis), items[..., None]) for axis in (-1, -2))
    both = tables[..., 0, 0]
    either = tables[..., 0, :].sum(-1) + tables[..., 1:, 0].sum(-1)
    return {
        "overlap": divide(both, either),
        "positive_agreement": divide(2 * both, both + either),
        "cohen_kappa": _beyond_chance(observed, (first * second).sum(-1)),
        "gwet_ac1": _beyond_chance(observed, _gwet_chance((first + second) / 2)),
    }


def item_terms(counts: Array) -> Array:
    """What each item adds to the sums behind `group_statistics`, from its votes per label."""
    votes = counts.sum(1, keepdims=True)
    paired = votes > 1
    agreeing = (counts * (counts - 1)).sum(1, keepdims=True) / np.maximum(votes - 1, 1)
    safe = np.maximum(votes, 1)
    return np.hstack([paired, agreeing, agreeing / safe, counts * paired, counts / safe])


def group_statistics(sums: Array) -> dict[str, Array]:
    """From summed `item_terms`. An item with one vote counts in chance agreement only."""
    paired, coincidences, agreement = sums[..., 0], sums[..., 1], sums[..., 2]
    pairable, shares = np.split(sums[..., 3:], 2, axis=-1)
    shares = divide(shares, shares.sum(-1, keepdims=True))
    observed, values = divide(agreement, paired), pairable.sum(-1)
    expected = divide((pairable * (pairable - 1)).sum(-1), values * (values - 1))
    return {
        "krippendorff_alpha": _beyond_chance(divide(coincidences, values), expected),
        "fleiss_kappa": _beyond_chance(observed, (shares**2).sum(-1)),
        "gwet_ac1": _beyond_chance(observed, _gwet_chance(shares)),
    }
