"""How every figure says what it rests on, whether it is a draft, and which runs are unpooled."""

from collections.abc import Set
from dataclasses import replace
from typing import Any, TypeVar

from assessor.campaign.runs import Run
from assessor.evaluation.evidence import Evidence
from assessor.report.table import Chart, Remarked, Table
from assessor.support.i18n import _, listed, plural

B = TypeVar("B", Table, Chart)


def evidence_sentence(evidence: Evidence) -> str:
    counts = {
        "pages": plural("{count} page", "{count} pages", evidence.pages),
        "topics": plural(
            "{judged} of {count} topic",
            "{judged} of {count} topics",
            evidence.all_topics,
            judged=f"{evidence.topics:,}",
        ),
        "people": plural("{count} person", "{count} people", evidence.people)
        if evidence.people or not evidence.pages
        else _("the targets alone"),
    }
    if evidence.is_draft:
        return _("Draft: the qrels so far hold {pages} in {topics}, from {people}.").format(
            **counts
        )
    return _("Final: the qrels hold {pages} in {topics}, from {people}.").format(**counts)


def draft_title(title: str, is_draft: bool) -> str:
    return _("{title} (draft)").format(title=title) if is_draft else title


def with_evidence(block: B, evidence: Evidence) -> B:
    """Return a table or a chart that says what it rests on, and whether it is a draft."""
    title = draft_title(block.title, evidence.is_draft)
    note = "\n".join(filter(None, [block.note, evidence_sentence(evidence)]))
    if isinstance(block, Chart):
        return replace(block, title=title, note=note)
    return replace(
        block, title=title, note=note if block.rows else block.note, is_draft=evidence.is_draft
    )


def evidence_json(evidence: Evidence) -> dict[str, Any]:
    return {
        "draft": evidence.is_draft,
        "obstacles": [obstacle.kind.value for obstacle in evidence.obstacles],
        "rests_on": {
            "topics": evidence.topics,
            "all_topics": evidence.all_topics,
            "pages": evidence.pages,
            "people": evidence.people,
        },
    }


def run_cell(run: Run, unpooled: Set[int]) -> Remarked:
    remarks = [] if run.official else [_("unofficial")]
    if run.id in unpooled:
        remarks.append(_("unpooled"))
    return Remarked(run.label, listed(remarks))
