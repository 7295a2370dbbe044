import csv
import random
from itertools import combinations

import krippendorff
import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from tests.builders import A, B, C, D, key_resource, say


@pytest.mark.parametrize("folder", ["main", "agreement-round"])
def test_dl19_to_four_places(real_data, org, folder):
    source = real_data / "dl19"
    org("import topics", source / "topics.tsv", "--task", "td")
    for path in (source / folder).iterdir():
        org("import judgments", path, "--assessor", path.stem[-1], "--relevant-from", 2)
    found = org.json("agreement")
    ours = {f"{pair['a']},{pair['b']}": pair for pair in found["pairs"]} | {"all": found}
    lines = (source / "expected-agreement.tsv").read_text().splitlines()
    rows = csv.DictReader(lines, delimiter="\t")
    rows = [row for row in rows if (row["round"], row["labels"]) == (folder, "binary>=2")]
    assert {row["assessors"] for row in rows} == ours.keys()
    for row in rows:
        expected = None if row["value"] == "nan" else pytest.approx(float(row["value"]), abs=1e-5)
        assert ours[row["assessors"]][row["measure"].removesuffix("_nominal")] == expected
        assert row["assessors"] == "all" or ours[row["assessors"]]["items"] == int(row["items"])


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(15))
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
    assert "undefined: no page has two votes" in org("agreement").stdout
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
