"""The question, the note, and a button for each answer."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QLineEdit, QWidget

from assessor.gui.widgets.basics import ElidedLabel, button, column, embolden, keyed, label, row
from assessor.judging.binder import State
from assessor.judging.desk import Place
from assessor.judging.tasks import TASKS, TD
from assessor.report.words import word
from assessor.support.i18n import _


class AnswerBar(QWidget):
    def __init__(
        self, actions: Mapping[str, Callable[[], object]], is_lead: bool, likeness: QWidget
    ) -> None:
        super().__init__()
        self._question, self._state = ElidedLabel(), label()
        embolden(self._question)
        hint = _("Reason for the ruling (Ctrl+N)") if is_lead else _("Note (Ctrl+N)")
        self.note = QLineEdit(placeholderText=hint, maxLength=2000)
        no_view = _("Unjudgeable") if is_lead else _("Cannot view")
        texts = {
            "yes": "",
            "no": keyed("0", _("No")),
            "later": keyed("2", _("Later")),
            "cannot_view": keyed("3", no_view),
            "reject_site": _("Reject rest of site…"),
            "undo": _("Undo"),
            "redo": _("Redo"),
        }
        tips = {
            "reject_site": "Ctrl+R",
            "undo": "Ctrl+Z",
            "redo": "Ctrl+Y",
            "no": _("7, 8 or 9 also says which criterion failed"),
        }
        self._buttons = {
            name: button(text, actions[name], tips.get(name, ""), focus=False)
            for name, text in texts.items()
        }
        for name in ("yes", "no"):
            embolden(self._buttons[name], 1.1)
            self._buttons[name].setMinimumWidth(130)
        self.setLayout(
            column(
                row(self._question, likeness, self._state), row(self.note, *self._buttons.values())
            )
        )
        self._is_lead = is_lead

    def show_place(self, place: Place | None) -> None:
        task = place.binder.topic.task if place else TD
        self._buttons["yes"].setText(keyed("1", _(TASKS[task].yes)))
        self._buttons["reject_site"].setVisible(task == TD and not self._is_lead)
        self.note.setText(place.binder.note(place.item) if place else "")
        self.note.setEnabled(place is not None)
        answered = place and place.state is not State.OPEN
        self._state.setText(
            _("Your answer: {answer}").format(answer=word(place.state))
            if place and answered
            else ""
        )

    def offer(self, question: str, *, judge: bool, defer: bool, reject_site: bool) -> None:
        self._question.setText(question)
        enabled = {
            "yes": judge,
            "no": judge,
            "later": defer,
            "cannot_view": defer,
            "reject_site": reject_site,
        }
        for name, is_enabled in enabled.items():
            self._buttons[name].setEnabled(is_enabled)
