"""The Collection screen."""

from pathlib import Path

from PySide6.QtWidgets import QDialogButtonBox

from assessor.campaign.collection_import import import_collection
from assessor.gui.screens.browsing import browse
from assessor.gui.screens.screen import Screen
from assessor.gui.session import Session
from assessor.gui.widgets.dialogs import Form, pick_files, pick_folder, tell
from assessor.gui.widgets.tables import TableView
from assessor.report.campaign_tables import collection_table, damage_table
from assessor.report.table import Table
from assessor.support.i18n import N_, _


class CollectionScreen(Screen):
    title = N_("Collection")
    by_task = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.add_button(_("Add a folder…"), lambda: self.drop(pick_folder(self, _("Add a folder"))))
        self.add_button(_("Add files…"), lambda: self.drop(pick_files(self, _("Add files"))))
        self._with_pages = [
            self.add_button(
                _("Locate…"),
                lambda: self.drop(pick_folder(self, _("Where is the collection now?"))),
                _("Point to the collection after it has moved."),
            ),
            self.add_button(
                _("Replace…"),
                self._replace,
                _("Use another folder, and forget the files listed here."),
            ),
            self.add_button(_("Browse…"), self._browse),
        ]
        self.files, self._damage = TableView(), TableView(session.save)
        self.body.addWidget(self.files, 2)
        self.body.addWidget(self._damage, 1)
        self._damage.hide()

    def refresh(self) -> None:
        self.load(
            lambda campaign, _progress: (collection_table(campaign), damage_table(campaign)),
            self._show,
        )

    def drop(self, paths: list[Path], replace: bool = False) -> None:
        if paths:
            self.session.write(
                lambda campaign, progress: import_collection(campaign, paths, replace, progress),
                lambda notes: tell(self, "\n".join(notes)),
            )

    def _replace(self) -> None:
        self.drop(pick_folder(self, _("The new collection")), replace=True)

    def _browse(self) -> None:
        def make_form() -> Form:
            form = Form(self, _("Collection"), "", _("Close"))
            form.buttons.button(QDialogButtonBox.StandardButton.Cancel).hide()
            return form

        browse(self.session, make_form)

    def _show(self, tables: tuple[Table, Table]) -> None:
        files, damage = tables
        self.files.show_table(files)
        self._damage.show_table(damage)
        self._damage.setVisible(bool(damage.rows))
        for each in self._with_pages:
            each.setEnabled(bool(files.rows))
