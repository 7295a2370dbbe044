"""What only a pack's desk has: the hand-in, and carrying answers over from an earlier pack."""

from contextlib import closing
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from assessor.gui.jobs import Worker
from assessor.gui.widgets.basics import NOTICE_STYLE, button, embolden, label, row
from assessor.gui.widgets.dialogs import pick_new_file, present, tell
from assessor.judging.events import Event
from assessor.judging.pack import Pack
from assessor.support.i18n import _
from assessor.support.progress import Progress


class PackBar(QWidget):
    carried_over = Signal()

    def __init__(self, pack: Pack, desk: QWidget, worker: Worker) -> None:
        super().__init__(desk)
        self._pack, self._desk, self._worker = pack, desk, worker
        self._left_behind: list[Event] = []
        self.hand_in_button = button(_("Hand in…"), self.hand_in, "Ctrl+S", focus=False)
        embolden(self.hand_in_button)
        self._question = label(wrap=True, style=NOTICE_STYLE)
        layout = row(
            self._question,
            button(_("Carry them over"), self.carry_over),
            button(_("Not now"), self.hide),
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def offer(self, left_behind: dict[Path, list[Event]]) -> None:
        self._left_behind = [event for events in left_behind.values() for event in events]
        question = _("{files} holds answers of yours that this pack lacks.")
        self._question.setText(
            question.format(files=", ".join(sorted(path.name for path in left_behind)))
        )
        self.setVisible(bool(left_behind))

    def carry_over(self) -> None:
        try:
            self._pack.log.add(self._left_behind)
        except Exception as error:
            present(self._desk, error)
        else:
            self.carried_over.emit()

    def hand_in(self) -> None:
        suggested = self._pack.path.resolve().with_name(self._pack.hand_in_name)
        if path := pick_new_file(self._desk, _("Hand in"), suggested, confirm=False):

            def write(_progress: Progress) -> None:
                with closing(Pack(self._pack.path)) as pack:  # this thread's own connection
                    pack.hand_in(path)

            message = _(
                "Send {file} to the organizer. It holds all your answers so far, and you can go "
                "on judging."
            )
            self._worker.start_modal(
                self._desk, write, lambda _nothing: tell(self._desk, message.format(file=path))
            )
