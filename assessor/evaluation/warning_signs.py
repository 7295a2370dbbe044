"""The levels at which an audit's figures call for the lead's attention."""

from assessor.evaluation.agreement import Comparison, Overall
from assessor.evaluation.assessors import Conduct
from assessor.evaluation.estimates import FEWEST_PAGES
from assessor.evaluation.left_out import LeftOut
from assessor.stats.resampling import Estimate

CHANCE_AGREEMENT, LOW_AGREEMENT, GOOD_AGREEMENT = 0.2, 0.4, 2 / 3
STABLE_TAU = 0.9
_FEWEST_POSITIVES = 5
_HASTY_SHARE = 0.5
_FAIR_LOSS = 0.05


def alpha(overall: Overall) -> float | None:
    """Return the ordinal alpha on grades, and the plain one on two labels."""
    figures = overall.figures
    return figures.get("krippendorff_alpha_ordinal", figures["krippendorff_alpha"]).value


def kappa(comparison: Comparison) -> Estimate:
    """Return the weighted kappa on grades, and the plain one on two labels."""
    return comparison.figures.get("cohen_kappa_quadratic", comparison.figures["cohen_kappa"])


def is_hasty(person: Conduct) -> bool:
    return person.too_fast >= _HASTY_SHARE * max(person.timed, FEWEST_PAGES)


def agrees_by_chance(comparison: Comparison) -> bool:
    """With hardly any positives, kappa says nothing about a person."""
    value, positives = kappa(comparison).value, comparison.items - comparison.both_no
    is_enough = comparison.items >= FEWEST_PAGES and positives >= _FEWEST_POSITIVES
    return is_enough and value is not None and value < CHANCE_AGREEMENT


def is_contentious(topic: Overall) -> bool:
    value = alpha(topic)
    is_enough = topic.items >= FEWEST_PAGES and topic.split >= _FEWEST_POSITIVES
    return is_enough and value is not None and value < CHANCE_AGREEMENT


def is_unfair(row: LeftOut) -> bool:
    return row.score - row.score_without > _FAIR_LOSS * row.score
