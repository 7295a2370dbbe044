"""The type of a NumPy array, and a few helpers for large ones."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
_LARGEST_KEPT_BLOCK = 30 * 2**20


def reuse_freed_memory() -> None:
    """Spare work on many large arrays the cost of fetching each anew from the system.

    Once glibc has freed one large block, it keeps smaller ones. This one is never touched.
    """
    np.empty(_LARGEST_KEPT_BLOCK, np.uint8)


def first_positions(values: Array) -> Array:
    """Return, for each of some small natural numbers, where its value first appears."""
    first = np.empty(values.max(initial=0) + 1, np.int32)
    # Of repeated assignments, the last one stays.
    first[values[::-1]] = np.arange(len(values) - 1, -1, -1, dtype=np.int32)
    return first.take(values)


def first_occurrences(values: Array) -> Array:
    """Tell which of some small natural numbers stand where their value first appears."""
    return np.asarray(first_positions(values) == np.arange(len(values), dtype=np.int32))
