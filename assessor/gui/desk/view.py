"""The desk. It shows the flow's question, and passes keys and clicks on to it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QWidget

from assessor.gui.desk.answer_bar import AnswerBar
from assessor.gui.desk.columns import DeskColumns
from assessor.gui.desk.commands import moving_and_reading
from assessor.gui.desk.copy_finder import CopyFinder
from assessor.gui.desk.hand_in import HandIn
from assessor.gui.desk.header import Header
from assessor.gui.desk.input_watcher import InputWatcher
from assessor.gui.desk.keys import ANSWER_KEYS, COMMAND_KEYS, show_keys
from assessor.gui.desk.notices import Notices
from assessor.gui.desk.session import DeskSession
from assessor.gui.desk.titles import Titles
from assessor.gui.desk.votes import Votes
from assessor.gui.viewer.reader import Reader
from assessor.gui.widgets.basics import column, icon_button
from assessor.gui.widgets.dialogs import Form, tell
from assessor.gui.widgets.surfaces import rule
from assessor.judging.choices import Key
from assessor.judging.flow import Flow
from assessor.judging.presses import Press
from assessor.judging.questions import LinkedPage, Offer, PageQuestion
from assessor.judging.topic_progress import TopicProgress
from assessor.support.i18n import _

_NARROW_WIDTH = 1000
_KEYS_WHILE_TYPING = ("F1", "F3", Key.LATER, Key.CANNOT_VIEW, "Ctrl+S")


class DeskView(QWidget):
    reopen_requested = Signal()
    """The file has changed under the desk, which must be shut and opened again."""

    def __init__(
        self, parent: QWidget, session: DeskSession, back: QAbstractButton | None = None
    ) -> None:
        """`back` leads to the campaign that the desk was opened from."""
        super().__init__(parent)  # a widget is styled anew with each new ancestor
        self.session, self.reader = session, Reader(session.reading_source)
        self._is_shut = False
        self._refresher, self._looker = self._timer(self.refresh), self._timer(self._look)
        titles, self._copies = Titles(self.reader, self), CopyFinder(self.reader)
        flow = self.flow = Flow(
            session.desk,
            find_copies=self._copies.find,
            summary_of=titles.summary_of,
            changed=self._refresher.start,
        )
        self._input = InputWatcher(self, self._handle_key)
        self.hand_in = HandIn(session.pack, flow, session.left_behind) if session.pack else None
        write = self.hand_in.write if self.hand_in else None
        self.columns = DeskColumns(
            self, flow, self.reader, titles, self._click, write, back.click if back else None
        )
        self.answers = AnswerBar(flow, self._click, self._click_once)
        self.votes, self.notices = Votes(), Notices()
        keys = icon_button(
            "help-circle-outline", _("Keys (F1)"), partial(show_keys, self), focus=False
        )
        trailing: list[QWidget] = [self.hand_in.button, keys] if self.hand_in else [keys]
        self.header = Header(session.desk, self._open_topic, [back] if back else [], trailing)
        above = [self.header, rule(), *([self.hand_in] if self.hand_in else [])]
        below = [rule(), self.notices, self.votes, self.answers]
        layout = column(*above, self.columns, *below, spacing=0)
        layout.setStretchFactor(self.columns, 1)
        self.setLayout(layout)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._commands = self._list_commands()
        self._connect()
        # Building and filling the desk in one go would stall the window for too long.
        self.setUpdatesEnabled(False)
        self._refresher.start()

    @property
    def is_idle(self) -> bool:
        """Nothing is being read or drawn."""
        is_waiting = self._refresher.isActive() or self._looker.isActive()
        return self.reader.is_idle and self.columns.is_idle and not is_waiting

    def may_close(self) -> bool:
        """Ask about a note that cannot be stored, and about answers that are not handed in."""
        self.flow.store_notes()
        if notes := self.flow.notes.unstored:
            reason = self.flow.failure or _("The reason is stored when you give your ruling.")
            text = "\n\n".join([reason, *notes])
            if not Form(self, "Assessor", text, _("Close without the note")).ask():
                return False
        return self.hand_in is None or self.hand_in.remind()

    def shut(self) -> None:
        """Store the note, and close the files."""
        self._is_shut = True
        self.flow.store_notes()
        self.hide()
        self.columns.panes.clear()
        self.columns.offer.show_offer(None)
        self.reader.close()
        self.session.files.close()
        self.deleteLater()

    def refresh(self) -> None:
        flow, question = self.flow, self.flow.question
        if self._is_shut:
            return
        if flow.replacement:
            self._is_shut = True
            notes = [_("Type this note again: {note}").format(note=n) for n in flow.notes.unstored]
            again = _("The desk opens again, after your last stored answer.")
            tell(self, "\n\n".join([str(flow.replacement), again, *notes]))
            self.reopen_requested.emit()
            return
        if not (
            isinstance(question, Offer) or (isinstance(question, PageQuestion) and question.site)
        ):
            self._copies.stop()
        self.header.show_topic(flow.route.topic)
        self.notices.refresh(flow)
        if self.hand_in:
            self.hand_in.refresh()
        if flow.desk.is_lead:
            is_on_page = isinstance(question, PageQuestion | LinkedPage)
            self.votes.show_votes(question.page if is_on_page else None)
        self.answers.refresh()
        self.columns.show_question()
        self.setUpdatesEnabled(True)
        self._looker.start()

    def showEvent(self, _event: QShowEvent) -> None:
        self.window().windowHandle().installEventFilter(self._input)
        self.setFocus()
        self._looker.start()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        for part in (self.header, self.columns):
            part.set_narrow(self.width() < _NARROW_WIDTH)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.WindowActivate, QEvent.Type.WindowDeactivate):
            is_active = event.type() is QEvent.Type.WindowActivate
            self.flow.stopwatch.set_paused(not is_active)
            if is_active and self.hand_in and not self._is_shut:
                self.hand_in.check_file()
        return super().event(event)

    def _connect(self) -> None:
        self.columns.changed.connect(self._leave_field)
        self.columns.panes.changed.connect(self._looker.start)
        for field in (self.answers.note, self.columns.side.more_words):
            field.returnPressed.connect(self._leave_field)
        if self.hand_in:
            self.hand_in.changed.connect(self._refresher.start)
            self.hand_in.carried_over.connect(
                self.reopen_requested, Qt.ConnectionType.QueuedConnection
            )
        self.answers.note.editingFinished.connect(self._store_notes)

    def _timer(self, action: Callable[[], object]) -> QTimer:
        timer = QTimer(self, singleShot=True)
        timer.timeout.connect(action)
        return timer

    def _look(self) -> None:
        """Paint what has changed, and only then tell the flow what is on screen."""
        if not self._is_shut:
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            QApplication.sendPostedEvents(self.window(), QEvent.Type.UpdateRequest)
            self.answers.set_live(self.columns.report_sight())

    def _handle_key(self, key: str, press: Press) -> bool:
        if self._is_shut or not self.isVisible() or QApplication.activePopupWidget():
            return False
        focused = self.window().focusWidget()
        if isinstance(focused, QLineEdit) and key not in _KEYS_WHILE_TYPING:
            if key != Key.ESCAPE or self.columns.pane.isAncestorOf(focused):
                return False
            self._leave_field()
        elif isinstance(focused, QAbstractButton) and key == "Space":
            return False
        elif isinstance(self.flow.question, Offer) and self.columns.offer.handle_key(key):
            pass
        elif key == Key.ESCAPE and self.columns.pane.is_finding:
            self.columns.pane.close_find()
        elif key in ANSWER_KEYS:
            self._do(partial(self.flow.press, ANSWER_KEYS[key], press))
        elif (command := COMMAND_KEYS.get(key)) and command.name in self._commands:
            if command.repeats or not press.is_repeat:
                self._do(self._commands[command.name])
        elif len(letter := key.removeprefix("Shift+")) == 1 and letter.isalpha():
            self._do(partial(self.flow.type_letter, press))
        else:
            return False
        return True

    def _click(self, key: str) -> None:
        self._do(partial(self.flow.press, key, self._input.take_click()))

    def _click_once(self, action: Callable[[], None]) -> None:
        if not self._input.take_click().is_repeat:
            self._do(action)

    def _open_topic(self, progress: TopicProgress) -> None:
        self._do(partial(self.flow.route.open_topic, progress))

    def _do(self, action: Callable[[], object]) -> None:
        if not self._is_shut:
            self.reader.give_way()
            QGuiApplication.inputMethod().commit()  # half-typed text belongs to this page's note
            self.setFocus()
            with QSignalBlocker(self.columns):  # one refresh is enough
                action()
            self.refresh()
            self._look()  # now, or the pages that are loading ahead would have their turn first

    def _leave_field(self) -> None:
        self.setFocus()
        self.refresh()

    def _store_notes(self) -> None:
        if not self._is_shut:
            self.flow.store_notes()
            self._refresher.start()

    def _list_commands(self) -> dict[str, Callable[[], object]]:
        commands: dict[str, Callable[[], object]] = {
            **moving_and_reading(self.flow.route, self.columns),
            "note": self.answers.write_note,
            "undo": self.flow.undo,
            "redo": self.flow.redo,
            "names": self.votes.names.toggle,
            "help": partial(show_keys, self),
        }
        if self.hand_in:
            commands |= {"hand_in": self.hand_in.write, "carry_over": self.hand_in.carry_over}
        return commands
