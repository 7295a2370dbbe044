"""Effectiveness measures, as ir_measures names and defines them, for all runs and topics at once.

To add one, write a function of `(Results, Measure)` and declare it in `_DEFINITIONS`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto
from typing import NamedTuple

import numpy as np

from assessor.support.arrays import Array
from assessor.support.errors import RefusedError
from assessor.support.i18n import _

KEY_SITES = "KeySites@10"
_USUAL_PERSISTENCE = 0.8
_ERR_TOP_GRADE = 4  # as in TREC's gdeval, whatever the qrels hold
_SPELLING = re.compile(r"([a-z]+)(?:\((.*)\))?(?:@([1-9]\d{0,5}))?")


class Gradeless(IntEnum):
    """What an item has in place of a grade."""

    NOT_TARGET = -1
    """It has no qrels line, but is known not to be the topic's target."""
    OPEN = -2
    VOID = -3
    """It can never earn credit: it is absent from the collection, or unjudgeable."""
    NOTHING = -4
    """It lies past the end of a ranking."""


@dataclass(frozen=True)
class Results:
    """Rankings of numbered items, where a group of copies is one item."""

    items: Array
    """This is the item at each (run, topic, rank)."""
    first: Array
    """This tells whether that is the item's first appearance in its ranking."""
    grades: Array
    """Each item has a grade, or a value of `Gradeless`."""
    ideal_grades: Array
    """These are the grades that recall and the ideal ranking count. Only bounds set others."""
    topics: Array
    """Each item has the number of its topic."""
    sites: Callable[[Array], Array]
    """This numbers the sites of the items given, from 1. Few measures need it, and it is slow."""
    top_grade: int

    def regraded(self, grades: Array) -> "Results":
        return replace(self, grades=grades, ideal_grades=grades)

    def at_ranks(self, by_item: Array, cutoff: int | None) -> Array:
        """Lay a value for each item out by (run, topic, rank). A repeated item gets zero."""
        # One run's numbers stay in the processor's cache, which halves the time.
        values = np.stack([by_item.take(of_run) for of_run in self.items[..., :cutoff]])
        values *= self.first[..., :cutoff]
        return values

    def hits(self, measure: "Measure") -> Array:
        return self.at_ranks(self.grades >= measure.lowest_grade, measure.cutoff)

    def count(self, chosen: Array) -> Array:
        """Count the chosen items of each topic."""
        return np.bincount(self.topics[chosen], minlength=self.items.shape[1])

    def relevant(self, measure: "Measure") -> Array:
        return self.count(self.ideal_grades >= measure.lowest_grade)


class Measure(NamedTuple):
    name: str
    cutoff: int | None = None
    rel: int | None = None
    p: float | None = None

    def __str__(self) -> str:
        given = [f"{key}={v}" for key, v in (("rel", self.rel), ("p", self.p)) if v is not None]
        parameters = f"({','.join(given)})" if given else ""
        return self.name + parameters + (f"@{self.cutoff}" if self.cutoff else "")

    @property
    def lowest_grade(self) -> int:
        return self.rel or 1

    @property
    def stops_at_first_hit(self) -> bool:
        return self.name in ("RR", "Success")

    @property
    def trec_eval_option(self) -> str | None:
        """This is trec_eval's `-m` for the measure, where it has one."""
        whole, cut = _DEFINITIONS[self.name].trec_eval
        return (cut and f"{cut}.{self.cutoff}") if self.cutoff else whole

    def evaluate(self, results: Results) -> Array:
        """Return a score for each (run, topic)."""
        return _DEFINITIONS[self.name].function(results, self)

    def bounds(self, results: Results, least: Array, most: Array) -> tuple[Array, Array]:
        """Bound each (run, topic)'s score, given each item's least and greatest possible grade."""
        if _DEFINITIONS[self.name].rises_with_grades:
            low = self.evaluate(replace(results, grades=least, ideal_grades=most))
            high = self.evaluate(replace(results, grades=most, ideal_grades=least))
            return low, np.minimum(high, 1) if _DEFINITIONS[self.name].is_share else high
        scores, is_settled = self.evaluate(results), results.count(least != most) == 0
        return np.where(is_settled, scores, 0.0), np.where(is_settled, scores, 1.0)


