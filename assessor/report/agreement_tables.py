"""Agreement overall, by topic, by pair and by person."""

from collections.abc import Sequence

from assessor.evaluation.agreement import Comparison, Overall
from assessor.evaluation.estimates import FEWEST_PAGES
from assessor.evaluation.votes import Omission
from assessor.report.analysis import Analysis
from assessor.report.drafts import marked
from assessor.report.table import Cell, Table
from assessor.report.words import answer_name
from assessor.stats.resampling import FEWEST_UNITS
from assessor.support.i18n import N_, _
from assessor.tasks.task import Task

_GROUP = {
    "krippendorff_alpha": "Krippendorff α",
    "fleiss_kappa": "Fleiss κ",
    "gwet_ac1": "Gwet AC1",
}
_GROUP_ON_GRADES = {"krippendorff_alpha_ordinal": N_("Ordinal α")}
_PAIR = {
    "overlap": N_("Overlap"),
    "positive_agreement": N_("Positive agreement"),
    "cohen_kappa": "Cohen κ",
    "gwet_ac1": "Gwet AC1",
}
_PAIR_ON_GRADES = {"cohen_kappa_quadratic": N_("Weighted κ")}
_OMISSIONS = {
    Omission.UNJUDGED: N_("Pooled pages that nobody answered"),
    Omission.SINGLE: N_("Pages with one vote"),
    Omission.TARGETS: N_("Targets"),
    Omission.WITHDRAWN: N_("Withdrawn votes"),
    Omission.CONFLICTING: N_("Self-conflicting votes"),
    Omission.DERIVED: N_("Pages answered only in bulk or by derivation"),
    Omission.SECOND_LOOKS: N_("Second looks"),
}
_NO_PAIRS = N_("No page has answers from two people yet. Assign the work with some overlap.")


def overall_table(analysis: Analysis) -> Table:
    agreement, task = analysis.agreement, analysis.task
    notes = [
        _(
            "In brackets, the 95% interval, which takes {pages} pages with two votes on {sites}"
            " sites or more. Kappa misleads where positives are rare, so read the counts first."
        ).format(pages=FEWEST_PAGES, sites=FEWEST_UNITS),
        _threshold_note(task),
    ]
    if counts := [f"{_(_OMISSIONS[kind])}: {n:,}" for kind, n in agreement.left_out.items() if n]:
        notes.append(_("Left out. {counts}.").format(counts="; ".join(counts)))
    table = Table(
        _("Agreement overall"),
        [_("People"), *_overall_columns(task)],
        [[len(agreement.people), *_overall_cells(task, agreement.overall)]],
        "\n".join(filter(None, notes)),
    )
    return marked(table, analysis.evidence)


def topic_agreement_table(analysis: Analysis) -> Table:
    task, by_topic = analysis.task, analysis.agreement.by_topic
    table = Table(
        _("Agreement by topic"),
        [_("Topic"), *_overall_columns(task)],
        [[topic, *_overall_cells(task, each)] for topic, each in by_topic.items()],
        _("In brackets, the 95% interval over the topic's sites."),
        _(_NO_PAIRS),
    )
    return marked(table, analysis.evidence)


def pairs_table(analysis: Analysis) -> Table:
    return _comparisons(analysis, _("Agreement by pair"), analysis.agreement.pairs)


def others_table(analysis: Analysis) -> Table:
    shared = [each for each in analysis.agreement.with_others if each.items]
    note = _("B is every other person who answered the same page.")
    return _comparisons(analysis, _("Agreement with the others"), shared, note)


def models_table(analysis: Analysis) -> Table:
    note = _("A is a model. Its labels count in no verdict and in no other figure.")
    return _comparisons(analysis, _("Models against people"), analysis.agreement.models, note)


def grades_table(analysis: Analysis) -> Table:
    task = analysis.task
    names = [answer_name(task, grade) for grade in task.grades]
    table = Table(
        _("Who gave which grade"),
        [_("Name"), _("Gave"), _("Votes by others"), *names],
        [
            [person.a, name, sum(counts), *counts]
            for person in analysis.agreement.with_others
            if person.items
            for name, counts in zip(names, person.grades, strict=True)
        ],
        _("Each row takes the pages that one person gave one grade, and counts what others gave."),
        _(_NO_PAIRS),
    )
    return marked(table, analysis.evidence)


def pair_heat_map(analysis: Analysis) -> Table:
    agreement, is_binary = analysis.agreement, analysis.task.is_binary
    kappas: dict[tuple[str, str], Cell] = {}
    for pair in agreement.pairs:
        kappa = pair.figures["cohen_kappa" if is_binary else "cohen_kappa_quadratic"].value
        cell = _("undefined") if kappa is None else kappa
        cell = cell if pair.items >= FEWEST_PAGES else _("too few")
        kappas[pair.a, pair.b] = kappas[pair.b, pair.a] = cell
    table = Table(
        _("Cohen's κ by pair") if is_binary else _("Weighted κ by pair"),
        [_("Name"), *agreement.people],
        [[a, *(kappas.get((a, b)) for b in agreement.people)] for a in agreement.people],
        _("A pair needs {count} pages in common.").format(count=FEWEST_PAGES),
        keys=agreement.people,
        places=2,
        is_heat_map=True,
    )
    return marked(table, analysis.evidence)


def _threshold_note(task: Task) -> str:
    if task.is_binary:
        return ""
    return _(
        "Ordinal α and weighted κ use the grades. The other figures count a grade of {grade} or"
        " more as a yes."
    ).format(grade=task.relevant_from)


def _group_figures(task: Task) -> dict[str, str]:
    return _GROUP if task.is_binary else _GROUP_ON_GRADES | _GROUP


def _overall_columns(task: Task) -> list[str]:
    return [_("Pages with two votes"), _("Split"), *map(_, _group_figures(task).values())]


def _overall_cells(task: Task, overall: Overall) -> list[Cell]:
    return [overall.items, overall.split, *(overall.figures[n] for n in _group_figures(task))]


def _comparisons(
    analysis: Analysis, title: str, comparisons: Sequence[Comparison], note: str = ""
) -> Table:
    figures = _PAIR if analysis.task.is_binary else _PAIR_ON_GRADES | _PAIR
    names = ["A", "B"] if any(each.b for each in comparisons) else ["A"]
    counts = [_("Both yes"), _("Only A"), _("Only B"), _("Both no")]
    rows: list[list[Cell]] = [
        [
            *filter(None, (each.a, each.b)),
            *(each.both_yes, each.only_a, each.only_b, each.both_no),
            *(each.figures[name] for name in figures),
        ]
        for each in comparisons
    ]
    columns = [*names, *counts, *map(_, figures.values())]
    note = " ".join(filter(None, [note, _threshold_note(analysis.task)]))
    return marked(Table(title, columns, rows, note, _(_NO_PAIRS), comparisons), analysis.evidence)
