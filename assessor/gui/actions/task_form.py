"""The form in which an organizer makes or changes a task."""

import re
from typing import Any

from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from assessor import Task
from assessor.gui.actions.scale_editor import ScaleEditor
from assessor.gui.theme import GRID, Tone
from assessor.gui.widgets.basics import (
    STRETCH,
    column,
    ignore_wheel,
    label,
)
from assessor.gui.widgets.dialogs import Form
from assessor.gui.widgets.surfaces import scrolling
from assessor.stats.measures import split_measures
from assessor.support.errors import TaskError
from assessor.support.i18n import N_, _
from assessor.tasks.task import MAX_RESULTS, Label

_BLANK = Task(
    name="",
    title="",
    question="",
    labels=(Label(0, N_("Not relevant")), Label(1, N_("Relevant"))),
    measures=("nDCG@10",),
)
_KINDS = {
    "": N_("Each document is judged by itself"),
    "sites": N_("Sites: a relevant page stands for the pages beneath it"),
    "targets": N_("Targets: each topic names one page"),
}


class TaskForm(Form):
    """The form stays open while a field is at fault, with the reason beneath that field."""

    def __init__(self, parent: QWidget, start: Task | None = None, *, is_new: bool = True) -> None:
        title, action = (
            (_("New task"), _("Add the task")) if is_new else (_("Edit the task"), _("Store"))
        )
        super().__init__(parent, title, "", action)
        self.task = start = start or _BLANK
        self._originals = {_(text): text for text in _texts_of(start)}
        self.name = QLineEdit(
            start.name, placeholderText=_("For files and commands, such as recipes")
        )
        self.name.setEnabled(is_new)
        self.title, self.question = QLineEdit(_(start.title)), QLineEdit(_(start.question))
        self.question.setPlaceholderText(_("What an assessor is asked about each page"))
        self.instructions = _text_box(
            _(start.instructions), _("Shown before the first page, and beside every page")
        )
        self.scale, self.threshold = ScaleEditor(start.labels), QComboBox()
        self.reasons = _text_box(
            "\n".join(map(_, start.reasons)),
            _("Optional reasons for the lowest grade, one on each line"),
        )
        self.measures = QLineEdit(
            " ".join(start.measures), placeholderText=_("The official one first")
        )
        self.results = QSpinBox(minimum=1, maximum=MAX_RESULTS, value=start.results)
        self.official_runs = QSpinBox(maximum=100_000, value=start.official_runs)
        self.official_runs.setSpecialValueText(_("No limit"))
        self.kind = QComboBox()
        for name, text in _KINDS.items():
            self.kind.addItem(_(text), name)
        self.kind.setCurrentIndex(
            self.kind.findData("sites" if start.sites else "targets" if start.targets else "")
        )
        self.faults: dict[str, QLabel] = {}
        self._widgets: dict[str, QWidget] = {}
        self._lay_out()
        ignore_wheel(self.threshold, self.kind, self.results, self.official_runs)
        self._offer_thresholds(start.relevant_from)
        self.scale.changed.connect(lambda: self._offer_thresholds(self.threshold.currentData()))
        self.fill_parent(820, 700)
        (self.name if is_new else self.title).setFocus()

    def accept(self) -> None:
        try:
            self.task = Task.from_fields(self._fields())
        except TaskError as error:
            self.show_fault(error)
        else:
            super().accept()

    def show_fault(self, error: TaskError) -> None:
        named = re.split(r"\W", error.field)[0]
        field = named if named in self.faults else "targets"
        for name, fault in self.faults.items():
            fault.setText(error.reason if name == field else "")
            fault.setVisible(name == field)
        self._widgets[field].setFocus()
        self._scroller.ensureWidgetVisible(self._widgets[field], ymargin=8 * GRID)

    def _lay_out(self) -> None:
        layout = QFormLayout()
        layout.setContentsMargins(0, 0, GRID, 0)
        layout.setSpacing(GRID)
        for field, title, widget in (
            ("name", _("Short name"), self.name),
            ("title", _("Title"), self.title),
            ("question", _("Question"), self.question),
            ("instructions", _("Instructions"), self.instructions),
            ("labels", _("Scale"), self.scale),
            ("relevant_from", _("Relevant from"), self.threshold),
            ("reasons", _("Reasons"), self.reasons),
            ("measures", _("Measures"), self.measures),
            ("targets", _("Kind"), self.kind),
            ("results", _("Results for each topic"), self.results),
            ("official_runs", _("Official runs for each team"), self.official_runs),
        ):
            self._widgets[field], self.faults[field] = widget, label(wrap=True, tone=Tone.BAD)
            self.faults[field].hide()
            widget.setAccessibleName(title)
            layout.addRow(title, column(widget, self.faults[field], spacing=2))
        self._scroller = scrolling(column(layout, STRETCH))
        self.add(self._scroller)

    def _offer_thresholds(self, kept: int | None) -> None:
        self.threshold.clear()
        for each in self.scale.labels():
            if each["grade"]:
                self.threshold.addItem(f"{each['grade']}  {each['name']}", each["grade"])
        self.threshold.setCurrentIndex(max(0, self.threshold.findData(kept)))

    def _original(self, shown: str) -> str:
        """Undo the translation of a text that was left alone, so that others read their own."""
        return self._originals.get(shown, shown).strip()

    def _fields(self) -> dict[str, Any]:
        reasons = self.reasons.toPlainText().splitlines()
        return {
            "name": self.name.text().strip(),
            "title": self._original(self.title.text()),
            "question": self._original(self.question.text()),
            "instructions": self._original(self.instructions.toPlainText()),
            "labels": [
                each | {field: self._original(each[field]) for field in ("name", "meaning")}
                for each in self.scale.labels()
            ],
            "relevant_from": self.threshold.currentData() or 0,
            "reasons": [self._original(reason) for reason in reasons if reason.strip()],
            "measures": split_measures(self.measures.text()),
            "results": self.results.value(),
            "official_runs": self.official_runs.value(),
            "sites": self.kind.currentData() == "sites",
            "targets": self.kind.currentData() == "targets",
        }


def _texts_of(task: Task) -> list[str]:
    of_labels = (text for each in task.labels for text in (each.name, each.meaning))
    return [task.title, task.question, task.instructions, *task.reasons, *of_labels]


def _text_box(text: str, hint: str) -> QPlainTextEdit:
    box = QPlainTextEdit(text, placeholderText=hint, tabChangesFocus=True)
    box.setFixedHeight(9 * GRID)
    return box
