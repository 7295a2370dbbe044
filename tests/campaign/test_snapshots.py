"""A kept snapshot spares the screens a second reading, and never shows what is out of date."""

import pytest

from assessor import Campaign
from tests.builders import A, B, C, check_kept_snapshot


def judged(campaign):
    return campaign.latest_snapshot().status().tasks["td"].judged


def test_it_is_read_once_until_this_or_another_connection_writes(org):
    org.pooled([A, B])
    campaign = org.campaign
    (first,), (second,) = (campaign.latest_snapshot().judgments.states("td") for _ in range(2))
    assert (first is second, judged(campaign)) == (True, 0)
    campaign.judgments.rule("td", "1", A, 1, "lead")
    assert judged(campaign) == 1
    with Campaign(campaign.path) as other:
        other.judgments.rule("td", "1", B, 0, "lead")
    assert judged(campaign) == 2


def test_only_the_topic_that_changed_is_worked_out_again(org):
    org.pooled([A, B], topics=("1", "2"))

    def tallies():
        return [state.tally for state in org.campaign.latest_snapshot().judgments.states("td")]

    before = tallies()
    org.votes("ann", {A: 1}, topic="2")
    assert [old is new for old, new in zip(before, tallies(), strict=True)] == [True, False]


CHANGES = {
    "a vote": lambda org: org.votes("bob", {A: 0}),
    "a withdrawn person": lambda org: org.campaign.people.set_withdrawn("ann", True),
    "someone who leaves": lambda org: org.campaign.people.set_left("ann", True),
    "moved work": lambda org: org.campaign.assignments.move("ann", ["bob"]),
    "a withdrawn run": lambda org: org.campaign.runs.set_withdrawn("td", "only", True),
    "a withdrawn round": lambda org: org.campaign.pools.set_withdrawn(1, True),
    "a reopened topic": lambda org: org.campaign.topics.reopen("td", "1"),
    "a collection": lambda org: org.collection({A: "one", B: "two"}),
}


@pytest.mark.parametrize("change", CHANGES)
def test_nothing_that_is_handed_on_outlasts_a_change_to_it(org, change):
    org.pooled([A, B, C])
    org("assign", "ann")
    org.votes("ann", {A: 1})
    before = org.campaign.latest_snapshot().status()
    check_kept_snapshot(org.campaign)
    CHANGES[change](org)
    check_kept_snapshot(org.campaign)
    assert org.campaign.latest_snapshot().status() != before
