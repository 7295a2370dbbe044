"""Agreement of a million judgments: 50 people, of whom ten answer each page."""

from collections import defaultdict
from functools import partial
from math import isclose, isnan

import numpy as np

from assessor.formats.qrels import format_qrels
from tests.benchmarks.timing import assessor, compared, measure, race
from tests.benchmarks.track import Track
from tests.benchmarks.web import Web

_PEOPLE, _VOTES_PER_PAGE, _PAGES_PER_TOPIC = 50, 10, 2000


def all_pairs(bench):
    script, folder = bench.peer_script("agreement"), bench.scratch
    track = Track(bench.seed, Web(bench.seed, 5_700_000), "td", bench.scaled(50))
    file, votes = track.start_campaign(folder / "agreement.campaign"), _votes(track)
    for name, lines in votes.items():
        qrels = folder / f"{name}.qrels"
        qrels.write_bytes(format_qrels(lines))
        assessor("import", "judgments", file, qrels, "--assessor", name)
    ours, theirs = race(
        partial(assessor, "agreement", file, "--json"), partial(measure, [*script, folder])
    )
    found, expected = ours.json, theirs.json
    assert isclose(found["krippendorff_alpha"], expected["alpha"]), "alpha differs"
    kappas = {f"{pair['a']} {pair['b']}": pair["cohen_kappa"] for pair in found["pairs"]}
    for pair, kappa in expected["kappas"].items():
        same = kappas[pair] is None if isnan(kappa) else isclose(kappas[pair], kappa, abs_tol=1e-9)
        assert same, f"kappa of {pair} differs"
    work = f"Agreement of {sum(map(len, votes.values())):,} judgments"
    yield compared(work, ours, "scikit-learn and krippendorff", theirs, 10)


def _votes(track):
    random, votes = track.random, defaultdict(list)
    for topic, query in track.queries.items():
        for place in np.argsort(-query.merit)[:_PAGES_PER_TOPIC].tolist():
            doc = query.urls[place].decode()
            people = random.permutation(_PEOPLE)[:_VOTES_PER_PAGE].tolist()
            answers = random.random(_VOTES_PER_PAGE) < (0.8 if doc in query.relevant else 0.02)
            for person, answer in zip(people, answers.tolist(), strict=True):
                votes[f"assessor-{person:02}"].append((str(topic), doc, int(answer)))
    return votes
