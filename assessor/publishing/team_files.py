"""A team's folder: its own scores beside the best and the median, its findings and the qrels."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from assessor.campaign.runs import Run
from assessor.report.analysis import Analysis
from assessor.report.charts import topics_charts
from assessor.report.drafts import draft_title, run_cell, with_evidence
from assessor.report.page import Chapter, render_page
from assessor.report.table import Block, Cell, Chart, Finding, Table, show, to_csv
from assessor.stats.comparison import ranks
from assessor.support.arrays import Array
from assessor.support.i18n import in_english
from assessor.support.output import distinct_names
from assessor.support.processes import Report, run_in_processes
from assessor.support.progress import Progress
from assessor.support.version import __version__

Files = Iterator[tuple[str, bytes]]
_WORTH_PROCESSES = 40


class Submitted(NamedTuple):
    """These are one team's runs in a task, with that task's figures and qrels."""

    runs: list[Run]
    analysis: Analysis
    qrels: bytes


def draw_charts(analyses: list[Analysis], stage: str, progress: Progress) -> dict[Run, str]:
    """Return each run's chart as SVG. Each task's charts are drawn on a core of their own."""
    jobs, sizes = list(map(_drawing_job, analyses)), [len(each.runs) for each in analyses]
    charts = run_in_processes(jobs, sizes, _WORTH_PROCESSES, stage, progress)
    runs = (run for each in analyses for run in each.runs)
    return dict(zip(runs, chain.from_iterable(charts), strict=True))


def team_files(team: str, tasks: list[Submitted], charts: dict[Run, str]) -> Files:
    """Yield the name and the bytes of each file in a team's folder, in English."""
    chapters, is_draft = [], False
    for runs, analysis, qrels in tasks:
        folder, scores = analysis.task.name, _scores_table(analysis, runs)
        blocks: list[Block] = [*(_rank_finding(analysis, run) for run in runs), scores]
        yield f"{folder}/{'draft-' if analysis.is_draft else ''}qrels.txt", qrels
        yield f"{folder}/scores.csv", to_csv(scores)
        for run, name in zip(runs, distinct_names(run.name for run in runs), strict=True):
            chart, findings = (
                _chart(analysis, run, charts[run]),
                analysis.campaign.runs.findings(run),
            )
            blocks += [chart, _topics_table(analysis, run, analysis.scores.first_measure)]
            table = _topics_table(analysis, run, *analysis.scores.by_topic)
            rows = [[run_cell(run, analysis.evidence.unpooled), *row] for row in table.rows]
            by_topic = replace(table, columns=["Run", *table.columns], rows=rows)
            yield f"{folder}/by-topic/{name}.csv", to_csv(by_topic)
            yield f"{folder}/charts/{name}.svg", charts[run].encode("utf-8", "replace")
            text = "".join(f"{line}\n" for line in findings)
            yield f"{folder}/findings/{name}.txt", text.encode("utf-8", "replace")
        chapters.append(Chapter(draft_title(analysis.task.title, analysis.is_draft), blocks))
        is_draft |= analysis.is_draft
    title, byline = f"Results of {team}", f"Assessor {__version__}"
    yield "results.html", render_page(title, byline, chapters, is_draft=is_draft, language="en")


def _rank_finding(analysis: Analysis, run: Run) -> Finding:
    scores, position = analysis.scores, analysis.runs.index(run)
    means = scores.means[scores.first_measure]
    return Finding(
        f"{_name(analysis, run)} has {scores.first_measure} {means[position]:.4f}, and rank"
        f" {ranks(means)[position]} of {len(means)}. The median is {np.median(means):.4f}."
    )


def _scores_table(analysis: Analysis, runs: list[Run]) -> Table:
    means = analysis.scores.means
    by_run = np.array(list(means.values())).T
    run_ranks = ranks(means[analysis.scores.first_measure]).tolist()
    rows: list[list[Cell]] = [
        [run_cell(run, analysis.evidence.unpooled), run_ranks[i], *by_run[i].tolist()]
        for i in analysis.scores.order
        if (run := analysis.runs[i]) in runs
    ]
    rows += [
        [f"{name} of all runs", None, *row.tolist()]
        for name, row in _median_and_best(by_run).items()
    ]
    return with_evidence(Table("Scores", ["Run", "Rank", *means], rows), analysis.evidence)


def _topics_table(analysis: Analysis, run: Run, *measures: str) -> Table:
    scores, columns = analysis.scores, {}
    for measure in measures:
        columns[measure] = scores.by_topic[measure][analysis.runs.index(run)].tolist()
        for name, values in _median_and_best(scores.by_topic[measure]).items():
            columns[f"{name} {measure}"] = values.tolist()
    rows = [
        [topic, analysis.titles[topic], *values]
        for topic, *values in zip(scores.topics, *columns.values(), strict=True)
    ]
    table = Table(f"{_name(analysis, run)} by topic", ["Topic", "Title", *columns], rows)
    return with_evidence(table, analysis.evidence)


def _chart(analysis: Analysis, run: Run, svg: str) -> Chart:
    title = f"{analysis.scores.first_measure} of {_name(analysis, run)}"
    return with_evidence(Chart(title, lambda: svg), analysis.evidence)


def _drawing_job(analysis: Analysis) -> Callable[[Report], list[str]]:
    scores = analysis.scores
    names = [draft_title(_name(analysis, run), analysis.is_draft) for run in analysis.runs]
    by_topic = scores.by_topic[scores.first_measure]
    return partial(_draw, scores.first_measure, scores.topics, names, by_topic)


def _draw(
    measure: str, topics: list[str], names: list[str], by_topic: Array, report: Report
) -> list[str]:
    runs, charts = zip(names, by_topic, strict=True), []
    with in_english():  # a worker starts in the program's language
        for chart in topics_charts(measure, topics, runs, _median_and_best(by_topic)):
            charts.append(chart)
            report(len(charts))
    return charts


def _median_and_best(by_run: Array) -> dict[str, Array]:
    return {"Median": np.median(by_run, axis=0), "Best": by_run.max(0)}


def _name(analysis: Analysis, run: Run) -> str:
    return show(run_cell(run, analysis.evidence.unpooled))
