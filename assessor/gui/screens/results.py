"""The Results screen: scores, qrels, releases, and why a line says what it says."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QLineEdit

from assessor.campaign.runs import Run
from assessor.evaluation.provenance import Provenance, explain_verdict
from assessor.gui.actions import publishing
from assessor.gui.actions.ruling import rule_on_page
from assessor.gui.places import Place
from assessor.gui.screens.analysis import AnalysisScreen
from assessor.gui.session import Session
from assessor.gui.theme import GRID
from assessor.gui.widgets.dialogs import Form
from assessor.gui.widgets.tables import TableView
from assessor.report.analysis import Analysis
from assessor.report.score_tables import ranking_table
from assessor.report.sections import RESULTS, qrels, topic_scores
from assessor.report.table import Block, Table
from assessor.report.verdict_report import provenance_table
from assessor.stats.measures import split_measures
from assessor.support.i18n import N_, _

_SETTING = "measures"


class ResultsScreen(AnalysisScreen):
    place = Place.RESULTS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.add_tabs({**RESULTS, N_("By topic"): _clickable_topic_scores, N_("Qrels"): qrels})
        self.add_button(_("Write a release…"), lambda: publishing.release(session), primary=True)
        exports = {
            _("Final qrels…"): lambda: publishing.export_qrels(session, draft=False),
            _("Draft qrels…"): lambda: publishing.export_qrels(session, draft=True),
            _("A folder for each team…"): lambda: publishing.write_teams(session),
            _("Each person's judgments…"): lambda: publishing.export_judgments(session),
            _("The report…"): lambda: publishing.save_report(session, self.measures),
        }
        self.add_choice(_("Export"), dict(exports))
        hint = _("Other measures, such as AP nDCG@10")
        self.measure_field = QLineEdit(placeholderText=hint, clearButtonEnabled=True)
        self.measure_field.setAccessibleName(hint)
        self.measure_field.setMinimumWidth(38 * GRID)
        self.measure_field.editingFinished.connect(self._use_measures)
        self.buttons.addWidget(self.measure_field)

    def refresh(self) -> None:
        self.measure_field.setText(self.session.recall(_SETTING))
        self.measures = split_measures(self.measure_field.text())
        super().refresh()

    def choose(self, table: Table, key: Any, column: int) -> None:
        if not isinstance(key, Run):
            self._explain(*key)
        elif column:
            topic = table.columns[column]
            self.session.run(
                self.analysing(lambda analysis: ranking_table(analysis, key, topic)),
                lambda found: self._show_ranking(found, topic),
            )

    def _use_measures(self) -> None:
        if split_measures(self.measure_field.text()) != self.measures:
            self.session.remember(_SETTING, self.measure_field.text())
            self.refresh()

    def _show_ranking(self, table: Table, topic: str, row: int = 0) -> None:
        form, view = self._table_form(table, _("Why?"))
        view.selection_changed.connect(lambda: form.confirm.setEnabled(view.selected() is not None))
        form.confirm.setEnabled(False)
        view.view.selectRow(row)
        view.activated.connect(lambda _doc: form.confirm.click())
        if form.ask():
            row = view.view.currentIndex().row()
            self._explain(topic, view.selected(), lambda: self._show_ranking(table, topic, row))

    def _explain(self, topic: str, doc: str, back: Callable[[], object] = lambda: None) -> None:
        task = self.task.name

        def show(found: Provenance) -> None:
            form, _view = self._table_form(provenance_table(found), _("Rule on this page…"))
            if form.ask():
                rule_on_page(self.session, task, topic, found.doc)
            else:
                back()

        self.session.run(
            lambda campaign, _progress: explain_verdict(campaign, task, topic, doc), show
        )

    def _table_form(self, table: Table, action: str) -> tuple[Form, TableView]:
        form, view = Form(self, _("Results"), "", action), TableView(self.session.save)
        form.cancel.setText(_("Close"))
        view.show_table(table)
        form.add(view)
        form.fill_parent(1040, 560 if len(table.rows) > 6 else 380)
        return form, view


def _clickable_topic_scores(analysis: Analysis) -> list[Block]:
    hint = _("Click a cell to see that ranking with its verdicts.")
    return [
        replace(block, note=f"{block.note} {hint}".strip()) if isinstance(block, Table) else block
        for block in topic_scores(analysis)
    ]
