import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assessor.judging.desk import IDLE_SECONDS, Desk
from assessor.judging.sites import open_beneath, open_on_site
from assessor.store.event_log import EventLog
from assessor.store.kinds import PACK
from assessor.support.errors import RefusedError
from tests.builders import A, B, C, key_resource, place, say, states
from tests.judging.assessor_at_flow import workload

FLAG, PRODUCT = "http://www.redflag.test/", "http://www.redflag.test/chanpin/Desktop/index.html"
PORTAL = "http://www.mhdn.test/"
LINUX, ARTICLE, OTHER = PORTAL + "os/29/", PORTAL + "os/29/1.htm", PORTAL + "os/291.htm"


@pytest.fixture
def sites(org):
    org.pooled([ARTICLE, PRODUCT, OTHER, LINUX, PORTAL, FLAG])
    return org


def test_a_site_comes_together_with_its_highest_pages_first(sites):
    order = [item.doc for item in sites.desk("ann").topics[0].items]
    portal, flag = [PORTAL, OTHER, LINUX, ARTICLE], [FLAG, PRODUCT]
    assert order in (portal + flag, flag + portal)


def test_a_key_resource_settles_only_what_is_beneath_it_and_a_no_never_spreads(sites):
    desk = say(sites.desk("ann"), {PORTAL: "no"})
    assert open_beneath(place(desk, PORTAL)) == []
    key_resource(key_resource(desk, LINUX), FLAG)
    assert sites.draft() == {PORTAL: 0, LINUX: 1, ARTICLE: 0, FLAG: 1, PRODUCT: 0}
    assert desk.resume().item.doc == OTHER


def test_a_derived_no_falls_and_returns_with_its_authors_yes(sites):
    desk = say(key_resource(sites.desk("ann"), FLAG), {FLAG: "no"})
    assert sites.draft() == {FLAG: 0}
    assert states(desk)[PRODUCT] == "open"
    desk.undo()
    assert sites.draft() == {FLAG: 1, PRODUCT: 0}


def test_a_derived_no_reopens_when_the_parent_is_ruled_out(sites):
    key_resource(sites.desk("ann"), FLAG)
    sites("rule", "1", FLAG, "no", "--lead", "lead")
    desk = sites.desk("ann")
    assert sites.draft() == {FLAG: 0}
    assert states(desk)[PRODUCT] == "open"
    assert open_beneath(place(desk, FLAG)) == []


def test_a_derived_no_can_be_changed_alone(sites):
    say(key_resource(sites.desk("ann"), FLAG), {PRODUCT: "yes"})
    assert sites.draft() == {FLAG: 1, PRODUCT: 1}


def test_rejecting_the_rest_of_a_site_is_one_action(sites):
    desk = sites.desk("ann")
    desk.answer_all([place(desk, item.doc) for item in open_on_site(place(desk, PORTAL))], 0)
    assert sites.draft() == dict.fromkeys([PORTAL, OTHER, LINUX, ARTICLE], 0)
    assert sites.desk("ann").undo().item.doc == PORTAL
    assert sites.draft() == {}


def test_later_and_cannot_view_never_become_a_zero(org):
    org.pooled([A, B, C])
    desk = say(org.desk("ann"), {A: "no", B: "cannot-view"})
    say(desk, {A: "later"})
    assert org.draft() == {}
    assert [found.item.doc for found in desk.upcoming(None)] == [C, A]


def test_an_answer_records_what_was_on_screen_and_only_active_time(org):
    org.pooled([A])
    org("guide", "1", "Mirrors do not count.")
    desk = org.desk("ann")
    desk.answer(place(desk, A), 0, "d1", seconds=9999, reason=2)
    (event,) = org.campaign.file.events.select()
    assert desk.topics[0].topic.guidance == "Mirrors do not count."
    assert (event.wording, event.digest, event.reason) == (2, "d1", 2)
    assert event.seconds == IDLE_SECONDS


