"""The sections of the Results and Audit screens, which are also those of the report.

Each opens with its findings. A section that has nothing to score yet raises `RefusedError`.
"""

from collections.abc import Callable

from assessor.pages.urls import readable
from assessor.report import (
    agreement_tables,
    audit_findings,
    audit_tables,
    score_findings,
    score_tables,
)
from assessor.report.analysis import Analysis
from assessor.report.charts import depth_chart, score_chart
from assessor.report.drafts import with_evidence
from assessor.report.table import Block, Chart, Finding, Table, attention_first
from assessor.report.words import answer_name
from assessor.support.i18n import N_, _

Section = Callable[[Analysis], list[Block]]


def _section(findings: list[Finding], *blocks: Table | Chart) -> list[Block]:
    """Put the findings first. They say why a table has no rows, so such a table is left out."""
    return [*attention_first(findings), *(p for p in blocks if isinstance(p, Chart) or p.rows)]


def scores(analysis: Analysis) -> list[Block]:
    table = score_tables.scores_table(analysis)
    return _section(score_findings.scores(analysis), table, score_chart(analysis))


def topic_scores(analysis: Analysis) -> list[Block]:
    table = score_tables.topic_scores_table(analysis, analysis.scores.first_measure)
    return _section(score_findings.topic_scores(analysis), table)


def significance(analysis: Analysis) -> list[Block]:
    matrix = score_tables.significance_matrix(analysis)
    return _section(score_findings.significance(analysis), matrix)


def can_we_stop(analysis: Analysis) -> list[Block]:
    table = score_tables.bounds_table(analysis)
    return _section(score_findings.can_we_stop(analysis), table, depth_chart(analysis))


def teams_left_out(analysis: Analysis) -> list[Block]:
    return _section(score_findings.teams_left_out(analysis), score_tables.left_out_table(analysis))


def qrels(analysis: Analysis) -> list[Block]:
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
    return [with_evidence(table, analysis.evidence)]


def agreement(analysis: Analysis) -> list[Block]:
    tables = []
    if analysis.agreement.pairs:
        tables += [agreement_tables.overall_table(analysis), agreement_tables.pairs_table(analysis)]
    if len(analysis.agreement.pairs) > 1:
        tables.append(agreement_tables.pair_heat_map(analysis))
    if not analysis.task.is_binary:
        tables.append(agreement_tables.grades_table(analysis))
    tables += [audit_tables.model_rankings_table(analysis), agreement_tables.models_table(analysis)]
    findings = audit_findings.agreement(analysis) + audit_findings.doubtful_people(analysis)
    return _section(findings + audit_findings.models(analysis), *tables)


def topic_agreement(analysis: Analysis) -> list[Block]:
    table = agreement_tables.topic_agreement_table(analysis)
    return _section(audit_findings.topic_agreement(analysis), table)


def people(analysis: Analysis) -> list[Block]:
    tables = audit_tables.conduct_table(analysis), agreement_tables.others_table(analysis)
    return _section(audit_findings.people(analysis), *tables)


def swap(analysis: Analysis) -> list[Block]:
    return _section(audit_findings.swap(analysis), audit_tables.swap_table(analysis))


def contradictions(analysis: Analysis) -> list[Block]:
    table = audit_tables.contradictions_table(analysis)
    return _section(audit_findings.contradictions(analysis), table)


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
