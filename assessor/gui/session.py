"""An open campaign, which the screens reach only through its worker."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QWidget

from assessor import Campaign, Task
from assessor.gui.jobs import Job, Worker
from assessor.gui.status_watcher import StatusWatcher
from assessor.gui.widgets.dialogs import describe, pick_new_file, present, tell
from assessor.support.errors import DamagedFileError, FileReplacedError
from assessor.support.i18n import _
from assessor.support.progress import Progress

T = TypeVar("T")
Work = Callable[[Campaign, Progress], T]
Failed = Callable[[BaseException], object]


class Session(QObject):
    changed = Signal()
    """The campaign was written to, or another task was chosen."""
    said = Signal(str)
    """This gives a sentence for the status line."""
    place_requested = Signal(object)
    """This gives the `Place` to show."""
    part_requested = Signal(object, str)
    """This gives the `Place` to show, and the name of the tab or row to bring into view there."""
    desk_requested = Signal(object)
    """This gives the `Work` that makes a desk, which is to take the window."""
    reopen_requested = Signal()
    """Another file has taken the campaign's place."""
    damaged = Signal(object)
    """This gives the error that found the open campaign damaged."""

    def __init__(self, campaign: Campaign, window: QWidget) -> None:
        super().__init__(window)
        self.campaign, self.path, self.window = campaign, campaign.path, window
        self.tasks = campaign.tasks.all()
        self._chosen = next((task.name for task in campaign.tasks.in_use()), "")
        self.lead = ""
        """This is the lead's name, once they have given it."""
        self.worker = Worker()
        self.watcher = StatusWatcher(campaign, self.worker)

    @property
    def task(self) -> Task | None:
        """The task on screen. A new campaign has none."""
        chosen = (task for task in self.tasks if task.name == self._chosen)
        return next(chosen, self.tasks[0] if self.tasks else None)

    @property
    def task_name(self) -> str:
        return self.task.name if self.task else ""

    def close(self) -> None:
        self.worker.close()
        self.campaign.close()
        self.deleteLater()

    def choose_task(self, name: str) -> None:
        shown, self._chosen = self.task, name
        if self.task != shown:
            self.changed.emit()

    def refresh(self) -> None:
        """Bring the window up to date, since the campaign has been written to."""
        self.watcher.take(None)
        self.changed.emit()

    def recall(self, name: str) -> str:
        """Return a choice that this user made earlier, for the task on screen."""
        return str(QSettings().value(self._setting(name), ""))

    def remember(self, name: str, choice: str) -> None:
        QSettings().setValue(self._setting(name), choice)

    def read(self, work: Work[T], then: Callable[[T], object], failed: Failed) -> Job:
        """Read in the background, from a snapshot that all screens share."""
        self.watcher.give_way()
        return self.worker.start(
            lambda progress: work(self.campaign.latest_snapshot(), progress), then, failed
        )

    def run(self, work: Work[T], then: Callable[[T], object], failed: Failed | None = None) -> None:
        """Do work that the user waits for. An error is presented, unless `failed` takes it."""
        self.watcher.give_way()
        self.worker.start_modal(
            self.window, lambda progress: work(self.campaign, progress), then, failed or self.fail
        )

    def write(
        self,
        work: Work[T],
        then: Callable[[T], object] = lambda _result: None,
        failed: Failed | None = None,
    ) -> None:
        """Do work that changes the campaign, and refresh the screen."""

        def finish(outcome: tuple[T, list[Task]]) -> None:
            result, self.tasks = outcome
            self.refresh()
            then(result)

        self.run(
            lambda campaign, progress: (work(campaign, progress), campaign.tasks.all()),
            finish,
            failed,
        )

    def fail(self, error: BaseException, show: Callable[[str], object] | None = None) -> None:
        """Act on a fault of the campaign's file. Present any other error, or `show` its text."""
        if isinstance(error, DamagedFileError) and error.path == self.path:
            self.damaged.emit(error)
        elif isinstance(error, FileReplacedError) and error.path == self.path:
            self.reopen_requested.emit()
            tell(
                self.window,
                _(
                    "The campaign's file was replaced, so it has been opened again. "
                    "Repeat your last step."
                ),
            )
        elif show:
            show(describe(error))
        else:
            present(self.window, error)

    def save(self, name: str, data: bytes) -> None:
        self.export(name, lambda _campaign, _progress: data)

    def export(
        self, name: str, make: Work[bytes], then: Callable[[], object] = lambda: None
    ) -> None:
        """Ask where to save, suggesting `name`, and write what `make` gives."""

        def finish(_nothing: None) -> None:
            self.said.emit(_("Wrote {file}.").format(file=path))
            then()

        if path := pick_new_file(self.window, _("Save"), self.beside(name)):
            self.run(
                lambda campaign, progress: campaign.export(path, make(campaign, progress)), finish
            )

    def beside(self, name: str) -> Path:
        return self.path.resolve().with_name(name)

    def _setting(self, name: str) -> str:
        return f"choices/{self.campaign.id}/{self.task_name}/{name}"
