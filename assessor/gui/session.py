"""An open campaign, which the screens reach only through its worker."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from assessor.campaign.campaign import Campaign
from assessor.gui.jobs import Worker
from assessor.gui.widgets.dialogs import pick_new_file
from assessor.judging.tasks import TD
from assessor.support.i18n import _
from assessor.support.progress import Progress

T = TypeVar("T")
Work = Callable[[Campaign, Progress], T]


class Session(QObject):
    changed = Signal()
    """The campaign was written to, or the other task was chosen."""
    said = Signal(str)

    def __init__(self, campaign: Campaign, window: QWidget) -> None:
        super().__init__(window)
        self.campaign, self.path, self.window = campaign, campaign.path, window
        self.task = next(iter(campaign.tasks), TD)
        self.worker = Worker()

    def close(self) -> None:
        self.worker.close()
        self.campaign.close()

    def choose_task(self, task: str) -> None:
        if task != self.task:
            self.task = task
            self.changed.emit()

    def run(self, work: Work[T], then: Callable[[T], object]) -> None:
        """Work that the user waits for."""
        self.worker.start_modal(self.window, lambda progress: work(self.campaign, progress), then)

    def write(self, work: Work[T], then: Callable[[T], object] = lambda _result: None) -> None:
        """As `run`, for work that changes the campaign."""

        def finish(result: T) -> None:
            self.changed.emit()
            then(result)

        self.run(work, finish)

    def save(self, name: str, data: bytes) -> None:
        self.export(name, lambda _campaign, _progress: data)

    def export(
        self, name: str, make: Work[bytes], then: Callable[[Path], object] | None = None
    ) -> None:
        """Ask where, suggesting `name`, and write what `make` gives."""

        def finish(_nothing: None) -> None:
            self.said.emit(_("Wrote {file}.").format(file=path))
            if then and path:
                then(path)

        if path := pick_new_file(self.window, _("Save"), self.path.resolve().with_name(name)):
            self.run(
                lambda campaign, progress: campaign.export(path, make(campaign, progress)), finish
            )
