"""What stands in the way of final qrels, and that each obstacle has a way out."""

import pytest

from assessor import NotFinalError
from tests.builders import A, B, C, D, finish

TEXT = "A page with enough words on it to be more than an empty one. " * 3


def obstacles(org, task="td"):
    """Return their kinds, once export, release and status have agreed on them."""
    status = org.json("status")["tasks"][task]
    exit_status = 0 if status["final"] else 1
    refusal = org("export qrels", "--task", task, status=exit_status).stderr
    assert all(text in refusal for text in status["open"])
    if exit_status:
        assert "  assessor " in refusal
        refusal = org("release", "-o", org.folder / "release", status=1).stderr
        assert all(text in refusal for text in status["open"])
    return [each["kind"] for each in status["obstacles"]]


def unpooled(org):
    left_out = org.campaign.pools.unpooled_runs()
    return [run.name for run in org.campaign.runs.all() if run.id in left_out]


@pytest.fixture
def final(org):
    org.topics("1")
    org.run("early", {"1": [A, B]})
    org("pool")
    finish(org.desk("ann"), lambda topic, doc: doc == A)
    assert obstacles(org) == []
    return org


def test_a_late_run_waits_for_a_round(final):
    final.run("late", {"1": [C, A]})
    assert (obstacles(final), unpooled(final)) == (["late-runs"], ["late"])
    final("pool")
    assert (obstacles(final), unpooled(final)) == (["open-pages"], [])
    finish(final.desk("ann"))
    assert obstacles(final) == []


def test_a_late_run_that_would_add_nothing_is_no_obstacle(final):
    final.run("late", {"1": [B, A]})
    assert obstacles(final) == []


def test_a_run_left_out_on_purpose_is_marked_and_is_no_obstacle(final):
    final.run("late", {"1": [C]})
    final("pool", "--run", "early")
    assert (obstacles(final), unpooled(final)) == ([], ["late"])
    final.run("late", {"1": [D]}, "--replace")
    assert obstacles(final) == ["late-runs"]


def test_a_replaced_run_is_late(final):
    final.run("early", {"1": [C, A]}, "--replace")
    assert obstacles(final) == ["late-runs"]


def test_a_replaced_run_pooled_less_deep_than_before_is_marked(final):
    final.run("early", {"1": [A, C]}, "--replace")
    final("pool", "--depth", 1)
    assert (obstacles(final), unpooled(final)) == ([], ["early"])


def test_a_run_restored_after_the_round_that_missed_it_is_late(final):
    final.run("late", {"1": [C]})
    final("withdraw", "run", "late")
    final("pool")
    final("restore", "run", "late")
    assert obstacles(final) == ["late-runs"]


def test_withdrawing_the_round_that_took_a_run_makes_it_late_again(final):
    final.run("late", {"1": [C]})
    final("pool")
    final("withdraw", "round", "2")
    assert obstacles(final) == ["late-runs"]


def test_after_a_budgeted_round_a_late_run_is_owed_any_depth(org):
    pages = [f"{A}{n}" for n in range(12)]
    org.topics("1")
    org.run("early", {"1": pages})
    org("pool", "--strategy", "rbp", "--budget", 11)
    finish(org.desk("ann"))
    assert obstacles(org) == []
    org.run("late", {"1": pages})
    assert obstacles(org) == ["late-runs"]


def test_a_late_topic_waits_for_a_round(org):
    org.topics("1")
    org.run("x", {"1": [A], "2": [B]})
    org("pool")
    finish(org.desk("ann"))
    org.topics("1", "2")
    assert obstacles(org) == ["late-topics"]
    org("withdraw", "topic", "2")
    assert obstacles(org) == []


def test_pages_that_the_collection_gains_wait_for_a_round(org):
    org.collection([A])
    org.pooled([A, B])
    finish(org.desk("ann"))
    assert obstacles(org) == []
    org.collection([A, B])
    assert obstacles(org) == ["late-pages"]


def test_a_topic_that_runs_answer_needs_a_pool_or_a_verdict(org):
    org.topics("1", "2", "3")
    org.run("x", {"1": [A], "2": [B]})
    org.votes("ann", {A: 1})
    assert obstacles(org) == ["unpooled-topics"]
    org.votes("ann", {B: 0}, topic="2")
    assert (obstacles(org), unpooled(org)) == ([], [])


def test_a_changed_target_waits_for_its_own_candidates(org):
    org.collection({A: "Something else entirely.", B: TEXT, C: TEXT})
    org.topics("1", task="nav")
    org.targets({"1": A})
    org.run("x", {"1": [D, C, B]}, task="nav")
    org("pool")
    assert obstacles(org, "nav") == []
    org("import targets", org.write("other.txt", [f"1 {B}"]), "--replace")
    assert obstacles(org, "nav") == ["late-topics"]
    org("pool")
    finish(org.desk("ann"), lambda topic, doc: True)
    assert org.json("score")["runs"][0]["RR"] == 0.5


def test_navigation_that_was_never_pooled_is_not_final(chinese_web):
    kinds = [obstacle.kind for obstacle in chinese_web.qrels.obstacles("nav")]
    assert kinds == ["unpooled-topics"]


def test_a_late_team_gets_its_right_score_and_rank_on_dl19(real_data, campaign):
    source = real_data / "dl19"
    runs = sorted((source / "runs").iterdir())
    grades = {
        (topic, doc): int(grade)
        for topic, _zero, doc, grade in map(
            str.split, (source / "qrels.nist.txt").read_text().splitlines()
        )
    }

    def pool_and_judge():
        campaign.pools.add()
        pooled = (f"{t} 0 {doc} {grades.get((t, doc), 0)}\n" for t, doc in campaign.pools.pages())
        (path := campaign.path.with_name("votes.txt")).write_text("".join(pooled))
        campaign.imports.judgments(path, assessor="nist", relevant_from=2).store()

    campaign.imports.topics(source / "topics.tsv", "td").store()
    campaign.imports.runs([run for run in runs if "ICT" not in run.name]).store()
    pool_and_judge()
    campaign.imports.runs([run for run in runs if "ICT" in run.name]).store()
    with pytest.raises(NotFinalError, match="ICT-CKNRM_B"):
        campaign.qrels.make()
    pool_and_judge()
    scores = campaign.reports.scores(measures=["P@10"]).as_json()["runs"]
    ours = next(run["P@10"] for run in scores if run["run"] == "ICT-CKNRM_B")
    assert (round(ours, 3), 1 + sum(run["P@10"] > ours + 1e-9 for run in scores)) == (0.570, 17)


def test_a_round_to_a_depth_does_not_vouch_for_the_results_below_it(org):
    org.collection({A: "The page itself.", B: "Something else.", C: "The page itself."})
    org.topics("1", task="nav")
    org.targets({"1": A})
    org.run("only", {"1": [B, C]}, task="nav")
    org("pool", "--depth", 1)
    org.votes("ann", {B: 0}, task="nav")
    found = org.json("score", "--bounds")
    assert (found["runs"][0]["Judged@10"], found["bounds"][0]["high"]) == (0.5, 0.5)