def _share(found: Array, possible: Array) -> Array:
    """Divide, where nothing out of nothing is 0. Only an upper bound finds some of nothing."""
    return np.asarray(np.where(possible > 0, found / np.maximum(possible, 1e-12), found > 0), float)


def _ranks(ranked: Array) -> Array:
    return np.arange(1, ranked.shape[-1] + 1)


def _precision(results: Results, measure: Measure) -> Array:
    return np.asarray(results.hits(measure).sum(-1) / measure.cutoff)


def _recall(results: Results, measure: Measure) -> Array:
    return _share(results.hits(measure).sum(-1), results.relevant(measure))


def _success(results: Results, measure: Measure) -> Array:
    return np.asarray(results.hits(measure).any(-1), float)


def _reciprocal_rank(results: Results, measure: Measure) -> Array:
    hits = results.hits(measure)
    return np.asarray(hits.any(-1) / (hits.argmax(-1) + 1))


def _average_precision(results: Results, measure: Measure) -> Array:
    hits = results.hits(measure)
    ranking, rank = np.divmod(np.flatnonzero(hits), hits.shape[-1])
    found = np.arange(1, len(ranking) + 1) - np.searchsorted(ranking, ranking)
    sums = np.bincount(ranking, found / (rank + 1), minlength=hits[..., 0].size)
    return _share(sums.reshape(hits.shape[:2]), results.relevant(measure))


def _r_precision(results: Results, measure: Measure) -> Array:
    hits, relevant = results.hits(measure), results.relevant(measure)
    return _share((hits & (_ranks(hits) <= relevant[:, None])).sum(-1), relevant)


def _bpref(results: Results, measure: Measure) -> Array:
    relevant = results.relevant(measure)
    is_no = (results.grades >= 0) & (results.grades < measure.lowest_grade)
    above = np.minimum(results.at_ranks(is_no, None).cumsum(-1, np.int32), relevant[:, None])
    penalty = _share(above, np.minimum(relevant, results.count(is_no))[:, None])
    return _share((results.hits(measure) * (1 - penalty)).sum(-1), relevant)


def _ndcg(results: Results, measure: Measure) -> Array:
    gains = results.at_ranks(results.grades.clip(0), measure.cutoff)
    # In the ideal ranking, each step up the scale adds a gain of 1 to a run of top ranks.
    steps = range(1, results.top_grade + 1)
    lengths = np.array([results.count(results.ideal_grades >= grade) for grade in steps])
    if measure.cutoff:
        lengths = lengths.clip(max=measure.cutoff)
    discounts = 1 / np.log2(np.arange(max(gains.shape[-1], lengths.max())) + 2)
    ideal = np.concatenate([[0], discounts.cumsum()])[lengths].sum(0)
    return _share(gains @ discounts[: gains.shape[-1]], ideal)


def _expected_reciprocal_rank(results: Results, measure: Measure) -> Array:
    satisfies = (2.0 ** results.grades.clip(0) - 1) / 2 ** max(results.top_grade, _ERR_TOP_GRADE)
    stops = results.at_ranks(satisfies, measure.cutoff)
    reaches = np.cumprod(1 - stops, axis=-1) / (1 - stops)
    return np.asarray((reaches * stops / _ranks(stops)).sum(-1))


def _rank_biased_precision(results: Results, measure: Measure) -> Array:
    """Without `rel`, a result gains its grade."""
    gain = results.grades >= measure.rel if measure.rel else results.grades.clip(0)
    gains, p = results.at_ranks(gain, measure.cutoff), measure.p or _USUAL_PERSISTENCE
    return np.asarray(gains @ ((1 - p) * p ** (_ranks(gains) - 1.0)))


def _judged(results: Results, measure: Measure) -> Array:
    grades = results.grades[results.items[..., : measure.cutoff]]
    return _share((grades >= Gradeless.NOT_TARGET).sum(-1), (grades != Gradeless.NOTHING).sum(-1))


def _key_sites(results: Results, measure: Measure) -> Array:
    """Count the distinct sites among the relevant results."""
    relevant = np.flatnonzero(results.grades >= measure.lowest_grade)
    sites = np.zeros(len(results.grades), int)
    sites[relevant] = results.sites(relevant)
    ranked = np.sort(results.at_ranks(sites, measure.cutoff))
    return np.asarray((np.diff(ranked, prepend=0) > 0).sum(-1), float)


