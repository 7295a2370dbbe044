"""Checking and storing 50 runs, and pooling them."""

import shutil
from functools import partial

from assessor.pages.urls import escape
from tests.benchmarks.timing import ASSESSOR, assessor, compared, measure, race
from tests.benchmarks.track import FOUR_COLUMNS, TREC, Track
from tests.benchmarks.web import Web

DEPTH = 100


class Submissions:
    """Ten teams' runs, and a campaign that awaits them."""

    def __init__(self, bench, layout=TREC, raw=False):
        web = Web(bench.seed, 5_700_000, raw)
        self.track = Track(bench.seed, web, "td", bench.scaled(50))
        self.folder, self.file = bench.scratch / "runs", bench.scratch / "runs.campaign"
        self.teams = self.track.write_runs(self.folder, 10, layout)
        self.paths = sorted(self.folder.glob("*/*"))
        self._blank = self.track.start_campaign(bench.scratch / "blank.campaign")

    def store(self, by_team=False):
        shutil.copy(self._blank, self.file)
        batches = [[team, "--team", team.name] for team in self.teams] if by_team else [self.paths]
        return measure(
            *([*ASSESSOR, "import", "runs", self.file, *batch] for batch in batches),
            [*ASSESSOR, "pool", self.file, "--depth", DEPTH],
        )

    def pool(self):
        return _pairs(assessor("export", "pool", self.file).output)


def against_trectools(bench):
    peer = partial(measure, [*bench.peer_script("pool"), bench.scratch / "runs", DEPTH])
    runs = Submissions(bench)
    ours, theirs = race(runs.store, peer)
    # We break ties as trec_eval does, and trectools the other way round.
    differing = runs.pool() ^ _pairs(theirs.output)
    assert differing <= set(_tied_across_the_cut(runs.paths)), "the pools differ"
    row = compared("Check, store and pool 50 runs", ours, "trectools", theirs, 5)
    row["Goal"] += (
        f"; half its memory, {'met' if ours.megabytes <= theirs.megabytes / 2 else 'short'}"
    )
    yield row


def raw_urls(bench):
    runs = Submissions(bench, FOUR_COLUMNS, raw=True)
    (ours,) = race(runs.store)
    rows = (line.split(b" ", 3) for path in runs.paths for line in path.read_bytes().splitlines())
    expected = {(t.decode(), escape(url)) for t, rank, _score, url in rows if int(rank) <= DEPTH}
    assert runs.pool() == expected, "the pool is not the runs' top"
    yield compared("Check, store and pool 50 runs: four columns, raw GBK and spaces", ours)


def _pairs(output):
    return {tuple(line.split()) for line in output.decode().splitlines()}


def _tied_across_the_cut(paths):
    for path in paths:
        rows = [line.split() for line in path.read_text().splitlines()]
        below = {(t, score) for t, _q0, _doc, rank, score, _run in rows if int(rank) == DEPTH + 1}
        cut = below & {(t, score) for t, _q0, _doc, rank, score, _run in rows if int(rank) == DEPTH}
        yield from ((t, doc) for t, _q0, doc, _rank, score, _run in rows if (t, score) in cut)
