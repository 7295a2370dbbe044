import json

import numpy as np
import pytest

from assessor.stats.agreement import group_statistics, item_terms, pair_statistics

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
        ours = group_statistics(item_terms(votes_per_label(example)).sum(0))
        if "table" in example:
            ours |= pair_statistics(np.array(example["table"]))
        expected = {OUR_NAMES.get(name, name): v for name, v in example["recomputed"].items()}
        assert expected.keys() & ours.keys()
        for name in expected.keys() & ours.keys():
            assert ours[name] == pytest.approx(expected[name], abs=1e-6), example["name"]
    assert len(examples) == 9


def test_a_pair_worked_by_hand():
    figures = pair_statistics(np.array([[2, 1], [3, 4]]))
    assert {name: float(value) for name, value in figures.items()} == pytest.approx(
        {"overlap": 2 / 6, "positive_agreement": 4 / 8, "cohen_kappa": 0.2, "gwet_ac1": 3 / 13}
    )