class _Cutoff(Enum):
    REQUIRED = auto()
    OPTIONAL = auto()
    NONE = auto()


class _Definition(NamedTuple):
    function: Callable[[Results, Measure], Array]
    cutoff: _Cutoff
    trec_eval: tuple[str | None, str | None] = (None, None)
    """These are trec_eval's names for the measure without a cutoff, and with one."""
    parameters: tuple[str, ...] = ("rel",)
    rises_with_grades: bool = True
    """With the ideal held still, a higher grade never lowers the score."""
    is_share: bool = True


_DEFINITIONS = {
    "P": _Definition(_precision, _Cutoff.REQUIRED, (None, "P")),
    "R": _Definition(_recall, _Cutoff.REQUIRED, (None, "recall")),
    "AP": _Definition(_average_precision, _Cutoff.OPTIONAL, ("map", "map_cut")),
    "RR": _Definition(_reciprocal_rank, _Cutoff.OPTIONAL, ("recip_rank", None)),
    "Success": _Definition(_success, _Cutoff.REQUIRED, (None, "success")),
    "nDCG": _Definition(_ndcg, _Cutoff.OPTIONAL, ("ndcg", "ndcg_cut"), parameters=()),
    "ERR": _Definition(_expected_reciprocal_rank, _Cutoff.REQUIRED, parameters=()),
    "RBP": _Definition(
        _rank_biased_precision, _Cutoff.OPTIONAL, parameters=("rel", "p"), is_share=False
    ),
    "Rprec": _Definition(_r_precision, _Cutoff.NONE, ("Rprec", None), rises_with_grades=False),
    "Bpref": _Definition(_bpref, _Cutoff.NONE, ("bpref", None), rises_with_grades=False),
    "Judged": _Definition(_judged, _Cutoff.OPTIONAL, parameters=(), rises_with_grades=False),
    "KeySites": _Definition(_key_sites, _Cutoff.REQUIRED, is_share=False),
}
_NAMES = {name.lower(): name for name in _DEFINITIONS} | {
    "mrr": "RR",
    "map": "AP",
    "precision": "P",
    "recall": "R",
}


def split_measures(text: str) -> list[str]:
    """Split a typed list at the blanks and commas that lie outside brackets."""
    return re.findall(r"(?:[^\s,，(]|\([^)]*\)?)+", text)


def parse_measure(typed: str, top_grade: int) -> Measure:
    """Read a name such as `nDCG@10` or `P(rel=2)@5`, in any case."""
    parts = _SPELLING.fullmatch("".join(typed.lower().split()))
    name = _NAMES.get(parts[1]) if parts else None
    wrong_cutoff = _Cutoff.NONE if parts and parts[3] else _Cutoff.REQUIRED
    if not parts or not name or _DEFINITIONS[name].cutoff is wrong_cutoff:
        forms = {_Cutoff.REQUIRED: "{}@k", _Cutoff.OPTIONAL: "{}[@k]", _Cutoff.NONE: "{}"}
        known = ", ".join(forms[each.cutoff].format(key) for key, each in _DEFINITIONS.items())
        reason = _("There is no measure “{name}”. Choose from: {known}.")
        raise RefusedError(reason.format(name=typed, known=known))
    measure = Measure(name, int(parts[3]) if parts[3] else None)
    for setting in filter(None, (parts[2] or "").split(",")):
        measure = _with_parameter(measure, setting, top_grade)
    return measure


def _with_parameter(measure: Measure, setting: str, top_grade: int) -> Measure:
    key, _equals, text = setting.partition("=")
    if key not in _DEFINITIONS[measure.name].parameters:
        reason = _("{measure} has no parameter “{name}”.")
        raise RefusedError(reason.format(measure=measure.name, name=key))
    if key == "p":
        if not re.fullmatch(r"0?\.\d*[1-9]\d*", text):
            raise RefusedError(_("The parameter p must lie between 0 and 1."))
        return measure._replace(p=None if float(text) == _USUAL_PERSISTENCE else float(text))
    if text not in map(str, range(1, top_grade + 1)):
        reason = _("The parameter rel must be a grade from 1 to {top}.")
        raise RefusedError(reason.format(top=top_grade))
    is_default = text == "1" and measure.name != "RBP"
    return measure._replace(rel=None if is_default else int(text))
