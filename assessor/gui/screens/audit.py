"""The Audit screen: agreement, disputes, and second looks."""

from typing import Any

from PySide6.QtWidgets import QPlainTextEdit, QSpinBox

from assessor.campaign.desks import Pages, contested, unviewable
from assessor.campaign.packs import write_lead_pack
from assessor.evaluation.agreement import Comparison, disagreements
from assessor.evaluation.contradictions import Contradiction
from assessor.evaluation.recheck import assign_rechecks
from assessor.gui.screens.analysis import AnalysisScreen
from assessor.gui.screens.assessors import split_names
from assessor.gui.session import Session
from assessor.gui.widgets.basics import embolden
from assessor.gui.widgets.dialogs import Form, pick_folder, tell
from assessor.report.sections import AUDITS, Analysis
from assessor.report.table import Table
from assessor.support.i18n import N_, _

_USUAL_RECHECK_PERCENT = 20


class AuditScreen(AnalysisScreen):
    title = N_("Audit")

    def __init__(self, session: Session) -> None:
        super().__init__(session, AUDITS)
        embolden(
            self.add_button(
                _("Settle disputes…"),
                lambda: self.rule_on(None),
                _("Also for changing an earlier ruling."),
            )
        )
        self.add_button(
            _("Rule on open pages…"), self._rule_on_open, _("For pages that nobody will judge.")
        )
        self.add_button(_("Pack the disputes…"), self._pack, _("For a lead on another machine."))
        self.add_button(_("Second looks…"), self._recheck)
        self.add_button(_("Save the report…"), self.save_report)

    def summarize(self, analysis: Analysis) -> str:
        standings = analysis.standings
        return _(
            "Disputed: {disputed}. Could not be viewed: {unviewable}. Ruled, with a new vote "
            "against: {contested}. Click a pair to see where they disagree."
        ).format(
            disputed=sum(len(standing.disputed) for standing in standings),
            unviewable=sum(len(unviewable(standing)) for standing in standings),
            contested=sum(len(contested(standing)) for standing in standings),
        )

    def choose(self, table: Table, key: Any, column: int) -> None:
        analysis = self.analysis
        if isinstance(key, Contradiction):
            self.rule_on({(analysis.task, key.topic): key.docs})
            return
        first, second = (
            (key.a, key.b)
            if isinstance(key, Comparison)
            else (key, table.columns[column] if column else "")
        )
        if second and second != first:
            self.session.run(
                lambda _campaign, _progress: disagreements(analysis.standings, first, second),
                self.rule_on,
            )

    def _rule_on_open(self) -> None:
        analysis = self.analysis

        def open_pages(*_unused: object) -> Pages:
            return {standing.key: standing.open for standing in analysis.standings}

        self.session.run(open_pages, self.rule_on)

    def _pack(self) -> None:
        if (lead := self.ask_lead()) and (folders := pick_folder(self, _("Write packs"))):
            self.session.write(
                lambda campaign, progress: write_lead_pack(campaign, folders[0], lead, progress),
                lambda path: tell(self, _("Wrote {file}.").format(file=path)),
            )

    def _recheck(self) -> None:
        explanation = _(
            "Every yes, then the noes in the most top tens, go to someone who has not seen them, "
            "unmarked and mixed with random pages. Write new packs afterwards."
        )
        form = Form(self, _("Second looks"), explanation, _("Assign"))
        percent = QSpinBox(minimum=1, maximum=100, suffix=" %", value=_USUAL_RECHECK_PERCENT)
        names = QPlainTextEdit(
            placeholderText=_("One name on each line. With none, those who have work already."),
            tabChangesFocus=True,
        )
        form.fields.addRow(_("Share of the judged pool"), percent)
        form.fields.addRow(_("Names"), names)
        if form.ask():
            share, people = percent.value() / 100, split_names(names.toPlainText())
            self.session.write(
                lambda campaign, progress: assign_rechecks(campaign, share, people, progress),
                lambda given: tell(self, given.summary()),
            )
