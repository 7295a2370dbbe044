"""Figures over judged pages, each with an interval where there are enough pages for one."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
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

    @property
    def drawn_units(self) -> int:
        """Many units are joined by empty ones, up to a power of two, so that samples share draws.

        Every figure is a ratio of sums, on which an empty unit has no effect.
        """
        count = int(self.parts.shape[-1])
        return count if count <= _FEW_UNITS else 1 << (count - 1).bit_length()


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
    found = {}
    for numbers in _batches(samples):
        first = samples[numbers[0]]
        parts = np.zeros((*first.parts.shape[:-1], len(numbers), first.drawn_units))
        for place, own in enumerate(samples[number].parts for number in numbers):
            parts[..., place, : own.shape[-1]] = own
        for name, resampled in statistics(resample_sums(parts)).items():
            for number, span in zip(numbers, intervals(resampled), strict=True):
                found[number, name] = span
    return found


def _batches(samples: Sequence[Sample]) -> Iterator[list[int]]:
    """Yield the numbers of the samples that get intervals, a few at a time that draw alike."""
    alike = defaultdict(list)
    for number, sample in enumerate(samples):
        if sample.is_enough:
            alike[sample.drawn_units].append(number)
    for numbers in alike.values():
        for start in range(0, len(numbers), _SAMPLES_AT_ONCE):
            yield numbers[start : start + _SAMPLES_AT_ONCE]
