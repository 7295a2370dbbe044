"""Agreement on nominal and ordered labels. An undefined statistic is NaN.

Every statistic is a function of sums, so a bootstrap only re-adds them. A table's first two axes
are labels, and any further axes hold more tables, for which a statistic is worked out at once.
"""

import numpy as np

from assessor.support.arrays import Array


def divide(numerator: Array, denominator: Array) -> Array:
    return np.asarray(numerator / np.where(np.abs(denominator) > 1e-12, denominator, np.nan))


def _beyond_chance(observed: Array, chance: Array) -> Array:
    return divide(observed - chance, 1 - chance)


def _gwet_chance(shares: Array) -> Array:
    return np.asarray((shares * (1 - shares)).sum(0) / (len(shares) - 1))


def _squared_distances(positions: Array) -> Array:
    return np.asarray((positions[:, None] - positions[None, :]) ** 2)


def dichotomize(tables: Array, first_relevant: int) -> Array:
    """Reduce tables to not relevant against relevant."""
    sides = np.eye(2)[:, (np.arange(len(tables)) >= first_relevant).astype(int)]
    return np.tensordot(np.einsum("ki,lj->klij", sides, sides), tables, 2)


def cohen_kappa(tables: Array, distances: Array | None = None) -> Array:
    """Take tables of the first's label by the second's. Without distances it is unweighted."""
    distances = 1 - np.eye(len(tables)) if distances is None else distances
    firsts, seconds = tables.sum(1), tables.sum(0)
    expected = (firsts * np.tensordot(distances, seconds, 1)).sum(0)
    return 1 - divide(np.tensordot(distances, tables, 2) * firsts.sum(0), expected)


def quadratic_kappa(tables: Array, grades: Array) -> Array:
    return cohen_kappa(tables, _squared_distances(grades))


def binary_pair_statistics(tables: Array) -> dict[str, Array]:
    """Take tables of two by two, in which label 1 is yes."""
    (neither, only_second), (only_first, both) = tables
    either = both + only_first + only_second
    items = either + neither
    yes_share = divide(both + either, 2 * items)
    gwet_chance = _gwet_chance(np.stack([1 - yes_share, yes_share]))
    return {
        "overlap": divide(both, either),
        "positive_agreement": divide(2 * both, both + either),
        "cohen_kappa": cohen_kappa(tables),
        "gwet_ac1": _beyond_chance(divide(both + neither, items), gwet_chance),
    }


def coincidences(counts: Array) -> Array:
    """Turn votes by (label, item) into pairs of votes by (label, label, weighting, item).

    In the first weighting, as Krippendorff has it, every vote weighs 1. In the second, as Fleiss
    has it, every item does. Each item needs two votes or more.
    """
    votes = counts.sum(0)
    pairs = counts[:, None] * (counts - np.eye(len(counts))[:, :, None])
    return np.asarray(pairs[:, :, None] / np.stack([votes - 1, votes * (votes - 1)]))


def krippendorff_alpha(sums: Array, *, ordinal: bool = False) -> Array:
    """Take summed `coincidences`."""
    observed = sums[:, :, 0]
    totals = observed.sum(0)
    mid_ranks = totals.cumsum(0) - totals / 2
    distances = _squared_distances(mid_ranks) if ordinal else 1 - np.eye(len(totals))
    disagreement = np.einsum("ij...,ij...->...", distances, observed)
    expected = np.einsum("ij...,i...,j...->...", distances, totals, totals)
    return 1 - divide(disagreement * (totals.sum(0) - 1), expected)


def group_statistics(sums: Array) -> dict[str, Array]:
    """Take summed `coincidences`, and treat the labels as unordered."""
    by_item = divide(sums[:, :, 1], sums[:, :, 1].sum((0, 1)))
    observed, shares = np.trace(by_item), by_item.sum(0)
    return {
        "krippendorff_alpha": krippendorff_alpha(sums),
        "fleiss_kappa": _beyond_chance(observed, (shares**2).sum(0)),
        "gwet_ac1": _beyond_chance(observed, _gwet_chance(shares)),
    }
