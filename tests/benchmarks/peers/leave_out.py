"""leave_out.py RUNS QRELS DEPTH, with pytrec_eval. A new rank needs every run rescored."""

import json
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import pytrec_eval


def mean_aps(qrels):
    evaluator = pytrec_eval.RelevanceEvaluator(qrels, ["map"])
    return {
        path: fmean(topic["map"] for topic in evaluator.evaluate(run).values())
        for path, run in runs.items()
    }


with Path(sys.argv[2]).open() as lines:
    qrels = pytrec_eval.parse_qrel(lines)
runs, teams = {}, defaultdict(set)
for path in Path(sys.argv[1]).glob("*/*"):
    with path.open() as lines:
        runs[path] = pytrec_eval.parse_run(lines)
    for topic, scores in runs[path].items():
        ranked = sorted(zip(scores.values(), scores, strict=True), reverse=True)
        for _score, doc in ranked[: int(sys.argv[3])]:
            teams[topic, doc].add(path.parent.name)

before, found = mean_aps(qrels), {}
for team in {path.parent.name for path in runs}:
    after = mean_aps(
        {
            topic: {doc: grade for doc, grade in grades.items() if teams[topic, doc] != {team}}
            for topic, grades in qrels.items()
        }
    )
    for path, score in after.items():
        if path.parent.name == team:
            rank = 1 + sum(other > score for other in after.values())
            found[path.stem] = {"score": before[path], "score_without": score, "rank_without": rank}
print(json.dumps(found))
