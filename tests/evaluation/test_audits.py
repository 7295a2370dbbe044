import gzip

import pytest
from scipy.stats import kendalltau

from assessor import Campaign
from tests.builders import A, B, C, D, place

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
    org.votes("zed", {A: 1, B: 0, C: 1, D: 1})
    org.votes("ann", {A: 0, B: 1, D: 1})
    org("rule", "1", A, "no", "--lead", "lead")
    swaps = org.json("agreement", "--audits")["swap"]
    assert [(s["means"]["x"], s["means"]["y"], s["tau"], s["fallen"]) for s in swaps] == [
        (0.2, 0.1, 1, ""),
        (0.1, 0.2, -1, "x"),
        (0.2, 0.2, None, ""),
        (0.1, 0.1, None, ""),
    ]


def test_the_swap_test_is_withheld_until_most_positives_have_two_opinions(org):
    org.pooled([A, B, C, D])
    org.votes("ann", {A: 1, B: 1, C: 1, D: 1})
    org.votes("bo", {A: 1})
    found = org.json("agreement", "--audits")
    assert found["swap"] == []
    assert "1 of 4 have them. Have 2 more positives" in found["withheld"]["swap"]
    assert found["withheld"]["swap"] in org("agreement", "--audits").stdout
    org.votes("bo", {B: 1, C: 0})
    assert len(org.json("agreement", "--audits")["swap"]) == 4


def test_moving_open_work_leaves_the_first_opinion_with_who_gave_it(org):
    org.pooled([A, B, C, D])
    org("assign", "zed")
    org.votes("zed", {A: 1, B: 1, C: 0})
    org.votes("ann", {A: 0, B: 0})
    org("assign", "ann", "--from", "zed")
    swaps = org.json("agreement", "--audits")["swap"]
    assert [swap["relevant"] for swap in swaps] == [2, 0, 2, 0]


def test_on_grades_the_swap_test_takes_the_higher_and_the_lower_on_the_measure_asked_for(org):
    org.topics("1", task="graded")
    org.run("x", {"1": [A, B]}, task="graded")
    org.votes("ann", {A: 3, B: 2}, task="graded")
    org.votes("bo", {A: 1, B: 3}, task="graded")
    swaps = org.json("agreement", "--audits", "--measure", "P(rel=3)@2")["swap"]
    assert [swap["means"]["x"] for swap in swaps] == [0.5, 0.5, 1, 0]


def test_an_unfinished_topic_is_never_said_to_have_no_positive(org):
    org.pooled([A, B])
    org.votes("ann", {A: 1, B: 0})
    org.votes("bo", {A: 0, B: 0})
    assert org.json("agreement", "--audits")["contradictions"] == []


def test_the_lead_is_told_of_a_page_that_changed_after_it_was_judged(org):
    org.collection([A, B, C])
    org.pooled([A, B, C])
    with Campaign(org.campaign.path) as campaign:
        desk = campaign.judgments.desk("ann")
        desk.answer(place(desk, A), 1, digest=campaign.collection.page(A).digest, seconds=5)
    org.collection({A: "This domain is for sale. " * 5, B: "b " * 50, C: "c " * 50})
    assert org.json("agreement", "--audits")["contradictions"] == [
        {"topic": "1", "finding": "The page has changed since it was judged.", "docs": [A]}
    ]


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
        ("1", "A page and a page above it are both relevant."),
        ("2", "The topic has no positive."),
        ("7", "No run found the target."),
    ]


def test_conduct_shows_pace_haste_drift_and_agreement_with_rulings(org):
    docs = [f"{A}{n}" for n in range(8)]
    org.pooled(docs)
    desk = org.desk("ann")
    for n, doc in enumerate(docs):
        desk.answer(place(desk, doc), int(n < 2), seconds=20 if n < 6 else 0.5)
    for doc in docs[1:3]:
        org("rule", "1", doc, "no", "--lead", "lead")
    (ann,) = org.json("agreement", "--audits")["conduct"]
    figures = [ann[name] for name in ("yes_share", "with_rulings", "seconds", "too_fast")]
    assert figures == [0.25, 0.5, 20, 2]
    assert ann["drift"] == [[1, 20], [0, 20], [0, 20], [0, 0.5]]


def test_in_navigation_a_confirmed_copy_is_swapped_and_left_out_like_any_positive(org):
    org.topics("1", task="nav")
    org.targets({"1": A})
    org.run("x", {"1": [B, C, D, A]}, "--team", "one", task="nav")
    org.run("y", {"1": [C, A]}, "--team", "two", task="nav")
    org("pool", "--depth", 1)
    org.votes("ann", {B: 1, C: 0}, task="nav")
    org.votes("bo", {B: 0}, task="nav")
    org("rule", "1", B, "yes", "--lead", "lead")
    swaps = org.json("agreement", "--audits")["swap"]
    assert [swap["means"]["x"] for swap in swaps] == [1, 0.25, 1, 0.25]
    x, _y = org.json("score", "--leave-team-out")["leave_team_out"]
    assert (x["score"], x["score_without"], x["rank_without"]) == (1, 0.25, 2)
