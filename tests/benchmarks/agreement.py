"""Agreement of a million judgments: 50 people, of whom ten answer each page."""

from collections import defaultdict
from functools import partial
from math import isclose, isnan

import numpy as np

from assessor import Campaign
from assessor.formats.qrels import format_qrels
from tests.benchmarks.timing import assessor, compared, measure, race
from tests.benchmarks.track import Track
from tests.benchmarks.web import Web

_PEOPLE, _VOTES_PER_PAGE, _PAGES_PER_TOPIC = 50, 10, 2000
# How likely each grade is, on a page that is not relevant and on one that is.
_ODDS = {
    "adhoc": ([0.98, 0.02], [0.2, 0.8]),
    "graded": ([0.8, 0.16, 0.03, 0.01], [0.05, 0.2, 0.45, 0.3]),
}


def two_labels(bench):
    yield _all_pairs(bench, "adhoc", "krippendorff_alpha", "cohen_kappa")


def four_grades(bench):
    yield _all_pairs(bench, "graded", "krippendorff_alpha_ordinal", "cohen_kappa_quadratic")


def _all_pairs(bench, task, alpha, kappa):
    script, folder, labels = bench.peer_script("agreement"), bench.scratch, len(_ODDS[task][0])
    track = Track(bench.seed, Web(bench.seed, 5_700_000), "td", bench.scaled(50))
    file, votes = track.start_campaign(folder / "agreement.campaign", task), _votes(track, task)
    with Campaign(file) as campaign:
        for name, lines in votes.items():
            qrels = folder / f"{name}.qrels"
            qrels.write_bytes(format_qrels(lines))
            campaign.imports.judgments(qrels, assessor=name).store()
    ours, theirs = race(
        partial(assessor, "agreement", file, "--json"), partial(measure, [*script, folder, labels])
    )
    found, expected = ours.json, theirs.json
    assert isclose(found[alpha], expected["alpha"]), "alpha differs"
    kappas = {f"{pair['a']} {pair['b']}": pair[kappa] for pair in found["pairs"]}
    for pair, value in expected["kappas"].items():
        same = kappas[pair] is None if isnan(value) else isclose(kappas[pair], value, abs_tol=1e-9)
        assert same, f"kappa of {pair} differs"
    work = f"Agreement of {sum(map(len, votes.values())):,} judgments, {labels} labels"
    return compared(work, ours, "scikit-learn and krippendorff", theirs, 10)


def _votes(track, task):
    random, votes = track.random, defaultdict(list)
    for topic, query in track.queries.items():
        for place in np.argsort(-query.merit)[:_PAGES_PER_TOPIC].tolist():
            doc = query.urls[place].decode()
            people = random.permutation(_PEOPLE)[:_VOTES_PER_PAGE].tolist()
            odds = _ODDS[task][doc in query.relevant]
            answers = random.choice(len(odds), _VOTES_PER_PAGE, p=odds)
            for person, answer in zip(people, answers.tolist(), strict=True):
                votes[f"assessor-{person:02}"].append((str(topic), doc, answer))
    return votes
