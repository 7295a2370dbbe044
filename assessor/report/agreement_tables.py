"""Agreement overall, by topic, by pair and by person."""

import math
from collections.abc import Callable, Sequence

from assessor.evaluation.agreement import Comparison, Overall
from assessor.evaluation.estimates import FEWEST_PAGES
from assessor.evaluation.votes import Omission
from assessor.evaluation.warning_signs import alpha, kappa
from assessor.report.analysis import Analysis
from assessor.report.drafts import with_evidence
from assessor.report.table import Cell, Table
from assessor.report.words import answer_name
from assessor.stats.resampling import FEWEST_UNITS, Estimate
from assessor.support.i18n import N_, _, listed, plural
from assessor.tasks.task import Task

_GROUP = {
    "krippendorff_alpha": "Krippendorff α",
    "fleiss_kappa": "Fleiss κ",
    "gwet_ac1": "Gwet AC1",
}
_GROUP_ON_GRADES = {"krippendorff_alpha_ordinal": N_("Ordinal α")}
_PAIR = {
    "cohen_kappa": "Cohen κ",
    "overlap": N_("Overlap"),
    "positive_agreement": N_("Positive agreement"),
    "gwet_ac1": "Gwet AC1",
}
_PAIR_ON_GRADES = {"cohen_kappa_quadratic": N_("Weighted κ")}
_OMISSIONS: dict[Omission, Callable[[int], str]] = {
    Omission.UNJUDGED: lambda n: plural(
        "{count} page with no vote", "{count} pages with no vote", n
    ),
    Omission.SINGLE: lambda n: plural(
        "{count} page with one vote", "{count} pages with one vote", n
    ),
    Omission.TARGETS: lambda n: plural("{count} target", "{count} targets", n),
    Omission.WITHDRAWN: lambda n: plural("{count} withdrawn vote", "{count} withdrawn votes", n),
    Omission.CONFLICTING: lambda n: plural(
        "{count} self-conflicting vote", "{count} self-conflicting votes", n
    ),
    Omission.DERIVED: lambda n: plural(
        "{count} page answered only with its site",
        "{count} pages answered only with their sites",
        n,
    ),
    Omission.SECOND_LOOKS: lambda n: plural("{count} second look", "{count} second looks", n),
}


def overall_table(analysis: Analysis) -> Table:
    agreement, task = analysis.agreement, analysis.task
    note = _(
        "In brackets, the 95% interval, which takes {pages} pages with two votes on {sites} sites"
        " or more. Alpha and kappa are low where positives are rare, so read the counts too."
    ).format(pages=FEWEST_PAGES, sites=FEWEST_UNITS)
    omitted = [_OMISSIONS[kind](count) for kind, count in agreement.left_out.items() if count]
    omissions = _("These figures leave out {counts}.").format(counts=listed(omitted))
    table = Table(
        _("Agreement overall"),
        [_("People"), *_overall_columns(task)],
        [[len(agreement.people), *_overall_cells(task, agreement.overall)]],
        " ".join(filter(None, [note, _threshold_note(task), omissions if omitted else ""])),
        decimals=2,
        folded=_folded(_group_figures(task)),
    )
    return with_evidence(table, analysis.evidence)


def topic_agreement_table(analysis: Analysis) -> Table:
    task, by_topic = analysis.task, analysis.agreement.by_topic
    worst_first = sorted(by_topic, key=lambda topic: _last_if_none(alpha(by_topic[topic])))
    table = Table(
        _("Agreement by topic"),
        [_("Topic"), _("Title"), *_overall_columns(task)],
        [[t, analysis.titles[t], *_overall_cells(task, by_topic[t])] for t in worst_first],
        _("The least agreed come first. In brackets, the 95% interval over the topic's sites."),
        decimals=2,
        folded=_folded(_group_figures(task)),
    )
    return with_evidence(table, analysis.evidence)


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
        [_("Person"), _("Gave"), _("Votes by others"), *names],
        [
            [person.a, name, sum(counts), *counts]
            for person in analysis.agreement.with_others
            if person.items
            for name, counts in zip(names, person.grades, strict=True)
        ],
        _("Each row takes the pages that one person gave one grade, and counts what others gave."),
    )
    return with_evidence(table, analysis.evidence)


def pair_heat_map(analysis: Analysis) -> Table:
    agreement, is_binary = analysis.agreement, analysis.task.is_binary
    kappas: dict[tuple[str, str], Cell] = {}
    for pair in agreement.pairs:
        value = kappa(pair).value
        cell = _("undefined") if value is None else value
        cell = cell if pair.items >= FEWEST_PAGES else _("too few")
        kappas[pair.a, pair.b] = kappas[pair.b, pair.a] = cell
    table = Table(
        _("Cohen's κ by pair") if is_binary else _("Weighted κ by pair"),
        [_("Person"), *agreement.people],
        [[a, *(kappas.get((a, b)) for b in agreement.people)] for a in agreement.people],
        _("A pair needs {count} pages in common.").format(count=FEWEST_PAGES),
        keys=agreement.people,
        decimals=2,
        is_heat_map=True,
    )
    return with_evidence(table, analysis.evidence)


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
    comparisons = sorted(
        comparisons, key=lambda each: (each.items < FEWEST_PAGES, _last_if_none(kappa(each).value))
    )
    names = ["A", "B"] if any(each.b for each in comparisons) else ["A"]
    counts = [_("Both yes"), _("Only A"), _("Only B"), _("Both no")]
    rows: list[list[Cell]] = [
        [
            *filter(None, (each.a, each.b)),
            *(each.both_yes, each.only_a, each.only_b, each.both_no),
            *(_without_reason(each.figures[name]) for name in figures),
        ]
        for each in comparisons
    ]
    columns = [*names, *counts, *map(_, figures.values())]
    note = " ".join(filter(None, [note, _threshold_note(analysis.task)]))
    table = Table(title, columns, rows, note, keys=comparisons, decimals=2, folded=_folded(figures))
    return with_evidence(table, analysis.evidence)


def _without_reason(figure: Estimate) -> Cell:
    """Drop the reason of an undefined figure, which the counts in its row show."""
    return _("undefined") if figure.value is None else figure


def _folded(figures: dict[str, str]) -> list[str]:
    """Return the titles of all coefficients but the first, which stays in view."""
    return list(map(_, figures.values()))[1:]


def _last_if_none(value: float | None) -> float:
    return math.inf if value is None else value
