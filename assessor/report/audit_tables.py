"""Agreement and the lead's other audits."""

from assessor.evaluation.agreement import LEFT_OUT, Agreement, Comparison
from assessor.evaluation.assessors import STAGES, TOO_FAST_SECONDS, Conduct
from assessor.evaluation.contradictions import Contradiction
from assessor.evaluation.provenance import Provenance
from assessor.evaluation.swap import OPINIONS, Swap
from assessor.pages.urls import readable
from assessor.report.table import Cell, Table, local_time
from assessor.report.words import answer_in_full, word
from assessor.stats.resampling import Estimate
from assessor.support.i18n import N_, _

_GROUP = {
    "krippendorff_alpha": "Krippendorff α",
    "fleiss_kappa": "Fleiss κ",
    "gwet_ac1": "Gwet AC1",
}
_PAIR = {
    "overlap": N_("Overlap"),
    "positive_agreement": N_("Positive agreement"),
    "cohen_kappa": "Cohen κ",
    "gwet_ac1": "Gwet AC1",
}
_NO_PAIRS = N_("No page has answers from two people yet.")


def overall_table(agreement: Agreement) -> Table:
    overall = agreement.overall
    left_out = [
        f"{_(LEFT_OUT[kind])}: {count:,}" for kind, count in agreement.left_out.items() if count
    ]
    note = _(
        "In brackets, the 95% interval over topics. Kappa misleads where positives are rare, so"
        " read the counts first."
    )
    return Table(
        _("Agreement overall"),
        [_("Pages with two votes"), _("Split"), *_GROUP.values()],
        [[overall.items, overall.split, *(overall.figures[name] for name in _GROUP)]],
        note
        + ("\n" + _("Left out. {counts}.").format(counts="; ".join(left_out)) if left_out else ""),
    )


def topic_agreement_table(agreement: Agreement) -> Table:
    return Table(
        _("Agreement by topic"),
        [_("Topic"), _("Pages with two votes"), _("Split"), *_GROUP.values()],
        [
            [topic, each.items, each.split, *(each.figures[name] for name in _GROUP)]
            for topic, each in agreement.by_topic.items()
        ],
        _("In brackets, the 95% interval over the topic's sites."),
        _(_NO_PAIRS),
    )


def _comparisons(
    title: str, names: list[str], comparisons: list[Comparison], note: str = ""
) -> Table:
    return Table(
        title,
        [*names, _("Both yes"), _("Only A"), _("Only B"), _("Both no"), *map(_, _PAIR.values())],
        [
            [*[each.a, each.b][: len(names)], *each[2:6], *(each.figures[name] for name in _PAIR)]
            for each in comparisons
        ],
        note,
        _(_NO_PAIRS),
        keys=comparisons,
    )


def pairs_table(agreement: Agreement) -> Table:
    return _comparisons(_("Agreement by pair"), ["A", "B"], agreement.pairs)


def others_table(agreement: Agreement) -> Table:
    shared = [each for each in agreement.with_others if each.items]
    return _comparisons(
        _("Agreement with the others"),
        ["A"],
        shared,
        _("B is every other person who answered the same page."),
    )


def models_table(agreement: Agreement) -> Table:
    note = _("A is a model. Its labels count in no verdict and in no other figure.")
    return _comparisons(_("Models against people"), ["A", "B"], agreement.models, note)


def pair_heat_map(agreement: Agreement) -> Table:
    kappas: dict[tuple[str, str], Cell] = {}
    for pair in agreement.pairs:
        kappa = pair.figures["cohen_kappa"].value
        kappas[pair.a, pair.b] = kappas[pair.b, pair.a] = _("undefined") if kappa is None else kappa
    people = agreement.people if kappas else []
    return Table(
        _("Cohen's κ by pair"),
        [_("Name"), *people],
        [[a, *(kappas.get((a, b)) for b in people)] for a in people],
        empty=_(_NO_PAIRS),
        keys=people,
        places=2,
        is_heat_map=True,
    )


def conduct_table(people: list[Conduct]) -> Table:
    return Table(
        _("Each assessor"),
        [
            _("Name"),
            _("Answers"),
            _("Share of yeses"),
            _("Ruled on"),
            _("Upheld"),
            _("Timed"),
            _("Seconds a page"),
            _("Too fast"),
            _("Drift in yeses"),
            _("Drift in seconds"),
        ],
        [
            [
                *p[:6],
                p.seconds,
                p.too_fast if p.timed else None,
                " → ".join(f"{stage.yes_share:.0%}" for stage in p.drift),
                " → ".join(f"{stage.seconds:.0f}" for stage in p.drift),
            ]
            for p in people
        ],
        _(
            "Times are medians of direct answers. “Too fast” is under {seconds:g} s. Drift"
            " follows the work in {stages} equal parts."
        ).format(seconds=TOO_FAST_SECONDS, stages=STAGES),
        _("Nobody has answered yet."),
        places=2,
    )


def swap_table(swaps: list[Swap]) -> Table:
    return Table(
        _("Does disagreement change the result?"),
        [_("Scored under"), _("Relevant"), _("Kendall's τ"), _("Largest fall in rank"), _("Run")],
        [
            [
                _(OPINIONS[s.opinion]),
                s.relevant,
                Estimate(s.tau, None, _("all runs tie")),
                s.largest_fall,
                s.fallen,
            ]
            for s in swaps
        ],
        _(
            "Each ranking of the runs is compared with that under the first opinion: the topic's"
            " owner's, else the first by name."
        ),
        _(_NO_PAIRS),
    )


def contradictions_table(found: list[Contradiction]) -> Table:
    return Table(
        _("Contradictions"),
        [_("Topic"), _("Finding"), _("Pages")],
        [[each.topic, each.finding, "  ".join(map(readable, each.docs[:3]))] for each in found],
        empty=_("None was found."),
        keys=found,
    )


def provenance_table(provenance: Provenance) -> Table:
    return Table(
        f"{readable(provenance.doc)}: {word(provenance.verdict)}",
        [
            _("Name"),
            _("Kind"),
            _("Answer"),
            _("Does not count"),
            _("Wording"),
            _("Time"),
            _("Note"),
            _("Page"),
        ],
        [
            [
                e.assessor,
                word(e.role),
                answer_in_full(e.answer, e.basis, e.criterion),
                discounted,
                wording,
                local_time(e.at),
                e.note,
                readable(e.doc),
            ]
            for e, wording, discounted in provenance.history
        ],
        provenance.ground,
        _("Nobody has answered yet."),
    )
