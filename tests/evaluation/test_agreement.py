import csv
import random
from itertools import combinations

import krippendorff
import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score, confusion_matrix

from tests.builders import A, B, C, D, finish, key_resource, say

SITES = [f"http://s{n}.test/" for n in range(40)]


@pytest.mark.parametrize("task", ["td", "graded"])
@pytest.mark.parametrize("folder", ["main", "agreement-round"])
def test_dl19_to_four_places(real_data, org, folder, task):
    source = real_data / "dl19"
    org("import topics", source / "topics.tsv", "--task", task)
    for path in (source / folder).iterdir():
        reduction = ["--relevant-from", 2] if task == "td" else []
        org("import judgments", path, "--assessor", path.stem[-1], *reduction)
    found = org.json("agreement")
    ours = {f"{pair['a']},{pair['b']}": pair for pair in found["pairs"]} | {"all": found}
    lines = (source / "expected-agreement.tsv").read_text().splitlines()
    rows = [row for row in csv.DictReader(lines, delimiter="\t") if row["round"] == folder]
    assert {row["assessors"] for row in rows} == ours.keys()
    for row in (row for row in rows if task == "graded" or row["labels"] != "graded"):
        name = row["measure"].removesuffix("_nominal") + "_grades" * (row["labels"] == "graded")
        expected = None if row["value"] == "nan" else pytest.approx(float(row["value"]), abs=1e-5)
        assert ours[row["assessors"]][name] == expected
        assert row["assessors"] == "all" or ours[row["assessors"]]["items"] == int(row["items"])
    assert ("krippendorff_alpha_ordinal" in found) == (task == "graded")
    low, high = found["intervals"]["krippendorff_alpha"]
    assert low < found["krippendorff_alpha"] < high


@pytest.mark.parametrize("seed", range(3))
def test_grades_against_scikit_learn_and_krippendorff(org, seed):
    dice = random.Random(seed)
    org.topics("1", task="graded")
    votes = {name: {doc: dice.randint(0, 3) for doc in dice.sample(SITES, 30)} for name in "abc"}
    for name, grades in votes.items():
        org.votes(name, grades, task="graded")
    report = org.campaign.reports.agreement()
    matrix = [[grades.get(doc, np.nan) for doc in SITES] for grades in votes.values()]
    alpha = krippendorff.alpha(matrix, level_of_measurement="ordinal")
    assert report["krippendorff_alpha_ordinal"] == pytest.approx(alpha)
    for (a, b), pair in report.pairs.items():
        both = [[votes[name][doc] for doc in votes[a] if doc in votes[b]] for name in (a, b)]
        kappa = cohen_kappa_score(*both, weights="quadratic", labels=range(4))
        assert pair.figures["cohen_kappa_quadratic"].value == pytest.approx(kappa)
        assert pair.grades == confusion_matrix(*both, labels=range(4)).tolist()
    assert len(report.pairs) == 3


def test_the_table_of_who_gave_which_grade(org):
    org.topics("1", task="graded")
    org.votes("ann", {A: 3, B: 3, C: 0, D: 1}, task="graded")
    org.votes("bo", {A: 2, B: 3, C: 0}, task="graded")
    (table,) = (t for t in org.campaign.reports.agreement().tables() if "Who gave" in t.title)
    assert [row for row in table.rows if row[2]] == [
        ["ann", "0 Irrelevant", 1, 1, 0, 0, 0],
        ["ann", "3 Perfect", 2, 0, 0, 1, 1],
        ["bo", "0 Irrelevant", 1, 1, 0, 0, 0],
        ["bo", "2 Highly relevant", 1, 0, 0, 0, 1],
        ["bo", "3 Perfect", 1, 0, 0, 0, 1],
    ]


def test_pages_with_one_vote_enter_no_figure(org):
    org.topics("1")
    org.votes("ann", {A: 1, B: 0, C: 0, D: 0})
    org.votes("bo", {A: 0, B: 1, C: 0, D: 0})
    before = org.json("agreement")
    org.votes("ann", dict.fromkeys(SITES, 0))
    after = org.json("agreement")
    assert after["fleiss_kappa"] == pytest.approx(-1 / 3)
    for name in ("items", "fleiss_kappa", "gwet_ac1", "krippendorff_alpha", "pairs", "topics"):
        assert after[name] == before[name]
    assert after["left_out"]["single"] == len(SITES)


