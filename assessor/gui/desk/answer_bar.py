"""The question with a button for each answer, the note, and what was stored or ignored."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QSizePolicy, QWidget

from assessor.gui.desk.choice_button import ChoiceButton
from assessor.gui.desk.labels import FittingLabel
from assessor.gui.theme import GRID, Colour, Tone
from assessor.gui.widgets.basics import (
    STRETCH,
    column,
    embolden,
    icon_button,
    link_button,
    row,
    styled,
)
from assessor.gui.widgets.surfaces import Icon
from assessor.judging.choices import Choice, Kind
from assessor.judging.desk import DeskPage
from assessor.judging.events import NoGrade
from assessor.judging.flow import Flow
from assessor.judging.questions import LinkedPage, PageQuestion
from assessor.support.i18n import _

_LONGEST_NOTE = 2000


class _ChoiceRow(QWidget):
    """It wraps onto more lines where the window is narrow. The side answers stand on the right."""

    def __init__(self, press: Callable[[str], object]) -> None:
        super().__init__()
        self._press = press
        self.question = FittingLabel()
        self.question.setParent(self)
        embolden(self.question, 1.08)
        self.buttons: list[ChoiceButton] = []
        self._made: dict[Choice, ChoiceButton] = {}

    def ask(self, text: str, choices: list[Choice]) -> None:
        if (text, choices) == (self.question.text(), [each.choice for each in self.buttons]):
            return
        self.question.setText(text)
        if choices != [each.choice for each in self.buttons]:
            for old in self.buttons:
                old.hide()
            self.buttons = list(map(self._button_for, choices))
            for new in self.buttons:
                new.show()
        self._arrange()

    def _button_for(self, choice: Choice) -> ChoiceButton:
        if choice not in self._made:
            self._made[choice] = ChoiceButton(choice, self._press)
            self._made[choice].setParent(self)
        return self._made[choice]

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        height = max((each.sizeHint().height() for each in self.buttons), default=4 * GRID)
        places: list[tuple[QWidget, QRect]] = []
        widths = {widget: widget.sizeHint().width() for widget in (self.question, *self.buttons)}
        # Where there is room, the grades of a scale look equally inviting.
        grades = [each for each in self.buttons if each.choice.kind in (Kind.YES, Kind.NO)]
        even = widths | dict.fromkeys(grades, max(map(widths.__getitem__, grades), default=0))
        if sum(even.values()) + GRID * len(self.buttons) <= self.width():
            widths = even
        left = top = 0
        for widget, wanted in widths.items():
            width = min(wanted, self.width())
            if left and left + width > self.width():
                left, top = 0, top + height + GRID // 2
            places.append((widget, QRect(left, top, width, height)))
            left += width + GRID
        for widget, place in places:
            is_aside = isinstance(widget, ChoiceButton) and widget.choice.kind is Kind.ASIDE
            spare = self.width() - left + GRID if is_aside and place.top() == top else 0
            widget.setGeometry(place.translated(spare, 0))
        self.setFixedHeight(top + height)


class AnswerBar(QFrame):
    def __init__(
        self,
        flow: Flow,
        press: Callable[[str], object],
        revert: Callable[[Callable[[], None]], object],
    ) -> None:
        super().__init__()
        self._flow, self.choices = flow, _ChoiceRow(press)
        self._noted: DeskPage | None = None
        is_lead = flow.desk.is_lead
        hint = _("Reason for the ruling (Ctrl+N)") if is_lead else _("Note (Ctrl+N)")
        self.note = QLineEdit(placeholderText=hint, maxLength=_LONGEST_NOTE)
        self.note.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.note.setMinimumWidth(24 * GRID)
        self.note.textEdited.connect(self._keep_draft)
        self._note_button = icon_button("file-edit-outline", hint, self.write_note, focus=False)
        self._warning, self._tick = (
            Icon("alert-circle-outline", Colour.AMBER),
            Icon("check", Colour.GREEN),
        )
        self.ignored, self.stored = FittingLabel(Tone.WARNING), FittingLabel(Tone.MUTED)
        embolden(self.ignored)
        self._undo = link_button(_("Undo"), partial(revert, flow.undo), focus=False)
        self._redo = link_button(_("Redo"), partial(revert, flow.redo), focus=False)
        self._undo.setToolTip("Ctrl+Z")
        self._redo.setToolTip("Ctrl+Y")
        said = (self._warning, self.ignored, self._tick, self.stored, self._undo, self._redo)
        status = row(*said, STRETCH, self.note, self._note_button, spacing=GRID // 2)
        status.setStretchFactor(self.note, 1)
        status.setStretch(len(said), 1)
        status.addStrut(self.note.sizeHint().height())
        layout = column(self.choices, status, spacing=2)
        layout.setContentsMargins(2 * GRID, GRID, 2 * GRID, 2)
        styled(self, role="bar").setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def write_note(self) -> None:
        if self._noted:
            self.note.show()
            self.note.setFocus()

    def refresh(self) -> None:
        flow, question = self._flow, self._flow.question
        choices = [choice for choice in question.choices if choice.kind is not Kind.WHOLE_SITE]
        self.choices.ask(question.text, choices)
        self._noted = question.page if isinstance(question, PageQuestion | LinkedPage) else None
        text = flow.notes.text(self._noted) if self._noted else ""
        if text != self.note.text():
            self.note.setText(text)
        is_open = bool(text) or self.note.hasFocus() or flow.desk.is_lead
        self.note.setVisible(bool(self._noted) and is_open)
        self._note_button.setVisible(bool(self._noted) and not flow.desk.is_lead)
        for icon, line, words in (
            (self._warning, self.ignored, flow.ignored),
            (self._tick, self.stored, flow.stored),
        ):
            line.setText(words)
            line.setVisible(bool(words))
            icon.setVisible(bool(words))
        self._undo.setVisible(bool(flow.stored) and flow.desk.can_undo)
        self._redo.setVisible(bool(flow.stored) and flow.desk.can_redo)

    def set_live(self, is_shown: bool) -> None:
        """Dim the answers that need the page, while that is not on screen."""
        for each in self.choices.buttons:
            choice = each.choice
            each.set_live(is_shown or choice.is_harmless or isinstance(choice.answer, NoGrade))

    def _keep_draft(self, text: str) -> None:
        if self._noted:
            self._flow.notes.edit(self._noted, text)
