"""A kept snapshot spares the screens a second reading, and never shows what is out of date."""

from assessor import Campaign
from tests.builders import A, B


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
