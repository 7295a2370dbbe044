import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from assessor.stats.comparison import holm, kendall_tau, randomization_test, ranks
from assessor.stats.resampling import mean_intervals, resample_sums


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=2, max_size=20))
def test_tau_b_equals_scipys(pairs):
    first, second = np.array(pairs).T / 10
    expected = stats.kendalltau(first, second).statistic
    assert kendall_tau(first, second) == (None if np.isnan(expected) else pytest.approx(expected))


def test_rounding_noise_does_not_break_a_tie():
    assert ranks(np.array([0.1 + 0.2, 0.3, 0.4])).tolist() == [2, 2, 1]


@pytest.mark.parametrize("seed", range(4))
def test_the_randomization_test_is_close_to_scipys_exact_one(seed):
    scores = np.random.default_rng(seed).integers(0, 6, (3, 11)) + np.arange(3)[:, None]
    found = randomization_test(scores / 10)
    for ours, one, other in zip(found, *np.triu_indices(3, 1), strict=True):
        exact = stats.permutation_test(
            (scores[one] - scores[other],), np.sum, permutation_type="samples", n_resamples=np.inf
        ).pvalue
        assert ours == pytest.approx(exact, abs=4 * np.sqrt(exact * (1 - exact) / 2000) + 1e-4)


def test_holm_steps_down_and_never_reorders():
    corrected = holm(np.array([0.01, 0.04, 0.03, 0.005, 0.9]))
    assert corrected == pytest.approx([0.04, 0.09, 0.09, 0.025, 0.9])


def test_intervals_are_seeded_and_close_to_scipys():
    scores = np.random.default_rng(1).random((1, 50))
    expected = stats.bootstrap(scores, np.mean, method="percentile", rng=1).confidence_interval
    assert mean_intervals(scores) == mean_intervals(scores)
    assert mean_intervals(scores)[0] == pytest.approx(tuple(expected), abs=0.012)
    assert mean_intervals(scores[:, :1]) == [None]


def test_drawing_equal_entries_as_one_keeps_the_spread():
    drawn = resample_sums((np.arange(2000) % 10 == 0).astype(float)[:, None])
    assert (drawn.mean(), drawn.std()) == pytest.approx((200, np.sqrt(2000 * 0.09)), rel=0.08)
