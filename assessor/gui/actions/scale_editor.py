"""The part of the task form in which the labels of a scale are edited."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QLineEdit,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from assessor.gui.theme import GRID
from assessor.gui.widgets.basics import (
    STRETCH,
    column,
    icon_button,
    ignore_wheel,
    link_button,
    row,
)
from assessor.support.i18n import _
from assessor.tasks.task import HIGHEST_GRADE, Label


class _LabelRow(QWidget):
    def __init__(self, start: Label, scale: "ScaleEditor") -> None:
        super().__init__()
        self.grade = QSpinBox(maximum=HIGHEST_GRADE, value=start.grade)
        ignore_wheel(self.grade)
        self.grade.setAccessibleName(_("Grade"))
        self.name = QLineEdit(_(start.name), placeholderText=_("Name"))
        self.meaning = QLineEdit(_(start.meaning), placeholderText=_("What it means (optional)"))
        self.meaning.setCursorPosition(0)
        for field in (self.name, self.meaning):
            field.setAccessibleName(field.placeholderText())
        self.grade.valueChanged.connect(scale.changed)
        self.name.textChanged.connect(scale.changed)
        self.remover = icon_button("close", _("Remove this label"), lambda: scale.remove(self))
        layout = row(self.grade, self.name, self.meaning, self.remover)
        layout.setStretch(1, 1)
        layout.setStretch(2, 2)
        self.setLayout(layout)


class ScaleEditor(QWidget):
    """This has a line for each label, and a link that adds one."""

    changed = Signal()

    def __init__(self, labels: tuple[Label, ...]) -> None:
        super().__init__()
        self.rows: list[_LabelRow] = []
        self._adder = link_button(_("Add a label"), self._add_next)
        self._layout = column(row(self._adder, STRETCH), spacing=GRID // 2)
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        for each in labels:
            self._add(each)

    def labels(self) -> list[dict[str, Any]]:
        return [
            {
                "grade": line.grade.value(),
                "name": line.name.text().strip(),
                "meaning": line.meaning.text().strip(),
            }
            for line in self.rows
        ]

    def remove(self, line: _LabelRow) -> None:
        self.rows.remove(line)
        line.hide()
        line.deleteLater()
        self.changed.emit()

    def _add_next(self) -> None:
        self._add(Label(max((line.grade.value() for line in self.rows), default=-1) + 1, ""))
        self.rows[-1].name.setFocus()

    def _add(self, start: Label) -> None:
        line = _LabelRow(start, self)
        self.rows.append(line)
        self._layout.insertWidget(self._layout.count() - 1, line)
        # A new line would otherwise come last of all in the order of the Tab key.
        previous = self._adder.previousInFocusChain() or self._adder
        for field in (line.grade, line.name, line.meaning, line.remover):
            self.setTabOrder(previous, field)
            previous = field
        self.changed.emit()
