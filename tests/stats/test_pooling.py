from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assessor.stats.pooling import STRATEGIES, Candidates

RANKINGS = st.lists(
    st.lists(st.sampled_from(["", *"abcdefghij"]), max_size=8), min_size=3, max_size=3
)
POOLED = st.sets(st.sampled_from("abcd"))
TEAMS = ["big", "big", "small"]


def taken(strategy, rankings, size, pooled=(), relevant=None):
    candidates = Candidates(rankings, TEAMS[: len(rankings)], set(pooled), relevant or {})
    brought = STRATEGIES[strategy](candidates, size)
    assert all(docs <= set(ranking) for docs, ranking in zip(brought, rankings, strict=True))
    return set().union(*brought)


def test_depth_counts_the_places_of_absent_and_repeated_pages():
    assert taken("depth", [["a", "", "a", "b"], ["c"]], 3) == {"a", "c"}


@pytest.mark.parametrize("strategy", ["rbp", "maxmean"])
@given(rankings=RANKINGS, pooled=POOLED, budget=st.integers(1, 6))
def test_a_budget_is_spent_in_full_on_new_pages(strategy, rankings, pooled, budget):
    available = set().union(*rankings) - pooled - {""}
    chosen = taken(strategy, rankings, budget, pooled)
    assert chosen <= available and len(chosen) == min(budget, len(available))


@given(rankings=RANKINGS, pooled=POOLED, budget=st.integers(1, 6))
def test_rbp_takes_the_heaviest_pages_with_each_team_weighing_the_same(rankings, pooled, budget):
    def weight(page):
        return sum(
            Fraction(4, 5) ** ranking.index(page) / TEAMS.count(team)
            for ranking, team in zip(rankings, TEAMS, strict=True)
            if page in ranking
        )

    heaviest = sorted(set().union(*rankings) - pooled - {""}, key=lambda p: (-weight(p), p))
    assert taken("rbp", rankings, budget, pooled) == set(heaviest[:budget])


def test_maxmean_draws_from_the_run_with_the_best_record():
    verdicts = {"a": False, "b": False, "v": True, "w": True}
    assert taken("maxmean", ["abcde", "vwxyz"], 2, verdicts, verdicts) == {"x", "y"}


def test_maxmean_breaks_ties_by_depth_and_then_by_name():
    assert taken("maxmean", ["abc", "xyz"], 3) == {"a", "x", "b"}
