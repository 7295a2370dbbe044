"""The sections of the Results and Audit screens, which are also those of the report."""

from collections.abc import Callable, Sequence
from functools import cached_property

from assessor.campaign.campaign import Campaign
from assessor.campaign.standing import Standing, read_standings
from assessor.evaluation.agreement import Agreement, measure_agreement
from assessor.evaluation.assessors import conduct
from assessor.evaluation.contradictions import contradictions
from assessor.evaluation.pool_audit import leave_one_team_out, stopping
from assessor.evaluation.results import TaskResults, load_results
from assessor.evaluation.scores import Scores, differences, score
from assessor.evaluation.swap import swap_test
from assessor.judging.tasks import TASKS
from assessor.report import audit_tables, score_tables
from assessor.report.table import Part
from assessor.support.i18n import N_
from assessor.support.progress import Progress, silent


class Analysis:
    """One task at one moment. What several sections need is worked out once."""

    def __init__(
        self,
        campaign: Campaign,
        task: str,
        progress: Progress = silent,
        measures: Sequence[str] = (),
    ) -> None:
        self.campaign, self.task, self.progress = campaign, task, progress
        self._measures = measures

    @cached_property
    def standings(self) -> list[Standing]:
        return read_standings(self.campaign, self.task)

    @cached_property
    def results(self) -> TaskResults:
        return load_results(self.campaign, self.task, self.progress, self.standings)

    @cached_property
    def scores(self) -> Scores:
        return score(self.results, self._measures)

    @cached_property
    def agreement(self) -> Agreement:
        return measure_agreement(self.standings, self.progress)


Section = Callable[[Analysis], list[Part]]


def scores(analysis: Analysis) -> list[Part]:
    from assessor.report.figures import score_chart

    return [score_tables.scores_table(analysis.scores), score_chart(analysis.scores)]


def topic_scores(analysis: Analysis) -> list[Part]:
    return [score_tables.topic_scores_table(analysis.scores, analysis.scores.lead_measure)]


def significance(analysis: Analysis) -> list[Part]:
    found, measure = differences(analysis.scores), analysis.scores.lead_measure
    return [score_tables.significance_table(found, measure)]


def can_we_stop(analysis: Analysis) -> list[Part]:
    from assessor.report.figures import depth_chart

    found = stopping(analysis.results)
    return [score_tables.bounds_table(found), depth_chart(found)]


def teams_left_out(analysis: Analysis) -> list[Part]:
    return [
        score_tables.left_out_table(
            leave_one_team_out(analysis.results), TASKS[analysis.task].measures[0]
        )
    ]


def agreement(analysis: Analysis) -> list[Part]:
    found = analysis.agreement
    models = [audit_tables.models_table(found)] if found.models else []
    return [
        audit_tables.overall_table(found),
        audit_tables.pair_heat_map(found),
        audit_tables.pairs_table(found),
        *models,
    ]


def topic_agreement(analysis: Analysis) -> list[Part]:
    return [audit_tables.topic_agreement_table(analysis.agreement)]


def people(analysis: Analysis) -> list[Part]:
    found = conduct(analysis.campaign, analysis.task, analysis.standings)
    return [audit_tables.conduct_table(found), audit_tables.others_table(analysis.agreement)]


def swap(analysis: Analysis) -> list[Part]:
    return [audit_tables.swap_table(swap_test(analysis.campaign, analysis.results))]


def contradicting(analysis: Analysis) -> list[Part]:
    return [
        audit_tables.contradictions_table(
            contradictions(analysis.campaign, analysis.task, analysis.standings)
        )
    ]


RESULTS: dict[str, Section] = {
    N_("Scores"): scores,
    N_("By topic"): topic_scores,
    N_("Significance"): significance,
    N_("Can we stop?"): can_we_stop,
    N_("Leave one team out"): teams_left_out,
}
AUDITS: dict[str, Section] = {
    N_("Agreement"): agreement,
    N_("By topic"): topic_agreement,
    N_("By assessor"): people,
    N_("Swap test"): swap,
    N_("Contradictions"): contradicting,
}
