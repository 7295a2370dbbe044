"""The sections of the Results and Audit screens, which are also those of the report.

A section that has nothing to score yet raises `RefusedError`.
"""

from collections.abc import Callable

from assessor.pages.urls import readable
from assessor.report import agreement_tables, audit_tables, score_tables
from assessor.report.analysis import Analysis
from assessor.report.drafts import marked
from assessor.report.table import Part, Table
from assessor.report.words import answer_name
from assessor.support.i18n import N_, _

Section = Callable[[Analysis], list[Part]]


def scores(analysis: Analysis) -> list[Part]:
    from assessor.report.charts import score_chart  # matplotlib is slow to import

    chart = score_chart(analysis.scores, analysis.evidence)
    return [score_tables.scores_table(analysis), marked(chart, analysis.evidence)]


def topic_scores(analysis: Analysis) -> list[Part]:
    return [score_tables.topic_scores_table(analysis, analysis.scores.first_measure)]


def significance(analysis: Analysis) -> list[Part]:
    return [score_tables.significance_table(analysis)]


def can_we_stop(analysis: Analysis) -> list[Part]:
    from assessor.report.charts import depth_chart

    chart = depth_chart(analysis.stopping)
    return [score_tables.bounds_table(analysis), marked(chart, analysis.evidence)]


def teams_left_out(analysis: Analysis) -> list[Part]:
    return [score_tables.left_out_table(analysis)]


def qrels(analysis: Analysis) -> list[Part]:
    task, runs = analysis.task, [run.id for run in analysis.runs]
    lines = [(state.topic.id, *line) for state in analysis.states for line in state.qrels(runs)]
    names = {grade: answer_name(task, grade) for grade in task.grades}
    table = Table(
        _("Qrels"),
        [_("Topic"), _("Verdict"), _("Page")],
        [[topic, names[grade], readable(doc)] for topic, doc, grade in lines],
        empty=_("No page has a verdict yet."),
        keys=[(topic, doc) for topic, doc, _grade in lines],
    )
    return [marked(table, analysis.evidence)]


def agreement(analysis: Analysis) -> list[Part]:
    parts: list[Part] = [agreement_tables.overall_table(analysis)]
    if analysis.agreement.pairs:
        parts.append(agreement_tables.pair_heat_map(analysis))
    parts.append(agreement_tables.pairs_table(analysis))
    if analysis.agreement.pairs and not analysis.task.is_binary:
        parts.append(agreement_tables.grades_table(analysis))
    if analysis.agreement.models:
        parts.append(agreement_tables.models_table(analysis))
    return parts


def topic_agreement(analysis: Analysis) -> list[Part]:
    return [agreement_tables.topic_agreement_table(analysis)]


def people(analysis: Analysis) -> list[Part]:
    return [audit_tables.conduct_table(analysis), agreement_tables.others_table(analysis)]


def swap(analysis: Analysis) -> list[Part]:
    return [audit_tables.swap_table(analysis)]


def contradictions(analysis: Analysis) -> list[Part]:
    return [audit_tables.contradictions_table(analysis)]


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
    N_("Contradictions"): contradictions,
}
