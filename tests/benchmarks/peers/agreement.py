"""agreement.py FOLDER LABELS: scikit-learn's kappa for each pair, and alpha with 50 resamples.

On more than two labels, kappa has quadratic weights and alpha is ordinal.
"""

import json
import sys
from itertools import combinations
from pathlib import Path

import krippendorff
import numpy as np
from sklearn.metrics import cohen_kappa_score

labels = list(range(int(sys.argv[2])))
level, weights = ("ordinal", "quadratic") if len(labels) > 2 else ("nominal", None)


def alpha(votes):
    return krippendorff.alpha(votes, value_domain=labels, level_of_measurement=level)


paths, items, answers = sorted(Path(sys.argv[1]).glob("*.qrels")), {}, []
for path in paths:
    rows = map(str.split, path.read_text().splitlines())
    answers.append({items.setdefault((t, doc), len(items)): int(n) for t, _0, doc, n in rows})
votes = np.full((len(paths), len(items)), np.nan)
for row, given in zip(votes, answers, strict=True):
    row[list(given)] = list(given.values())

kappas, answered = {}, ~np.isnan(votes)
for a, b in combinations(range(len(paths)), 2):
    shared = answered[a] & answered[b]
    kappas[f"{paths[a].stem} {paths[b].stem}"] = cohen_kappa_score(
        votes[a, shared], votes[b, shared], weights=weights
    )
random = np.random.default_rng(0)
drawn = [alpha(votes[:, random.integers(len(items), size=len(items))]) for _ in range(50)]
interval = np.percentile(drawn, [2.5, 97.5]).tolist()
print(json.dumps({"alpha": alpha(votes), "interval": interval, "kappas": kappas}))
