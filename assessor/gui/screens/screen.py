"""What every screen has: a title, its buttons, and loading in the background."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QPushButton, QStackedLayout, QTabBar, QWidget

from assessor.campaign.withdrawal import Subject, set_withdrawn
from assessor.gui.jobs import Job, ProgressRow
from assessor.gui.session import Session, Work
from assessor.gui.widgets.basics import NOTICE_STYLE, STRETCH, button, column, label, panel, row
from assessor.gui.widgets.dialogs import describe
from assessor.gui.widgets.tables import TableView
from assessor.judging.tasks import TASKS
from assessor.support.i18n import _

T = TypeVar("T")
# Importing into the wrong task is costly, and a dark theme barely shows which tab is chosen.
_TASK_TABS = """
    QTabBar::tab { padding: 5px 14px; border: 1px solid palette(mid); }
    QTabBar::tab:selected { background: palette(highlight); color: palette(highlighted-text); }
"""


class Screen(QWidget):
    title = ""
    by_task = True

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._job: Job | None = None
        self._tasks = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self._tasks.setStyleSheet(_TASK_TABS)
        for task in TASKS.values():
            self._tasks.addTab(_(task.title))
        self._tasks.currentChanged.connect(lambda number: session.choose_task(list(TASKS)[number]))
        self._heading = row(label(_(self.title), scale=1.5), self._tasks, STRETCH)
        self._heading.setSpacing(18)
        self._buttons = row(STRETCH)
        self._problem = label(wrap=True, style=NOTICE_STYLE)
        self.body = column(self._heading, self._buttons, self._problem, margin=12)
        self.body.setSpacing(10)
        self.stack = QStackedLayout(self)
        self.stack.addWidget(panel(self.body))
        self._tasks.setVisible(self.by_task)
        self._problem.hide()

    def enter(self) -> None:
        """The screen is shown, or the campaign changed beneath it."""
        self._tasks.setCurrentIndex(list(TASKS).index(self.session.task))
        self.refresh()

    def leave(self) -> None:
        if self._job:
            self._job.drop()

    def refresh(self) -> None:
        raise NotImplementedError

    def drop(self, paths: list[Path]) -> None:
        self.session.said.emit(_("Drop files on the screen that they belong to."))

    def add_button(self, text: str, action: Callable[[], object], tip: str = "") -> QPushButton:
        made = button(text, action, tip)
        self._buttons.insertWidget(self._buttons.count() - 1, made)
        return made

    def add_withdrawal(
        self, table: TableView, subject: Subject, identify: Callable[[T], tuple[str, bool]]
    ) -> QPushButton:
        """A button for the selected row. `identify` gives its name and whether it is withdrawn."""

        def toggle() -> None:
            (name, withdrawn), task = identify(table.selected()), self.session.task
            self.session.write(
                lambda campaign, _progress: set_withdrawn(
                    campaign, subject, name, not withdrawn, task
                )
            )

        def update() -> None:
            key = table.selected()
            made.setEnabled(key is not None)
            made.setText(_("Restore") if key is not None and identify(key)[1] else _("Withdraw"))

        made = self.add_button(
            "",
            toggle,
            _("What is withdrawn stops counting. Nothing is deleted, and it can be restored."),
        )
        table.selection_changed.connect(update)
        update()
        return made

    def load(
        self,
        work: Work[T],
        show: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """Read in the background, in place of whatever this screen was reading."""
        Screen.leave(self)
        self._problem.hide()
        report = failed or self._show_problem
        self._job = self.session.worker.start(
            lambda progress: work(self.session.campaign, progress),
            show,
            lambda error: report(describe(error)),
        )
        progress = ProgressRow(self._job)
        self._heading.addWidget(progress)
        progress.show_if_slow()
        self._job.finished.connect(progress.deleteLater)

    def _show_problem(self, text: str) -> None:
        self._problem.setText(text)
        self._problem.show()