@pytest.mark.parametrize("nominee", [PORTAL, LINUX, ARTICLE, FLAG])
def test_a_nominated_page_takes_the_place_that_it_would_have_had_in_the_pool(org, nominee):
    docs = [ARTICLE, PRODUCT, OTHER, LINUX, PORTAL, FLAG]
    org.collection(docs)
    work = workload([doc for doc in docs if doc != nominee])
    desk = Desk(org.campaign.file.events, work, org.campaign.collection)
    desk.nominate(desk.topics[0], desk.source.page(nominee))
    assert desk.topics[0].items == workload(docs).topics[0].items


def test_a_nomination_joins_the_pool_and_leaves_it_on_undo(org):
    org.collection([FLAG, PRODUCT])
    org.pooled([PRODUCT])
    desk = org.desk("ann")
    desk.nominate(desk.topics[0], desk.source.page(FLAG))
    assert ("1", FLAG) in org.pool()
    assert org.draft() == {FLAG: 1}
    org.desk("ann").undo()
    assert (org.pool(), org.draft()) == ({("1", PRODUCT)}, {})
    assert org.desk("ann").redo().item.doc == FLAG
    assert org.draft() == {FLAG: 1}


def test_a_confirmed_copy_is_listed_but_earns_credit_once_and_in_its_topic_only(org):
    org.pooled([A, B], topics=["1", "2"])
    key_resource(org.desk("ann"), A, copies=[B])
    org.votes("ann", {A: 1, B: 1}, topic="2")
    assert org.qrels() == {A: 1, B: 1}
    assert "trec_eval" in org("export qrels").stderr
    (run,) = org.json("score", "--per-topic")["runs"]
    assert run["by_topic"]["P@10"] == {"1": 0.1, "2": 0.2}


@pytest.mark.parametrize(("answer", "reason"), [(2, 0), (0, 4), ("unjudgeable", 0)])
def test_an_answer_that_the_task_does_not_offer_is_refused(log, answer, reason):
    desk = Desk(log, workload([A]), None)
    with pytest.raises(RefusedError):
        desk.answer(place(desk, A), answer, reason=reason)
    assert log.count() == 0


def test_a_note_outlasts_answers_and_undo(org):
    org.pooled([A])
    desk = org.desk("ann")
    desk.write_note(place(desk, A), "镜像")
    say(desk, {A: "yes"}).undo()
    progress, item = place(org.desk("ann"), A)
    assert progress.note(item) == "镜像"


STEPS = st.sampled_from(["undo", "undo", "redo", "reopen"]) | st.tuples(
    st.sampled_from([A, B, C]), st.sampled_from(["yes", "no", "later", "cannot-view"])
)


@settings(max_examples=60)
@given(steps=st.lists(STEPS, min_size=8, max_size=30))
def test_undo_and_redo_follow_a_plain_stack_across_reopening(tmp_path_factory, steps):
    work, path = workload([A, B, C]), tmp_path_factory.mktemp("undo") / "ann.pack"
    with PACK.create(path) as db:
        log = EventLog(db, path)
        desk = Desk(log, work, None)
        past, future = [states(desk)], []
        for step in steps:
            before = set(log.select())
            if step == "reopen":
                desk = Desk(log, work, None)
            elif step == "undo":
                desk.undo()
                future += [past.pop()] if len(past) > 1 else []
            elif step == "redo":
                desk.redo()
                past += [future.pop()] if future else []
            else:
                say(desk, dict([step]))
                past, future = [*past, past[-1] | dict([step])], []
            assert states(desk) == past[-1]
            assert before <= set(log.select())


def test_a_host_comes_before_its_subdomains(org):
    house = ["http://house.163.test/", *(f"http://city{n}.house.163.test/" for n in range(9))]
    org.pooled([*reversed(house), *(f"http://other{n}.test/" for n in range(9))])
    order = [item.doc for item in org.desk("ann").topics[0].items]
    start = order.index(house[0])
    assert sorted(order[start : start + 10]) == sorted(house)
