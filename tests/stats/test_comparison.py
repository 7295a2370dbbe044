import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from assessor.stats.comparison import kendall_tau, ranks, tukey_hsd
from assessor.stats.resampling import mean_intervals, resample_sums


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=2, max_size=20))
def test_tau_b_equals_scipys(pairs):
    first, second = np.array(pairs).T / 10
    expected = stats.kendalltau(first, second).statistic
    assert kendall_tau(first, second) == (None if np.isnan(expected) else pytest.approx(expected))


def test_rounding_noise_does_not_break_a_tie():
    assert ranks(np.array([0.1 + 0.2, 0.3, 0.4])).tolist() == [2, 2, 1]


@pytest.mark.parametrize("seed", range(4))
def test_tukeys_test_is_close_to_scipys_exact_permutations(seed):
    scores = np.random.default_rng(seed).integers(0, 6, (3, 5)) + np.arange(3)[:, None]
    ranges = stats.permutation_test(
        scores,
        lambda *runs, axis: np.ptp([run.sum(axis) for run in runs], axis=0),
        permutation_type="samples",
        n_resamples=np.inf,
    ).null_distribution
    found, sums = tukey_hsd(scores / 10), scores.sum(1)
    for one, other in zip(*np.triu_indices(3, 1), strict=True):
        exact = (ranges >= abs(sums[one] - sums[other])).mean()
        error = np.sqrt(exact * (1 - exact) / 5000)
        assert found[one, other] == pytest.approx(exact, abs=4 * error + 3e-4)


def test_with_many_topics_two_runs_get_the_p_of_the_sign_test():
    wins = np.arange(2000) < 1040
    expected = stats.binomtest(1040, 2000).pvalue
    assert tukey_hsd(np.array([wins, ~wins], float))[0, 1] == pytest.approx(expected, abs=0.015)


def test_among_142_runs_a_real_difference_is_significant_and_noise_is_not():
    scores = np.random.default_rng(0).random((142, 30)) / 2
    scores[0] += 0.4
    significant = tukey_hsd(scores) < 0.05
    assert significant[0, 1:].all()
    assert not significant[1:, 1:].any()


def test_intervals_are_seeded_and_close_to_scipys():
    scores = np.random.default_rng(1).random((1, 50))
    expected = stats.bootstrap(scores, np.mean, method="percentile", rng=1).confidence_interval
    assert mean_intervals(scores) == mean_intervals(scores)
    assert mean_intervals(scores)[0] == pytest.approx(tuple(expected), abs=0.012)


def test_few_topics_or_equal_scores_give_no_interval():
    assert mean_intervals(np.array([[0.1, 0.5, 0.2, 0.9]])) == [None]
    assert mean_intervals(np.full((1, 50), 0.3)) == [None]


def test_resampled_sums_spread_as_the_binomial_says():
    drawn = resample_sums(np.arange(2000) % 10 == 0)
    assert (drawn.mean(), drawn.std()) == pytest.approx((200, np.sqrt(2000 * 0.09)), rel=0.08)
