"""The Judge screen: a name, and then that person's desk."""

from collections.abc import Callable

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QComboBox

from assessor.campaign.campaign import Campaign
from assessor.campaign.desks import assessor_desk
from assessor.campaign.people import list_people
from assessor.gui.desk.sitting import Sitting, sit_at_campaign
from assessor.gui.desk.view import DeskView
from assessor.gui.screens.screen import Screen
from assessor.gui.session import Session
from assessor.gui.widgets.basics import STRETCH, button, label, row
from assessor.judging.desk import Desk
from assessor.support.i18n import N_, _
from assessor.support.progress import Progress


class DeskScreen(Screen):
    """A screen that a desk can cover. The desk is closed on leaving, as its work may change."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.desk: DeskView | None = None

    def leave(self) -> None:
        super().leave()
        if desk := self.desk:
            self.desk = None
            self.stack.removeWidget(desk)
            desk.shut()

    def sit_down(
        self,
        make_desk: Callable[[Campaign, Progress], Desk],
        way_out: str,
        left: Callable[[], object],
    ) -> None:
        def show(sitting: Sitting) -> None:
            def get_up() -> None:
                self.leave()
                left()

            self.leave()
            self.desk = DeskView(sitting, button(way_out, get_up, focus=False))
            self.stack.setCurrentIndex(self.stack.addWidget(self.desk))

        self.load(
            lambda _campaign, progress: sit_at_campaign(
                self.session.path, lambda own: make_desk(own, progress)
            ),
            show,
        )


class JudgeScreen(DeskScreen):
    title = N_("Judge")
    by_task = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.assessor = ""
        self._name = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self._name.setMinimumWidth(260)
        if field := self._name.lineEdit():
            field.returnPressed.connect(self._start)
        self.body.addWidget(
            label(
                _(
                    "Judge here, in the campaign itself. While nothing is assigned, any name "
                    "judges the whole pool."
                ),
                wrap=True,
            )
        )
        self.body.addLayout(
            row(label(_("Your name")), self._name, button(_("Start judging"), self._start), STRETCH)
        )
        self.body.addStretch()

    def refresh(self) -> None:
        if name := self.assessor:
            self.sit_down(
                lambda campaign, progress: assessor_desk(campaign, name, progress),
                _("Change person"),
                self._change_person,
            )
        else:
            self.load(lambda campaign, _progress: list_people(campaign), self._offer_names)

    def _offer_names(self, names: list[str]) -> None:
        self._name.clear()
        self._name.addItems(names)
        self._name.setCurrentText(str(QSettings().value("assessor", "")))
        self._name.setFocus()

    def _start(self) -> None:
        self.assessor = self._name.currentText().strip()
        QSettings().setValue("assessor", self.assessor)
        self.refresh()

    def _change_person(self) -> None:
        self.assessor = ""
        self.refresh()
