import gzip

import pytest
from scipy.stats import kendalltau

from assessor.campaign.standing import read_standings
from assessor.judging.events import Answer
from tests.builders import A, B, C, D, finish, place

pytrec_eval = pytest.importorskip("pytrec_eval")  # it has no wheel for Linux on Arm


def test_the_swap_test_on_dl19_equals_an_independent_one(real_data, org):
    source, opinions = real_data / "dl19", {}
    org("import topics", source / "topics.tsv", "--task", "td")
    org("import runs", source / "runs")
    for path in sorted((source / "main").iterdir()):
        org("import judgments", path, "--assessor", path.stem, "--relevant-from", 2)
        for topic, _zero, doc, grade in map(str.split, path.read_text().splitlines()):
            opinions.setdefault(topic, {}).setdefault(doc, []).append(int(int(grade) >= 2))
    runs = [
        pytrec_eval.parse_run(gzip.decompress(path.read_bytes()).decode().splitlines())
        for path in (source / "runs").iterdir()
    ]

    def hits(choose):
        qrels = {t: {doc: choose(said[:2]) for doc, said in opinions[t].items()} for t in opinions}
        scores = map(pytrec_eval.RelevanceEvaluator(qrels, {"P.10"}).evaluate, runs)
        return [sum(round(10 * topic["P_10"]) for topic in run.values()) for run in scores]

    rankings = [hits(choose) for choose in (lambda two: two[0], lambda two: two[-1], max, min)]
    expected = [kendalltau(rankings[0], ranking).statistic for ranking in rankings]
    swaps = org.json("agreement", "--audits")["swap"]
    assert [swap["tau"] for swap in swaps] == pytest.approx(expected)


def test_the_first_opinion_is_the_owners_and_a_lone_one_stays(org):
    org.topics("1")
    org.run("x", {"1": [A, C]})
    org.run("y", {"1": [B, C]})
    org("pool")
    org("assign", "zed")
    org.votes("zed", {A: 1, B: 0, C: 1})
    org.votes("ann", {A: 0, B: 1})
    org("rule", "1", A, "no", "--lead", "lead")
    swaps = org.json("agreement", "--audits")["swap"]
    assert [(s["means"]["x"], s["means"]["y"], s["tau"], s["fallen"]) for s in swaps] == [
        (0.2, 0.1, 1, ""),
        (0.1, 0.2, -1, "x"),
        (0.2, 0.2, None, ""),
        (0.1, 0.1, None, ""),
    ]


def test_rechecks_take_yeses_then_popular_noes_and_stay_out_of_the_headline(org):
    filler = [f"{D}{n}" for n in range(9)]
    org.topics("1")
    org.run("x", {"1": [B, *filler, A]})
    org.run("y", {"1": [B, C]})
    org("pool", "--depth", 11)
    org("assign", "ann", "bo", "--overlap", 0)
    finish(org.desk("ann"), lambda topic, doc: doc == A)
    for _repeat in range(2):
        org("assign", "ann", "bo", "--recheck", 0.15)
    reasons = read_standings(org.campaign, "td")[0].assigned["bo"]
    assert {doc for doc, reason in reasons.items() if reason == "recheck"} == {A, B}
    assert len(reasons) == 3
    assert b"recheck" not in org.packs("--assessor", "bo")[0].read_bytes()
    finish(org.desk("bo"))
    found = org.json("agreement")
    assert (found["items"], found["left_out"]["rechecks"]) == (1, 2)
    assert org.disputed() == [A]


def test_contradictions(org):
    org.pooled([A, A + "sub/", B], topics="12")
    org.votes("ann", {A: 1, A + "sub/": 1, B: 0})
    org.votes("ann", {A: 0, A + "sub/": 0, B: 0}, topic="2")
    org.topics("7", task="nav")
    org.targets({"7": C})
    org.run("n", {"7": [A]}, task="nav")
    found = [
        (each["topic"], each["finding"])
        for task in ("td", "nav")
        for each in org.json("agreement", "--audits", "--task", task)["contradictions"]
    ]
    assert found == [
        ("1", "Over a third of the judged pages are positive: 2 of 3."),
        ("1", "A page and a page above it are both key resources."),
        ("2", "The topic has no positive."),
        ("7", "No run found the target."),
    ]


def test_conduct_shows_pace_haste_drift_and_agreement_with_rulings(org):
    docs = [f"{A}{n}" for n in range(8)]
    org.pooled(docs)
    desk = org.desk("ann")
    for n, doc in enumerate(docs):
        desk.answer(place(desk, doc), Answer.YES if n < 2 else Answer.NO, "", 20 if n < 6 else 0.5)
    for doc in docs[1:3]:
        org("rule", "1", doc, "no", "--lead", "lead")
    (ann,) = org.json("agreement", "--audits")["conduct"]
    figures = [ann[name] for name in ("yes_share", "with_rulings", "seconds", "too_fast")]
    assert figures == [0.25, 0.5, 20, 2]
    assert ann["drift"] == [[1, 20], [0, 20], [0, 20], [0, 0.5]]


def test_in_navigation_a_confirmed_copy_is_swapped_and_left_out_like_any_positive(org):
    org.topics("1", task="nav")
    org.targets({"1": A})
    org.run("x", {"1": [B, C, D, A]}, task="nav")
    org.run("y", {"1": [C, A]}, task="nav")
    org("pool", "--depth", 1)
    org.votes("ann", {B: 1, C: 0}, task="nav")
    org.votes("bo", {B: 0}, task="nav")
    org("rule", "1", B, "yes", "--lead", "lead")
    swaps = org.json("agreement", "--audits")["swap"]
    assert [swap["means"]["x"] for swap in swaps] == [1, 0.25, 1, 0.25]
    x, _y = org.json("score", "--leave-team-out")["leave_team_out"]
    assert (x["score"], x["score_without"], x["rank_without"]) == (1, 0.25, 2)
