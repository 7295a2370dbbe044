"""An open campaign in the window: its screens beside the side bar, or a desk in their place."""

from typing import NamedTuple

from PySide6.QtWidgets import QStackedLayout, QStackedWidget, QWidget

from assessor import Campaign
from assessor.gui.desk.session import DeskSession, open_campaign_desk
from assessor.gui.desk.view import DeskView
from assessor.gui.places import Place, SideBar
from assessor.gui.screens.assessors import AssessorsScreen
from assessor.gui.screens.audit import AuditScreen
from assessor.gui.screens.collection import CollectionScreen
from assessor.gui.screens.guidance import badges
from assessor.gui.screens.judge import JudgeScreen
from assessor.gui.screens.overview import OverviewScreen
from assessor.gui.screens.pools import PoolsScreen
from assessor.gui.screens.results import ResultsScreen
from assessor.gui.screens.runs import RunsScreen
from assessor.gui.screens.screen import Screen
from assessor.gui.screens.tasks import TasksScreen
from assessor.gui.screens.topics import TopicsScreen
from assessor.gui.session import Session, Work
from assessor.gui.widgets.basics import icon_button, panel, row
from assessor.gui.widgets.surfaces import rule
from assessor.gui.widgets.tables import TableView
from assessor.judging.desk import Desk
from assessor.support.i18n import _
from assessor.support.progress import Progress

_SCREENS: dict[Place, type[Screen]] = {
    kind.place: kind
    for kind in (
        OverviewScreen,
        TasksScreen,
        CollectionScreen,
        TopicsScreen,
        RunsScreen,
        PoolsScreen,
        AssessorsScreen,
        JudgeScreen,
        AuditScreen,
        ResultsScreen,
    )
}


class Position(NamedTuple):
    """Where the user is in a campaign, so that it can be opened there again."""

    place: Place = Place.OVERVIEW
    task: str = ""
    make_desk: Work[Desk] | None = None


class Workspace(QWidget):
    def __init__(self, session: Session, start: Position) -> None:
        super().__init__()
        self.session = session
        self.desk: DeskView | None = None
        self._make_desk: Work[Desk] | None = None
        self._place = start.place
        self._screens: dict[Place, Screen] = {}
        self._shown = QStackedWidget()
        self.side_bar = SideBar(session.path.stem)
        self._layers = QStackedLayout(self)
        self._layers.addWidget(
            panel(row(self.side_bar, rule(vertical=True), self._shown, spacing=0))
        )
        if start.task:
            session.choose_task(start.task)
        self.side_bar.chosen.connect(self.go_to)
        session.place_requested.connect(self.go_to)
        session.part_requested.connect(self._go_to_part)
        session.desk_requested.connect(self._open_desk)
        session.changed.connect(self._enter)
        session.watcher.changed.connect(self._show_status)
        if start.make_desk:
            self._open_desk(start.make_desk)
        self._enter()

    @property
    def current(self) -> Screen:
        return self._screens[self._place]

    @property
    def position(self) -> Position:
        return Position(self._place, self.session.task_name, self._make_desk)

    def save_table(self) -> None:
        """Save the table that has the focus as CSV, or else the first on screen."""
        views = [
            view
            for view in self.current.findChildren(TableView)
            if view.isVisible() and view.saver.isEnabled()
        ]
        focused = [view for view in views if view.view.hasFocus()]
        if views:
            (focused or views)[0].saver.trigger()
        else:
            self.session.said.emit(_("There is no table on this screen."))

    def may_close(self) -> bool:
        return not self.desk or self.desk.may_close()

    def shut(self) -> None:
        self.current.leave()
        if self.desk:
            self.desk.shut()
        self.session.close()

    def go_to(self, place: Place) -> None:
        self.current.leave()
        if self.side_bar.isAncestorOf(self.focusWidget() or self):
            self.side_bar.buttons[place].setFocus()
        else:
            self.setFocus()  # or Qt would pass it to some button of the next screen
        self._place = place
        self._enter()

    def _go_to_part(self, place: Place, name: str) -> None:
        self.go_to(place)
        self.current.reveal(name)

    def _enter(self) -> None:
        has_task = self.session.task is not None
        if self._place.needs_task and not has_task:
            self._place = Place.OVERVIEW
        if self._place not in self._screens:  # built when first needed, for a quick start
            self._screens[self._place] = _SCREENS[self._place](self.session)
            self._shown.addWidget(self.current)
        self.side_bar.mark(self._place, has_task)
        self._shown.setCurrentWidget(self.current)
        self.current.enter()
        self._show_status()

    def _show_status(self) -> None:
        status, task = self.session.watcher.status, self.session.task_name
        self.side_bar.show_badges(badges(status, task, bool(self.session.tasks)) if status else {})
        totals = status.tasks.get(task) if status else None
        self.current.show_state(totals if totals and totals.has_begun else None)

    def _open_desk(self, make_desk: Work[Desk]) -> None:
        def show(opened: DeskSession) -> None:
            self._close_desk()
            self.current.leave()
            back = icon_button("arrow-left", _("Back to the campaign"), self._go_back, focus=False)
            self.desk, self._make_desk = DeskView(self, opened, back), make_desk
            self.desk.reopen_requested.connect(self.session.reopen_requested)
            self._layers.setCurrentIndex(self._layers.addWidget(self.desk))

        def open_desk(campaign: Campaign, progress: Progress) -> DeskSession:
            campaign.drop_snapshot()  # the pages need the memory
            return open_campaign_desk(campaign.path, lambda own: make_desk(own, progress))

        self.session.run(open_desk, show)

    def _go_back(self) -> None:
        if self.may_close():
            self._close_desk()
            self.setFocus()
            self.session.refresh()

    def _close_desk(self) -> None:
        if desk := self.desk:
            self.desk = self._make_desk = None
            self._layers.removeWidget(desk)
            desk.shut()
