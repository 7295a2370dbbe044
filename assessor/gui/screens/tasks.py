"""The Tasks screen: the campaign's tasks, and the presets to choose from."""

from functools import partial

from PySide6.QtWidgets import QWidget

from assessor import Campaign, Task
from assessor.gui.actions.task_form import TaskForm
from assessor.gui.importing import start_import
from assessor.gui.places import Place
from assessor.gui.screens.screen import Screen
from assessor.gui.session import Session
from assessor.gui.theme import GRID, Tone
from assessor.gui.widgets.basics import (
    button,
    clear,
    column,
    label,
    link_button,
    panel,
    row,
)
from assessor.gui.widgets.dialogs import Form, describe
from assessor.gui.widgets.surfaces import card, rule, scrolling
from assessor.gui.widgets.tables import TableView
from assessor.report.campaign_tables import tasks_table
from assessor.support.errors import RefusedError, TaskError
from assessor.support.i18n import _
from assessor.support.progress import Progress
from assessor.tasks.files import presets


class TasksScreen(Screen):
    place = Place.TASKS
    by_task = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = TableView()
        self.table.show_all_rows()
        self.add_button(_("New task…"), self._ask_task)
        self.add_button(_("Read a task file…"), lambda: start_import(session, kind="task"))
        self.follow_selection(self.table, self.add_button(_("Edit…"), self._edit))
        self.follow_selection(self.table, self.add_button(_("Remove…"), self._remove))
        self.table.activated.connect(self._edit)
        self.say(
            _("A task says what assessors are asked, on which scale, and how runs are scored.")
        )
        self._presets = column()
        self._offer = card(label(_("Presets"), scale=1.05), self._presets)
        cards = column(self.table, self._offer, spacing=2 * GRID)
        cards.addStretch(1)
        self.body.addWidget(scrolling(cards), 1)

    def refresh(self) -> None:
        clear(self._presets)
        stored = {task.name for task in self.session.tasks}
        for name, preset in presets().items():
            if name not in stored:
                self._presets.addWidget(rule())
                self._presets.addWidget(self._preset_line(preset))
        self._offer.setVisible(bool(self._presets.count()))
        self.load(lambda campaign, _progress: tasks_table(campaign), self.table.show_table)

    def _preset_line(self, preset: Task) -> QWidget:
        facts = [
            _(preset.question),
            " / ".join(map(preset.label_name, preset.grades)),
            ", ".join(preset.measures),
        ]
        about = column(
            label(_(preset.title), scale=1),
            label("  ·  ".join(facts), wrap=True, tone=Tone.MUTED),
            spacing=2,
        )
        adder = button(_("Add"), partial(self._store, preset))
        adder.setAccessibleName(_("Add {task}").format(task=_(preset.title)))
        line = row(
            about, link_button(_("Change it first…"), partial(self._ask_task, preset)), adder
        )
        line.setStretch(0, 1)
        return panel(line)

    def _edit(self) -> None:
        self._ask_task(self.table.selected(), is_new=False)

    def _ask_task(
        self, start: Task | None = None, is_new: bool = True, fault: TaskError | None = None
    ) -> None:
        form = TaskForm(self, start, is_new=is_new)
        if fault:
            form.show_fault(fault)
        if form.ask():
            self._store(form.task, is_new)

    def _store(self, task: Task, is_new: bool = True) -> None:
        def add(campaign: Campaign, _progress: Progress) -> None:
            campaign.tasks.add(task, replace=not is_new)

        def finish(_stored: object) -> None:
            self.session.choose_task(task.name)
            if is_new:
                message = _("Added the task “{task}”. Next, import its topics.")
                self.session.said.emit(message.format(task=_(task.title)))

        def fail(error: BaseException) -> None:
            """Bring the form back, so that nothing that was typed is lost."""
            if isinstance(error, RefusedError):
                fault = (
                    error if isinstance(error, TaskError) else TaskError("name", describe(error))
                )
                self._ask_task(task, is_new, fault)
            else:
                self.session.fail(error)

        self.session.write(add, finish, fail)

    def _remove(self) -> None:
        task: Task = self.table.selected()
        question = _("Remove the task “{task}”?")
        if Form(self, _("Remove the task"), question.format(task=_(task.title)), _("Remove")).ask():
            self.session.write(lambda campaign, _progress: campaign.tasks.remove(task.name))
