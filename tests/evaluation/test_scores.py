import csv
import random

import pytest

from tests.builders import A, B, C, D

pytrec_eval = pytest.importorskip("pytrec_eval")  # it has no wheel for Linux on Arm

TREC_NAMES = {
    "P@5": "P_5",
    "P@10": "P_10",
    "P@15": "P_15",
    "P@100": "P_100",
    "RR": "recip_rank",
    "AP": "map",
    "AP@10": "map_cut_10",
    "Rprec": "Rprec",
    "Success@1": "success_1",
    "Success@5": "success_5",
    "Success@10": "success_10",
    "Bpref": "bpref",
    "nDCG": "ndcg",
    "nDCG@10": "ndcg_cut_10",
}
ALL_MEASURES = [f"--measure={name}" for name in TREC_NAMES]


def test_robust03_to_four_places(real_data, org):
    source = real_data / "robust03"
    org("import topics", source / "topics.txt", "--task", "td")
    org("import runs", source / "runs")
    org("import judgments", source / "qrels.txt", "--assessor", "nist")
    ours = {run["run"]: run for run in org.json("score", *ALL_MEASURES)["runs"]}
    lines = (source / "expected-scores.tsv").read_text().splitlines()
    expected = {row["run"]: row for row in csv.DictReader(lines, delimiter="\t")}
    assert ours.keys() == expected.keys()
    for run, row in expected.items():
        for name, column in TREC_NAMES.items():
            if column in row:
                assert ours[run][name] == pytest.approx(float(row[column]), abs=5.001e-5), run


@pytest.mark.parametrize(
    ("run", "output"), [("results.test", "out.test.a"), ("results.trunc", "out.test.aqc")]
)
def test_nists_own_outputs_to_four_places(real_data, org, run, output):
    source = real_data / "trec_eval"
    org.topics("301", "302", "303")
    org("import runs", source / run)
    org("import judgments", source / "qrels.test", "--assessor", "nist")
    (ours,) = org.json("score", *ALL_MEASURES)["runs"]
    rows = map(str.split, (source / output).read_text().splitlines())
    expected = {name: value for name, topic, value in rows if topic == "all"}
    for name, column in TREC_NAMES.items():
        assert f"{ours[name]:.4f}" == expected[column], name


@pytest.mark.parametrize("seed", range(5))
def test_every_measure_equals_pytrec_evals(org, seed):
    dice, docs = random.Random(seed), [f"d{n}" for n in range(30)]
    org.topics(*"12345")
    qrels = {
        topic: {doc: int(dice.random() < share) for doc in dice.sample(docs, dice.randint(1, 25))}
        for topic, share in zip("1234", (0, 0.2, 0.5, 0.9), strict=True)
    }
    for topic, grades in qrels.items():
        org.votes("ann", grades, topic=topic)
    run = {
        topic: {doc: dice.randint(0, 5) / 2 for doc in dice.sample(docs, dice.randint(1, 30))}
        for topic in dice.sample("12345", 4)
    }
    lines = (f"{t} Q0 {doc} 1 {score} x" for t in run for doc, score in run[t].items())
    org("import runs", org.write("x.txt", lines))
    (ours,) = org.json("score", "--per-topic", *ALL_MEASURES)["runs"]
    families = {
        "P",
        "map_cut",
        "success",
        "ndcg_cut",
        "ndcg",
        "recip_rank",
        "map",
        "Rprec",
        "bpref",
    }
    theirs = pytrec_eval.RelevanceEvaluator(qrels, families).evaluate(run)
    for name, column in TREC_NAMES.items():
        expected = {topic: theirs[topic][column] if topic in run else 0 for topic in qrels}
        assert ours["by_topic"][name] == pytest.approx(expected), name
        assert ours[name] == pytest.approx(sum(expected.values()) / 4)


@pytest.fixture
def half_judged(org):
    org.topics("1")
    org.run("x", {"1": [A, A + "sub/", B]}, "--team", "one")
    org.run("y", {"1": [B, C, D, D]}, "--team", "two")
    org("pool")
    org.votes("ann", {A: 1, A + "sub/": 1, B: 1})
    return org


def test_judged_share_and_distinct_key_sites(half_judged):
    runs = half_judged.json("score")["runs"]
    assert [(run["Judged@10"], run["KeySites@10"]) for run in runs] == [(1, 2), (0.25, 1)]


def test_leaving_a_team_out_drops_the_positives_that_only_it_pooled(half_judged):
    rows = half_judged.json("score", "--leave-team-out")["leave_team_out"]
    assert [(r["run"], r["unique"], r["score_without"]) for r in rows] == [
        ("x", 2, 0.1),
        ("y", 0, 0.1),
    ]


def test_any_measure_can_have_a_team_left_out(half_judged):
    found = half_judged.json("score", "--measure", "KeySites@10", "--leave-team-out")
    assert [(r["score"], r["score_without"]) for r in found["leave_team_out"]] == [(2, 1), (1, 1)]


def test_leaving_a_team_out_says_that_teams_are_needed(org):
    org.topics("1")
    org.run("x", {"1": [A]})
    org.run("y", {"1": [A, B]})
    org("pool")
    org.votes("ann", {A: 1, B: 0})
    found = org.json("score", "--leave-team-out")
    assert found["leave_team_out"] == []
    assert "Teams are needed" in found["withheld"]["leave_team_out"]
    assert "Teams are needed" in org("score", "--leave-team-out").stdout


def test_one_page_under_four_urls_earns_credit_once(org):
    same = [A + "linux/", A + "linux", A + "Linux/", D + "mirror/"]
    text = "A manual of the Linux kernel, with chapters on memory, files and networks. " * 3
    org.collection(dict.fromkeys(same, text) | {B: "b " * 50})
    org.pooled([*same, B])
    org.votes("ann", dict.fromkeys(same, 1) | {B: 0})
    scores = org.campaign.reports.scores()
    assert (scores["only"]["P@10"], scores["only"]["AP@10"], scores.is_draft) == (0.1, 1, True)


def test_results_are_not_called_judged_before_anyone_looked_for_the_targets_copies(org):
    copy = A + "default.htm"
    org.collection(
        {A: "The home page of A. " * 5, copy: "The home page of A. " * 5 + "1"} | {B: "b"}
    )
    org.topics("1", task="nav")
    org.targets({"1": A})
    org.run("x", {"1": [B, copy, C, A]}, task="nav")
    found = org.json("score", "--bounds")
    assert (found["draft"], found["runs"][0]["Judged@10"]) == (True, 0.25)
    assert (found["bounds"][0]["low"], found["bounds"][0]["high"]) == (0.25, 1)
    org("pool")
    found = org.json("score", "--bounds")
    assert (found["runs"][0]["Judged@10"], found["bounds"][0]["high"]) == (0.5, 0.5)


def test_a_run_that_always_wins_is_significantly_better(org):
    topics = [str(n) for n in range(1, 13)]
    org.topics(*topics)
    for name, doc in (("good", A), ("poor", B), ("worse", C)):
        org.run(name, dict.fromkeys(topics, (doc,)))
    qrels = org.write("q.txt", (f"{topic} 0 {A} 1" for topic in topics))
    org("import judgments", qrels, "--assessor", "ann")
    differences = org.json("score", "--significance")["differences"]
    significant = [(d["better"], d["worse"]) for d in differences if d["p_value"] < 0.05]
    assert significant == [("good", "poor"), ("good", "worse")]
