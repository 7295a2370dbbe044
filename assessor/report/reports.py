"""The part of a campaign that gives its scores, its agreement and its report."""

from collections.abc import Sequence

from assessor.campaign.part import Part
from assessor.evaluation.provenance import explain_verdict
from assessor.report.agreement_report import AgreementReport
from assessor.report.analysis import Analysis
from assessor.report.judgments_table import judgments_table
from assessor.report.score_report import ScoreReport
from assessor.report.table import to_csv
from assessor.report.verdict_report import VerdictReport
from assessor.stats.measures import split_measures
from assessor.support.i18n import in_english
from assessor.support.progress import Progress, silent

Measures = str | Sequence[str]
"""These are names such as `nDCG@10`, in a list or in one text. With none, a task has its own."""


class Reports(Part):
    """Each report is of one moment, and holds up nobody who is judging."""

    def scores(
        self,
        task: str | None = None,
        measures: Measures = (),
        *,
        per_topic: bool = False,
        significance: bool = False,
        bounds: bool = False,
        leave_team_out: bool = False,
        progress: Progress = silent,
    ) -> ScoreReport:
        """Score every run. The tests and audits use the first measure."""
        with self._campaign.at_one_moment() as campaign:
            return ScoreReport(
                Analysis(campaign, task, progress, _listed(measures)),
                per_topic=per_topic,
                significance=significance,
                bounds=bounds,
                leave_team_out=leave_team_out,
            )

    def agreement(
        self,
        task: str | None = None,
        *,
        audits: bool = False,
        measure: Measures = (),
        progress: Progress = silent,
    ) -> AgreementReport:
        """`audits` adds each person's conduct, the contradictions and a swap test on `measure`."""
        with self._campaign.at_one_moment() as campaign:
            analysis = Analysis(campaign, task, progress, _listed(measure))
            return AgreementReport(analysis, audits=audits)

    def why(self, task: str | None, topic: str, page: str) -> VerdictReport:
        """Say who said what about a page and its copies, and what of it counts."""
        with self._campaign.at_one_moment() as campaign:
            provenance = explain_verdict(campaign, task, topic, page)
            return VerdictReport(provenance, Analysis(campaign, task).evidence)

    def judgments(self, task: str | None = None) -> bytes:
        """Return each person's current answers, reasons, notes and seconds as CSV."""
        with self._campaign.at_one_moment() as campaign, in_english():
            return to_csv(judgments_table(campaign, task))

    def html(self, measures: Measures = (), progress: Progress = silent) -> bytes:
        """Return one self-contained page on the progress, audits and scores of every task."""
        from assessor.report.html import render_report  # Jinja is slow to import

        with self._campaign.at_one_moment() as campaign:
            return render_report(campaign, _listed(measures), progress)


def _listed(measures: Measures) -> list[str]:
    return split_measures(measures if isinstance(measures, str) else " ".join(map(str, measures)))
