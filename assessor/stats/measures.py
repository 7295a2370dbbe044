"""Effectiveness measures, as trec_eval defines them, for all runs and topics at once.

To add one, write a function of `(Results, cutoff)` and list it in `_MEASURES`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assessor.support.errors import RefusedError
from assessor.support.i18n import _

Array = NDArray[Any]


class Label(IntEnum):
    YES = 0
    NO = 1
    SETTLED = 2
    """Has no qrels line, but is known not to be the topic's target."""
    OPEN = 3
    VOID = 4
    """Can never earn credit: absent from the collection, or unjudgeable."""
    NOTHING = 5
    """Past the end of a ranking."""


@dataclass(frozen=True)
class Results:
    """Rankings of numbered items, where a group of copies is one item."""

    items: Array
    """The item at each (run, topic, rank)."""
    first: Array
    """Whether that is the item's first place in its ranking."""
    labels: Array
    """The `Label` of each item."""
    topics: Array
    """The topic of each item."""

    def where(self, label: Label, cutoff: int | None) -> Array:
        found: Array = (self.labels == label)[self.items[..., :cutoff]] & self.first[..., :cutoff]
        return found

    def count(self, label: Label) -> Array:
        """How many items of each topic carry a label."""
        return np.bincount(self.topics[self.labels == label], minlength=self.items.shape[1])


def _ratio(numerator: Array, denominator: Array) -> Array:
    ratio: Array = numerator / np.where(denominator > 0, denominator, 1)
    return ratio


def _ranks(hits: Array) -> Array:
    return np.arange(1, hits.shape[-1] + 1)


def _precision(results: Results, cutoff: int | None) -> Array:
    return np.asarray(results.where(Label.YES, cutoff).sum(-1) / cutoff)


def _success(results: Results, cutoff: int | None) -> Array:
    return np.asarray(results.where(Label.YES, cutoff).any(-1), float)


def _reciprocal_rank(results: Results, cutoff: int | None) -> Array:
    hits = results.where(Label.YES, cutoff)
    return np.asarray(hits.any(-1) / (hits.argmax(-1) + 1))


def _average_precision(results: Results, cutoff: int | None) -> Array:
    hits = results.where(Label.YES, cutoff)
    ranking, rank = np.divmod(np.flatnonzero(hits), hits.shape[-1])
    found = np.arange(1, len(ranking) + 1) - np.searchsorted(ranking, ranking)
    sums = np.bincount(ranking, found / (rank + 1), minlength=hits[..., 0].size)
    return _ratio(sums.reshape(hits.shape[:2]), results.count(Label.YES))


def _r_precision(results: Results, cutoff: int | None) -> Array:
    hits, relevant = results.where(Label.YES, None), results.count(Label.YES)
    return _ratio((hits & (_ranks(hits) <= relevant[:, None])).sum(-1), relevant)


def _bpref(results: Results, cutoff: int | None) -> Array:
    relevant = results.count(Label.YES)
    above = np.minimum(results.where(Label.NO, None).cumsum(-1, np.int32), relevant[:, None])
    penalty = _ratio(above, np.minimum(relevant, results.count(Label.NO))[:, None])
    return _ratio((results.where(Label.YES, None) * (1 - penalty)).sum(-1), relevant)


def _ndcg(results: Results, cutoff: int | None) -> Array:
    hits, relevant = results.where(Label.YES, cutoff), results.count(Label.YES)
    gains = 1 / np.log2(np.arange(max(hits.shape[-1], relevant.max(initial=0))) + 2)
    ideal = np.concatenate([[0], gains.cumsum()])[
        relevant.clip(max=min(cutoff or len(gains), len(gains)))
    ]
    return _ratio(hits @ gains[: hits.shape[-1]], ideal)


def _judged(results: Results, cutoff: int | None) -> Array:
    labels = results.labels[results.items[..., :cutoff]]
    return _ratio((labels <= Label.SETTLED).sum(-1), (labels != Label.NOTHING).sum(-1))


_MEASURES: dict[str, Callable[[Results, int | None], Array]] = {
    "P@k": _precision,
    "AP": _average_precision,
    "AP@k": _average_precision,
    "RR": _reciprocal_rank,
    "RR@k": _reciprocal_rank,
    "Rprec": _r_precision,
    "Success@k": _success,
    "Bpref": _bpref,
    "nDCG": _ndcg,
    "nDCG@k": _ndcg,
    "Judged@k": _judged,
}
_SYNONYMS = {"mrr": "rr", "map": "ap"}


def measure_name(typed: str) -> str:
    """A measure's name as ir_measures spells it, from any case and from `MRR` or `MAP`."""
    parts = re.fullmatch(r"([a-z]+)(?:@([1-9]\d{0,5}))?", typed.strip().lower())
    if parts:
        wanted = _SYNONYMS.get(parts[1], parts[1]) + ("@k" if parts[2] else "")
        for name in _MEASURES:
            if name.lower() == wanted:
                return name.replace("@k", f"@{parts[2]}")
    raise RefusedError(
        _("There is no measure “{name}”. Choose from: {known}.").format(
            name=typed, known=", ".join(_MEASURES)
        )
    )


def evaluate(results: Results, measure: str) -> Array:
    """A score for each (run, topic)."""
    name, _at, cutoff = measure.partition("@")
    return _MEASURES[f"{name}@k" if cutoff else name](results, int(cutoff) if cutoff else None)
