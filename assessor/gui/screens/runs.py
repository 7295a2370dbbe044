"""The Runs screen."""

from pathlib import Path

from assessor import Campaign
from assessor.campaign.runs import Run
from assessor.gui.importing import start_import
from assessor.gui.places import Place
from assessor.gui.screens.screen import Screen
from assessor.gui.session import Session
from assessor.gui.widgets.dialogs import pick_folder
from assessor.gui.widgets.tables import TableView
from assessor.report.campaign_tables import runs_table
from assessor.support.i18n import _
from assessor.support.output import safe_name
from assessor.support.progress import Progress


class RunsScreen(Screen):
    place = Place.RUNS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = TableView(session.save)
        ways = {
            _("Files…"): lambda: start_import(session, kind="runs"),
            _("A folder…"): lambda: self.drop(pick_folder(self, _("Import runs"))),
        }
        self.add_choice(_("Import runs"), dict(ways), primary=True)
        tip = _("All that the check found, to send to the run's team.")
        self.follow_selection(
            self.table, self.add_button(_("Save findings…"), self._save_findings, tip)
        )
        self.add_withdrawal(
            self.table,
            lambda run: run.withdrawn,
            lambda campaign, run, withdrawn: campaign.runs.set_withdrawn(
                run.task, run.label, withdrawn
            ),
        )
        self.body.addWidget(self.table, 1)

    def refresh(self) -> None:
        task = self.task.name
        self.load(lambda campaign, _progress: runs_table(campaign, task), self.table.show_table)

    def drop(self, paths: list[Path]) -> None:
        if paths:
            start_import(self.session, paths, "runs")

    def _save_findings(self) -> None:
        run: Run = self.table.selected()

        def findings(campaign: Campaign, _progress: Progress) -> bytes:
            lines = [f"{finding}\n" for finding in campaign.runs.findings(run)]
            return "".join(lines).encode("utf-8-sig", "replace")

        self.session.export(f"{safe_name(run.label)}-findings.txt", findings)
