"""Scoring 50 stored runs, with all teams pooled and with each left out."""

from functools import partial
from math import isclose

from assessor.formats.qrels import format_qrels
from tests.benchmarks.importing import DEPTH, Submissions
from tests.benchmarks.timing import assessor, compared, measure, race

_MEASURES = {
    "P@10": "P_10",
    "AP": "map",
    "RR": "recip_rank",
    "Rprec": "Rprec",
    "nDCG@10": "ndcg_cut_10",
}


def five_measures(bench):
    script = bench.peer_script("score")
    runs, qrels = _judged(bench)
    ours, theirs = race(
        partial(assessor, "score", runs.file, "--json", *(f"--measure={m}" for m in _MEASURES)),
        partial(measure, [*script, runs.folder, qrels, *_MEASURES.values()]),
    )
    found = {row["run"]: row for row in ours.json["runs"]}
    for run, expected in theirs.json.items():
        for name, alias in _MEASURES.items():
            assert isclose(found[run][name], expected[alias]), f"{name} of {run} differs"
    yield compared("Score 50 runs, five measures", ours, "pytrec_eval", theirs, 6)


def leave_team_out(bench):
    script = bench.peer_script("leave_out")
    runs, qrels = _judged(bench)
    ours, theirs = race(
        partial(assessor, "score", runs.file, "--json", "--measure=AP", "--leave-team-out"),
        partial(measure, [*script, runs.folder, qrels, DEPTH]),
    )
    found = {row["run"].rpartition("/")[2]: row for row in ours.json["leave_team_out"]}
    for run, expected in theirs.json.items():
        for name, value in expected.items():
            assert isclose(found[run][name], value), f"{name} of {run} differs"
    yield compared("Leave one team out, 10 teams", ours, "pytrec_eval", theirs, 30)


def _judged(bench):
    runs, qrels = Submissions(bench), bench.scratch / "qrels.txt"
    runs.store(by_team=True)
    lines = [
        (topic, doc, int(runs.track.is_relevant(topic, doc))) for topic, doc in sorted(runs.pool())
    ]
    qrels.write_bytes(format_qrels(lines))
    assessor("import", "judgments", runs.file, qrels, "--assessor", "oracle")
    return runs, qrels
