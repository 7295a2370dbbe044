"""The line under the browser's search box, where the search index is built."""

from contextlib import closing
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from assessor.collection.index import Collection
from assessor.collection.search import prepare
from assessor.gui.jobs import Job, Worker
from assessor.gui.theme import Tone
from assessor.gui.widgets.basics import column, label, link_button, row
from assessor.gui.widgets.dialogs import describe
from assessor.gui.widgets.surfaces import meter
from assessor.support.errors import CancelledError
from assessor.support.i18n import _
from assessor.support.progress import Progress

_METER_STEPS = 1000


class SearchStatus(QWidget):
    """The index has a thread of its own, since it may take hours and pages must still show."""

    retry_requested = Signal()
    """The index is complete, or the user wants to try again."""

    def __init__(self) -> None:
        super().__init__()
        self._worker = Worker()
        self._job: Job | None = None
        self._halt = ""
        """This is why the build stopped. Typing on does not start it again."""
        self.message, self._meter = label(wrap=True, tone=Tone.MUTED), meter()
        self.cancel_button = link_button(_("Cancel"), self._cancel)
        self.resume_button = link_button(_("Continue"), self._resume)
        line = row(self.message, self.cancel_button, self.resume_button)
        line.setStretch(0, 1)
        self.setLayout(column(line, self._meter))
        self.destroyed.connect(self._worker.close)
        self.say("")

    @property
    def is_building(self) -> bool:
        return self._job is not None

    def say(self, text: str, *, can_resume: bool = False) -> None:
        """Show a message. While the index is being built, its progress stays."""
        if not self.is_building:
            self._show(text, can_resume)

    def build(self, collection: Collection) -> None:
        if self._halt:
            self.say(self._halt, can_resume=True)
        elif not self.is_building:
            path, language = collection.path, collection.language
            self._job = self._worker.start(
                lambda progress: _build(path, language, progress), self._finish, self._fail
            )
            self._job.progressed.connect(self._show_progress)
            self._show_progress("", -1)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # a minimized window goes on
            self._cancel()

    def _show(self, text: str, can_resume: bool = False) -> None:
        self.message.setText(text)
        self.message.setVisible(bool(text))
        self.resume_button.setVisible(can_resume)
        self.cancel_button.setVisible(self.is_building)
        self._meter.setVisible(self.is_building)

    def _show_progress(self, stage: str, share: float) -> None:
        self._show("\n".join(filter(None, [_("The first search builds an index."), stage])))
        self._meter.setMaximum(0 if share < 0 else _METER_STEPS)
        self._meter.setValue(int(_METER_STEPS * share))

    def _cancel(self) -> None:
        if self._job:
            self._job.cancel()

    def _resume(self) -> None:
        self._halt = ""
        self.retry_requested.emit()

    def _finish(self, _nothing: None) -> None:
        self._job = None
        self.retry_requested.emit()

    def _fail(self, error: BaseException) -> None:
        self._job = None
        if isinstance(error, CancelledError):
            self._halt = _("Words can be found once the search index is complete.")
        else:
            self._halt = describe(error)
        self.say(self._halt, can_resume=True)


def _build(index: Path, language: str, progress: Progress) -> None:
    with closing(Collection(index, language)) as collection:
        prepare(collection, progress)
