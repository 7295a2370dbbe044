"""Scores with the extras asked for, as tables or as JSON."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from assessor.evaluation.pool_audit import leave_one_team_out, stopping
from assessor.evaluation.results import TaskResults
from assessor.evaluation.scores import differences, score
from assessor.report import score_tables
from assessor.report.table import Table
from assessor.stats.resampling import mean_intervals
from assessor.support.i18n import _


class ScoreReport:
    def __init__(
        self,
        results: TaskResults,
        measures: Sequence[str],
        per_topic: bool,
        significance: bool,
        bounds: bool,
        leave_team_out: bool,
    ) -> None:
        self._results, self._per_topic = results, per_topic
        self._scores = score(results, measures)
        self._measure = self._scores.lead_measure
        self._differences = differences(self._scores) if significance else None
        self._stopping = stopping(results) if bounds else None
        self._left_out = leave_one_team_out(results, self._measure) if leave_team_out else None

    def warnings(self) -> list[str]:
        disputed = sum(len(standing.disputed) for standing in self._results.standings)
        return [
            _("Disputed pages, which earn nothing until they are settled: {count}.").format(
                count=disputed
            )
        ] * bool(disputed)

    def tables(self) -> list[Table]:
        scores = self._scores
        tables = [score_tables.scores_table(scores)]
        if self._per_topic:
            tables += [
                replace(score_tables.topic_scores_table(scores, name), places=4)
                for name in scores.by_topic
            ]
        if self._differences is not None:
            tables.append(score_tables.differences_table(self._differences, self._measure))
        if self._stopping:
            tables.append(score_tables.bounds_table(self._stopping))
        if self._left_out is not None:
            tables.append(score_tables.left_out_table(self._left_out, self._measure))
        return tables

    def as_json(self) -> dict[str, Any]:
        scores = self._scores
        spans = mean_intervals(scores.by_topic[self._measure])
        runs = []
        for i in scores.order:
            run = scores.runs[i]
            row: dict[str, Any] = {"run": run.name, "team": run.team, "official": run.official}
            row |= {name: float(means[i]) for name, means in scores.means.items()}
            row["interval"] = spans[i]
            if self._per_topic:
                row["by_topic"] = {
                    name: dict(zip(scores.topics, each[i].tolist(), strict=True))
                    for name, each in scores.by_topic.items()
                }
            runs.append(row)
        report: dict[str, Any] = {"topics": len(scores.topics), "runs": runs}
        if self._differences is not None:
            report["differences"] = [
                d._asdict() | {"better": d.better.label, "worse": d.worse.label}
                for d in self._differences
            ]
        if self._stopping:
            report["bounds"] = [b._asdict() | {"run": b.run.label} for b in self._stopping.bounds]
            report["could_swap"] = [
                [above.label, below.label] for above, below in self._stopping.could_swap
            ]
            report["new_positives"] = self._stopping.new_positives
        if self._left_out is not None:
            report["leave_team_out"] = [
                r._asdict() | {"run": r.run.label, "team": r.run.team} for r in self._left_out
            ]
        return report
