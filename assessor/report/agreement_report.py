"""Agreement, and on request the other audits, as tables or as JSON."""

from contextlib import suppress
from typing import Any

from assessor.evaluation.agreement import Comparison, Overall
from assessor.evaluation.assessors import conduct
from assessor.evaluation.contradictions import contradictions
from assessor.evaluation.swap import swap_test
from assessor.report import sections
from assessor.report.sections import AUDITS, Analysis
from assessor.report.table import Table
from assessor.stats.resampling import Estimate
from assessor.support.errors import RefusedError


def agreement_tables(analysis: Analysis, audits: bool) -> list[Table]:
    parts = []
    for section in AUDITS.values() if audits else (sections.agreement, sections.topic_agreement):
        with suppress(RefusedError):  # the swap test needs runs
            parts += section(analysis)
    return [part for part in parts if isinstance(part, Table) and not part.is_heat_map]


def agreement_json(analysis: Analysis, audits: bool) -> dict[str, Any]:
    found = analysis.agreement
    report = _flat(found.overall) | {
        "pairs": list(map(_flat, found.pairs)),
        "assessors": list(map(_flat, found.with_others)),
        "models": list(map(_flat, found.models)),
        "topics": [{"topic": topic} | _flat(each) for topic, each in found.by_topic.items()],
        "left_out": found.left_out,
    }
    if audits:
        arguments = (analysis.campaign, analysis.task, analysis.standings)
        report["conduct"] = [
            person._asdict()
            | _figures({"yes_share": person.yes_share, "with_rulings": person.with_rulings})
            for person in conduct(*arguments)
        ]
        report["contradictions"] = [each._asdict() for each in contradictions(*arguments)]
        with suppress(RefusedError):
            report["swap"] = [
                each._asdict() for each in swap_test(analysis.campaign, analysis.results)
            ]
    return report


def _flat(found: Overall | Comparison) -> dict[str, Any]:
    counts = {name: value for name, value in found._asdict().items() if name != "figures"}
    return counts | {"items": found.items} | _figures(found.figures)


def _figures(figures: dict[str, Estimate]) -> dict[str, Any]:
    return {name: each.value for name, each in figures.items()} | {
        "intervals": {name: each.interval for name, each in figures.items()},
        "undefined": {
            name: each.why_undefined for name, each in figures.items() if each.value is None
        },
    }
