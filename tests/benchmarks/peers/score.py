"""score.py RUNS QRELS MEASURE..., with pytrec_eval."""

import json
import sys
from pathlib import Path
from statistics import fmean

import pytrec_eval

folder, qrels, *measures = sys.argv[1:]
with Path(qrels).open() as lines:
    evaluator = pytrec_eval.RelevanceEvaluator(pytrec_eval.parse_qrel(lines), measures)
means = {}
for path in Path(folder).glob("*/*"):
    with path.open() as lines:
        topics = evaluator.evaluate(pytrec_eval.parse_run(lines)).values()
    means[path.stem] = {name: fmean(topic[name] for topic in topics) for name in measures}
print(json.dumps(means))
