"""Scores from outside implementations: trec_eval, gdeval and cwl-eval, by way of ir_measures."""

import csv
import re
import shutil
from collections import defaultdict

import pytest

BINARY_FORMS = ["P{}@5", "P{}@100", "R{}@10", "AP{}", "AP{}@10", "RR{}", "RR{}@5", "Success{}@5"]
MEASURES = [
    *(
        form.format(rel)
        for form in [*BINARY_FORMS, "Rprec{}", "Bpref{}"]
        for rel in ("", "(rel=2)")
    ),
    *("nDCG", "nDCG@10", "RBP(rel=1)", "RBP(rel=2,p=0.5)", "Judged@10"),
    *(["ERR@10"] if shutil.which("perl") else []),  # its oracle is a Perl script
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


def released_scores(folder, task):
    lines = (folder / task / "scores.csv").read_text("utf-8-sig").splitlines()
    return {row["Run"]: row for row in csv.DictReader(lines)}


def trec_eval_scores(folder, task, run):
    """Carry out the commands in a release's README with trec_eval's own code."""
    pytrec_eval = pytest.importorskip("pytrec_eval")
    means = {}
    for line in (folder / "README.txt").read_text("utf-8").splitlines():
        if command := re.fullmatch(rf" +trec_eval -c (.+) ({task}/\S+) (\S+)", line):
            options, qrels_path, run_path = command.groups()
            qrels = pytrec_eval.parse_qrel((folder / qrels_path).read_text().splitlines())
            results = (folder / run_path.replace("RUN", run)).read_text().splitlines()
            level = int((re.findall(r"-l (\d)", options) or [1])[0])
            measures = set(re.findall(r"-m (\S+)", options))
            evaluator = pytrec_eval.RelevanceEvaluator(qrels, measures, level)
            for scores in evaluator.evaluate(pytrec_eval.parse_run(results)).values():
                for name, score in scores.items():
                    means[name] = means.get(name, 0) + score / len(qrels)
    return means
