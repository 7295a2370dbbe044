"""Writing topics, and correcting runs."""

import pytest

from assessor import RefusedError
from assessor.campaign.targets import Target
from tests.builders import A, B, finish


def test_a_written_topic_follows_the_last_id_and_reaches_participants(org):
    org.topics("TD7", "TD09")
    assert org.campaign.topics.write(None, " 围棋 ", "Go sites").id == "TD10"
    org("guide", "10", "For assessors only.")
    exported = org.write("again.txt", [org("export topics").stdout])
    assert "assessors only" not in exported.read_text("utf-8")
    assert org.json("import topics", exported)["unchanged"] == 3


@pytest.mark.parametrize(("title", "topic"), [("", ""), ("x", "07"), ("x", "a b")])
def test_a_faulty_topic_is_refused(org, title, topic):
    org.topics("7")
    with pytest.raises(RefusedError):
        org.campaign.topics.write(None, title, id=topic)
    assert len(org.campaign.topics.all()) == 1


def test_a_renamed_run_keeps_its_place_in_the_pool(org):
    org.pooled([A])
    finish(org.desk("ann"))
    org.run("other", {"1": [A]}, "--team", "north")
    org("run", "only", "--team", "north", "--name", "other", "--unofficial", status=1)
    org("run", "only", "--team", "north", "--name", "first")
    runs = [(run.team, run.name, run.official) for run in org.campaign.runs.all()]
    assert runs == [("north", "first", True), ("north", "other", True)]
    assert org.campaign.pools.rounds()[0].runs == ["first"] and org.qrels() == {A: 0}


def test_a_team_never_has_more_official_runs_than_the_task_allows(org):
    def unofficial():
        return [run.name for run in org.campaign.runs.all() if not run.official]

    org.topics("1")
    for n in range(7):
        org.run(f"r{n}", {"1": [B]}, "--team", "big")
    org("run", "r6", "--official")
    assert unofficial() == ["r4", "r5"]
    org("run", "r0", "--unofficial")
    assert unofficial() == ["r0", "r5"]
    for n in range(1, 5):
        org("run", f"r{n}", "--official")
    assert "at most 5" in org("run", "r5", "--official", status=1).stderr


def test_results_that_came_before_a_written_topic_join_it(org):
    org.topics("TD1")
    org.run("x", {"1": [A], "2": [B]})
    org.campaign.topics.write(None, "围棋")
    org("pool")
    assert org.pool() == {("TD1", A), ("TD2", B)}


def test_guidance_that_is_declared_substantive_afterwards_reopens_the_earlier_answers(org):
    org.pooled([A, B])
    org.votes("ann", {A: 1})
    org("guide", "1", "Stricter.")
    org.votes("ann", {B: 1})
    for _time in range(2):
        org("guide", "1", "Stricter.", "--substantive")
        assert org.draft() == {B: 1}


def test_one_name_is_never_both_a_model_and_a_person(org):
    org.pooled([A, B])
    org.votes("llm", {A: 1}, "--model")
    assert "is a model" in org.votes("LLM", {B: 1}, status=1).stderr
    org.votes("ann", {A: 0})
    assert "is a person" in org.votes("ann", {A: 0}, "--model", status=1).stderr
    assert org.draft() == {A: 0}


def test_an_import_says_that_its_votes_are_withdrawn(org):
    org.pooled([A, B])
    org.votes("ann", {A: 0})
    org("withdraw", "assessor", "ann")
    assert "withdrawn" in org.votes("ann", {B: 1}).stderr


def test_a_run_that_comes_again_with_its_team_is_the_same_run(org):
    org.pooled([A])
    org.votes("ann", {A: 1})
    assert "unchanged" in org.run("only", {"1": [A]}, "--team", "alpha").stdout
    assert [(run.team, run.name) for run in org.campaign.runs.all()] == [("alpha", "only")]
    assert org.qrels() == {A: 1}


def test_a_team_that_is_no_text_is_refused(org):
    org.topics("1")
    assert "Give a name" in org.run("only", {"1": [A]}, "--team", "\udcd5", status=1).stderr


def test_a_written_topic_comes_with_its_target_or_not_at_all(org):
    org.collection([A])
    topics = org.campaign.topics
    with pytest.raises(RefusedError, match="no targets"):
        topics.write("td", "linux", target=Target([A]))
    assert topics.all("td") == []
    topics.write("nav", "linux", target=Target([A]))
    assert org.campaign.targets.all("nav") == {"1": Target([A])}


def test_a_written_topic_can_be_exported_and_imported_again(org):
    with pytest.raises(RefusedError, match="cannot be"):
        org.campaign.topics.write("td", "linux", id="-1")
    org.campaign.topics.write("td", "linux", id="茶:1")
    org("export topics", "-o", org.folder / "topics.txt")
    assert org.json("import topics", org.folder / "topics.txt")["unchanged"] == 1
