"""Figures over judged pages, each with an interval where there are enough pages for one."""

import math
from collections.abc import Callable, Mapping

import numpy as np

from assessor.stats.resampling import FEWEST_UNITS, Estimate, intervals, resample_sums
from assessor.support.arrays import Array
from assessor.support.i18n import N_

FEWEST_PAGES = 20
_TOO_FEW = N_("too few pages or sites")
_NO_WIDTH = N_("all answers are the same")

Statistics = Callable[[Array], Mapping[str, Array]]
"""This turns sums of terms into named figures, over any leading axes."""


def sum_by_unit(terms: Array, topics: Array, sites: Array) -> Array:
    """Sum the pages' terms by topic, or by site where there are few topics.

    The pages of one topic or site are judged alike, so a bootstrap draws them together.
    """
    starts = np.flatnonzero(np.diff(topics, prepend=-1))
    if len(starts) < FEWEST_UNITS:
        starts = np.flatnonzero(np.diff(sites, prepend=-1))
    return np.asarray(np.add.reduceat(terms, starts)) if len(terms) else terms


def estimate(
    statistics: Statistics, parts: Array, pages: int, why_undefined: Callable[[str], str]
) -> dict[str, Estimate]:
    """Take the summed terms of each topic or site, and the number of pages behind them."""
    exact = statistics(parts.sum(0))
    is_enough = pages >= FEWEST_PAGES and len(parts) >= FEWEST_UNITS
    spans = (
        intervals(np.stack(list(statistics(resample_sums(parts)).values()), axis=1))
        if is_enough
        else [None] * len(exact)
    )
    figures = {}
    for (name, value), span in zip(exact.items(), spans, strict=True):
        if math.isnan(value):
            figures[name] = Estimate(None, None, why_undefined(name))
        else:
            reason = "" if span else _NO_WIDTH if is_enough else _TOO_FEW
            figures[name] = Estimate(float(value), span, reason)
    return figures
