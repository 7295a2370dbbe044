"""The lead's audits: how each person judges, whether disagreement matters, and contradictions."""

from assessor.evaluation.assessors import PERIODS, TOO_FAST_SECONDS
from assessor.evaluation.swap import Opinion
from assessor.pages.urls import readable
from assessor.report.analysis import Analysis
from assessor.report.drafts import marked, run_cell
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
            _("Name"),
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
            for person in analysis.conduct
        ],
        _(
            "Times are medians of direct answers. “Too fast” is under {seconds:g} s. Drift"
            " follows the work in {stages} equal parts."
        ).format(seconds=TOO_FAST_SECONDS, stages=PERIODS),
        _("Nobody has answered yet."),
        places=2,
    )
    return marked(table, analysis.evidence)


def swap_table(analysis: Analysis) -> Table:
    test, evidence = analysis.swap, analysis.evidence
    names = _OPINIONS if analysis.task.is_binary else _OPINIONS | _GRADED_OPINIONS
    table = Table(
        _("Does disagreement change the result?"),
        [_("Scored under"), _("Relevant"), _("Kendall's τ"), _("Largest fall in rank"), _("Run")],
        [
            [
                _(names[swap.opinion]),
                swap.relevant,
                Estimate(swap.tau, None, N_("all runs tie")),
                swap.largest_fall,
                run_cell(swap.fallen, evidence.unpooled) if swap.fallen else "",
            ]
            for swap in test.swaps
        ],
        _(
            "Each ranking by {measure} is compared with that under the first opinion, which is the"
            " owner's. Positives with two opinions: {doubled:,} of {positives:,}."
        ).format(measure=test.measure, doubled=test.doubled, positives=test.positives),
        str(test.withheld or ""),
    )
    return marked(table, evidence)


def contradictions_table(analysis: Analysis) -> Table:
    table = Table(
        _("Contradictions"),
        [_("Topic"), _("Finding"), _("Pages")],
        [
            [each.topic, str(each.finding), abbreviate(map(readable, each.docs), _PAGES_NAMED)]
            for each in analysis.contradictions
        ],
        empty=_("None was found."),
        keys=analysis.contradictions,
    )
    return marked(table, analysis.evidence)
