"""Figures over judged pages, each with an interval where there are enough pages for one."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from assessor.stats.resampling import FEWEST_UNITS, Estimate, Interval, intervals, resample_sums
from assessor.support.arrays import Array
from assessor.support.i18n import N_

FEWEST_PAGES = 20
_TOO_FEW = N_("too few pages or sites")
_NO_WIDTH = N_("all answers are the same")
_FEW_UNITS = 64
_SAMPLES_AT_ONCE = 8  # more would not fit the processor's cache

Statistics = Callable[[Array], Mapping[str, Array]]
"""This turns sums of terms into named figures, over any trailing axes."""


class Sample(NamedTuple):
    """Some pages, in units that a bootstrap draws whole."""

    parts: Array
    """The last axis has the summed terms of each unit."""
    pages: int

    @property
    def is_enough(self) -> bool:
        return self.pages >= FEWEST_PAGES and self.parts.shape[-1] >= FEWEST_UNITS


def unit_starts(topics: Array, sites: Array) -> Array:
    """Tell which pages begin a topic, or a site where there are few topics.

    The pages of one topic or site are judged alike, so a bootstrap draws them together.
    """
    starts = np.ones(len(topics), bool)
    starts[1:] = topics[1:] != topics[:-1]
    if np.count_nonzero(starts) < FEWEST_UNITS:
        starts[1:] = sites[1:] != sites[:-1]
    return starts


def sum_by_unit(terms: Array, topics: Array, sites: Array) -> Sample:
    """Take the terms of each page on the last axis."""
    starts = np.flatnonzero(unit_starts(topics, sites))
    return Sample(np.add.reduceat(terms, starts, axis=-1), len(topics))


def count_by_unit(cells: Array, size: int, topics: Array, sites: Array) -> Sample:
    """Take each page's cell in a square table of some size, and return each unit's table."""
    units = unit_starts(topics, sites).cumsum()
    count = int(units.max(initial=0))
    tables = np.bincount(cells * count + units - 1, minlength=size * size * count)
    return Sample(tables.reshape(size, size, count), len(cells))


def estimate(
    statistics: Statistics, samples: Sequence[Sample], why_undefined: Callable[[int, str], str]
) -> list[dict[str, Estimate]]:
    """Return each sample's figures. `why_undefined` takes its pages and a figure's name."""
    if not samples:
        return []
    exact = statistics(np.stack([sample.parts.sum(-1) for sample in samples], axis=-1))
    spans = _intervals(statistics, samples)
    found: list[dict[str, Estimate]] = [{} for _sample in samples]
    for name, values in exact.items():
        for number, (sample, value) in enumerate(zip(samples, values.tolist(), strict=True)):
            if math.isnan(value):
                found[number][name] = Estimate(None, None, why_undefined(sample.pages, name))
            elif span := spans.get((number, name)):
                found[number][name] = Estimate(value, span)
            else:
                reason = _NO_WIDTH if sample.is_enough else _TOO_FEW
                found[number][name] = Estimate(value, None, reason)
    return found


def _intervals(
    statistics: Statistics, samples: Sequence[Sample]
) -> dict[tuple[int, str], Interval | None]:
    enough, found = [number for number, sample in enumerate(samples) if sample.is_enough], {}
    for start in range(0, len(enough), _SAMPLES_AT_ONCE):
        numbers = enough[start : start + _SAMPLES_AT_ONCE]
        sums = np.stack([_resampled(samples[number].parts) for number in numbers], axis=-2)
        for name, resampled in statistics(sums).items():
            for number, span in zip(numbers, intervals(resampled), strict=True):
                found[number, name] = span
    return found


def _resampled(parts: Array) -> Array:
    """Many units are joined by empty ones, up to a power of two, so that samples share draws.

    Every figure is a ratio of sums, on which an empty unit has no effect.
    """
    count = parts.shape[-1]
    return resample_sums(parts, count if count <= _FEW_UNITS else 2 ** (count - 1).bit_length())
