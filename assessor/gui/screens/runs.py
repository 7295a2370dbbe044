"""The Runs screen."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLineEdit

from assessor import Campaign
from assessor.campaign.runs import Run
from assessor.gui.importing import start_import
from assessor.gui.places import Place
from assessor.gui.screens.screen import Screen
from assessor.gui.session import Session
from assessor.gui.theme import Tone
from assessor.gui.widgets.dialogs import Form, pick_folder
from assessor.gui.widgets.surfaces import Notice
from assessor.gui.widgets.tables import TableView
from assessor.report.campaign_tables import runs_table
from assessor.report.table import Table
from assessor.support.i18n import _, plural
from assessor.support.output import safe_name
from assessor.support.progress import Progress

_FINDINGS_SHOWN = 4


class RunsScreen(Screen):
    place = Place.RUNS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table, self._findings = TableView(session.save), Notice(tone=Tone.PLAIN)
        self._notes: dict[int, list[str]] = {}
        ways = {
            _("Files…"): lambda: start_import(session, kind="runs"),
            _("A folder…"): lambda: self.drop(pick_folder(self, _("Import runs"))),
        }
        self.add_choice(_("Import runs"), dict(ways), primary=True)
        self.follow_selection(self.table, self.add_button(_("Edit…"), self._edit))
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
        self.body.addWidget(self._findings)
        self.table.activated.connect(self._edit)
        self.table.selection_changed.connect(self._show_findings)

    def refresh(self) -> None:
        task = self.task.name
        self.load(
            lambda campaign, _progress: (runs_table(campaign, task), campaign.runs.notes(task)),
            lambda found: self._show(*found),
        )

    def drop(self, paths: list[Path]) -> None:
        if paths:
            start_import(self.session, paths, "runs")

    def _show(self, runs: Table, notes: dict[int, list[str]]) -> None:
        self._notes = notes
        self.table.show_table(runs)
        counted = [run for run in runs.keys if not run.withdrawn]
        noted = sum(bool(notes.get(run.id)) for run in counted)
        total = plural("The task has {count} run.", "The task has {count} runs.", len(counted))
        findings = plural(
            "The check made remarks on {count} run; select it to read them.",
            "The check made remarks on {count} runs; select one to read them.",
            noted,
        )
        self.say(total if counted else _("The task has no runs yet."), findings if noted else "")

    def _show_findings(self) -> None:
        run: Run | None = self.table.selected()
        notes = self._notes.get(run.id, []) if run else []
        self._findings.say(
            "\n".join(notes[:_FINDINGS_SHOWN]), heading=run.label if run and notes else ""
        )

    def _edit(self) -> None:
        run: Run = self.table.selected()
        form = Form(self, run.label, _("A run with no team is a team of its own."), _("Store"))
        team, name = QLineEdit(run.given_team), QLineEdit(run.name)
        official = QCheckBox(_("It is one of the team's official runs"))
        official.setChecked(run.official)
        form.fields.addRow(_("Team"), team)
        form.fields.addRow(_("Run"), name)
        form.fields.addRow("", official)
        form.require(name)
        if form.ask():
            new_name, new_team = name.text(), team.text()
            chosen = None if official.isChecked() == run.official else official.isChecked()
            self.session.write(
                lambda campaign, _progress: campaign.runs.edit(
                    run.task, run.label, name=new_name, team=new_team, official=chosen
                )
            )

    def _save_findings(self) -> None:
        run: Run = self.table.selected()

        def findings(campaign: Campaign, _progress: Progress) -> bytes:
            lines = [f"{finding}\n" for finding in campaign.runs.findings(run)]
            return "".join(lines).encode("utf-8-sig", "replace")

        self.session.export(f"{safe_name(run.label)}-findings.txt", findings)
