"""Work off the UI thread, one job at a time, with progress and a way to cancel."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QWidget

from assessor.gui.theme import GRID, Tone
from assessor.gui.widgets.basics import ElidedLabel, column, link_button, row, styled
from assessor.gui.widgets.dialogs import present
from assessor.gui.widgets.surfaces import meter
from assessor.support.errors import CancelledError
from assessor.support.i18n import _
from assessor.support.progress import Progress

T = TypeVar("T")
_SECONDS_BETWEEN_REPORTS = 0.05
_PATIENCE_MS = 300
_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick, QEvent.Type.KeyPress)


class Job(QObject):
    progressed = Signal(str, float)
    """This gives the stage and the share of it that is done, which is negative if unknown."""
    finished = Signal()

    def __init__(self, parent: QObject) -> None:
        """Without a parent, the worker's thread could delete a job while a signal is calling it."""
        super().__init__(parent)
        self.is_cancelled = self.is_dropped = False
        self._reported = 0.0

    def cancel(self) -> None:
        """Stop at the next report of progress. Work that completes all the same is delivered."""
        self.is_cancelled = True

    def drop(self) -> None:
        """Cancel, and deliver nothing."""
        self.is_cancelled = self.is_dropped = True

    def report(self, stage: str, done: int, total: int) -> None:
        if self.is_cancelled:
            raise CancelledError
        if time.monotonic() > self._reported + _SECONDS_BETWEEN_REPORTS:
            self._reported = time.monotonic()
            self.progressed.emit(stage, done / total if total else -1)


class Worker(QObject):
    """Jobs share one thread, so they never meet in a database. Callbacks run on the UI thread."""

    drained = Signal()
    """The last job is delivered, and no other has been started."""
    _started = Signal(object, object)
    _completed = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        self._thread = ThreadPoolExecutor(1)
        # Kept here and not on the job, which would tie its owner into a cycle with all its pages.
        self._jobs: dict[
            Job, tuple[Callable[[Any], object], Callable[[BaseException], object]]
        ] = {}
        self._is_closed = False
        # Whoever starts a job may have widgets left to build, and would share Python with it.
        self._started.connect(self._submit, Qt.ConnectionType.QueuedConnection)
        self._completed.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def is_idle(self) -> bool:
        return not self._jobs

    def start(
        self,
        work: Callable[[Progress], T],
        then: Callable[[T], object],
        failed: Callable[[BaseException], object],
    ) -> Job:
        job = Job(self)

        def run() -> T:
            if job.is_cancelled:
                raise CancelledError
            return work(job.report)

        if not self._is_closed:
            self._jobs[job] = (then, failed)
            self._started.emit(job, run)
        return job

    def start_modal(
        self,
        parent: QWidget,
        work: Callable[[Progress], T],
        then: Callable[[T], object],
        failed: Callable[[BaseException], object] | None = None,
    ) -> None:
        """Start work that the user waits for. If it takes long, a dialog shows its progress.

        An error is presented to the user, unless `failed` takes it.
        """
        job = self.start(work, then, failed or partial(present, parent))
        dialog = QDialog(parent, modal=True)
        dialog.setWindowTitle("Assessor")
        dialog.setMinimumWidth(460)
        dialog.setLayout(column(ProgressRow(job), margin=2 * GRID))
        dialog.rejected.connect(job.cancel)
        patience = QTimer(dialog, singleShot=True)
        patience.timeout.connect(dialog.show)
        patience.start(_PATIENCE_MS)
        guard = _InputGuard(dialog)
        for ending in (guard.lift, patience.stop, dialog.hide, dialog.deleteLater):
            job.finished.connect(ending)

    def close(self) -> None:
        self._is_closed = True
        for job in self._jobs:
            job.drop()
        self._thread.shutdown()

    def _submit(self, job: Job, run: Callable[[], object]) -> None:
        if not self._is_closed:
            self._thread.submit(run).add_done_callback(partial(self._completed.emit, job))

    def _deliver(self, job: Job, future: Future[Any]) -> None:
        then, failed = self._jobs.pop(job)
        if self._is_closed:
            return
        job.finished.emit()
        job.deleteLater()
        if not job.is_dropped:
            error = future.exception()
            if error:
                failed(error)
            else:
                then(future.result())
        if self.is_idle and not self._is_closed:
            self.drained.emit()


class _InputGuard(QObject):
    """Until a job's dialog appears, this keeps a second click from starting the job again."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._is_lifted = False
        for window in QGuiApplication.topLevelWindows():
            window.installEventFilter(self)

    def lift(self) -> None:
        self._is_lifted = True

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        return not self._is_lifted and event.type() in _PRESSES


class ProgressRow(QWidget):
    def __init__(self, job: Job) -> None:
        super().__init__()
        self._stage, self._bar = styled(ElidedLabel(), tone=Tone.MUTED), meter()
        self._stage.setText(_("Working…"))
        self._bar.setMaximum(0)
        self._bar.setFixedWidth(10 * GRID)
        self.setLayout(row(self._stage, self._bar, link_button(_("Cancel"), job.cancel)))
        job.progressed.connect(self._show)

    def show_if_slow(self) -> None:
        self.hide()
        QTimer.singleShot(_PATIENCE_MS, self, self.show)

    def _show(self, stage: str, share: float) -> None:
        self._stage.setText(stage)
        self._bar.setMaximum(0 if share < 0 else 1000)
        self._bar.setValue(int(1000 * share))
