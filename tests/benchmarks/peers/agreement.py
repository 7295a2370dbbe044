"""agreement.py FOLDER: scikit-learn's kappa for each pair, and alpha with 50 resamples."""

import json
import sys
from itertools import combinations
from pathlib import Path

import krippendorff
import numpy as np
from sklearn.metrics import cohen_kappa_score


def alpha(votes):
    return krippendorff.alpha(votes, value_domain=[0, 1], level_of_measurement="nominal")


paths, items, answers = sorted(Path(sys.argv[1]).glob("*.qrels")), {}, []
for path in paths:
    rows = map(str.split, path.read_text().splitlines())
    answers.append({items.setdefault((t, doc), len(items)): int(yes) for t, _0, doc, yes in rows})
votes = np.full((len(paths), len(items)), np.nan)
for row, given in zip(votes, answers, strict=True):
    row[list(given)] = list(given.values())

kappas, answered = {}, ~np.isnan(votes)
for a, b in combinations(range(len(paths)), 2):
    shared = answered[a] & answered[b]
    kappas[f"{paths[a].stem} {paths[b].stem}"] = cohen_kappa_score(
        votes[a, shared], votes[b, shared]
    )
random = np.random.default_rng(0)
drawn = [alpha(votes[:, random.integers(len(items), size=len(items))]) for _ in range(50)]
interval = np.percentile(drawn, [2.5, 97.5]).tolist()
print(json.dumps({"alpha": alpha(votes), "interval": interval, "kappas": kappas}))
