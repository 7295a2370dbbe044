"""Who said what about one page, as a table or JSON."""

from typing import Any

import msgspec

from assessor.evaluation.evidence import Evidence
from assessor.evaluation.provenance import Provenance
from assessor.judging.events import Answer, Event, Role
from assessor.judging.verdict import Verdict
from assessor.pages.urls import readable
from assessor.report.base import Report
from assessor.report.drafts import evidence_json, with_evidence
from assessor.report.table import Table, local_time
from assessor.report.words import answer_in_full, answer_name, word
from assessor.support.i18n import _
from assessor.tasks.task import Grade


class VerdictReport(Report):
    def __init__(self, provenance: Provenance, evidence: Evidence) -> None:
        self._provenance, self.evidence, self.is_draft = provenance, evidence, evidence.is_draft
        self.doc, self.verdict = provenance.doc, provenance.verdict
        self.history = provenance.history

    def tables(self) -> list[Table]:
        return [with_evidence(provenance_table(self._provenance), self.evidence)]

    def _fields(self) -> dict[str, Any]:
        return {
            **evidence_json(self.evidence),
            "doc": self.doc,
            **self._answer_fields("verdict", self.verdict),
            "ground": self._provenance.ground,
            "credited_as": self._provenance.credited_as,
            "history": [
                msgspec.to_builtins(event)
                | self._answer_fields("answer", event.answer)
                | {"criterion": event.reason, "discounted": discounted}
                for event, _wording, discounted in self.history
            ],
        }

    def _answer_fields(self, key: str, answer: Answer | Verdict) -> dict[str, Any]:
        """Spell an answer as a ruling takes it: yes or no on two labels, and else its digit."""
        if not isinstance(answer, Grade):
            return {key: str(answer), "grade": None}
        if self._provenance.task.is_binary:
            return {key: "yes" if answer else "no", "grade": answer}
        return {key: str(answer), "grade": answer}


def provenance_table(provenance: Provenance) -> Table:
    task, notes = provenance.task, [_(provenance.ground)]
    if provenance.credited_as != provenance.doc:
        note = _("It counts as one page with {page}.")
        notes.append(note.format(page=readable(provenance.credited_as)))
    return Table(
        f"{readable(provenance.doc)}: {answer_name(task, provenance.verdict)}",
        [
            _("Person"),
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
                event.assessor,
                word(event.role),
                answer_in_full(task, event.answer, event.basis, event.reason),
                _(discounted),
                wording,
                local_time(event.at),
                event.note,
                _pages(event),
            ]
            for event, wording, discounted in provenance.history
        ],
        " ".join(notes),
        _("Nobody has answered yet."),
    )


def _pages(event: Event) -> str:
    docs = [event.parent, event.doc] if event.role == Role.COMPARISON else [event.doc]
    return "  ".join(map(readable, docs))
