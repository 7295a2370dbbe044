"""Scores, and the audits of the pool."""

from collections import defaultdict

from assessor.campaign.runs import Run
from assessor.campaign.topics import some
from assessor.evaluation.pool_audit import LeftOut, Stopping
from assessor.evaluation.scores import SIGNIFICANCE, Difference, Ranked, Scores
from assessor.pages.urls import readable
from assessor.report.table import Cell, Table
from assessor.report.words import word
from assessor.stats.comparison import ranks
from assessor.stats.resampling import Estimate, mean_intervals
from assessor.support.i18n import _

_RIVALS_NAMED = 10


def scores_table(scores: Scores) -> Table:
    lead, others = scores.lead_measure, [m for m in scores.means if m != scores.lead_measure]
    spans, places = mean_intervals(scores.by_topic[lead]), ranks(scores.means[lead]).tolist()
    rows: list[list[Cell]] = [
        [
            places[i],
            scores.runs[i].label + ("" if scores.runs[i].official else " *"),
            scores.runs[i].team,
            Estimate(float(scores.means[lead][i]), spans[i]),
            *(float(scores.means[name][i]) for name in others),
        ]
        for i in scores.order
    ]
    note = _(
        "Means over the topics that have a verdict: {count}. In brackets, the 95% interval over"
        " topics."
    ).format(count=len(scores.topics))
    if not all(run.official for run in scores.runs):
        note += " " + _("* marks an unofficial run.")
    return Table(_("Scores"), [_("Rank"), _("Run"), _("Team"), lead, *others], rows, note)


def topic_scores_table(scores: Scores, measure: str) -> Table:
    return Table(
        _("{measure} by topic").format(measure=measure),
        [_("Run"), *scores.topics],
        [[scores.runs[i].label, *scores.by_topic[measure][i].tolist()] for i in scores.order],
        keys=[scores.runs[i] for i in scores.order],
        places=2,
        is_heat_map=True,
    )


def ranking_table(run: Run, topic: str, ranking: list[Ranked]) -> Table:
    return Table(
        _("{run}, topic {topic}").format(run=run.label, topic=topic),
        [_("Rank"), _("Verdict"), _("Page"), _("Finding")],
        [
            [
                each.rank,
                word(each.verdict) if each.verdict and each.is_known else _("not pooled"),
                readable(each.doc),
                _("not in the collection")
                if each.verdict is None
                else ""
                if each.is_first
                else _("a repeat or a copy, which earns nothing"),
            ]
            for each in ranking
        ],
        empty=_("The run has no results for this topic."),
        keys=[each.doc if each.is_known else None for each in ranking],
    )


def differences_table(differences: list[Difference], measure: str) -> Table:
    return Table(
        _("Differences in {measure}").format(measure=measure),
        [_("Run"), _("Against"), _("Difference"), "p", _("Significant")],
        [
            [
                d.better.label,
                d.worse.label,
                d.difference,
                d.p_value,
                _("yes") if d.p_value < SIGNIFICANCE else _("no"),
            ]
            for d in differences
        ],
        _("A paired randomization test over topics, Holm-corrected, at the 5% level."),
        _("There is only one run."),
    )


def significance_table(differences: list[Difference], measure: str) -> Table:
    beaten = defaultdict(list)
    for each in differences:
        if each.p_value < SIGNIFICANCE:
            beaten[each.better.label].append(each.worse.label)
    return Table(
        _("Significant differences in {measure}").format(measure=measure),
        [_("Run"), _("Count"), _("Significantly better than")],
        [[run, len(others), ", ".join(others)] for run, others in beaten.items()],
        _("A paired randomization test over topics, Holm-corrected, at the 5% level."),
        _("No difference between two runs is significant."),
    )


def bounds_table(stopping: Stopping) -> Table:
    rivals = defaultdict(list)
    for above, below in stopping.could_swap:
        rivals[above].append(below.label)
    return Table(
        _("Bounds of {measure}").format(measure=stopping.measure),
        [_("Run"), _("Now"), _("At most"), _("Could be passed by")],
        [[b.run.label, b.low, b.high, some(rivals[b.run], _RIVALS_NAMED)] for b in stopping.bounds],
        _(
            "Pairs of runs that further judging could still swap: {count}. “At most” counts every"
            " open page as relevant."
        ).format(count=len(stopping.could_swap)),
    )


def left_out_table(rows: list[LeftOut], measure: str) -> Table:
    return Table(
        _("Leave one team out"),
        [
            _("Run"),
            _("Team"),
            _("Own positives"),
            measure,
            _("Without"),
            _("Change"),
            _("Rank"),
            _("Rank without"),
            "τ",
        ],
        [
            [
                r.run.label,
                r.run.team,
                r.unique,
                r.score,
                r.score_without,
                r.score_without - r.score,
                r.rank,
                r.rank_without,
                r.tau,
            ]
            for r in rows
        ],
        _(
            "Each team's runs, rescored without the positives that only that team pooled. A small"
            " change means that a new system would be scored fairly."
        ),
        _("Nothing is pooled yet."),
    )
