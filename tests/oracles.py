"""Scores from outside implementations: trec_eval, gdeval and cwl-eval, by way of ir_measures."""

from collections import defaultdict

import pytest

BINARY_FORMS = ["P{}@5", "P{}@100", "R{}@10", "AP{}", "AP{}@10", "RR{}", "RR{}@5", "Success{}@5"]
MEASURES = [
    *(
        form.format(rel)
        for form in [*BINARY_FORMS, "Rprec{}", "Bpref{}"]
        for rel in ("", "(rel=2)")
    ),
    *("nDCG", "nDCG@10", "ERR@10", "RBP(rel=1)", "RBP(rel=2,p=0.5)", "Judged@10"),
]


def outside_scores(names, qrels, run):
    """Return each measure's score on each topic. The run must have no ties."""
    ir_measures = pytest.importorskip("ir_measures")  # it cannot be installed on Linux on Arm
    name_of = {ir_measures.parse_measure(name): name for name in names}
    scores = defaultdict(dict)
    for metric in ir_measures.iter_calc(list(name_of), qrels, run):
        scores[name_of[metric.measure]][metric.query_id] = metric.value
    assert scores.keys() == set(names)
    return scores
