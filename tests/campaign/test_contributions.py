import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assessor.campaign.contributions import Contributions, contributions_row
from assessor.store.records import ContributionsRow

RUNS, DOCS = range(1, 6), [f"d{number}" for number in range(20)]
ROUND = st.dictionaries(
    st.sampled_from(RUNS), st.sets(st.sampled_from(DOCS), min_size=1), min_size=1
)


@settings(derandomize=True, database=None, max_examples=100, deadline=None)
@given(st.lists(ROUND, max_size=3), st.sets(st.sampled_from(RUNS)))
def test_the_bits_give_back_what_each_active_run_brought(rounds, active):
    renamed = {"d1": "d2", "d3": "new"}
    brought = {
        (run, renamed.get(doc, doc))
        for each in rounds
        for run in each.keys() & active
        for doc in each[run]
    }
    found = Contributions([contributions_row("td", "1", each) for each in rounds], active, renamed)
    assert found.runs == {run for run, _doc in brought}
    assert found.docs == {doc for _run, doc in brought}
    assert {(run, doc) for run in RUNS for doc in found.of_run(run)} == brought
    assert {(r, doc) for doc, runs in found.bringers(found.docs).items() for r in runs} == brought


def test_bits_that_do_not_fit_are_refused():
    with pytest.raises(ValueError, match="do not fit"):
        ContributionsRow("td", "1", 1, "1 2", "a b", b"\x80")
