"""The campaign's status, for the side bar and the headings. It is read when nothing else is."""

from PySide6.QtCore import QObject, Signal

from assessor import Campaign
from assessor.campaign.status import Status
from assessor.gui.jobs import Job, Worker


class StatusWatcher(QObject):
    changed = Signal()

    def __init__(self, campaign: Campaign, worker: Worker) -> None:
        super().__init__()
        self.status: Status | None = None
        """This is None from a change until it has been read again."""
        self._campaign, self._worker = campaign, worker
        self._job: Job | None = None
        self._has_failed = False
        worker.drained.connect(self._read)

    def take(self, status: Status | None) -> None:
        """Take a status that a screen has read, or None once the campaign has changed."""
        self.status, self._has_failed = status, False
        self.changed.emit()

    def give_way(self) -> None:
        """Stop reading, since the user waits for other work. The reading is taken up afterwards."""
        if self._job:
            self._job.drop()

    def _read(self) -> None:
        if self.status is None and not self._has_failed:
            self._job = self._worker.start(
                lambda progress: self._campaign.latest_snapshot().status(progress),
                self.take,
                self._fail,
            )

    def _fail(self, _error: BaseException) -> None:
        """The Overview reads the status too, and shows the error."""
        self._has_failed = True
