"""Ways out when a file cannot be used: a campaign's backups, and a copy of a read-only pack."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QWidget

from assessor import Pack
from assessor.campaign.backups import Backups
from assessor.gui.jobs import Worker
from assessor.gui.widgets.basics import button
from assessor.gui.widgets.dialogs import Form, pick_new_file
from assessor.gui.widgets.tables import TableView
from assessor.report.status_tables import backups_table
from assessor.store.backups import Backup
from assessor.support.i18n import _

Change = Callable[[], str]
"""This rewrites a closed campaign's file, and returns what to tell the user."""


class BackupsForm(Form):
    """The list of a campaign's backups. Once it is accepted, `change` is what the user chose."""

    def __init__(
        self, parent: QWidget, worker: Worker, path: Path, found: list[Backup], damage: str
    ) -> None:
        explanation = _(
            "A backup is made before each merge, upgrade and restore. Restoring one keeps the "
            "campaign as it is now among the backups."
        )
        super().__init__(
            parent, _("Backups of {file}").format(file=path.name), explanation, _("Restore")
        )
        self._worker, self._backups = worker, Backups(path)
        self.change: Change = self._backups.repair
        self.table = TableView(titled=False)
        self.keep_judgments = QCheckBox(_("Keep the judgments that were stored since then"))
        self.keep_judgments.setChecked(True)
        self.notice.say(damage)
        self.add(self.table)
        self.body.insertWidget(self.body.count() - 1, self.keep_judgments)
        if damage:
            tip = _("Keep all that is sound in the campaign, and drop its damaged judgments.")
            other = button(_("Try to repair it"), super().accept, tip)
        else:
            other = button(_("Back up now"), self._back_up)
        self.buttons.addButton(other, QDialogButtonBox.ButtonRole.ResetRole)
        other.setVisible(path.exists())
        self.cancel.setText(_("Close"))
        self.enter_accepts = False
        self.table.selection_changed.connect(self._enable)
        self.table.show_table(backups_table(found))
        self.table.view.setFocus()
        self.fill_parent(760, 520)

    def accept(self) -> None:
        backups, backup, keep = (
            self._backups,
            self.table.selected(),
            self.keep_judgments.isChecked(),
        )
        self.change = lambda: backups.restore(backup, keep).summary()
        super().accept()

    def _enable(self) -> None:
        backup: Backup | None = self.table.selected()
        self.confirm.setEnabled(backup is not None and backup.events is not None)

    def _back_up(self) -> None:
        backups = self._backups

        def make(_progress: object) -> list[Backup]:
            backups.make()
            return backups.all()

        self._worker.start_modal(
            self, make, lambda found: self.table.show_table(backups_table(found))
        )


def offer_backups(
    window: QWidget, worker: Worker, path: Path, apply: Callable[[Change], object], damage: str = ""
) -> None:
    """Show a campaign's backups, and `apply` the restore or the repair that the user chooses."""

    def show(found: list[Backup]) -> None:
        form = BackupsForm(window, worker, path, found, damage)
        if form.ask():
            apply(form.change)

    worker.start_modal(window, lambda _progress: Backups(path).all(), show)


def offer_copy(window: QWidget, worker: Worker, path: Path, then: Callable[[Path], object]) -> None:
    """Offer to copy a pack to a folder in which answers can be stored."""
    explanation = _(
        "Answers cannot be stored in {file}, since it or its folder is read-only. Copy it to "
        "another folder, and judge in the copy."
    )
    if not Form(
        window, _("This pack is read-only"), explanation.format(file=path), _("Copy it…")
    ).ask():
        return

    def copy(target: Path) -> Path:
        with Pack(path) as pack:
            return pack.copy_to(target)

    home = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.HomeLocation)
    if target := pick_new_file(window, _("Copy the pack"), Path(home, path.name), confirm=False):
        worker.start_modal(window, lambda _progress: copy(target), then)
