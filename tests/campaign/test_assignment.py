from itertools import combinations

from assessor.campaign.standing import read_standings
from tests.builders import A, B, C, finish, say, states

PAGES = [f"http://s{site}.test/{page}.htm" for site in range(20) for page in range(2)]


def test_topics_are_balanced_and_overlap_is_whole_sites_shared_by_every_pair(org):
    org.pooled(PAGES, topics="123456")
    people = org.json("assign", "ann", "bo", "cy", "--overlap", 0.2)["assessors"]
    assert [person["topics"] for person in people] == [2, 2, 2]
    assert sum(person["assigned"] for person in people) == 6 * (40 + 8)
    pairs = set()
    for standing in read_standings(org.campaign, "td"):
        for heads in standing.assigned.values():
            assert len(heads) == 2 * len(set(standing.register.sites(heads)))
        for (one, ones), (other, others) in combinations(sorted(standing.assigned.items()), 2):
            pairs |= {(one, other)} if ones.keys() & others else set()
    assert len(pairs) == 3


def test_a_dropouts_open_work_moves_and_their_answers_stay(org):
    org.pooled([A, B, C])
    org("assign", "ann")
    say(org.desk("ann"), {A: "yes"})
    org("assign", "bo", "--from", "ann")
    assert set(finish(org.desk("bo"))) == {("1", B), ("1", C)}
    assert org.qrels() == {A: 1, B: 0, C: 0}


def test_a_new_round_goes_to_the_topics_owner(org):
    org.pooled([A])
    org("assign", "ann", "bo", "--overlap", 0)
    org.run("late", {"1": [B]})
    org("pool")
    assert states(org.desk("ann")) == {A: "open", B: "open"}
    assert org.desk("bo").binders == []


def test_a_withdrawn_owners_topic_can_be_dealt_again(org):
    org.pooled([A])
    org("assign", "ann")
    finish(org.desk("ann"))
    org("withdraw", "assessor", "ann")
    org("assign", "bo")
    finish(org.desk("bo"), lambda topic, doc: True)
    assert org.qrels() == {A: 1}
