"""The lead's audits: how each person judges, whether disagreement matters, and contradictions."""

from assessor.evaluation.assessors import PERIODS, TOO_FAST_SECONDS
from assessor.evaluation.reranking import Reranking
from assessor.evaluation.swap import Opinion
from assessor.evaluation.warning_signs import is_hasty
from assessor.pages.urls import readable
from assessor.report.analysis import Analysis
from assessor.report.drafts import run_cell, with_evidence
from assessor.report.table import Table
from assessor.stats.resampling import Estimate
from assessor.support.i18n import N_, _, abbreviate

_OPINIONS = {
    Opinion.FIRST: N_("First opinion"),
    Opinion.SECOND: N_("Second opinion"),
    Opinion.HIGHER: N_("Yes if either says so"),
    Opinion.LOWER: N_("Yes if both say so"),
}
_GRADED_OPINIONS = {Opinion.HIGHER: N_("The higher grade"), Opinion.LOWER: N_("The lower grade")}
_PAGES_NAMED = 3


def conduct_table(analysis: Analysis) -> Table:
    table = Table(
        _("Each assessor"),
        [
            _("Person"),
            _("Answers"),
            _("Share relevant"),
            _("Ruled on"),
            _("Upheld"),
            _("Timed"),
            _("Seconds a page"),
            _("Too fast"),
            _("Drift in share relevant"),
            _("Drift in seconds"),
        ],
        [
            [
                person.name,
                person.answers,
                person.yes_share,
                person.ruled,
                person.with_rulings if person.ruled else None,
                person.timed,
                person.seconds,
                person.too_fast if person.timed else None,
                " → ".join(f"{period.yes_share:.0%}" for period in person.drift),
                " → ".join(f"{period.seconds:.0f}" for period in person.drift),
            ]
            for person in sorted(analysis.conduct, key=lambda person: not is_hasty(person))
        ],
        _(
            "Times are medians of direct answers. “Too fast” is under {seconds:g} s. Drift"
            " follows the work in {stages} equal parts."
        ).format(seconds=TOO_FAST_SECONDS, stages=PERIODS),
        decimals=2,
        folded=[_("Timed"), _("Drift in share relevant"), _("Drift in seconds")],
    )
    return with_evidence(table, analysis.evidence)


def swap_table(analysis: Analysis) -> Table:
    test = analysis.swap
    names = _OPINIONS if analysis.task.is_binary else _OPINIONS | _GRADED_OPINIONS
    return _rerankings(
        analysis,
        _("Does disagreement change the result?"),
        {_(names[opinion]): swap for opinion, swap in test.swaps.items()},
        _("Each ranking by {measure} is compared with that under the first opinion, the owner's."),
    )


def model_rankings_table(analysis: Analysis) -> Table:
    return _rerankings(
        analysis,
        _("Would a model's labels change the result?"),
        {each.model: each.reranking for each in analysis.model_rankings if each.reranking},
        _("Each ranking by {measure} is compared with that under the verdicts."),
    )


def _rerankings(analysis: Analysis, title: str, found: dict[str, Reranking], note: str) -> Table:
    table = Table(
        title,
        [_("Scored under"), _("Relevant"), _("Kendall's τ"), _("Largest fall in rank"), _("Run")],
        [
            [
                name,
                each.relevant,
                Estimate(each.tau, None, N_("all runs tie")),
                each.largest_fall,
                run_cell(each.fallen, analysis.evidence.unpooled) if each.fallen else "",
            ]
            for name, each in found.items()
        ],
        note.format(measure=analysis.measures[0]),
        decimals=3,
    )
    return with_evidence(table, analysis.evidence)


def contradictions_table(analysis: Analysis) -> Table:
    table = Table(
        _("Contradictions"),
        [_("Topic"), _("Title"), _("Finding"), _("Pages")],
        [
            [
                each.topic,
                analysis.titles[each.topic],
                str(each.finding),
                abbreviate(map(readable, each.docs), _PAGES_NAMED),
            ]
            for each in analysis.contradictions
        ],
        keys=analysis.contradictions,
    )
    return with_evidence(table, analysis.evidence)
