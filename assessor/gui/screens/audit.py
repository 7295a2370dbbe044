"""The Audit screen: agreement, disputes, look-alikes, practice and second looks."""

from typing import Any

from assessor.evaluation.agreement import Comparison, disagreements
from assessor.evaluation.contradictions import Contradiction
from assessor.gui.actions import publishing, ruling, work
from assessor.gui.actions.comparing import compare
from assessor.gui.places import Place
from assessor.gui.screens.analysis import AnalysisScreen
from assessor.gui.session import Session
from assessor.gui.theme import Tone
from assessor.gui.widgets.surfaces import Notice
from assessor.report.analysis import Analysis
from assessor.report.sections import AUDITS
from assessor.report.status_tables import practice_table
from assessor.report.table import Part, Table
from assessor.support.i18n import N_, _, plural


class AuditScreen(AnalysisScreen):
    place = Place.AUDIT

    def __init__(self, session: Session) -> None:
        super().__init__(session, AUDITS | {N_("Practice"): _practice}, Notice())
        tip = _("Also for changing an earlier ruling.")
        self.add_button(_("Settle disputes…"), lambda: ruling.rule_on(session), tip, primary=True)
        tip = _("Relevant pages that look like copies, or that lie one beneath the other.")
        self._comparer = self.add_button(_("Compare pages…"), lambda: compare(session), tip)
        self.add_button(_("Second looks…"), lambda: work.recheck(session))
        tip = _("For pages that nobody will judge.")
        self.add_rare(_("Rule on open pages…"), lambda: ruling.rule_on_open(session), tip)
        tip = _("For a lead on another machine.")
        self.add_rare(_("Pack the disputes…"), lambda: ruling.pack_disputes(session), tip)
        self.add_rare(_("Save the report…"), lambda: publishing.save_report(session, []))

    def refresh(self) -> None:
        self._comparer.setVisible(self.task.sites)
        super().refresh()

    def summarize(self, analysis: Analysis) -> list[str]:
        states = analysis.states
        disputed = sum(len(state.disputed) for state in states)
        unviewable = sum(len(state.unviewable) for state in states)
        contested = sum(len(state.contested) for state in states)
        pairs = sum(len(state.open_pairs) for state in states)
        sentences = (
            (
                disputed,
                plural("{count} page is disputed.", "{count} pages are disputed.", disputed),
            ),
            (
                unviewable,
                plural(
                    "{count} page could not be viewed.",
                    "{count} pages could not be viewed.",
                    unviewable,
                ),
            ),
            (
                contested,
                plural(
                    "{count} ruling has a new vote against it.",
                    "{count} rulings have a new vote against them.",
                    contested,
                ),
            ),
            (
                pairs,
                plural(
                    "{count} pair of pages is to be compared.",
                    "{count} pairs of pages are to be compared.",
                    pairs,
                ),
            ),
        )
        return [sentence for count, sentence in sentences if count]

    def show_summary(self, summary: list[str]) -> None:
        if summary:
            self.summary.say(" ".join(summary), Tone.WARNING)
        else:
            self.summary.say(_("Nothing in this task waits for a ruling."), Tone.GOOD)

    def choose(self, table: Table, key: Any, column: int) -> None:
        if isinstance(key, Contradiction):
            ruling.rule_on(self.session, {(self.task.name, key.topic): key.docs})
        elif isinstance(key, Comparison):
            self._rule_on_differences(key.a, key.b)
        elif table.is_heat_map and column and table.columns[column] != key:
            self._rule_on_differences(key, table.columns[column])

    def _rule_on_differences(self, first: str, second: str) -> None:
        lazy = self.analysis
        self.session.run(
            lambda campaign, progress: disagreements(
                lazy.get(campaign, progress).states, first, second
            ),
            lambda pages: ruling.rule_on(self.session, pages),
        )


def _practice(analysis: Analysis) -> list[Part]:
    return [practice_table(analysis.campaign, analysis.task.name)]
