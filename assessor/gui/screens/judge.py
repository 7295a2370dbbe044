"""The Judge screen, which asks for a name and then opens that person's desk."""

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QComboBox

from assessor.gui.actions.work import desk_of
from assessor.gui.places import Place
from assessor.gui.screens.screen import Screen
from assessor.gui.session import Session
from assessor.gui.theme import GRID
from assessor.gui.widgets.basics import STRETCH, button, label, row
from assessor.gui.widgets.surfaces import card
from assessor.support.i18n import _


class JudgeScreen(Screen):
    place = Place.JUDGE
    by_task = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.name = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.name.setMinimumWidth(32 * GRID)
        self.name.setAccessibleName(_("Your name"))
        starter = button(_("Start judging"), self._start, primary=True)
        starter.setEnabled(False)
        self.name.editTextChanged.connect(lambda text: starter.setEnabled(bool(text.strip())))
        if field := self.name.lineEdit():
            field.returnPressed.connect(starter.click)
        explanation = _(
            "Judge here, in the campaign itself. While nothing is assigned, any name judges the "
            "whole pool."
        )
        line = row(label(_("Your name")), self.name, starter, STRETCH)
        self.body.addWidget(card(label(explanation, wrap=True), line, spacing=2 * GRID))
        self.body.addStretch()

    def refresh(self) -> None:
        self.load(lambda campaign, _progress: campaign.people.names(), self._offer_names)

    def _offer_names(self, names: list[str]) -> None:
        typed = self.name.currentText() or str(QSettings().value("assessor", ""))
        self.name.clear()
        self.name.addItems(names)
        self.name.setCurrentText(typed)
        self.name.setFocus()

    def _start(self) -> None:
        def open_desk(name: str) -> None:
            QSettings().setValue("assessor", name)
            self.session.desk_requested.emit(desk_of(name))

        typed = self.name.currentText().strip()
        self.session.run(
            lambda campaign, _progress: campaign.people.spell_for_desk(typed), open_desk
        )
