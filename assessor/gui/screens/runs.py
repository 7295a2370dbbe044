"""The Runs screen."""

from pathlib import Path

from PySide6.QtWidgets import QComboBox

from assessor.campaign.campaign import Campaign
from assessor.campaign.run_guesses import files_by_task
from assessor.campaign.run_import import (
    Digests,
    RunImport,
    review_runs,
    stored_digests,
)
from assessor.campaign.runs import Run, findings
from assessor.campaign.withdrawal import Subject
from assessor.gui.screens.run_preview import RunPreview
from assessor.gui.screens.screen import Screen
from assessor.gui.session import Session
from assessor.gui.widgets.dialogs import pick_files, pick_folder, tell
from assessor.gui.widgets.tables import TableView
from assessor.report.campaign_tables import runs_table
from assessor.support.i18n import N_, _
from assessor.support.output import safe_name
from assessor.support.progress import Progress


class RunsScreen(Screen):
    title = N_("Runs")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = TableView(session.save, titled=False)
        self.add_button(_("Import files…"), lambda: self.drop(pick_files(self, _("Import runs"))))
        self.add_button(
            _("Import a folder…"), lambda: self.drop(pick_folder(self, _("Import runs")))
        )
        saver = self.add_button(
            _("Save findings…"),
            self._save_findings,
            _("All that the check found, to send to the run's team."),
        )
        self.add_withdrawal(self.table, Subject.RUN, _identify)
        self._order = QComboBox()
        for text, order in (
            (_("Order imports as their format says"), None),
            (_("Order imports by rank"), "rank"),
            (_("Order imports by score"), "score"),
        ):
            self._order.addItem(text, order)
        self._buttons.addWidget(self._order)
        self.body.addWidget(self.table, 1)
        self.table.selection_changed.connect(
            lambda: saver.setEnabled(self.table.selected() is not None)
        )

    def refresh(self) -> None:
        task = self.session.task
        self.load(lambda campaign, _progress: runs_table(campaign, task), self.table.show_table)

    def drop(self, paths: list[Path]) -> None:
        shown, order = self.session.task, self._order.currentData()

        def review(campaign: Campaign, progress: Progress) -> tuple[list[RunImport], Digests]:
            groups = files_by_task(paths, campaign.tasks, shown).items()
            reviews = [
                review_runs(campaign, files, task, "", order, progress) for task, files in groups
            ]
            return reviews, stored_digests(campaign)

        if paths:
            self.session.run(review, lambda found: self._preview(*found))

    def _preview(self, reviews: list[RunImport], digests: Digests) -> None:
        form = RunPreview(self, reviews, digests, self.session.save)
        if not form.ask():
            return
        replace, known = form.replace.isChecked(), [len(review.refusals) for review in reviews]

        def store(campaign: Campaign, _progress: Progress) -> None:
            with campaign.db.atomic():
                for review in reviews:
                    review.store(campaign, replace)

        def report(_nothing: None) -> None:
            if late := [
                text
                for review, count in zip(reviews, known, strict=True)
                for text in review.refusals[count:]
            ]:
                tell(self, "\n".join(late))

        self.session.write(store, report)

    def _save_findings(self) -> None:
        run: Run = self.table.selected()
        self.session.export(
            f"{safe_name(run.label)}-findings.txt",
            lambda campaign, _progress: "\n".join([*findings(campaign, run), ""]).encode(
                "utf-8-sig", "replace"
            ),
        )


def _identify(run: Run) -> tuple[str, bool]:
    return run.label, run.withdrawn
