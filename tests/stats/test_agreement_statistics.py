import json

import krippendorff
import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from assessor.stats.agreement import (
    binary_pair_statistics,
    cohen_kappa,
    coincidences,
    dichotomize,
    group_statistics,
    krippendorff_alpha,
    quadratic_kappa,
)

OUR_NAMES = {"alpha_nominal": "krippendorff_alpha"}


def votes_per_label(example):
    if "counts" in example:
        return np.array(example["counts"])
    ratings = example.get("ratings") or [
        [first, second] for (first, second), n in np.ndenumerate(example["table"]) for _ in range(n)
    ]
    labels = sorted({label for item in ratings for label in item} - {None})
    return np.array([[item.count(label) for label in labels] for item in ratings])


def test_the_published_examples(real_data):
    examples = json.loads((real_data / "agreement-examples.json").read_text("utf-8"))
    for example in examples:
        counts = votes_per_label(example)
        ours = group_statistics(coincidences(counts[counts.sum(1) > 1].T).sum(-1))
        if "table" in example:
            ours["cohen_kappa"] = cohen_kappa(np.array(example["table"]))
        if (counts.sum(1) == 1).any():  # Gwet lets a lone vote into chance agreement, and we do not
            ours = {"krippendorff_alpha": ours["krippendorff_alpha"]}
        expected = {OUR_NAMES.get(name, name): v for name, v in example["recomputed"].items()}
        assert expected.keys() & ours.keys()
        for name in expected.keys() & ours.keys():
            assert ours[name] == pytest.approx(expected[name], abs=1e-6), example["name"]
    assert len(examples) == 9


def test_a_pair_worked_by_hand():
    figures = binary_pair_statistics(np.array([[4, 3], [1, 2]]))
    assert {name: float(value) for name, value in figures.items()} == pytest.approx(
        {"overlap": 2 / 6, "positive_agreement": 4 / 8, "cohen_kappa": 0.2, "gwet_ac1": 3 / 13}
    )


@pytest.mark.parametrize("seed", range(5))
def test_kappas_on_grades_equal_scikit_learns(seed):
    first, second = np.random.default_rng(seed).integers(0, 4, (2, 60))
    table = np.bincount(4 * first + second, minlength=16).reshape(4, 4)
    assert cohen_kappa(table) == pytest.approx(cohen_kappa_score(first, second))
    assert cohen_kappa(dichotomize(table, 2)) == pytest.approx(
        cohen_kappa_score(first >= 2, second >= 2)
    )
    assert quadratic_kappa(table, np.arange(4)) == pytest.approx(
        cohen_kappa_score(first, second, weights="quadratic")
    )


@pytest.mark.parametrize("level", ["nominal", "ordinal"])
@pytest.mark.parametrize("seed", range(5))
def test_alpha_on_grades_equals_the_krippendorff_packages(seed, level):
    counts = np.random.default_rng(seed).integers(0, 3, (40, 5))
    sums = coincidences(counts[counts.sum(1) > 1].T).sum(-1)
    assert krippendorff_alpha(sums, ordinal=level == "ordinal") == pytest.approx(
        krippendorff.alpha(value_counts=counts, level_of_measurement=level)
    )
