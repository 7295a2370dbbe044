from itertools import combinations

import pytest

from assessor import RefusedError
from tests.builders import A, B, C, finish, say, states

PAGES = [f"http://s{site}.test/{page}.htm" for site in range(20) for page in range(2)]


def test_topics_are_balanced_and_overlap_is_whole_sites_shared_by_every_pair(org):
    org.pooled(PAGES, topics="123456")
    people = org.json("assign", "ann", "bo", "cy", "--overlap", 0.2)["assessors"]
    assert [person["topics"] for person in people] == [2, 2, 2]
    assert sum(person["assigned"] for person in people) == 6 * (40 + 8)
    pairs = set()
    for state in org.campaign.judgments.states("td"):
        for pages in state.assigned.values():
            assert len(pages) == 2 * len(set(map(state.resolved.site, pages)))
        for (one, ones), (other, others) in combinations(sorted(state.assigned.items()), 2):
            pairs |= {(one, other)} if ones.keys() & others else set()
    assert len(pairs) == 3


def test_once_work_is_assigned_a_mistyped_name_gets_no_desk_and_is_not_enrolled(org):
    org.pooled([A, B])
    org("assign", "ann")
    with pytest.raises(RefusedError, match="knows nobody called “anne”"):
        org.desk("anne")
    assert (org.campaign.people.names(), org.desk("ANN").workload.assessor) == (["ann"], "ann")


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
    assert org.desk("bo").topics == []


def test_a_withdrawn_owners_topic_can_be_dealt_again(org):
    org.pooled([A])
    org("assign", "ann")
    finish(org.desk("ann"))
    org("withdraw", "assessor", "ann")
    org("assign", "bo")
    finish(org.desk("bo"), lambda topic, doc: True)
    assert org.qrels() == {A: 1}


def test_the_overlap_is_kept_until_another_is_given(org):
    org.pooled(PAGES)
    org("assign", "ann", "bo", "--overlap", 1)
    org.topics("1", "2")
    org.run("late", {"2": [A, B, C]})
    org("pool", "--run", "late")
    people = org.json("assign", "ann", "bo")["assessors"]
    assert [person["assigned"] for person in people] == [43, 43]


def test_someone_who_leaves_keeps_finished_topics_and_is_given_nothing_more(org):
    org.pooled([A, B], topics="12")
    org("assign", "ann")
    say(org.desk("ann"), {A: "yes", B: "no"})
    org("assign", "bo", "cy", "--from", "ann")
    assert org.campaign.assignments.owners() == {("td", "1"): "ann", ("td", "2"): "bo"}
    assert org.draft() == {A: 1, B: 0}
    finish(org.desk("bo"))
    org("assign", "--recheck", 1)
    org.run("late", {"1": [C]})
    org("pool")
    assert org.desk("ann").resume() is None
    assert ("1", C) in finish(org.desk("bo"))
    assert [path.name for path in org.packs()] == ["bo.pack"]


def test_someone_who_left_comes_back_by_being_named(org):
    org.pooled([A])
    org("assign", "ann")
    org.campaign.people.set_left("ann", True)
    (ann,) = org.json("status")["assessors"]
    assert (ann["has_left"], ann["assigned"]) == (True, 0)
    (ann,) = org.json("assign", "ann")["assessors"]
    assert (ann["has_left"], ann["assigned"]) == (False, 1)


def test_names_that_differ_in_spacing_or_width_are_one_person(org):
    org.pooled([A])
    assert len(org.json("assign", "张三", "张\u3000三", "Ann", "ＡＮＮ")["assessors"]) == 2
    org("assign", "--from", "ann")
    org("assign", "--from", "张三")
    org.votes("张 三", {A: 1})
    org.votes("张三", {A: 0}, "--replace")
    assert org.qrels() == {A: 0}


def test_a_refused_command_stores_nothing(org):
    org.pooled([A])
    org("assign", "ann")
    before = org.campaign.path.read_bytes()
    org("assign", "bo", "--from", "ann", "--recheck", 0.2, status=1)
    org("assign", "bo", "--recheck", 0.2, status=1)
    org("pack", "-o", org.folder, "--lead", "tpyo", status=1)
    org("rule", "1", A, "maybe", "--lead", "tpyo", status=1)
    assert org.campaign.path.read_bytes() == before


def test_second_looks_take_every_positive_first_and_go_to_a_stranger(org):
    org.pooled(PAGES)
    org("assign", "ann", "bo", "--overlap", 0)
    finish(org.desk("ann"), lambda topic, doc: doc in PAGES[-4::2])
    org("assign", "bo", "--recheck", 0.1)
    (state,) = org.campaign.judgments.states()
    rechecked = {page for page, reason in state.assigned["bo"].items() if reason == "recheck"}
    assert len(rechecked) == 4 and set(PAGES[-4::2]) <= rechecked
    assert list(state.assigned["bo"].values()).count("decoy") == 1


def test_a_topic_can_be_given_to_a_chosen_person_before_and_after_dealing(org):
    org.pooled([A, B], topics="123")
    org("assign", "cy", "--topic", "1")
    org("assign", "ann", "--overlap", 0)
    say(org.desk("ann"), {A: "no"})
    org("assign", "bo", "--topic", "2")
    assert list(org.campaign.assignments.owners().values()) == ["cy", "bo", "ann"]
    assert set(finish(org.desk("bo"))) == {("2", B)}
    assert set(finish(org.desk("ann"))) == {("3", A), ("3", B)}


def test_a_pack_is_out_of_date_once_its_owners_work_changes(org):
    def outdated():
        return [person["pack_outdated"] for person in org.json("status")["assessors"]]

    org.pooled([A], topics="12")
    org("assign", "ann", "bo", "--overlap", 0)
    assert outdated() == [None, None]
    org.packs()
    finish(org.desk("ann"))
    assert outdated() == [False, False]
    org("guide", "2", "Only official sites.")
    assert outdated() == [False, True]
    org.packs("--assessor", "bo")
    org.run("late", {"1": [B]})
    org("pool")
    assert outdated() == [True, False]


def test_what_reopens_after_someone_left_goes_to_another(org):
    org.pooled([A, B], topics="12")
    org("assign", "ann", "bo", "--overlap", 0)
    ((topic, _doc), _other) = finish(org.desk("ann"))
    finish(org.desk("bo"))
    org("assign", "bo", "--from", "ann")
    org("guide", topic, "Stricter.", "--substantive")
    assert set(finish(org.desk("bo"))) == {(topic, A), (topic, B)}
    assert org.campaign.qrels.obstacles() == []


def test_the_work_of_one_task_is_moved(org):
    org.pooled([A])
    org.topics("7", task="adhoc")
    org.run("other", {"7": [B]}, task="adhoc")
    org("pool", "--task", "adhoc")
    org("assign", "ann")
    ann, bo = org.json("assign", "bo", "--from", "ann", "--task", "adhoc")["assessors"]
    assert (ann["has_left"], ann["assigned"], bo["assigned"]) == (False, 1, 1)
    assert list(finish(org.desk("bo"))) == [("7", B)]
