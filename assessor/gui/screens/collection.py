"""The Collection screen."""

from pathlib import Path

from assessor import Campaign
from assessor.gui.actions.browsing import browse_collection
from assessor.gui.importing import choose_language, language_sentence, start_import
from assessor.gui.places import Place
from assessor.gui.screens.screen import Screen
from assessor.gui.session import Session
from assessor.gui.widgets.dialogs import pick_folder, tell
from assessor.gui.widgets.tables import TableView
from assessor.report.campaign_tables import collection_table, damage_table
from assessor.report.table import Table
from assessor.support.i18n import _
from assessor.support.progress import Progress


class CollectionScreen(Screen):
    place = Place.COLLECTION
    by_task = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        ways = {
            _("A folder…"): lambda: self.drop(pick_folder(self, _("Add a folder"))),
            _("Files…"): lambda: start_import(session, kind="collection"),
        }
        self.add_choice(_("Add"), dict(ways), primary=True)
        self._with_pages = [
            self.add_button(_("Browse…"), lambda: browse_collection(session)),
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
            self.add_button(_("Language…"), lambda: choose_language(session)),
        ]
        self.files, self._damage = TableView(), TableView(session.save)
        self.body.addWidget(self.files, 2)
        self.body.addWidget(self._damage, 1)
        for each in (self._damage, *self._with_pages):
            each.hide()

    def refresh(self) -> None:
        def read(campaign: Campaign, _progress: Progress) -> tuple[Table, Table, str]:
            files, problem = collection_table(campaign), ""
            if collection := campaign.collection:
                files.note = language_sentence(collection.language)
                problem = next(filter(None, map(collection.problem, collection.archives)), "")
            return files, damage_table(campaign), problem

        self.load(read, lambda found: self._show(*found), self._show_problem)

    def drop(self, paths: list[Path]) -> None:
        if paths:
            start_import(self.session, paths, "collection")

    def _replace(self) -> None:
        if paths := pick_folder(self, _("The new collection")):
            self.session.write(
                lambda campaign, progress: campaign.imports.collection(
                    paths, replace=True, progress=progress
                ),
                lambda notes: tell(self, "\n".join(map(str, notes))),
            )

    def _show(self, files: Table, damage: Table, problem: str) -> None:
        self.problem.say(problem)
        self.files.show_table(files)
        self._damage.show_table(damage)
        self._damage.setVisible(bool(damage.rows))
        for each in self._with_pages:
            each.setVisible(bool(files.rows))

    def _show_problem(self, text: str) -> None:
        self.problem.say(text)
        for each in self._with_pages:
            each.show()
