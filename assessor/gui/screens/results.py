"""The Results screen: scores, qrels, releases, and why a line says what it says."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QDialogButtonBox, QLineEdit

from assessor.campaign.qrels import Qrels, make_qrels, obstacles
from assessor.campaign.runs import Run, list_runs
from assessor.evaluation.provenance import Provenance, explain_verdict
from assessor.evaluation.scores import ranking
from assessor.gui.screens.analysis import AnalysisScreen
from assessor.gui.session import Session
from assessor.gui.widgets.basics import embolden
from assessor.gui.widgets.dialogs import Form, pick_new_file, tell
from assessor.gui.widgets.tables import TableView
from assessor.pages.urls import readable
from assessor.report.audit_tables import provenance_table
from assessor.report.release import releasable, write_release
from assessor.report.score_tables import ranking_table
from assessor.report.sections import RESULTS, Analysis, topic_scores
from assessor.report.table import Part, Table
from assessor.support.i18n import N_, _


class ResultsScreen(AnalysisScreen):
    title = N_("Results")

    def __init__(self, session: Session) -> None:
        super().__init__(
            session, RESULTS | {N_("By topic"): _clickable_topic_scores, N_("Qrels"): _qrels}
        )
        embolden(self.add_button(_("Export final qrels…"), lambda: self._export(draft=False)))
        self.add_button(_("Export a draft…"), lambda: self._export(draft=True))
        self.add_button(_("Write a release…"), self._release)
        self.add_button(_("Save the report…"), self.save_report)
        self._measures = QLineEdit(
            placeholderText=_("Other measures, such as AP nDCG@10"), clearButtonEnabled=True
        )
        self._measures.setMinimumWidth(270)
        self._measures.editingFinished.connect(self.refresh)
        self._buttons.addWidget(self._measures)

    def refresh(self) -> None:
        self.measures = self._measures.text().replace(",", " ").split()
        super().refresh()

    def summarize(self, analysis: Analysis) -> str:
        still_open = obstacles(analysis.standings)
        if still_open:
            return " ".join([_("The qrels are not final."), *still_open])
        return (
            _("The qrels of this task are final.")
            if any(s.has_verdict for s in analysis.standings)
            else ""
        )

    def choose(self, table: Table, key: Any, column: int) -> None:
        if not isinstance(key, Run):
            self._explain(*key)
        elif column:
            topic = table.columns[column]
            self.session.run(
                lambda campaign, _progress: ranking_table(
                    key, topic, ranking(campaign, key, topic)
                ),
                lambda found: self._show_ranking(found, topic),
            )

    def _show_ranking(self, table: Table, topic: str, row: int = 0) -> None:
        form, view = self._table_form(table, _("Why?"))
        view.selection_changed.connect(lambda: form.confirm.setEnabled(view.selected() is not None))
        form.confirm.setEnabled(False)
        view.view.selectRow(row)
        view.activated.connect(lambda _doc: form.confirm.click())
        if form.ask():
            row = view.view.currentIndex().row()
            self._explain(
                topic, view.selected(), back=lambda: self._show_ranking(table, topic, row)
            )

    def _explain(self, topic: str, doc: str, back: Callable[[], object] = lambda: None) -> None:
        task = self.session.task

        def show(provenance: Provenance) -> None:
            if self._table_form(provenance_table(provenance), _("Rule on this page…"))[0].ask():
                self.rule_on({(task, topic): [provenance.doc]})
            else:
                back()

        self.session.run(
            lambda campaign, _progress: explain_verdict(campaign, task, topic, doc), show
        )

    def _table_form(self, table: Table, action: str) -> tuple[Form, TableView]:
        form, view = Form(self, _("Results"), "", action), TableView(self.session.save)
        form.buttons.button(QDialogButtonBox.StandardButton.Cancel).setText(_("Close"))
        view.show_table(table)
        form.add(view)
        form.resize(1040, 520 if len(table.rows) > 6 else 320)
        return form, view

    def _export(self, draft: bool) -> None:
        task = self.session.task

        def save(qrels: Qrels) -> None:
            name = f"{'draft-' if draft else ''}{task}.qrels"
            self.session.export(
                name,
                lambda *_unused: qrels.data,
                lambda _path: tell(self, "\n".join(qrels.notes)),
            )

        self.session.run(
            lambda campaign, progress: make_qrels(campaign, task, draft, progress), save
        )

    def _release(self) -> None:
        def write(_begun: object) -> None:
            suggested = self.session.path.resolve().with_name("release")
            title, message = _("A new folder for the release"), _("Released {tasks} in {folder}.")
            if folder := pick_new_file(self, title, suggested, confirm=False):
                self.session.run(
                    lambda campaign, progress: write_release(campaign, folder, progress),
                    lambda tasks: tell(self, message.format(tasks=", ".join(tasks), folder=folder)),
                )

        self.session.run(releasable, write)


def _clickable_topic_scores(analysis: Analysis) -> list[Part]:
    hint = _("Click a cell to see that ranking with its verdicts.")
    return [replace(part, note=hint) for part in topic_scores(analysis) if isinstance(part, Table)]


def _qrels(analysis: Analysis) -> list[Part]:
    runs = [run.id for run in list_runs(analysis.campaign, analysis.task)]
    lines = [
        (s.topic.id, doc, relevant) for s in analysis.standings for doc, relevant in s.qrels(runs)
    ]
    return [
        Table(
            _("Qrels"),
            [_("Topic"), _("Verdict"), _("Page")],
            [[topic, int(relevant), readable(doc)] for topic, doc, relevant in lines],
            _("Click a line to see who said what, under which wording."),
            _("No page has a verdict yet."),
            keys=[(topic, doc) for topic, doc, _relevant in lines],
        )
    ]
