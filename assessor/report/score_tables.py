"""Scores, and the audits of the pool."""

from collections import defaultdict

from assessor.campaign.runs import Run
from assessor.evaluation.scores import ranked_pages
from assessor.pages.urls import readable
from assessor.report.analysis import Analysis
from assessor.report.drafts import run_cell, with_evidence
from assessor.report.table import BETTER, NO_DIFFERENCE, WORSE, Cell, Table, show
from assessor.report.words import answer_name
from assessor.stats.comparison import ranks
from assessor.stats.resampling import FEWEST_UNITS, Estimate
from assessor.support.i18n import N_, _, abbreviate

_RIVALS_NAMED = 4
_TUKEY = N_("The randomized Tukey HSD test over topics, at the 5% level for all pairs together.")


def scores_table(analysis: Analysis) -> Table:
    scores, evidence = analysis.scores, analysis.evidence
    first, *others = scores.means
    run_ranks = ranks(scores.means[first]).tolist()
    rows: list[list[Cell]] = [
        [
            run_ranks[i],
            run_cell(scores.runs[i], evidence.unpooled),
            scores.runs[i].given_team,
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
    columns = [_("Rank"), _("Run"), _("Team"), first, *others]
    splits = [name for name in others if name not in scores.by_topic]
    folded = [name for name in splits if not name.startswith(f"{first}(")]
    return with_evidence(
        Table(_("Scores"), columns, rows, " ".join(notes), folded=folded), evidence
    )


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
        decimals=2,
        is_heat_map=True,
        column_tips=analysis.titles,
    )
    return with_evidence(table, evidence)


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
    return with_evidence(table, analysis.evidence)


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
    return with_evidence(table, evidence)


def significance_matrix(analysis: Analysis) -> Table:
    scores, evidence = analysis.scores, analysis.evidence
    runs = [scores.runs[i] for i in scores.order]
    marks: dict[tuple[int, int], str] = {}
    for each in analysis.differences:
        marks[each.better.id, each.worse.id] = BETTER if each.is_significant else NO_DIFFERENCE
        marks[each.worse.id, each.better.id] = WORSE if each.is_significant else NO_DIFFERENCE
    names = {str(n): run_cell(run, evidence.unpooled) for n, run in enumerate(runs, 1)}
    key = _(
        "{better} says that the row's run is significantly better than the column's, and {worse}"
        " that it is worse."
    ).format(better=BETTER, worse=WORSE)
    table = Table(
        _("Significant differences in {measure}").format(measure=scores.first_measure),
        [_("Run"), *names],
        [
            [
                name._replace(text=f"{number:>{len(str(len(runs)))}}  {name.text}"),
                *(marks.get((run.id, other.id), "") for other in runs),
            ]
            for run, (number, name) in zip(runs, names.items(), strict=True)
            if marks
        ],
        f"{key} {_(_TUKEY)}",
        is_heat_map=True,
        column_tips={number: show(name) for number, name in names.items()},
    )
    return with_evidence(table, evidence)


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
        _("The bounds cover all topics, and allow any grade for each page that is not settled."),
        decimals=3,
    )
    return with_evidence(table, evidence)


def left_out_table(analysis: Analysis) -> Table:
    found, evidence = analysis.leave_out, analysis.evidence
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
            for row in sorted(found.runs, key=lambda row: row.score_without - row.score)
        ],
        _("Each team's runs are rescored without the positives that only that team pooled."),
        decimals=3,
        folded=["τ"],
    )
    return with_evidence(table, evidence)
