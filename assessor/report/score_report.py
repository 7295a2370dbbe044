"""Scores with the extras asked for, as values, tables or JSON."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from assessor.report import score_findings, score_tables
from assessor.report.analysis import Analysis
from assessor.report.base import Report
from assessor.report.drafts import evidence_json
from assessor.report.table import Table, attention_first


class ScoreReport(Report, Mapping[str, dict[str, float]]):
    """This maps each run, best first, to its score on each measure."""

    def __init__(
        self,
        analysis: Analysis,
        *,
        per_topic: bool = False,
        significance: bool = False,
        bounds: bool = False,
        leave_team_out: bool = False,
    ) -> None:
        self._analysis, self._scores, self._per_topic = analysis, analysis.scores, per_topic
        self._positions = {analysis.runs[i].label: i for i in self._scores.order}
        self.evidence = evidence = analysis.evidence
        self.is_draft = evidence.is_draft
        self.unpooled = [run.label for run in analysis.runs if run.id in evidence.unpooled]
        self.differences = analysis.differences if significance else None
        self.stopping = analysis.stopping if bounds else None
        self.leave_out = analysis.leave_out if leave_team_out else None
        findings = score_findings.scores(analysis)
        if significance:
            findings += score_findings.significance(analysis)
        if bounds:
            findings += score_findings.can_we_stop(analysis)
        if leave_team_out:
            findings += score_findings.teams_left_out(analysis)
        self.findings = attention_first(findings)

    def __getitem__(self, run: str) -> dict[str, float]:
        return {
            name: float(each[self._positions[run]]) for name, each in self._scores.means.items()
        }

    def __iter__(self) -> Iterator[str]:
        return iter(self._positions)

    def __len__(self) -> int:
        return len(self._positions)

    def by_topic(self, run: str) -> dict[str, dict[str, float]]:
        """Return a run's score on each topic, for each measure."""
        return {
            name: dict(zip(self._scores.topics, each[self._positions[run]].tolist(), strict=True))
            for name, each in self._scores.by_topic.items()
        }

    def tables(self) -> list[Table]:
        analysis = self._analysis
        tables = [score_tables.scores_table(analysis)]
        if self._per_topic:
            tables += [
                replace(score_tables.topic_scores_table(analysis, name), decimals=4)
                for name in self._scores.by_topic
            ]
        if self.differences is not None:
            tables.append(score_tables.differences_table(analysis))
        if self.stopping:
            tables.append(score_tables.bounds_table(analysis))
        if self.leave_out:
            tables.append(score_tables.left_out_table(analysis))
        return tables

    def _fields(self) -> dict[str, Any]:
        fields = evidence_json(self.evidence)
        fields |= {"topics": len(self._scores.topics), "runs": list(map(self._run_fields, self))}
        if self.differences is not None:
            fields["differences"] = [
                each._asdict() | {"better": each.better.label, "worse": each.worse.label}
                for each in self.differences
            ]
        if found := self.stopping:
            fields["bounds"] = [each._asdict() | {"run": each.run.label} for each in found.bounds]
            fields["could_swap"] = [[above.label, below.label] for above, below in found.could_swap]
            fields["uncertain"] = {"pages": found.uncertain, "unpooled": found.unpooled}
            fields["new_positives"] = found.new_positives
        if self.leave_out:
            fields["leave_team_out"] = [
                row._asdict() | {"run": row.run.label, "team": row.run.team}
                for row in self.leave_out.runs
            ]
            if self.leave_out.withheld:
                fields["withheld"] = {"leave_team_out": str(self.leave_out.withheld)}
        return fields

    def _run_fields(self, label: str) -> dict[str, Any]:
        position = self._positions[label]
        run = self._scores.runs[position]
        return {
            "run": run.name,
            "team": run.team,
            "official": run.official,
            "unpooled": label in self.unpooled,
            **self[label],
            "interval": self._scores.intervals[position],
            **({"by_topic": self.by_topic(label)} if self._per_topic else {}),
        }