@pytest.mark.parametrize(
    ("pages", "slips", "reason"),
    [(19, 3, "too few pages or sites"), (40, 0, "all answers are the same"), (20, 3, None)],
)
def test_an_interval_needs_enough_pages_and_some_width(org, pages, slips, reason):
    org.topics("1")
    org.votes("ann", {doc: n % 2 for n, doc in enumerate(SITES[:pages])})
    org.votes("bo", {doc: (n + (n < slips)) % 2 for n, doc in enumerate(SITES[:pages])})
    found = org.json("agreement")
    for figures in (found, found["pairs"][0], found["topics"][0]):
        assert (figures["intervals"]["gwet_ac1"] is None) == bool(reason)
        assert figures["no_interval"].get("gwet_ac1") == reason


def test_second_looks_change_no_figure_even_once_they_are_cancelled(org):
    org.pooled(SITES)
    org("assign", "ann", "bo", "--overlap", 0.5)
    finish(org.desk("ann"), lambda topic, doc: doc in SITES[:12])
    finish(org.desk("bo"), lambda topic, doc: doc in SITES[6:18])
    before = org.json("agreement")
    org("assign", "cy", "--recheck", 0.5)
    desk = org.desk("cy")
    given = finish(desk, lambda topic, doc: doc in SITES[:12])
    org("assign", "--from", "cy")
    after = org.json("agreement")
    assert after["left_out"]["rechecks"] == len(given) > 10
    for name in ("items", "fleiss_kappa", "krippendorff_alpha", "intervals", "pairs"):
        assert after[name] == before[name]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(8))
def test_sparse_random_votes_against_scikit_learn_and_krippendorff(org, seed):
    dice = random.Random(seed)
    topics, prevalence = "123"[: 1 + seed % 3], dice.choice([0.1, 0.3, 0.6])
    items = [(topic, f"http://s{n % 7}.test/{n}") for topic in topics for n in range(20)]
    org.topics(*topics)
    votes = {}
    for name in "abcd":
        chosen = dice.sample(items, dice.randint(2, len(items)))
        votes[name] = {item: int(dice.random() < prevalence) for item in chosen}
        lines = (f"{topic} 0 {doc} {grade}" for (topic, doc), grade in votes[name].items())
        org("import judgments", org.write("q.txt", lines), "--assessor", name)
    found = org.json("agreement")
    matrix = [[answers.get(item, np.nan) for item in items] for answers in votes.values()]
    alpha = krippendorff.alpha(matrix, value_domain=[0, 1], level_of_measurement="nominal")
    assert found["krippendorff_alpha"] == (None if np.isnan(alpha) else pytest.approx(alpha))
    pairs = {(pair["a"], pair["b"]): pair for pair in found["pairs"]}
    for a, b in combinations(votes, 2):
        if shared := [(votes[a][item], votes[b][item]) for item in votes[a].keys() & votes[b]]:
            pair, kappa = pairs.pop((a, b)), cohen_kappa_score(*zip(*shared, strict=True))
            assert pair["cohen_kappa"] == (None if np.isnan(kappa) else pytest.approx(kappa))
            counts = [pair[name] for name in ("both_yes", "only_a", "only_b", "both_no")]
            assert counts == [shared.count(cell) for cell in ((1, 1), (1, 0), (0, 1), (0, 0))]
    assert not pairs


def test_an_undefined_figure_says_so_and_why(org):
    org.pooled([A, B])
    assert org.json("agreement")["krippendorff_alpha"] is None
    assert org.json("agreement")["undefined"]["fleiss_kappa"] == "no page has two votes"
    assert "No page has two votes yet" in org("agreement").stdout
    for name in ("ann", "bo"):
        org.votes(name, {A: 0, B: 0})
    (pair,) = org.json("agreement")["pairs"]
    assert (pair["cohen_kappa"], pair["overlap"]) == (None, None)
    assert "undefined: all answers are the same" in org("agreement").stdout


def test_derived_withdrawn_and_model_answers_stay_out(org):
    org.pooled([A, A + "1.htm", B, C])
    for name in ("ann", "bo"):
        say(key_resource(org.desk(name), A), {B: "no"})
    org.votes("gone", {A: 0})
    org("withdraw", "assessor", "gone")
    org.votes("robot", {A: 0, B: 0}, "--model")
    found = org.json("agreement")
    assert (found["items"], found["krippendorff_alpha"]) == (2, 1)
    left_out = {kind: count for kind, count in found["left_out"].items() if count}
    assert left_out == {"derived": 1, "withdrawn": 1, "unjudged": 1}
    assert [(each["a"], each["only_b"]) for each in found["models"]] == [("robot", 1)] * 2


def test_a_confirmed_group_of_copies_is_one_item(org):
    org.pooled([A, B, D])
    say(key_resource(org.desk("ann"), A, copies=[B]), {D: "no"})
    say(org.desk("bo"), {A: "yes", B: "yes", D: "no"})
    (pair,) = org.json("agreement")["pairs"]
    assert (pair["items"], pair["both_yes"]) == (2, 1)
