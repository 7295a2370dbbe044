"""The Audit screen: disputes, notes, agreement, look-alikes, practice and second looks."""

from typing import Any

from assessor.campaign.status import TaskStatus
from assessor.evaluation.agreement import Comparison, disagreements
from assessor.evaluation.contradictions import Contradiction
from assessor.gui.actions import publishing, ruling, second_looks
from assessor.gui.actions.comparing import compare
from assessor.gui.places import Place
from assessor.gui.screens.analysis import AnalysisScreen
from assessor.gui.screens.lead_tabs import DisputesTab, NotesTab
from assessor.gui.session import Session
from assessor.gui.widgets.basics import styled
from assessor.report.analysis import Analysis
from assessor.report.lead_tables import practice_table
from assessor.report.sections import AUDITS
from assessor.report.table import Block, Table
from assessor.support.i18n import N_, _


class AuditScreen(AnalysisScreen):
    place = Place.AUDIT

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.disputes, self.notes = DisputesTab(session), NotesTab(session)
        self.add_tabs(
            {
                N_("Disputes"): self.disputes,
                N_("Notes"): self.notes,
                **AUDITS,
                N_("Practice"): _practice,
            }
        )
        tip = _("One page after another. Also for changing an earlier ruling.")
        self._settler = self.add_button(
            _("Settle disputes…"), lambda: ruling.rule_on(session), tip, primary=True
        )
        tip = _("Relevant pages that look like copies, or that lie one beneath the other.")
        self._comparer = self.add_button(_("Compare pages…"), lambda: compare(session), tip)
        self.add_button(_("Second looks…"), lambda: second_looks.recheck(session))
        tip = _("For pages that nobody will judge.")
        self.add_rare(_("Rule on open pages…"), lambda: ruling.rule_on_open(session), tip)
        tip = _("For a lead on another machine.")
        self.add_rare(_("Pack the disputes…"), lambda: ruling.pack_disputes(session), tip)
        self.add_rare(_("Save the report…"), lambda: publishing.save_report(session, []))

    def refresh(self) -> None:
        self._comparer.setVisible(self.task.sites)
        super().refresh()

    def show_state(self, totals: TaskStatus | None) -> None:
        super().show_state(totals)
        if totals:
            is_comparing = totals.pairs and not totals.for_lead
            styled(self._settler, role="primary" if totals.for_lead else "")
            styled(self._comparer, role="primary" if is_comparing else "")

    def choose(self, table: Table, key: Any, column: int) -> None:
        if isinstance(key, Contradiction):
            ruling.rule_on(self.session, {(self.task.name, key.topic): key.docs})
        elif isinstance(key, Comparison):
            self._rule_on_differences(key.a, key.b)
        elif table.is_heat_map and column and table.columns[column] != key:
            self._rule_on_differences(key, table.columns[column])

    def _rule_on_differences(self, first: str, second: str) -> None:
        self.session.run(
            self.analysing(lambda analysis: disagreements(analysis.states, first, second)),
            lambda pages: ruling.rule_on(self.session, pages),
        )


def _practice(analysis: Analysis) -> list[Block]:
    return [practice_table(analysis.campaign, analysis.task.name)]
