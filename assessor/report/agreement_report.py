"""Agreement, and on request the other audits, as values, tables or JSON."""

from typing import Any

from assessor.evaluation.agreement import Comparison, Overall
from assessor.evaluation.reranking import Reranking
from assessor.report import sections
from assessor.report.analysis import Analysis
from assessor.report.base import Report
from assessor.report.drafts import evidence_json
from assessor.report.table import Block, Finding, Table, attention_first
from assessor.stats.resampling import Estimate


class AgreementReport(Report):
    """Indexing it by a figure's name, such as `krippendorff_alpha`, gives the overall value."""

    def __init__(self, analysis: Analysis, *, audits: bool = False) -> None:
        self._analysis, self._agreement = analysis, analysis.agreement
        self.evidence, self.is_draft = analysis.evidence, analysis.is_draft
        self.overall, self.by_topic = self._agreement.overall, self._agreement.by_topic
        self.pairs = {(pair.a, pair.b): pair for pair in self._agreement.pairs}
        self.conduct = analysis.conduct if audits else None
        self.contradictions = analysis.contradictions if audits else None
        self.swap = analysis.swap if audits and analysis.can_score else None
        self.model_rankings = analysis.model_rankings
        self._sections = [sections.agreement, sections.topic_agreement]
        if audits:
            self._sections += [sections.people, sections.contradictions]
        if self.swap:
            self._sections.append(sections.swap)
        self.findings = attention_first(p for p in self._blocks() if isinstance(p, Finding))

    def __getitem__(self, figure: str) -> float | None:
        return self.overall.figures[figure].value

    def tables(self) -> list[Table]:
        return [
            block for block in self._blocks() if isinstance(block, Table) and not block.is_heat_map
        ]

    def _blocks(self) -> list[Block]:
        return [block for section in self._sections for block in section(self._analysis)]

    def _fields(self) -> dict[str, Any]:
        found = self._agreement
        fields = evidence_json(self.evidence) | _agreement_fields(found.overall)
        fields |= {
            "people": found.people,
            "pairs": list(map(_agreement_fields, found.pairs)),
            "assessors": list(map(_agreement_fields, found.with_others)),
            "models": list(map(_agreement_fields, found.models)),
            "topics": [
                {"topic": topic} | _agreement_fields(each) for topic, each in found.by_topic.items()
            ],
            "model_rankings": [
                {"model": each.model, "pages": each.pages, "labelled": each.labelled}
                | (_reranking_fields(each.reranking) if each.reranking else {"withheld": True})
                for each in self.model_rankings
            ],
            "left_out": {kind.value: count for kind, count in found.left_out.items()},
        }
        if self.conduct is not None:
            fields["conduct"] = [
                person._asdict()
                | _figure_fields(
                    {"yes_share": person.yes_share, "with_rulings": person.with_rulings}
                )
                for person in self.conduct
            ]
        if self.contradictions is not None:
            fields["contradictions"] = [
                each._asdict() | {"finding": str(each.finding)} for each in self.contradictions
            ]
        if self.swap:
            fields["swap"] = [
                {"opinion": opinion.value} | _reranking_fields(each)
                for opinion, each in self.swap.swaps.items()
            ]
            if self.swap.withheld:
                fields["withheld"] = {"swap": str(self.swap.withheld)}
        return fields


def _reranking_fields(found: Reranking) -> dict[str, Any]:
    return found._asdict() | {"fallen": found.fallen.label if found.fallen else ""}


def _agreement_fields(found: Overall | Comparison) -> dict[str, Any]:
    counts = {name: value for name, value in found._asdict().items() if name != "figures"}
    return counts | {"items": found.items} | _figure_fields(found.figures)


def _figure_fields(figures: dict[str, Estimate]) -> dict[str, Any]:
    reasons = {name: each for name, each in figures.items() if each.reason}
    return {name: each.value for name, each in figures.items()} | {
        "intervals": {name: each.interval for name, each in figures.items()},
        "undefined": {name: each.reason for name, each in reasons.items() if each.value is None},
        "no_interval": {name: e.reason for name, e in reasons.items() if e.value is not None},
    }
