"""Scoring 50 runs: from their files, once stored, and with each team left out."""

import sys
from functools import partial
from math import isclose

from assessor.formats.qrels import format_qrels
from tests.benchmarks.importing import DEPTH, Submissions
from tests.benchmarks.timing import ASSESSOR, assessor, compared, measure, race

_MEASURES = {
    "P@10": "P_10",
    "AP": "map",
    "RR": "recip_rank",
    "Rprec": "Rprec",
    "nDCG@10": "ndcg_cut_10",
}
_OPTIONS = ["--json", *(f"--measure={name}" for name in _MEASURES)]


def from_files(bench):
    """Each turn starts a campaign, and stores the topics, runs and qrels before it scores."""
    script = bench.peer_script("score")
    runs, qrels = _judged(bench)
    file, topics = bench.scratch / "new.campaign", runs.track.write_topics(bench.scratch / "topics")

    def anew(*commands):
        file.unlink(missing_ok=True)
        return measure(*commands)

    commands = (
        ["new", file],
        ["import", "topics", file, topics, "--task", "adhoc"],
        ["import", "runs", file, runs.folder],
        ["import", "judgments", file, qrels, "--assessor", "oracle"],
        ["score", file, *_OPTIONS],
    )
    python = [sys.executable, "-m", f"{__package__}.from_files"]
    by_python, by_commands, theirs = race(
        partial(anew, [*python, file, topics, runs.folder, qrels, *_MEASURES]),
        partial(anew, *([*ASSESSOR, *command] for command in commands)),
        partial(measure, [*script, runs.folder, qrels, *_MEASURES.values()]),
    )
    for way, ours in (("one Python script", by_python), ("five commands", by_commands)):
        _check_scores(ours, theirs)
        yield compared(f"From 50 run files to scores, {way}", ours, "pytrec_eval", theirs, 1.5)


def five_measures(bench):
    script = bench.peer_script("score")
    runs, qrels = _judged(bench)
    ours, theirs = race(
        partial(assessor, "score", runs.file, *_OPTIONS),
        partial(measure, [*script, runs.folder, qrels, *_MEASURES.values()]),
    )
    _check_scores(ours, theirs)
    yield compared("Score 50 stored runs, five measures", ours, "pytrec_eval", theirs, 6)


def _check_scores(ours, theirs):
    found = {row["run"]: row for row in ours.json["runs"]}
    for run, expected in theirs.json.items():
        for name, alias in _MEASURES.items():
            assert isclose(found[run][name], expected[alias]), f"{name} of {run} differs"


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
