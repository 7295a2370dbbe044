import numpy as np
import pytest
from scipy import stats

from assessor.evaluation.estimates import Sample, estimate
from assessor.stats.agreement import divide


def shares(samples):
    found = estimate(lambda sums: {"share": divide(*sums)}, samples, lambda *_why: "none")
    return [figures["share"] for figures in found]


def sample_of(units):
    random = np.random.default_rng(units)
    pages = random.integers(5, 10, units)
    return Sample(np.array([random.binomial(pages, random.random(units)), pages]), pages.sum())


@pytest.mark.parametrize("units", [30, 64, 65, 700])
def test_an_interval_is_close_to_scipys_whatever_the_number_of_units(units):
    sample = sample_of(units)
    low, high = stats.bootstrap(
        sample.parts,
        lambda some, pages, axis: some.sum(axis) / pages.sum(axis),
        paired=True,
        method="percentile",
        rng=1,
    ).confidence_interval
    assert shares([sample])[0].interval == pytest.approx((low, high), abs=0.08 * (high - low))


def test_a_sample_gets_the_same_figures_alone_as_among_others():
    samples = [sample_of(units) for units in (0, 3, 30, 70, 100, *range(65, 85))]
    assert shares(samples) == [shares([sample])[0] for sample in samples]
