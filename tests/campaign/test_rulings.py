import pytest

from tests.builders import A, B, C, key_resource, opened, place, say, states


@pytest.fixture(autouse=True)
def dispute(org):
    org.pooled([A, B, C])
    say(org.desk("ann"), {A: "yes", B: "cannot-view", C: "no"})
    say(org.desk("bo"), {A: "no"})


def waiting(org):
    return org.json("status")["tasks"]["td"]["for_lead"]


def test_the_queue_holds_disputed_and_unviewable_pages_with_their_votes(org):
    desk = org.lead_desk()
    assert states(desk) == {A: "open", B: "open"}
    votes = {(vote.assessor, vote.answer) for vote in place(desk, A).item.votes}
    assert votes == {("ann", 1), ("bo", 0)}


def test_a_ruling_can_be_changed_and_undone_and_leaves_agreement_alone(org):
    before = org.json("agreement")["pairs"]
    say(org.lead_desk(), {A: "yes", B: "unjudgeable"})
    assert (org.qrels(), waiting(org)) == ({A: 1, C: 0}, 0)
    say(org.lead_desk("second lead"), {A: "no"})
    assert org.qrels() == {A: 0, C: 0}
    org.lead_desk("second lead").undo()
    assert org.qrels() == {A: 1, C: 0}
    assert org.json("agreement")["pairs"] == before


def test_an_unseen_contrary_vote_requeues_a_ruling_that_still_stands(org):
    say(org.lead_desk(), {A: "yes", B: "no"})
    org.votes("cy", {A: 0, B: 0})
    assert (org.qrels()[A], waiting(org)) == (1, 1)
    assert states(org.lead_desk()) == {A: "open", B: "no"}
    say(org.lead_desk(), {A: "yes"})
    assert waiting(org) == 0


def test_a_withdrawn_leads_ruling_returns_to_the_queue(org):
    say(org.lead_desk("rash"), {A: "yes"})
    org("withdraw", "assessor", "rash")
    assert org.disputed() == [A]
    assert states(org.lead_desk())[A] == "open"


def test_a_leads_pack_merges_like_any_hand_in(org):
    (path,) = org.packs("--lead", "lead")
    with opened(path) as pack:
        say(pack.desk(), {A: "yes", B: "no"})
        pack.hand_in(org.folder / "lead.handin")
    org("merge", org.folder / "lead.handin")
    assert (org.qrels(), waiting(org)) == ({A: 1, B: 0, C: 0}, 0)


def test_two_leads_who_rule_apart_leave_a_dispute(org):
    (path,) = org.packs("--lead", "away")
    with opened(path) as pack:
        say(pack.desk(), {A: "yes"})
    say(org.lead_desk(), {A: "no"})
    org("merge", path)
    assert org.disputed() == [A]
    say(org.lead_desk(), {A: "no"})
    assert org.draft()[A] == 0


def test_a_new_vote_on_a_confirmed_copy_questions_the_ruling_on_its_original(org):
    copy = B
    key_resource(org.desk("ann"), A, copies=[copy])
    org("rule", "1", A, "no", "--lead", "lead")
    assert org.json("status")["tasks"]["td"]["for_lead"] == 0
    org.votes("bo", {copy: 1})
    assert org.json("status")["tasks"]["td"]["for_lead"] == 1
    assert org.draft()[copy] == 0


def test_withdrawing_a_lead_brings_back_the_ruling_that_they_overruled(org):
    org("rule", "1", A, "yes", "--lead", "first")
    org("rule", "1", A, "no", "--lead", "second")
    org("withdraw", "assessor", "second")
    assert org.draft()[A] == 1


def test_undo_does_not_bring_back_a_withdrawn_leads_ruling_under_another_name(org):
    org("rule", "1", A, "yes", "--lead", "rash")
    org("withdraw", "assessor", "rash")
    say(org.lead_desk(), {A: "no"}).undo()
    assert org.disputed() == [A]


def test_a_lead_may_rule_on_any_retrieved_page_and_on_no_other(org):
    org.run("deep", {"1": [A + "deep.htm"]})
    org("rule", "1", "A.TEST/deep.htm", "1", "--lead", "lead")
    assert org.draft()[A + "deep.htm"] == 1
    assert "neither retrieved" in org("rule", "1", A + "x", "1", "--lead", "lead", status=1).stderr
