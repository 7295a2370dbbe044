"""The field for finding text in a page, with the count of what it finds."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from assessor.gui.theme import GRID, Tone
from assessor.gui.widgets.basics import icon_button, label, row, styled
from assessor.support.i18n import _


class FindBar(QWidget):
    sought_changed = Signal()
    stepped = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.field = QLineEdit(placeholderText=_("Find in this page"))
        self.field.setAccessibleName(self.field.placeholderText())
        self.field.textChanged.connect(self.sought_changed)
        self.count = label(tone=Tone.MUTED)
        layout = row(
            self.field,
            self.count,
            icon_button(
                "chevron-up", _("Previous match"), lambda: self.stepped.emit(-1), focus=False
            ),
            icon_button("chevron-down", _("Next match"), lambda: self.stepped.emit(1), focus=False),
            icon_button("close", _("Close"), self.dismiss, focus=False),
            spacing=GRID // 2,
        )
        layout.setContentsMargins(2 * GRID, 0, GRID, GRID)
        self.setLayout(layout)
        self.hide()

    @property
    def sought(self) -> str:
        return "" if self.isHidden() else self.field.text().strip()

    def open(self) -> None:
        self.show()
        self.field.setFocus()
        self.field.selectAll()
        self.sought_changed.emit()

    def dismiss(self) -> None:
        if not self.isHidden():
            self.field.clearFocus()
            self.hide()
            self.sought_changed.emit()

    def show_count(self, number: int, total: int) -> None:
        text = _("{number} of {total}").format(number=number, total=total)
        self.count.setText((text if total else _("Not found")) if self.sought else "")
        styled(self.count, tone=Tone.MUTED if total else Tone.BAD)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Take the keys that the field passes on, so that none of them closes a dialog."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.stepped.emit(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            super().keyPressEvent(event)
