"""Scores, and the audits of the pool."""

from collections import defaultdict
from collections.abc import Iterator

from assessor.campaign.runs import Run
from assessor.evaluation.bounds import Stopping
from assessor.evaluation.scores import ranked_pages
from assessor.pages.urls import readable
from assessor.report.analysis import Analysis
from assessor.report.drafts import marked, run_cell
from assessor.report.table import Cell, Table, show
from assessor.report.words import answer_name
from assessor.stats.comparison import ranks
from assessor.stats.resampling import FEWEST_UNITS, Estimate
from assessor.support.i18n import N_, _, abbreviate, plural

_RIVALS_NAMED = 10
_TUKEY = N_("The randomized Tukey HSD test over topics, at the 5% level for all pairs together.")


def scores_table(analysis: Analysis) -> Table:
    scores, evidence = analysis.scores, analysis.evidence
    first, *others = scores.means
    places = ranks(scores.means[first]).tolist()
    rows: list[list[Cell]] = [
        [
            places[i],
            run_cell(scores.runs[i], evidence.unpooled),
            scores.runs[i].team,
            Estimate(float(scores.means[first][i]), scores.intervals[i]),
            *(float(scores.means[name][i]) for name in others),
        ]
        for i in scores.order
    ]
    notes = [_("Each score is a mean over the topics that have a verdict.")]
    if len(scores.topics) < FEWEST_UNITS:
        notes.append(_("An interval takes {count} such topics.").format(count=FEWEST_UNITS))
    else:
        notes.append(_("In brackets, the 95% interval over topics."))
    if evidence.unpooled:
        notes.append(_("An unpooled run may score too low, since unjudged results earn nothing."))
    columns = [_("Rank"), _("Run"), _("Team"), first, *others]
    return marked(Table(_("Scores"), columns, rows, " ".join(notes)), evidence)


def topic_scores_table(analysis: Analysis, measure: str) -> Table:
    scores, evidence = analysis.scores, analysis.evidence
    table = Table(
        _("{measure} by topic").format(measure=measure),
        [_("Run"), *scores.topics],
        [
            [run_cell(scores.runs[i], evidence.unpooled), *scores.by_topic[measure][i].tolist()]
            for i in scores.order
        ],
        keys=[scores.runs[i] for i in scores.order],
        places=2,
        is_heat_map=True,
    )
    return marked(table, evidence)


def ranking_table(analysis: Analysis, run: Run, topic: str) -> Table:
    (state,) = (state for state in analysis.states if state.topic.id == topic)
    pages, rows = ranked_pages(state, run), list[list[Cell]]()
    for page in pages:
        finding = _("a repeat or a copy, which earns nothing") if page.is_repeat else ""
        rows.append(
            [
                page.rank,
                _("not pooled") if page.verdict is None else answer_name(state.task, page.verdict),
                readable(page.doc),
                _("not in the collection") if page.is_absent else finding,
            ]
        )
    table = Table(
        _("{run}, topic {topic}").format(
            run=show(run_cell(run, analysis.evidence.unpooled)), topic=topic
        ),
        [_("Rank"), _("Verdict"), _("Page"), _("Finding")],
        rows,
        empty=_("The run has no results for this topic."),
        keys=[None if page.is_absent else page.doc for page in pages],
    )
    return marked(table, analysis.evidence)


def differences_table(analysis: Analysis) -> Table:
    evidence = analysis.evidence
    table = Table(
        _("Differences in {measure}").format(measure=analysis.scores.first_measure),
        [_("Run"), _("Against"), _("Difference"), "p", _("Significant")],
        [
            [
                run_cell(each.better, evidence.unpooled),
                run_cell(each.worse, evidence.unpooled),
                each.difference,
                each.p_value,
                _("yes") if each.is_significant else _("no"),
            ]
            for each in analysis.differences
        ],
        _(_TUKEY),
        _("There is only one run."),
    )
    return marked(table, evidence)


def significance_table(analysis: Analysis) -> Table:
    evidence, beaten = analysis.evidence, defaultdict(list)
    for each in analysis.differences:
        if each.is_significant:
            beaten[each.better].append(show(run_cell(each.worse, evidence.unpooled)))
    table = Table(
        _("Significant differences in {measure}").format(measure=analysis.scores.first_measure),
        [_("Run"), _("Count"), _("Significantly better than")],
        [
            [run_cell(run, evidence.unpooled), len(rest), ", ".join(rest)]
            for run, rest in beaten.items()
        ],
        _(_TUKEY),
        plural(
            "On {count} topic, no difference between two runs is significant.",
            "On {count} topics, no difference between two runs is significant.",
            len(analysis.scores.topics),
        ),
    )
    return marked(table, evidence)


def bounds_table(analysis: Analysis) -> Table:
    found, evidence, rivals = analysis.stopping, analysis.evidence, defaultdict(list)
    for above, below in found.could_swap:
        rivals[above].append(below.label)
    table = Table(
        _("Bounds of {measure}").format(measure=found.measure),
        [_("Run"), _("Now"), _("At least"), _("At most"), _("Could be passed by")],
        [
            [
                run_cell(run, evidence.unpooled),
                score,
                low,
                high,
                abbreviate(rivals[run], _RIVALS_NAMED),
            ]
            for run, score, low, high in found.bounds
        ],
        " ".join(_stopping_sentences(found)),
    )
    return marked(table, evidence)


def _stopping_sentences(found: Stopping) -> Iterator[str]:
    if found.could_swap:
        yield plural(
            "{count} pair of runs could still swap.",
            "{count} pairs of runs could still swap.",
            len(found.could_swap),
        )
    else:
        yield _("No pair of runs can swap any more.")
    if found.uncertain:
        yield plural(
            "The bounds cover all topics, and allow any grade for {count} unsettled page.",
            "The bounds cover all topics, and allow any grade for {count} unsettled pages.",
            found.uncertain,
        )
    if found.unpooled:
        yield plural(
            "{count} of them is in no pool, so it takes another round to settle it.",
            "{count} of them are in no pool, so it takes another round to settle them.",
            found.unpooled,
        )


def left_out_table(analysis: Analysis) -> Table:
    found, evidence = analysis.leave_out, analysis.evidence
    notes = [
        _(
            "Each team's runs are rescored without the positives that only that team pooled. The"
            " change is about what a new system would lose by not being pooled."
        )
    ]
    if evidence.is_draft:
        notes.append(_("Until the qrels are final, the true change may be larger."))
    table = Table(
        _("Leave one team out"),
        [
            _("Run"),
            _("Team"),
            _("Own positives"),
            found.measure,
            _("Without"),
            _("Change"),
            _("Rank"),
            _("Rank without"),
            "τ",
        ],
        [
            [
                run_cell(row.run, evidence.unpooled),
                row.run.team,
                row.unique,
                row.score,
                row.score_without,
                row.score_without - row.score,
                row.rank,
                row.rank_without,
                row.tau,
            ]
            for row in found.runs
        ],
        " ".join(notes),
        str(found.withheld or ""),
    )
    return marked(table, evidence)
