"""What only a pack's desk has: the hand-in, and carrying answers over from an earlier pack."""

from pathlib import Path

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMessageBox, QWidget

from assessor import Pack
from assessor.gui.theme import GRID, Tone
from assessor.gui.widgets.basics import button, column, icon_button
from assessor.gui.widgets.dialogs import pick_new_file
from assessor.gui.widgets.surfaces import Notice
from assessor.judging.flow import Flow
from assessor.support.i18n import _, abbreviate, plural


class HandIn(QWidget):
    """The pack's notices. The desk places `button` in its header."""

    changed = Signal()
    carried_over = Signal()

    def __init__(self, pack: Pack, flow: Flow, left_behind: list[Path]) -> None:
        super().__init__()
        self._pack, self._flow, self._left_behind = pack, flow, left_behind
        self._count = pack.answers_not_handed_in
        self.button = button("", self.write, "Ctrl+S", focus=False, icon="tray-arrow-up")
        carry = button(_("Carry them over"), self.carry_over, "Ctrl+B", focus=False)
        self._question = Notice(carry, button(_("Not now"), self._decline, focus=False))
        self.result = Notice(icon_button("close", _("Close"), self.hide_result, focus=False))
        self.setLayout(column(self._question, self.result, spacing=GRID // 2))
        if left_behind:
            text = _("{files} holds answers of yours that this pack lacks.")
            self._question.say(text.format(files=abbreviate(path.name for path in left_behind)))
        if pack.damage:
            self.result.say(_("The pack was damaged. All that could be read of it was kept."))

    def refresh(self) -> None:
        count = self._pack.answers_not_handed_in
        text = plural("Hand in {count} new answer…", "Hand in {count} new answers…", count)
        self.button.setText(text if count else _("Hand in…"))
        if count > self._count:
            self.hide_result()
        self._count = count

    def hide_result(self) -> None:
        self.result.say("")

    def check_file(self) -> None:
        """Notice if another file has taken the place of the pack."""
        with self._flow.reporting("{reason}"):
            self._pack.check()
        self.changed.emit()

    def carry_over(self) -> None:
        if self._left_behind:
            with self._flow.reporting(_("Nothing was carried over. {reason}")):
                self._pack.carry_over(self._left_behind)
                self.carried_over.emit()
                return
            self.changed.emit()

    def write(self) -> bool:
        """Ask where the hand-in goes, write it, and open its folder. Tell whether that was done."""
        suggested = self._pack.path.resolve().with_name(self._pack.hand_in_name)
        written = None
        if path := pick_new_file(self, _("Hand in"), suggested, confirm=False):
            self._flow.failure = ""
            self._flow.store_notes()
            with self._flow.reporting(_("The hand-in was not written. {reason}")):
                written = self._pack.hand_in(path)
        if written:
            message = _(
                "Send {file} to the organizer. It holds all your answers so far, and you can go "
                "on judging."
            )
            self.result.say(message.format(file=written), Tone.GOOD)
            QDesktopServices.openUrl(QUrl.fromLocalFile(written.resolve().parent))
        self.changed.emit()
        return written is not None

    def remind(self) -> bool:
        """Offer to hand in any new answers. Tell whether the desk may close."""
        count = self._pack.answers_not_handed_in
        if not count:
            return True
        text = plural(
            "{count} answer is stored in the pack, but is not handed in yet.",
            "{count} answers are stored in the pack, but are not handed in yet.",
            count,
        )
        cancel = QMessageBox.StandardButton.Cancel
        box = QMessageBox(QMessageBox.Icon.Question, "Assessor", text, cancel, self)
        hand_in = box.addButton(_("Hand in…"), QMessageBox.ButtonRole.AcceptRole)
        box.addButton(_("Hand in another time"), QMessageBox.ButtonRole.DestructiveRole)
        box.setDefaultButton(hand_in)
        box.exec()
        box.deleteLater()
        clicked = box.clickedButton()
        return self.write() if clicked is hand_in else clicked is not box.button(cancel)

    def _decline(self) -> None:
        self._question.say("")
