"""A campaign's screens, with the side bar that leads through them."""

from PySide6.QtWidgets import QFrame, QListWidget, QStackedWidget, QWidget

from assessor.gui.screens.assessors import AssessorsScreen
from assessor.gui.screens.audit import AuditScreen
from assessor.gui.screens.collection import CollectionScreen
from assessor.gui.screens.judge import JudgeScreen
from assessor.gui.screens.pools import PoolsScreen
from assessor.gui.screens.results import ResultsScreen
from assessor.gui.screens.runs import RunsScreen
from assessor.gui.screens.screen import Screen
from assessor.gui.screens.topics import TopicsScreen
from assessor.gui.session import Session
from assessor.gui.widgets.basics import configured, row
from assessor.support.i18n import _

SCREENS = (
    CollectionScreen,
    TopicsScreen,
    RunsScreen,
    PoolsScreen,
    AssessorsScreen,
    JudgeScreen,
    AuditScreen,
    ResultsScreen,
)


class Workspace(QWidget):
    def __init__(self, session: Session, guest: str | None = None) -> None:
        """With a `guest`, start at their desk."""
        super().__init__()
        self.session = session
        self._guest = guest or ""
        self._screens: dict[int, Screen] = {}
        self._stack = QStackedWidget()
        self.side_bar = configured(QListWidget(), frameShape=QFrame.Shape.NoFrame)
        self.side_bar.addItems([_(kind.title) for kind in SCREENS])
        self.side_bar.setStyleSheet("QListWidget::item { padding: 9px 6px; }")
        self.side_bar.setFixedWidth(max(self.side_bar.sizeHintForColumn(0) + 12, 84))
        layout = row(self.side_bar, self._stack)
        layout.setSpacing(0)
        self.setLayout(layout)
        self.side_bar.currentRowChanged.connect(self._switch)
        session.changed.connect(lambda: self.current.enter())
        self.side_bar.setCurrentRow(SCREENS.index(JudgeScreen) if guest else 0)

    @property
    def current(self) -> Screen:
        return self._screens[self.side_bar.currentRow()]

    def shut(self) -> None:
        self.current.leave()
        self.session.close()
        self.deleteLater()

    def _switch(self, number: int) -> None:
        if isinstance(old := self._stack.currentWidget(), Screen):
            old.leave()
        if number not in self._screens:  # built when first needed, for a quick start
            screen = self._screens[number] = SCREENS[number](self.session)
            if isinstance(screen, JudgeScreen):
                screen.assessor = self._guest
            self._stack.addWidget(screen)
        self._stack.setCurrentWidget(self.current)
        self.current.enter()
