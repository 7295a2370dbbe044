"""How many judgments each pooling strategy needs to rank dl19's runs as the full pool does.

NIST's qrels answer for the assessor, with grade 2 and up a yes. A page that NIST did not judge
is a no, and costs a judgment. The full pool is all that the runs retrieved. Depth grows by one a
round, and the others take five pages a topic.
"""

import re
import shutil
from itertools import count

from assessor import Campaign
from assessor.evaluation.results import TopicItems, lay_out
from assessor.formats.qrels import format_qrels
from assessor.stats.comparison import kendall_tau
from assessor.stats.measures import parse_measure
from assessor.stats.pooling import STRATEGIES
from tests.benchmarks.timing import assessor

_MEASURES = ("AP", "P@10")
_TAU, _BUDGET, _FULL_DEPTH = 0.9, 5, 100
_ROUNDS_TO_HOLD = 3
"""Tau wanders, so it has reached its goal only where it then stays for this many rounds."""
_TEAM = re.compile(r"input\.(ICT|TUA|TUW|UNH|bm25|idst|ms|p_|runid|srchvrs|test)")
"""The runs name no team, so the start of a run's name stands for it."""


def replay(bench):
    source = bench.data_set("dl19")
    blank = _import(source, bench.scratch / "blank.campaign")
    lines = map(str.split, (source / "qrels.nist.txt").read_text().splitlines())
    relevant = {(topic, doc) for topic, _zero, doc, grade in lines if int(grade) >= 2}
    ((full_size, truth),) = _rounds(blank, relevant, "depth", [_FULL_DEPTH])
    for strategy in STRATEGIES:
        sizes = count(1) if strategy == "depth" else (_BUDGET for _round in count())
        needed = _needed(_rounds(blank, relevant, strategy, sizes), truth)
        yield {
            "Strategy": strategy,
            **{f"Judgments a topic to tau {_TAU}, {m}": f"{needed[m]:.0f}" for m in _MEASURES},
            "Full pool": f"{full_size:.0f}",
        }


def _import(source, file):
    assessor("new", file)
    assessor("import", "topics", file, source / "topics.tsv", "--task", "adhoc")
    teams = {path: _TEAM.match(path.name)[1] for path in sorted((source / "runs").iterdir())}
    for team in dict.fromkeys(teams.values()):
        assessor("import", "runs", file, *(p for p in teams if teams[p] == team), "--team", team)
    return file


def _rounds(blank, relevant, strategy, sizes):
    """After each round, the judgments a topic so far, and the runs' means."""
    file, qrels = shutil.copy(blank, blank.with_stem(strategy)), blank.with_suffix(".qrels")
    with Campaign(file) as campaign:
        task, runs = campaign.tasks.get(None), campaign.runs.all()
        measures = {name: parse_measure(name, task.top_grade) for name in _MEASURES}
        for size in sizes:
            campaign.pools.add(strategy=strategy, size=size)
            pages = [(s.topic.id, doc) for s in campaign.judgments.states() for doc in s.open]
            if pages:
                qrels.write_bytes(format_qrels([(*page, int(page in relevant)) for page in pages]))
                campaign.imports.judgments(qrels, assessor="nist").store()
            states = campaign.judgments.states()
            results = lay_out(task, runs, [TopicItems.of(s, set()) for s in states], None)
            judged = sum(len(state.pool) for state in states) / len(states)
            yield judged, {name: results.means(measure) for name, measure in measures.items()}


def _needed(rounds, truth):
    streaks = {measure: [] for measure in _MEASURES}
    for judged, means in rounds:
        for measure, streak in streaks.items():
            if (kendall_tau(means[measure], truth[measure]) or 0) >= _TAU:
                streak.append(judged)
            elif len(streak) < _ROUNDS_TO_HOLD:
                streak.clear()
        if all(len(streak) >= _ROUNDS_TO_HOLD for streak in streaks.values()):
            break
    return {measure: streak[0] for measure, streak in streaks.items()}
