"""What every screen has: a title, the switch between tasks, buttons, and background loading."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from assessor import Campaign, Task
from assessor.campaign.status import TaskStatus
from assessor.gui.importing import start_import
from assessor.gui.jobs import Job, ProgressRow
from assessor.gui.places import Place
from assessor.gui.session import Session, Work
from assessor.gui.theme import GRID, Tone
from assessor.gui.widgets.basics import STRETCH, button, column, label, row, styled
from assessor.gui.widgets.surfaces import Notice, Segmented
from assessor.gui.widgets.tables import TableView
from assessor.support.i18n import _, plural

T = TypeVar("T")
Action = Callable[[], object]
_WIDEST_TASK_TITLE = 22 * GRID


class Screen(QWidget):
    place: ClassVar[Place]
    by_task = True
    """The screen shows one task at a time."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._job: Job | None = None
        self._offered: list[Task] = []
        self.task_switch, self._only_task = Segmented(), label(tone=Tone.MUTED)
        self.task_switch.chosen.connect(
            lambda number: session.choose_task(self._offered[number].name)
        )
        title = label(_(self.place.title), scale=1.6)
        title.setMinimumHeight(4 * GRID)
        self.heading = row(title, self.task_switch, self._only_task, STRETCH, spacing=2 * GRID)
        self.state = styled(
            button("", lambda: session.place_requested.emit(Place.OVERVIEW)), role="state"
        )
        self.heading.addWidget(self.state)
        self.buttons = row(STRETCH)
        self._more: QMenu | None = None
        self.problem = Notice()
        self.sentence = label(wrap=True)
        """This says where things stand, on a screen that opens with a table."""
        self.sentence.hide()
        self.body = column(
            self.heading, self.sentence, self.buttons, self.problem, spacing=GRID + GRID // 2
        )
        self.body.setContentsMargins(3 * GRID, 2 * GRID, 3 * GRID, 2 * GRID)
        self.setLayout(self.body)

    @property
    def task(self) -> Task:
        """The task on screen. Places that need one cannot be reached without it."""
        assert self.session.task
        return self.session.task

    def enter(self) -> None:
        """Bring the screen up to date, since it is shown or the campaign has changed."""
        self._offer_tasks(self.session.tasks if self.by_task else [])
        self.refresh()

    def leave(self) -> None:
        self.stop_loading()

    def refresh(self) -> None:
        raise NotImplementedError

    def reveal(self, name: str) -> None:
        """Bring a tab or a row into view, on a screen that has just been entered."""
        raise NotImplementedError

    def show_state(self, totals: TaskStatus | None) -> None:
        """Say whether the qrels of the task on screen are final."""
        self.state.setVisible(self.by_task and totals is not None)
        if totals:
            count = len(totals.obstacles)
            draft = plural("Draft: {count} thing to do", "Draft: {count} things to do", count)
            self.state.setText(_("Final") if totals.final else draft)
            styled(self.state, tone=Tone.GOOD if totals.final else Tone.WARNING)

    def say(self, *sentences: str) -> None:
        self.sentence.setText(" ".join(filter(None, sentences)))
        self.sentence.show()

    def drop(self, paths: list[Path]) -> None:
        start_import(self.session, paths)

    def add_button(
        self, text: str, action: Action, tip: str = "", *, primary: bool = False
    ) -> QPushButton:
        made = button(text, action, tip, primary=primary)
        self.buttons.insertWidget(self.buttons.count() - (2 if self._more else 1), made)
        return made

    def add_choice(
        self, text: str, actions: dict[str, Action], *, primary: bool = False
    ) -> QPushButton:
        """Add a button that opens a menu."""
        made = self.add_button(f"{text} ▾", lambda: None, primary=primary)
        made.setAccessibleName(text)
        menu = QMenu(made, toolTipsVisible=True)
        for name, action in actions.items():
            menu.addAction(name, action)
        made.setMenu(menu)
        return made

    def add_rare(self, text: str, action: Action, tip: str = "") -> QAction:
        """Add an action to the menu that follows the buttons."""
        if not self._more:
            self._more = self.add_choice(_("More"), {}).menu()
        made = self._more.addAction(text, action)
        made.setToolTip(tip)
        return made

    def follow_selection(
        self,
        table: TableView,
        control: QPushButton | QAction,
        text: Callable[[Any], str] | None = None,
    ) -> None:
        """Enable a control while a row is selected, and let that row's key choose its `text`.

        The control is also offered in the table's own menu.
        """
        idle_text, entry = control.text(), QAction(table)
        entry.triggered.connect(control.trigger if isinstance(control, QAction) else control.click)
        table.view.insertAction(table.saver, entry)

        def update() -> None:
            key = table.selected()
            for each in (control, entry):
                each.setEnabled(key is not None)
                each.setText(text(key) if text and key is not None else idle_text)
            entry.setVisible(control.isVisible())

        table.selection_changed.connect(update)
        update()

    def add_withdrawal(
        self,
        table: TableView,
        is_withdrawn: Callable[[Any], bool],
        set_withdrawn: Callable[[Campaign, Any, bool], object],
        *,
        is_rare: bool = False,
    ) -> None:
        """Add the control that withdraws the selected row, or restores it."""

        def toggle() -> None:
            key = table.selected()
            self.session.write(
                lambda campaign, _progress: set_withdrawn(campaign, key, not is_withdrawn(key))
            )

        tip = _("What is withdrawn stops counting. Nothing is deleted, and it can be restored.")
        self.follow_selection(
            table,
            (self.add_rare if is_rare else self.add_button)(_("Withdraw"), toggle, tip),
            lambda key: _("Restore") if is_withdrawn(key) else _("Withdraw"),
        )

    def load(
        self,
        work: Work[T],
        show: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """Read in the background, in place of whatever this screen was reading."""
        self.stop_loading()
        self.problem.say("")
        self._job = self.session.read(
            work,
            show,
            lambda error: self.session.fail(error, failed or self.problem.say),
        )
        progress = ProgressRow(self._job)
        self.heading.insertWidget(self.heading.count() - 1, progress, 1)
        progress.show_if_slow()
        self._job.finished.connect(progress.deleteLater)

    def stop_loading(self) -> None:
        if self._job:
            self._job.drop()

    def _offer_tasks(self, tasks: list[Task]) -> None:
        elide = self.fontMetrics().elidedText
        titles = [
            elide(_(task.title), Qt.TextElideMode.ElideRight, _WIDEST_TASK_TITLE) for task in tasks
        ]
        if tasks != self._offered:
            self._offered = tasks
            self.task_switch.set_texts(titles)
        if tasks:
            self.task_switch.set_current(tasks.index(self.task))
            self._only_task.setText(titles[0])
        self.task_switch.setVisible(len(tasks) > 1)
        self._only_task.setVisible(len(tasks) == 1)
